use std::fmt;

use game_search::{Standings, Tally};

use super::gating::Comparison;
use crate::Weights;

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
    /// A shard of self-play is finished.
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
    pub(super) samples: usize,
    pub(super) error: f32,
    /// The generation that was the champion before the match.
    pub(super) opponent: u32,
    pub(super) standings: Standings,
    pub(super) comparison: Comparison,
    pub(super) weights: Weights,
}

impl Generation {
    /// Counted from 1.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// How many samples it was fitted to, earlier generations' included.
    pub fn samples(&self) -> usize {
        self.samples
    }

    /// The root mean square error of its last epoch, in expected results from -1 to 1, or in margins.
    /// The samples change with each generation, so it need not fall as play improves.
    pub fn error(&self) -> f64 {
        self.error.into()
    }

    /// Its match. It is the first player, and the others have the champion's weights.
    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Whether training goes on with its weights. It does unless the match shows them to be worse.
    pub fn is_accepted(&self) -> bool {
        self.comparison != Comparison::Worse
    }

    /// Whether it has proved a gain over the champion, and so takes its place.
    pub fn is_champion(&self) -> bool {
        self.comparison == Comparison::Better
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
        let Self { number, samples, error, opponent, standings, comparison, .. } = self;
        write!(f, "generation {number}: {samples} samples, error {error:.3}")?;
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
                Comparison::Worse => f.write_str("; rejected")?,
                Comparison::Better => f.write_str("; new champion")?,
                Comparison::Behind | Comparison::Level => {}
            }
        }
        Ok(())
    }
}
