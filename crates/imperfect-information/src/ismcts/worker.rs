//! One thread's simulations.

use std::ops::Range;

use game_search::{
    DEFAULT_MAX_VALUE, Evaluator, Game, LimitTracker, Outcome, PlayoutPolicy, Random, SearchError,
    Side, Simulator,
};

use super::bandits;
use super::task::Problem;
use super::tree::Tree;
use crate::rules::{payoff, set_key};

/// A simulation that goes on for longer is a draw.
const MAX_PLIES: usize = 10_000;

/// What the user knows about the game.
#[derive(Clone)]
pub(super) struct Guides<P, E> {
    pub(super) policy: P,
    pub(super) evaluator: E,
}

pub(super) struct Worker<G: Game> {
    pub(super) tree: Tree<G::Move>,
    pub(super) tracker: LimitTracker,
    pub(super) depth: u32,
    pub(super) is_finished: bool,
    simulator: Simulator<G>,
    random: Random,
    /// The least payoff so far, and the greatest.
    span: (f32, f32),
    steps: Vec<Step>,
    /// The edges that were legal at the steps.
    places: Vec<u32>,
    /// By side, at the end of this simulation.
    payoffs: [f32; Side::MAX_COUNT],
}

/// A choice that was made in the tree.
struct Step {
    /// Within the worker's `places`.
    legal: Range<usize>,
    edge: usize,
    mover: Side,
}

impl<G: Game<Move: PartialEq>> Worker<G> {
    pub(super) fn new(
        tree: Tree<G::Move>,
        simulator: Simulator<G>,
        tracker: LimitTracker,
        random: Random,
    ) -> Self {
        let (depth, is_finished, steps, places, payoffs) = Default::default();
        let span = (f32::MAX, f32::MIN);
        Self { tree, tracker, depth, is_finished, simulator, random, span, steps, places, payoffs }
    }

    /// Makes so many more simulations, or as many as the limits allow.
    pub(super) fn run(
        &mut self,
        game: &G,
        problem: &Problem<G>,
        guides: &mut Guides<impl PlayoutPolicy<G>, impl Evaluator<G>>,
        simulations: u64,
    ) -> Result<(), SearchError> {
        let first = problem.before_unobserved.as_ref().unwrap_or(problem.root.state());
        let mut state = Box::new(first.clone());
        for _ in 0..simulations {
            if !self.tracker.visit() {
                self.is_finished = true;
                break;
            }
            (*state).clone_from(first);
            game.determinize(&mut state, problem.key.0, &mut self.random);
            self.simulator.restart(game, &state);
            let mut outcome = self.descend(game, problem, &mut state)?;
            if outcome.is_none() && problem.settings.max_value.is_none() {
                let policy = (&mut guides.policy, problem.settings.has_policy);
                outcome = self.simulator.play_out(
                    game,
                    &mut state,
                    policy,
                    MAX_PLIES,
                    &mut self.random,
                )?;
            }
            let win = problem.settings.max_value.unwrap_or(DEFAULT_MAX_VALUE.cast_signed());
            let evaluator = &mut guides.evaluator;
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

    /// Follows the tree as far as the first move that is new to it. Gives the outcome if the game ends on the way.
    #[inline]
    fn descend(
        &mut self,
        game: &G,
        problem: &Problem<G>,
        state: &mut G::State,
    ) -> Result<Option<Outcome>, SearchError> {
        let Self { tree, simulator, steps, places, random, .. } = self;
        places.clear();
        let exploration = problem.settings.exploration * (self.span.1 - self.span.0).max(0.0);
        let depth_limit = problem.root.limits().depth_limit();
        let (mut plies, max_plies) = (0, depth_limit.map_or(u32::MAX, |depth| depth.max(1)));
        for _ in 0..MAX_PLIES {
            let (mover, key) = set_key(game, state)?;
            let pooled_by = problem.is_pooled[mover.index()].then_some(problem.key.0);
            let key = pooled_by.and_then(|side| game.information_key(state, side)).unwrap_or(key);
            let is_root = (mover, key) == problem.key;
            let moves =
                if is_root { problem.root.moves() } else { simulator.choices(game, state)? };
            let (mut chosen, mut is_new) = (0, false);
            let first = places.len();
            if is_root {
                places.extend(0..moves.len() as u32);
            }
            if is_root || (moves.len() > 1 && tree.find((mover, key), moves, places)) {
                let legal = &places[first..];
                chosen = if problem.is_mixed {
                    bandits::match_regrets(&tree.edges, legal, random)
                } else {
                    bandits::upper_confidence(&mut tree.edges, legal, exploration, random)
                };
                let edge = legal[chosen] as usize;
                is_new = tree.edges[edge].visits == 0;
                steps.push(Step { legal: first..places.len(), edge, mover });
            } else if moves.len() > 1 {
                // The tree is full, but a simulation still has to reach the root.
                if plies > 0 {
                    break;
                }
                chosen = random.below(moves.len() as u64) as usize;
            }
            game.play(state, &moves[chosen]);
            // The unobserved moves before the root do not count.
            plies += u32::from(plies > 0 || mover == problem.key.0);
            self.depth = self.depth.max(plies);
            let outcome = simulator.advance(game, state, random)?;
            if outcome.is_some() || (is_new && plies > 0) || plies >= max_plies {
                return Ok(outcome);
            }
        }
        Ok(None)
    }

    #[inline]
    fn backpropagate(&mut self, is_mixed: bool) {
        for Step { legal, edge, mover } in self.steps.drain(..) {
            let (edges, payoff) = (&mut self.tree.edges, self.payoffs[mover.index()]);
            if is_mixed {
                bandits::add_regrets(edges, &self.places[legal], edge, payoff);
            }
            edges[edge].add(payoff);
        }
    }
}
