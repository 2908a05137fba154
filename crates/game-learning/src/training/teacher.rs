//! The search that suits the game, as a player for self-play and for matches.

use game_search::{
    Evaluator, Expectimax, Game, Limits, MaxN, Outcome, Player, Request, Score, Search,
    SearchError, Searcher, Side, Skill, Turn, Verdict,
};

use super::survey::{Plan, check_margins};
use super::workers::Done;
use super::{Trainer, TrainingError};
use crate::objective::{WIN, expected_result};
use crate::policy::LOGIT_UNIT;
use crate::{LearnedEvaluator, Objective};

/// Alpha-beta's table has room for the nodes of several moves, and is still quick to clear.
const TABLE_BYTES_PER_NODE: u64 = 256;
const MAX_TABLE_BYTES: u64 = 16 << 20;
/// For the searches that a policy learns from. Monte Carlo search taught Hex no better, with playouts or with the network.
const EXAMPLE_NODES: u64 = 250;
/// With a policy, one ply evaluates only this many moves of a wide state.
const SHORTLIST: usize = 8;
const MAX_FORCED_PLIES: usize = 16;

pub(super) struct Teacher<'a, G: Game> {
    trainer: &'a Trainer<G>,
    plan: &'a Plan,
    evaluator: LearnedEvaluator<G::State, G::Move>,
    /// Made when it is first needed.
    search: Option<Box<dyn Search<&'a G> + 'a>>,
    replies: Vec<G::Move>,
    /// The moves that one ply evaluates: a key by which the likeliest comes first, and the index.
    shortlist: Vec<(i32, usize)>,
    logits: Vec<f32>,
}

impl<'a, G: Game<Move: PartialEq>> Teacher<'a, G> {
    pub(super) fn new(
        trainer: &'a Trainer<G>,
        plan: &'a Plan,
        evaluator: LearnedEvaluator<G::State, G::Move>,
    ) -> Self {
        let (search, replies, shortlist, logits) = Default::default();
        Self { trainer, plan, evaluator, search, replies, shortlist, logits }
    }

    /// The index of the best of the `moves` that are `allowed`, and its value: the expected result from -1 to 1,
    /// or the expected margin.
    #[inline]
    pub(super) fn best(
        &mut self,
        state: &G::State,
        history: &[G::State],
        moves: &[G::Move],
        allowed: impl Fn(usize) -> bool,
    ) -> Done<(usize, f32)> {
        if self.plan.nodes <= 1
            && let Some(best) = self.greedy(state, history, moves, &allowed)?
        {
            return Ok(best);
        }
        self.searched(self.plan.nodes, (state, history), moves, allowed)
    }

    /// The same by a search that is deep enough to teach a policy something.
    pub(super) fn best_for_policy(
        &mut self,
        state: &G::State,
        history: &[G::State],
        moves: &[G::Move],
    ) -> Done<(usize, f32)> {
        self.searched(self.plan.nodes.max(EXAMPLE_NODES), (state, history), moves, |_| true)
    }

    fn searched(
        &mut self,
        nodes: u64,
        (state, history): (&G::State, &[G::State]),
        moves: &[G::Move],
        allowed: impl Fn(usize) -> bool,
    ) -> Done<(usize, f32)> {
        let (limits, skill) =
            (Limits::new().cancel(&self.trainer.settings.cancel), Skill::new(nodes, 0));
        // Unlike a node limit, a skill always finishes depth 1.
        let mut request =
            Request::new(state, limits).history(history).skill(skill, 0).open_handed();
        let index_of = |mv: &G::Move| moves.iter().position(|other| other == mv);
        if !(0..moves.len()).all(&allowed) {
            request = request.only(|mv| index_of(mv).is_some_and(&allowed));
        }
        let report = self.search().run(request)?;
        let index = index_of(report.best()).ok_or(TrainingError::InconsistentMoves)?;
        Ok((index, value_of(report.score(), self.plan)))
    }

    /// One ply with no search, whose setting up would take longer than a quick game's evaluations. `None` if a
    /// move leads to tactics or could repeat a state, or if none is plausible.
    #[inline]
    fn greedy(
        &mut self,
        state: &G::State,
        history: &[G::State],
        moves: &[G::Move],
        allowed: impl Fn(usize) -> bool,
    ) -> Done<Option<(usize, f32)>> {
        let (game, mut best) = (&self.trainer.game, None);
        let mover = game.side_to_move(state);
        self.shortlist(state, moves, allowed);
        for place in 0..self.shortlist.len() {
            let (index, mut next) = (self.shortlist[place].1, state.clone());
            game.play(&mut next, &moves[index]);
            if !history.is_empty() && game.reversible_plies(&next) > 0 {
                return Ok(None);
            }
            let Some(value) = self.settled(&mut next, mover)? else { return Ok(None) };
            if best.is_none_or(|(_, most)| value > most) {
                best = Some((index, value));
            }
        }
        Ok(best)
    }

