//! Positions as numbers, once for both colours and both mirror images.
//!
//! The waiting army's pair is a row and the moving army's slot a column. A loss depends on positions in
//! which the winner, who is waiting, is nearer his goal. The rows are in that order, so one sweep decides most
//! positions. A move swaps row and column, so the table is cut into tiles to keep successors in the cache.
//! Armies that overlap leave their number unused.

use game_search::{NumberedGame, Side};

use super::armies::PAIRS_PER_BAND;
use super::{Rhombus, RhombusPosition};

/// The rows of a tile are equally far from the goal, so no loss in one depends on another.
const TILE_ROWS: u32 = PAIRS_PER_BAND;
const TILE_COLUMNS: u32 = 256;
const TILE_SIZE: u64 = (TILE_ROWS * TILE_COLUMNS) as u64;

impl Rhombus {
    #[inline(always)]
    fn tiles_across(&self) -> u64 {
        self.armies.slot_count().div_ceil(TILE_COLUMNS).into()
    }

    /// The position is mirrored so that the waiting army, or else the moving one, has an even slot.
    #[inline(always)]
    pub(super) fn number_of(
        &self,
        &RhombusPosition { mover, waiter, .. }: &RhombusPosition,
    ) -> u64 {
        let is_mirrored = (mover.slot() ^ waiter.slot()) & mover.has_image() & waiter.has_image();
        let (row, column) = (waiter.slot() / 2, mover.slot() & !1 | is_mirrored);
        let tile =
            u64::from(row / TILE_ROWS) * self.tiles_across() + u64::from(column / TILE_COLUMNS);
        tile * TILE_SIZE + u64::from(row % TILE_ROWS * TILE_COLUMNS + column % TILE_COLUMNS)
    }
}

impl NumberedGame for Rhombus {
    fn state_count(&self) -> u64 {
        u64::from((self.armies.slot_count() / 2).div_ceil(TILE_ROWS))
            * self.tiles_across()
            * TILE_SIZE
    }

    #[inline(always)]
    fn number(&self, position: &RhombusPosition) -> Option<u64> {
        Some(self.number_of(position))
    }

    #[inline]
    fn state(&self, number: u64) -> Option<RhombusPosition> {
        let (tile, within) = (u32::try_from(number / TILE_SIZE).ok()?, (number % TILE_SIZE) as u32);
        let across = self.tiles_across() as u32;
        let row = (tile / across).checked_mul(2 * TILE_ROWS)? / 2 + within / TILE_COLUMNS;
        let column = tile % across * TILE_COLUMNS + within % TILE_COLUMNS;
        let (mover, waiter) = (self.armies.in_slot(column)?, self.armies.in_slot(2 * row)?);
        let is_legal = !mover.holes.intersects(waiter.turned)
            & !Self::has_won(mover.holes, mover.holes | waiter.turned, self.goal);
        is_legal.then_some(RhombusPosition {
            mover: mover.id,
            waiter: waiter.id,
            side: Side::FIRST,
            ..self.start
        })
    }

    /// Every move can be made backwards, but not to a position in which its mover has won.
    #[inline]
    fn predecessors(&self, position: &RhombusPosition, positions: &mut Vec<RhombusPosition>) {
        let (others, side) = (self.armies.get(position.mover).turned, position.side.opponent());
        let can_have_won = !(self.goal - others).is_empty();
        self.for_each_move((position.waiter, others), (self.goal, can_have_won), |_, mover| {
            positions.push(RhombusPosition { mover, waiter: position.mover, side, ..*position });
        });
    }
}
