//! Reductions and extensions: the opt-in guesses about how deep each move deserves to be searched.

use super::history::MAX_SCORE;
use super::node::Node;
use super::ordering::MovePicker;
use super::worker::Worker;
use crate::{Evaluator, Game};

/// Reductions are reckoned in fractions of a ply, and logarithms in the same unit.
const PLY: i32 = 256;
const BASE_REDUCTION: i32 = PLY * 3 / 4;
/// Divides log2(depth) × log2(move number).
const LOG_DIVISOR: i32 = PLY * 9 / 2;
/// What the best history score takes off a reduction, and the worst adds to it.
const HISTORY_REDUCTION: i32 = 2 * PLY;
const INTERNAL_ITERATIVE_MIN_DEPTH: i32 = 4;

/// By straight lines between the powers of two, so that every machine agrees.
#[inline(always)]
fn log2(number: i32) -> i32 {
    let power = number.ilog2();
    (power as i32 - 1) * PLY + ((i64::from(number) * i64::from(PLY)) >> power) as i32
}

/// One ply, or two for a very late move with depth to spare.
#[inline(always)]
fn stepped_reduction(node: &Node, move_number: usize) -> i32 {
    if node.window.is_null() {
        1 + i32::from(move_number > 4 && node.depth > 3)
    } else {
        i32::from(move_number > 3)
    }
}

#[inline(always)]
fn logarithmic_reduction<M>(node: &Node, picker: &MovePicker<M>) -> i32 {
    let is_pv = !node.window.is_null();
    if is_pv && picker.tried() <= 2 {
        return 0;
    }
    let by_order = BASE_REDUCTION + log2(node.depth) * log2(picker.tried() as i32) / LOG_DIVISOR;
    let by_history = picker.history_score() * HISTORY_REDUCTION / MAX_SCORE;
    let plies = (by_order - by_history) / PLY - i32::from(is_pv) - i32::from(!picker.is_quiet());
    plies.clamp(0, node.child_depth)
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// Late move reductions: how many plies less the current move gets at its first try.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node) -> i32 {
        if !self.options.late_move_reductions || node.depth < 2 || !self.may_guess() {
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
            && self.table.bytes() > 0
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
