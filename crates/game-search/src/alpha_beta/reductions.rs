//! Reductions and extensions: the opt-in guesses about how deep each move deserves to be searched.

use super::node::Node;
use super::worker::Worker;
use crate::shared::{MAX_SCORE, MovePicker};
use crate::{Evaluator, Game};

/// Reductions are computed in fractions of a ply, and logarithms in the same unit.
const PLY: i32 = 256;
const BASE_REDUCTION: i32 = PLY * 3 / 4;
/// Divides log2(depth) × log2(move number).
const LOG_DIVISOR: i32 = PLY * 9 / 2;
/// What the best history score takes off a reduction, and the worst adds to it.
const HISTORY_REDUCTION: i32 = 2 * PLY;
const REDUCTION_MIN_DEPTH: i32 = 2;
const DOUBLE_REDUCTION_MIN_DEPTH: i32 = 4;
// Moves are numbered from 1.
const DOUBLE_REDUCTION_MIN_MOVE: usize = 5;
const PV_REDUCTION_MIN_MOVE: usize = 4;
const PV_LOG_REDUCTION_MIN_MOVE: usize = 3;
const INTERNAL_ITERATIVE_MIN_DEPTH: i32 = 4;

/// Interpolates linearly between the powers of two, so that every machine agrees.
#[inline(always)]
fn log2(number: i32) -> i32 {
    let power = number.ilog2();
    (power as i32 - 1) * PLY + ((i64::from(number) * i64::from(PLY)) >> power) as i32
}

/// One ply, or two for a very late move with depth to spare.
#[inline(always)]
fn stepped_reduction(node: &Node, move_number: usize) -> i32 {
    if node.window.is_null() {
        1 + i32::from(
            move_number >= DOUBLE_REDUCTION_MIN_MOVE && node.depth >= DOUBLE_REDUCTION_MIN_DEPTH,
        )
    } else {
        i32::from(move_number >= PV_REDUCTION_MIN_MOVE)
    }
}

#[inline(always)]
fn logarithmic_reduction<M>(node: &Node, picker: &MovePicker<M>) -> i32 {
    let is_pv = !node.window.is_null();
    if is_pv && picker.tried() < PV_LOG_REDUCTION_MIN_MOVE {
        return 0;
    }
    let by_order = BASE_REDUCTION + log2(node.depth) * log2(picker.tried() as i32) / LOG_DIVISOR;
    let by_history = picker.history_score() * HISTORY_REDUCTION / MAX_SCORE;
    let plies = (by_order - by_history) / PLY - i32::from(is_pv) - i32::from(!picker.is_quiet());
    plies.clamp(0, node.child_depth)
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// How many plies less the current move gets at its first try.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node) -> i32 {
        let (late, doubt) = (self.late_move_reduction(node), self.picker().doubts.of(node.current));
        if doubt == 0 || !self.may_guess() || self.is_forcing(node) {
            return late;
        }
        late.max(doubt as i32).min(node.child_depth)
    }

    #[inline(always)]
    fn late_move_reduction(&self, node: &Node) -> i32 {
        if !self.options.late_move_reductions
            || node.depth < REDUCTION_MIN_DEPTH
            || !self.may_guess()
        {
            return 0;
        }
        let plies = if self.options.logarithmic_reductions {
            logarithmic_reduction(node, self.picker())
        } else {
            stepped_reduction(node, self.picker().tried())
        };
        if plies == 0 || self.game.is_forced(self.state()) || self.is_forcing(node) {
            return 0;
        }
        plies
    }

    /// Internal iterative reductions: a state for which the table has no move is badly ordered and
    /// was not worth a look before, so it gets a ply less.
    #[inline(always)]
    pub(super) fn reduces_node(&self, node: &Node) -> bool {
        self.options.internal_iterative_reductions
            && node.depth >= INTERNAL_ITERATIVE_MIN_DEPTH
            && node.best_move.is_none()
            && node.key.is_some()
            && self.table.exists()
            && self.may_guess()
    }

    /// How many plies more the current move gets: one if it is a single reply or forcing.
    #[inline(always)]
    pub(super) fn extension(&self, node: &Node) -> i32 {
        let is_only_move = || self.picker().moves.len() == 1;
        i32::from(self.options.extensions && (is_only_move() || self.is_forcing(node)))
    }

    /// Whether the mover gets one more move at the depth limit.
    #[inline(always)]
    pub(super) fn extends_threat(&self) -> bool {
        let state = self.state();
        self.options.extensions && self.game.is_threatened(state) && !self.game.is_forced(state)
    }

    #[inline(always)]
    pub(super) fn is_forcing(&self, node: &Node) -> bool {
        self.game.is_forcing(self.state(), &self.picker().moves[node.current])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithm_is_within_a_tenth() {
        for number in (1..300).chain([70_000, i32::MAX]) {
            let error = f64::from(number).log2() - f64::from(log2(number)) / f64::from(PLY);
            assert!((0.0..0.1).contains(&(error + 1e-9)), "{number}");
        }
    }
}
