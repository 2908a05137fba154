//! The search that suits the game, as a player for self-play and for matches.

use game_search::{
    Expectimax, Game, Limits, MaxN, Player, Report, Request, Score, SearchError, Searcher, Skill,
    Turn,
};

use super::Trainer;
use super::survey::Plan;
use crate::objective::{WIN, expected_result};
use crate::{LearnedEvaluator, Objective};

/// Alpha-beta's table has room for the nodes of several moves, and is still quick to clear.
const TABLE_BYTES_PER_NODE: u64 = 256;
const MAX_TABLE_BYTES: u64 = 16 << 20;

enum Kind<'a, G: Game> {
    AlphaBeta(Searcher<&'a G, LearnedEvaluator<G::State>>),
    Expectimax(Expectimax<&'a G, LearnedEvaluator<G::State>>),
    /// The other searches for many sides are pessimistic, which would bias the labels.
    MaxN(MaxN<&'a G, LearnedEvaluator<G::State>>),
}

pub(super) struct Search<'a, G: Game> {
    kind: Kind<'a, G>,
    plan: &'a Plan,
    /// Its node limit gives way until every move has been looked at.
    skill: Skill,
    pub(super) limits: Limits,
    failure: Option<SearchError>,
}

impl<'a, G: Game> Search<'a, G> {
    pub(super) fn new(
        trainer: &'a Trainer<G>,
        plan: &'a Plan,
        evaluator: LearnedEvaluator<G::State>,
    ) -> Self {
        let (game, settings) = (&trainer.game, &trainer.settings);
        let max_value = if plan.objective == Objective::Margin { u32::MAX } else { WIN as u32 };
        let bytes = plan.nodes.saturating_mul(TABLE_BYTES_PER_NODE).min(MAX_TABLE_BYTES) as usize;
        let kind = if plan.objective == Objective::Lead {
            let options = plan.search_options.clone().table_bytes(bytes);
            Kind::AlphaBeta(Searcher::with_options(game, evaluator, options))
        } else if game.sides() <= 2 {
            Kind::Expectimax(
                Expectimax::new(game, evaluator).max_value(max_value).table_mb(bytes >> 20),
            )
        } else {
            Kind::MaxN(MaxN::new(game, evaluator).max_value(max_value).table_mb(bytes >> 20))
        };
        let (skill, limits) = (Skill::new(plan.nodes, 0), Limits::new().cancel(&settings.cancel));
        Self { kind, plan, skill, limits, failure: None }
    }

    /// The best move and its value: the expected result from -1 to 1, or the expected margin.
    pub(super) fn run(
        &mut self,
        request: Request<'_, &'a G>,
    ) -> Result<(G::Move, f32), SearchError> {
        let report: Report<G::Move> = match &mut self.kind {
            Kind::AlphaBeta(search) => search.run_with_skill(request, self.skill, 0),
            Kind::Expectimax(search) => search.run_with_skill(request, self.skill, 0),
            Kind::MaxN(search) => search.run_with_skill(request, self.skill, 0),
        }?;
        Ok((report.best().clone(), value_of(report.score(), self.plan)))
    }

    pub(super) fn clear(&mut self) {
        match &mut self.kind {
            Kind::AlphaBeta(search) => search.clear(),
            Kind::Expectimax(search) => search.clear(),
            Kind::MaxN(search) => search.clear(),
        }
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

impl<G: Game> Player<G> for Search<'_, G> {
    fn choose(&mut self, turn: &Turn<'_, G>) -> Option<G::Move> {
        if let [only] = turn.moves() {
            return Some(only.clone());
        }
        let found =
            self.run(Request::new(turn.state(), self.limits.clone()).history(turn.history()));
        self.failure = found.as_ref().err().copied();
        Some(found.ok()?.0)
    }

    fn new_game(&mut self) {
        self.clear();
    }

    fn failure(&self) -> Option<String> {
        self.failure.map(|error| error.to_string())
    }
}
