//! One thread's simulations.

use std::ops::Range;

use game_search::{
    Evaluator, Game, LimitTracker, Outcome, PlayoutPolicy, Random, SearchError, Side,
};

use super::task::Problem;
use super::tree::{self, Tree};
use crate::rules::{advance, list_moves, payoff, set_key};

/// What a win is worth without an evaluator, as in `MonteCarlo`.
const WIN: i32 = 1_000;
/// A simulation that goes on for longer is a draw.
const MAX_PLIES: usize = 10_000;

/// What the user knows about the game.
#[derive(Clone)]
pub(super) struct Guides<P, E> {
    pub(super) policy: P,
    pub(super) evaluator: E,
}

pub(super) struct Worker<G: Game> {
    pub(super) tree: Tree,
    pub(super) tracker: LimitTracker,
    pub(super) depth: u32,
    pub(super) is_finished: bool,
    random: Random,
    /// The least payoff so far, and the greatest.
    span: (f32, f32),
    steps: Vec<Step>,
    moves: Vec<G::Move>,
    rolls: Vec<(G::Move, u32)>,
    played: Vec<(Side, usize)>,
    /// By side, at the end of this simulation.
    payoffs: [f32; Side::MAX_COUNT],
}

/// A choice that was made in the tree.
struct Step {
    node: Range<usize>,
    chosen: usize,
    mover: Side,
}

impl<G: Game> Worker<G> {
    pub(super) fn new(tree: Tree, tracker: LimitTracker, random: Random) -> Self {
        let (depth, is_finished, steps, moves, rolls, played, payoffs) = Default::default();
        let span = (f32::MAX, f32::MIN);
        Self {
            tree,
            tracker,
            depth,
            is_finished,
            random,
            span,
            steps,
            moves,
            rolls,
            played,
            payoffs,
        }
    }

    /// Makes so many more simulations, or as many as the limits allow.
    pub(super) fn run(
        &mut self,
        game: &G,
        problem: &Problem<G>,
        guides: &mut Guides<impl PlayoutPolicy<G>, impl Evaluator<G>>,
        simulations: u64,
    ) -> Result<(), SearchError> {
        for _ in 0..simulations {
            if !self.tracker.visit() {
                self.is_finished = true;
                break;
            }
            let mut state = problem.before_unseen.as_ref().unwrap_or(problem.root.state()).clone();
            game.determinize(&mut state, problem.key.0, &mut self.random);
            let mut outcome = self.descend(game, problem, &mut state)?;
            if outcome.is_none() && problem.settings.max_value.is_none() {
                outcome = self.play_out(
                    game,
                    &mut state,
                    &mut guides.policy,
                    problem.settings.has_policy,
                )?;
            }
            let (win, evaluator) =
                (problem.settings.max_value.unwrap_or(WIN), &mut guides.evaluator);
            if outcome.is_none() {
                evaluator.start(game, &state);
            }
            for (side, own) in (0..game.sides()).map(Side::new).zip(&mut self.payoffs) {
                *own = match outcome {
                    Some(outcome) => payoff(game, &state, outcome, side, win),
                    None => {
                        let value = evaluator.evaluate_for(game, &state, side);
                        evaluator.expected_value(value)
                    }
                } as f32;
                self.span = (self.span.0.min(*own), self.span.1.max(*own));
            }
            self.backpropagate(problem.is_mixed);
        }
        Ok(())
    }

    /// Follows the tree, and adds the first node that it lacks. Gives the outcome if the game ends on the way.
    #[inline]
    fn descend(
        &mut self,
        game: &G,
        problem: &Problem<G>,
        state: &mut G::State,
    ) -> Result<Option<Outcome>, SearchError> {
        self.steps.clear();
        let exploration = problem.settings.exploration * (self.span.1 - self.span.0).max(0.0);
        let (mut plies, max_plies) = (
            0,
            problem.root.limits().depth_limit().map_or(MAX_PLIES, |depth| depth.max(1) as usize),
        );
        for _ in 0..MAX_PLIES {
            let key = set_key(game, state)?;
            let moves = if key == problem.key {
                problem.root.moves()
            } else {
                list_moves(game, state, &mut self.moves)?;
                &self.moves
            };
            let (mut chosen, mut is_last) = (0, false);
            if moves.len() > 1 || key == problem.key {
                let Some((node, is_new)) = self.tree.node(key, moves.len()) else { break };
                let edges = self.tree.edges(node.clone());
                chosen = if problem.is_mixed {
                    tree::match_regrets(edges, &mut self.random)
                } else {
                    tree::upper_confidence(edges, exploration, &mut self.random)
                };
                is_last = is_new || edges[chosen].visits == 0;
                self.steps.push(Step { node, chosen, mover: key.0 });
            }
            game.play(state, &moves[chosen]);
            // The unseen moves before the root do not count.
            plies += usize::from(plies > 0 || key.0 == problem.key.0);
            self.depth = self.depth.max(plies as u32);
            let outcome = advance(game, state, &mut self.rolls, &mut self.random)?;
            if outcome.is_some() || (is_last && plies > 0) || plies >= max_plies {
                return Ok(outcome);
            }
        }
        Ok(None)
    }

    /// From a state in which a side chooses. `None` if the game does not end.
    #[inline]
    fn play_out(
        &mut self,
        game: &G,
        state: &mut G::State,
        policy: &mut impl PlayoutPolicy<G>,
        has_policy: bool,
    ) -> Result<Option<Outcome>, SearchError> {
        let Self { moves, rolls, random, played, .. } = self;
        played.clear();
        if !has_policy && let Some(outcome) = game.playout(state, random, played) {
            return Ok(Some(outcome));
        }
        policy.start(game, state);
        for _ in 0..MAX_PLIES {
            if let Some(mv) = policy.choose(game, state, random) {
                game.play(state, &mv);
            } else {
                list_moves(game, state, moves)?;
                game.play(state, &moves[random.below(moves.len() as u64) as usize]);
            }
            if let Some(outcome) = advance(game, state, rolls, random)? {
                return Ok(Some(outcome));
            }
        }
        Ok(None)
    }

    #[inline]
    fn backpropagate(&mut self, is_mixed: bool) {
        for Step { node, chosen, mover } in self.steps.drain(..) {
            let (edges, payoff) = (self.tree.edges(node), self.payoffs[mover.index()]);
            if is_mixed {
                tree::add_regrets(edges, chosen, payoff);
            }
            edges[chosen].add(payoff);
        }
    }
}
