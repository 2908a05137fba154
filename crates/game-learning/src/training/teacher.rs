//! The search that suits the game, as a player for self-play and for matches.

use game_search::{
    Expectimax, Game, Limits, MaxN, Player, Request, Score, Search, SearchError, Searcher, Skill,
    Turn,
};

use super::Trainer;
use super::survey::Plan;
use crate::objective::{WIN, expected_result};
use crate::{LearnedEvaluator, Objective};

/// Alpha-beta's table has room for the nodes of several moves, and is still quick to clear.
const TABLE_BYTES_PER_NODE: u64 = 256;
const MAX_TABLE_BYTES: u64 = 16 << 20;

pub(super) struct Teacher<'a, G: Game> {
    pub(super) search: Box<dyn Search<&'a G> + 'a>,
    plan: &'a Plan,
    pub(super) limits: Limits,
}

impl<'a, G: Game> Teacher<'a, G> {
    pub(super) fn new(
        trainer: &'a Trainer<G>,
        plan: &'a Plan,
        evaluator: LearnedEvaluator<G::State>,
    ) -> Self {
        let (game, settings) = (&trainer.game, &trainer.settings);
        let max_value = if plan.objective == Objective::Margin { u32::MAX } else { WIN as u32 };
        let bytes = plan.nodes.saturating_mul(TABLE_BYTES_PER_NODE).min(MAX_TABLE_BYTES) as usize;
        let search: Box<dyn Search<_>> = if plan.objective == Objective::Lead {
            let options = plan.search_options.clone().table_bytes(bytes);
            Box::new(Searcher::with_options(game, evaluator, options))
        } else if game.sides() <= 2 {
            Box::new(Expectimax::new(game, evaluator).max_value(max_value).table_mb(bytes >> 20))
        } else {
            // The other searches for many sides are pessimistic, which would bias the labels.
            Box::new(MaxN::new(game, evaluator).max_value(max_value).table_mb(bytes >> 20))
        };
        Self { search, plan, limits: Limits::new().cancel(&settings.cancel) }
    }

    /// The best move and its value: the expected result from -1 to 1, or the expected margin.
    pub(super) fn run(
        &mut self,
        request: Request<'_, &'a G>,
    ) -> Result<(G::Move, f32), SearchError> {
        // Unlike a node limit, a skill always finishes depth 1.
        let report = self.search.run(request.skill(Skill::new(self.plan.nodes, 0), 0))?;
        Ok((report.best().clone(), value_of(report.score(), self.plan)))
    }
}

fn value_of(score: Score, plan: &Plan) -> f32 {
    match (score, plan.objective) {
        (Score::Estimate(lead), Objective::Lead) => {
            expected_result(lead as f32 / plan.scale as f32)
        }
        (Score::Estimate(result), Objective::ExpectedResult) => result as f32 / WIN as f32,
        (Score::Estimate(margin), Objective::Margin) => margin as f32,
        (Score::Draw, _) => 0.0,
        // Not `powi`, whose rounding is unspecified.
        (Score::WinIn(plies), _) => (0..plies).fold(1.0, |value, _| value * plan.discount),
        (Score::Win, _) => 1.0,
        (Score::LossIn(_) | Score::Loss, _) => -value_of(-score, plan),
    }
}

impl<G: Game> Player<G> for Teacher<'_, G> {
    fn choose(&mut self, turn: &Turn<'_, G>) -> Result<Option<G::Move>, SearchError> {
        if let [only] = turn.moves() {
            return Ok(Some(only.clone()));
        }
        let request = Request::new(turn.state(), self.limits.clone()).history(turn.history());
        Ok(Some(self.run(request)?.0))
    }

    fn new_game(&mut self) {
        self.search.clear();
    }
}