    /// Lists the plausible ones of the `moves` that are `allowed`, and of many only those that a policy likes best.
    #[inline]
    fn shortlist(&mut self, state: &G::State, moves: &[G::Move], allowed: impl Fn(usize) -> bool) {
        let Self {
            trainer: Trainer { game, features, .. },
            evaluator,
            replies,
            shortlist,
            logits,
            ..
        } = self;
        shortlist.clear();
        shortlist.extend(
            (0..moves.len())
                .filter(|&index| allowed(index) && game.is_plausible(state, &moves[index]))
                .map(|index| (0, index)),
        );
        if features.moves.is_some() && shortlist.len() > 2 * SHORTLIST {
            replies.clear();
            replies.extend(shortlist.iter().map(|&(_, index)| moves[index].clone()));
            logits.clear();
            evaluator.policy(game, state, replies, logits);
            if !logits.is_empty() {
                shortlist
                    .iter_mut()
                    .zip(logits)
                    .for_each(|((rank, _), logit)| *rank = (-*logit * LOGIT_UNIT as f32) as i32);
                shortlist.select_nth_unstable(SHORTLIST);
                shortlist.truncate(SHORTLIST);
                shortlist.sort_unstable();
            }
        }
    }

    /// What `state` is worth to `side`, after any line of forced single replies. `None` if it needs a search.
    #[inline]
    fn settled(&mut self, state: &mut G::State, side: Side) -> Done<Option<f32>> {
        let (Self { trainer: Trainer { game, .. }, plan, evaluator, replies, .. }, mut discount) =
            (self, 1.0);
        for _ in 0..MAX_FORCED_PLIES {
            discount *= plan.discount;
            if let Some(outcome) = game.outcome(state) {
                return Ok(Some(discount * final_value(game, state, outcome, side, plan)?));
            }
            replies.clear();
            if !game.is_forced(state) {
                game.tactical_moves(state, replies);
                let mut value =
                    || value_of(Score::Estimate(evaluator.evaluate_for(game, state, side)), plan);
                return Ok(replies.is_empty().then(&mut value));
            }
            if plan.objective == Objective::Lead {
                game.candidate_moves(state, replies);
            }
            let [only] = &replies[..] else { break };
            game.play(state, only);
        }
        Ok(None)
    }

    fn search(&mut self) -> &mut dyn Search<&'a G> {
        let Self { trainer: Trainer { game, .. }, plan, .. } = *self;
        let new = || -> Box<dyn Search<_>> {
            let evaluator = self.evaluator.clone();
            let max_value = if plan.objective == Objective::Margin { u32::MAX } else { WIN as u32 };
            let nodes = if self.trainer.features.moves.is_some() {
                plan.nodes.max(EXAMPLE_NODES)
            } else {
                plan.nodes
            };
            let bytes = nodes.saturating_mul(TABLE_BYTES_PER_NODE).min(MAX_TABLE_BYTES) as usize;
            if plan.objective == Objective::Lead {
                let options = plan.search_options.clone().table_bytes(bytes);
                Box::new(Searcher::with_options(game, evaluator, options))
            } else if !plan.has_views {
                Box::new(
                    Expectimax::new(game, evaluator).max_value(max_value).table_mb(bytes >> 20),
                )
            } else {
                // The other searches for many sides are pessimistic, which would bias the labels.
                Box::new(MaxN::new(game, evaluator).max_value(max_value).table_mb(bytes >> 20))
            }
        };
        self.search.get_or_insert_with(new).as_mut()
    }
}

/// What a finished game is worth to `side`.
pub(super) fn final_value<G: Game>(
    game: &G,
    state: &G::State,
    outcome: Outcome,
    side: Side,
    plan: &Plan,
) -> Done<f32> {
    let margin = game.margin(state, side);
    check_margins(plan.objective, margin.is_some())?;
    Ok(match (margin, outcome.verdict(side)) {
        (Some(margin), _) if plan.objective == Objective::Margin => margin as f32,
        (_, Verdict::Win) => 1.0,
        (_, Verdict::Draw) => 0.0,
        (_, Verdict::Loss) => -1.0,
    })
}

#[inline]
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

impl<G: Game<Move: PartialEq>> Player<G> for Teacher<'_, G> {
    fn choose(&mut self, turn: &Turn<'_, G>) -> Result<Option<G::Move>, SearchError> {
        let (moves, game) = (turn.moves(), &self.trainer.game);
        let history = if game.repetition_limit().is_some() { turn.history() } else { &[] };
        if let [only] = moves {
            return Ok(Some(only.clone()));
        }
        match self.best(turn.state(), history, moves, |_| true) {
            Ok((index, _)) => Ok(Some(moves[index].clone())),
            Err(TrainingError::Unplayable(error)) => Err(error),
            Err(error) => Err(SearchError::External(error.to_string())),
        }
    }

    fn new_game(&mut self) {
        self.search.iter_mut().for_each(|search| search.clear());
    }
}
