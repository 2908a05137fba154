use std::fmt;

use game_search::{Standings, Tally};

use super::gating::Comparison;
use crate::Weights;

const MIN_STALLED_GENERATIONS: u32 = 4;
const MIN_STALLED_GAMES: u64 = 100;

/// How far training has come. It prints as one line.
///
/// ```
/// # mod sticks { include!("../../tests/learning/sticks.rs"); } use sticks::*;
/// use game_learning::Progress;
///
/// let mut log = Vec::new();
/// trainer().run(|progress| {
///     if let Progress::Finished(generation) = progress {
///         log.push(generation.to_string());
///     }
/// })?;
/// assert!(log[0].starts_with("generation 1: "));
/// # Ok::<(), game_learning::TrainingError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// The folder has finished generations, which are not done again.
    #[non_exhaustive]
    Resumed {
        /// The last of them.
        generation: u32,
    },
    /// A shard of self-play is finished. Online learning has none.
    #[non_exhaustive]
    Playing {
        /// Counted from 1.
        generation: u32,
        /// How many shards are finished.
        done: u32,
        /// How many there are.
        total: u32,
    },
    /// An epoch, which is a pass over the samples, is finished.
    #[non_exhaustive]
    Fitting {
        /// Counted from 1.
        generation: u32,
        /// How many epochs are finished.
        done: u32,
        /// How many there are.
        total: u32,
    },
    /// A generation has been fitted and has played its match.
    Finished(Generation),
}

/// What a generation has achieved. See [`Progress`].
#[derive(Clone, Debug, PartialEq)]
pub struct Generation {
    pub(super) number: u32,
    pub(super) errors: Errors,
    /// The generation that was the champion before the match.
    pub(super) opponent: u32,
    pub(super) standings: Standings,
    pub(super) comparison: Comparison,
    pub(super) is_accepted: bool,
    /// Whether the learning rate has nearly fallen to 0. Until then, its noise hides what has been learned.
    pub(super) is_late: bool,
    pub(super) weights: Box<Weights>,
}

/// How far a fit's values were from their labels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Errors {
    count: usize,
    squares: f64,
    pub(super) greatest_label: f32,
}

impl Errors {
    #[inline]
    pub(super) fn add(&mut self, value: f32, label: f32) {
        self.count += 1;
        self.squares += f64::from((value - label) * (value - label));
        self.greatest_label = self.greatest_label.max(label.abs());
    }
}

impl Generation {
    /// Counted from 1.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// How many samples it learned from. With shards, earlier generations' are among them.
    pub fn samples(&self) -> usize {
        self.errors.count
    }

    /// How far its values were from the labels that it learned from, as a root mean square in expected results from -1 to 1, or in margins.
    /// The samples change with each generation, so it need not fall as play improves.
    pub fn error(&self) -> f64 {
        (self.errors.squares / self.errors.count.max(1) as f64).sqrt()
    }

    /// Its match. It is the first player, and the others have the champion's weights.
    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Whether training goes on with its weights. Online it always does, and else unless the match shows
    /// them to be worse.
    pub fn is_accepted(&self) -> bool {
        self.is_accepted
    }

    /// Whether it has proved a gain over the champion, and so takes its place.
    pub fn is_champion(&self) -> bool {
        self.comparison == Comparison::Better
    }

    /// Whether no match has proved a gain in the later half of the run, nor in its last four generations. Better
    /// features will then buy more than time will. It is false while the learning rate is still high, and if this match had
    /// under 100 games, since the noise then hides a gain.
    pub fn is_stalled(&self) -> bool {
        let games = self.standings.players().first().map_or(0, Tally::games);
        let is_long_ago =
            self.number - self.opponent >= (self.number / 2).max(MIN_STALLED_GENERATIONS);
        // A win that the second match did not confirm is still no sign of a stall.
        let has_won = Comparison::of(&self.standings, self.weights.objective) == Comparison::Better;
        self.is_late && is_long_ago && games >= MIN_STALLED_GAMES && !has_won
    }

    /// The weights that training goes on with, as for a match against a player of your own.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Resumed { generation } => write!(f, "resumed after generation {generation}"),
            Self::Playing { generation, done, total } => {
                write!(f, "generation {generation}: played shard {done} of {total}")
            }
            Self::Fitting { generation, done, total } => {
                write!(f, "generation {generation}: fitted epoch {done} of {total}")
            }
            Self::Finished(generation) => generation.fmt(f),
        }
    }
}

impl fmt::Display for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, opponent, standings, comparison, .. } = self;
        write!(f, "generation {number}: {} samples, error {:.3}", self.samples(), self.error())?;
        if let [new, old, ..] = standings.players()
            && new.games() > 0
        {
            let results = |player: &Tally| [player.wins(), player.draws(), player.losses()];
            // In a game for one side that always ends the same way, only the margins say anything.
            let is_constant = results(new) == results(old) && results(new).contains(&new.games());
            match new.margin().filter(|_| is_constant) {
                Some(margin) => {
                    write!(f, "; against generation {opponent}: margin {:.1}", margin.estimate())?
                }
                None => write!(f, "; against generation {opponent}: {new}")?,
            }
            if let sides @ 3.. = standings.players().len() {
                write!(f, ", where {:.1}% is even", 100.0 / sides as f64)?;
            }
            if let Some(margin) = old.margin() {
                write!(f, ", to its {:.1}", margin.estimate())?;
            }
            match comparison {
                Comparison::Better => f.write_str("; new champion")?,
                _ if !self.is_accepted => f.write_str("; rejected")?,
                _ => {}
            }
            if self.is_stalled() {
                f.write_str("; stalled")?;
            }
        }
        Ok(())
    }
}
