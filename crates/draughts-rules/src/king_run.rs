//! Frisian's limit: a side that still has men may not keep moving one king.

use crate::rules::Bits;
use crate::{Color, Move, Position, RuleSet, Square};

/// The king that a side moved last, and how many times in a row it has moved without capturing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(2))]
pub(crate) struct KingRun {
    pub(crate) bit: u8,
    pub(crate) moves: u8,
}

impl KingRun {
    pub(crate) const NONE: Self = Self { bit: 0, moves: 0 };
}

impl<V: RuleSet> Position<V> {
    /// The counter of consecutive king moves in Frisian draughts: the king that `color` moved last,
    /// and how many times in a row it has moved without capturing. `None` if nothing counts towards
    /// the limit.
    #[doc(alias = "consecutive_king_moves")]
    pub fn king_run(&self, color: Color) -> Option<(Square, u8)> {
        let KingRun { bit, moves } = self.king_runs[color as usize];
        (moves > 0).then(|| (Square::at_bit(self.variant(), bit.into()), moves))
    }

    /// The mover's king, if any, that has reached the limit and may only capture.
    #[inline(always)]
    pub(crate) fn king_at_move_limit(&self) -> Bits<V> {
        let run = self.king_runs[self.turn as usize];
        match self.rules.book().king_move_limit {
            Some(limit) if run.moves >= limit => Bits::<V>::single(run.bit.into()),
            _ => Bits::<V>::EMPTY,
        }
    }

    /// Called once `mv` is on the board. A run that cannot matter is cleared, so that positions
    /// with the same future are equal.
    #[inline(always)]
    pub(crate) fn update_king_runs(&mut self, mv: Move<V>, by_king: bool) {
        let has_men = |pieces: Bits<V>| !(pieces - self.kings).is_empty();
        let run = &mut self.king_runs[self.turn.opponent() as usize];
        *run = if by_king
            && !mv.is_capture()
            && has_men(self.other)
            && self.other.contains(mv.to.into())
        {
            let earlier = if run.bit == mv.from { run.moves } else { 0 };
            KingRun { bit: mv.to, moves: earlier.saturating_add(1) }
        } else {
            KingRun::NONE
        };
        let opponents_run = &mut self.king_runs[self.turn as usize];
        if mv.captured.contains(opponents_run.bit.into()) || !has_men(self.own) {
            *opponents_run = KingRun::NONE;
        }
    }
}
