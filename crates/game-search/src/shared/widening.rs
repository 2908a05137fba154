//! Progressive widening: a search begins with the moves that are likely to be best, and takes in the others as it deepens.
//!
//! Each move has a *doubt*, in plies. It is searched that much less deeply, and not at all until the depth
//! exceeds its doubt. While every move so far loses, none is left out, so a loss is never a guess.

use crate::{Evaluator, Game};

/// The doubt of an implausible move, which no other move's exceeds.
pub(crate) const MAX_DOUBT: u32 = 6;
/// How far a move's logit lies below the best one's for each ply of doubt.
const GAP_PER_PLY: f32 = 1.4;
/// Keeps a gap, and the probability that it stands for, within range.
const MAX_GAP: f32 = 60.0;
/// Near the leaves a policy costs more than the moves that it saves. It is asked from depth 3, or from 2 with more moves than this.
const MANY: usize = 24;
/// A skill level narrows the states that have more plausible moves than this.
const WIDE: usize = 48;

/// The greatest doubt of a move that is searched at `depth`.
#[inline(always)]
pub(crate) fn max_doubt(depth: u32, needs_every_move: bool) -> u32 {
    if needs_every_move { MAX_DOUBT } else { depth.saturating_sub(1) }
}

/// Puts the plausible moves first, in their order, and gives their number. If there is none, all count.
#[inline(always)]
pub(crate) fn plausible_first<G: Game>(game: &G, state: &G::State, moves: &mut [G::Move]) -> usize {
    let Some(mut count) = moves.iter().position(|mv| !game.is_plausible(state, mv)) else {
        return moves.len();
    };
    for index in count + 1..moves.len() {
        if game.is_plausible(state, &moves[index]) {
            moves.swap(count, index);
            count += 1;
        }
    }
    if count == 0 { moves.len() } else { count }
}

/// Replaces `moves` with the legal ones, the plausible first, and gives the number of those.
#[inline(always)]
pub(crate) fn list_moves<G: Game>(game: &G, state: &G::State, moves: &mut Vec<G::Move>) -> usize {
    moves.clear();
    game.legal_moves(state, moves);
    plausible_first(game, state, moves)
}

/// The doubts of one state's moves.
#[derive(Clone, Default)]
pub(crate) struct Doubts {
    pub(crate) plausible: usize,
    /// By plausible move: how far its logit is below the greatest. Empty without a policy.
    pub(crate) gaps: Vec<f32>,
}

impl Doubts {
    /// Reorders `moves`. The same list always gets the same order, so an index still names a move.
    #[inline(always)]
    pub(crate) fn begin<G: Game>(&mut self, game: &G, state: &G::State, moves: &mut [G::Move]) {
        self.plausible = plausible_first(game, state, moves);
        self.gaps.clear();
    }

    /// Whether a policy pays in a search of `depth`.
    #[inline(always)]
    pub(crate) fn are_worth_rating(&self, depth: u32) -> bool {
        depth >= 3 || (depth == 2 && self.plausible > MANY)
    }

    /// Asks the evaluator's policy. If it has none and the search `narrows`, a wide state gets that of one ply.
    #[inline(always)]
    pub(crate) fn rate<G: Game>(
        &mut self,
        (game, evaluator, narrows): (&G, &mut impl Evaluator<G>, bool),
        state: &G::State,
        moves: &[G::Move],
    ) {
        let (moves, gaps) = (&moves[..self.plausible], &mut self.gaps);
        gaps.clear();
        evaluator.policy(game, state, moves, gaps);
        if gaps.is_empty() && narrows && moves.len() > WIDE {
            one_ply_policy(game, evaluator, state, moves, gaps);
        }
        if !gaps.is_empty() {
            gaps.resize(moves.len(), f32::NEG_INFINITY);
            let greatest = gaps.iter().copied().fold(f32::MIN, f32::max);
            // Unlike `clamp`, `min` turns NaN into a number.
            gaps.iter_mut().for_each(|logit| *logit = (greatest - *logit).min(MAX_GAP));
        }
    }

    #[inline(always)]
    pub(crate) fn of(&self, index: usize) -> u32 {
        match self.gaps.get(index) {
            Some(gap) => ((gap / GAP_PER_PLY) as u32).min(MAX_DOUBT),
            None if index < self.plausible => 0,
            None => MAX_DOUBT,
        }
    }
}

/// Logits by the rank of each move's evaluation, which need no unit. Twice the rank is a ply more of doubt.
#[inline(never)]
pub(crate) fn one_ply_policy<G: Game>(
    game: &G,
    evaluator: &mut impl Evaluator<G>,
    state: &G::State,
    moves: &[G::Move],
    logits: &mut Vec<f32>,
) {
    let (mover, mut next) = (game.side_to_move(state), state.clone());
    let mut values = Vec::with_capacity(moves.len());
    for mv in moves {
        evaluator.push(game, state, mv);
        game.play(&mut next, mv);
        values.push(match game.outcome(&next) {
            Some(outcome) => {
                game.margin(&next, mover).unwrap_or((outcome.verdict(mover) as i32 - 1) * i32::MAX)
            }
            None => evaluator.evaluate_for(game, &next, mover),
        });
        evaluator.pop();
        if game.can_undo() { game.undo(&mut next, mv) } else { next.clone_from(state) }
    }
    logits_by_rank(&values, logits);
}

fn logits_by_rank(values: &[i32], logits: &mut Vec<f32>) {
    let mut order = Vec::from_iter(0..values.len());
    order.sort_by_key(|&index| std::cmp::Reverse(values[index]));
    logits.resize(values.len(), 0.0);
    for (rank, index) in order.into_iter().enumerate() {
        logits[index] = -GAP_PER_PLY * libm::log2f(rank as f32 + 1.0 / (rank + 1) as f32);
    }
}
