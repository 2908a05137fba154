//! The match of a generation against the last, which may reject it.

use game_search::{Game, Match, Standing, Standings};

use super::Trainer;
use super::search::Search;
use super::survey::Plan;
use crate::{LearnedEvaluator, Objective};

/// Enough for every round to have an opening of its own in most games.
const MAX_RANDOM_PLIES: usize = 6;

pub(super) struct Gating<'a, G: Game> {
    pub(super) trainer: &'a Trainer<G>,
    pub(super) plan: &'a Plan,
    pub(super) new: LearnedEvaluator<G::State>,
    pub(super) old: LearnedEvaluator<G::State>,
    pub(super) seed: u64,
}

impl<'a, G: Game<Move: PartialEq>> Gating<'a, G> {
    pub(super) fn settings(&self) -> Match<'a, G> {
        let Trainer { game, starts, settings, .. } = self.trainer;
        Match::new(game, starts[0].clone())
            .openings(starts.iter().cloned())
            .random_plies(settings.random_plies.min(MAX_RANDOM_PLIES))
            .max_plies(self.plan.max_plies)
            .games(settings.match_games)
            .seed(self.seed)
            .cancel(&settings.cancel)
    }

    /// The new weights first, and then the old in every other seat. With one side they take turns.
    pub(super) fn players(&self) -> Vec<Search<'a, G>> {
        let old = std::iter::repeat_n(&self.old, self.trainer.game.sides().max(2) - 1);
        let evaluators = [&self.new].into_iter().chain(old);
        evaluators
            .map(|evaluator| Search::new(self.trainer, self.plan, evaluator.clone()))
            .collect()
    }
}

/// Whether the new weights are worse beyond the noise. Asking for a proved gain instead would throw
/// away the many small ones.
pub(super) fn is_worse(standings: &Standings, objective: Objective) -> bool {
    let mean = |player: &Standing| {
        player.margin().filter(|_| objective == Objective::Margin).unwrap_or(player.share())
    };
    let [new, old @ ..] = standings.players() else { return false };
    // The 95% intervals are apart.
    new.games() > 0 && old.iter().all(|old| mean(new).high() < mean(old).low())
}
