//! The match of a generation against the champion, which is the last generation to have proved a gain.
//!
//! A match cannot see a small difference. Against the generation before, small losses would therefore pass
//! one by one and add up. Against the champion they add up only until the match sees them, and so do small gains.

use game_search::{Game, Match, Mean, Standings, Tally};

use super::Trainer;
use super::survey::{Method, Plan};
use super::teacher::Teacher;
use crate::{LearnedEvaluator, Objective};

/// Enough for every round to have an opening of its own in most games.
const MAX_RANDOM_PLIES: usize = 6;

pub(super) struct Gating<'a, G: Game> {
    pub(super) trainer: &'a Trainer<G>,
    pub(super) plan: &'a Plan,
    pub(super) new: LearnedEvaluator<G::State, G::Move>,
    pub(super) champion: LearnedEvaluator<G::State, G::Move>,
    pub(super) games: u64,
    pub(super) seed: u64,
}

impl<'a, G: Game<Move: PartialEq>> Gating<'a, G> {
    pub(super) fn settings(&self) -> Match<'a, G> {
        let Trainer { game, starts, settings, .. } = self.trainer;
        let gate = Match::new(game, starts[0].clone())
            .openings(starts.iter().cloned())
            .random_plies(settings.random_plies.min(MAX_RANDOM_PLIES))
            .games(self.games)
            .seed(self.seed)
            .cancel(&settings.cancel);
        // A game that is cut off has no margin, so by default those with margins are played out.
        let is_played_out =
            self.plan.objective == Objective::Margin && settings.max_plies.is_none();
        if is_played_out { gate } else { gate.max_plies(self.plan.max_plies) }
    }

    /// The new weights first, and then the champion's in every other seat. With one side they take turns.
    pub(super) fn players(&self) -> Vec<Teacher<'a, G>> {
        let others = std::iter::repeat_n(&self.champion, self.trainer.game.sides().max(2) - 1);
        let evaluators = [&self.new].into_iter().chain(others);
        evaluators
            .map(|evaluator| Teacher::new(self.trainer, self.plan, evaluator.clone()))
            .collect()
    }
}

/// How the new weights did against the champion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    /// Their 95% interval is below the champion's.
    Worse,
    /// They scored less, but within the noise.
    Behind,
    /// They scored as much or more, but within the noise.
    Level,
    /// Their 95% interval is above the champion's, or the user asked for no match.
    Better,
}

impl Comparison {
    pub(super) fn of(standings: &Standings, objective: Objective) -> Self {
        let by_margins = objective == Objective::Margin
            && standings.players().iter().all(|player| player.margin().is_some());
        let mean = |player: &Tally| {
            player.margin().filter(|_| by_margins).unwrap_or(player.share_interval())
        };
        let (new, others): (_, Vec<Mean>) = match standings.players() {
            [new, others @ ..] if new.games() > 0 => (mean(new), others.iter().map(mean).collect()),
            _ => return Self::Better,
        };
        if others.iter().all(|other| new.high() < other.low()) {
            Self::Worse
        } else if others.iter().all(|other| new.low() > other.high()) {
            Self::Better
        } else if others.iter().map(|other| new.estimate() - other.estimate()).sum::<f64>() < 0.0 {
            Self::Behind
        } else {
            Self::Level
        }
    }
}

/// Two generations of a run, where 0 stands for the weights that it started from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ranking {
    pub(super) champion: u32,
    /// The one that the run gives if it ends now.
    pub(super) result: u32,
}

impl Ranking {
    /// The ranking after the match of `generation`.
    ///
    /// A run from given weights has something to lose, so its result is always the champion. A run from
    /// nothing also keeps the gains that are too small to prove. Online, the learning rate falls towards the end,
    /// so a later generation is better unless its match proves otherwise.
    pub(super) fn after(self, generation: u32, found: Comparison, plan: &Plan) -> Self {
        let is_from_nothing = plan.is_from_nothing;
        let is_result = match found {
            Comparison::Better => return Self { champion: generation, result: generation },
            Comparison::Level => is_from_nothing,
            Comparison::Behind => {
                is_from_nothing && (self.result == 0 || plan.method == Method::Online)
            }
            Comparison::Worse => false,
        };
        if is_result { Self { result: generation, ..self } } else { self }
    }
}
