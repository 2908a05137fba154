use crate::score::Score;

/// The working memory for one block. The first four fields are matrices of the block's shape.
///
/// Changes are tracked by *tile*, a square of [`LANES`](super::simd::LANES) rows and columns, and
/// by *zone*, a run of tiles along a row that is long enough for a row to have at most 64.
#[derive(Default)]
pub(super) struct BlockBuffers {
    /// The best move that leaves the block: a capture if there is one, and otherwise a man's move.
    /// A loss if there is neither.
    pub(super) exit_scores: Vec<Score>,
    /// All ones for each position without a capture, and otherwise zero.
    pub(super) quiet: Vec<u8>,
    /// The scores so far. Until the kings' moves are solved, it is scratch space.
    pub(super) scores: Vec<Score>,
    /// The score of a move that leaves the mover's kings as in the row.
    pub(super) king_move_scores: Vec<Score>,
    /// By row, a bit for each zone of columns in which `king_move_scores` have just changed.
    pub(super) changed_zones: Vec<u64>,
    /// By row, a bit for each zone of columns in which `scores` are out of date.
    pub(super) stale_zones: Vec<u64>,
    /// The tiles of `scores` whose changes have yet to be propagated to the other side.
    pub(super) changed_tiles: Vec<bool>,
}

/// Makes `buffer` hold `length` of `value`, keeping its memory.
#[inline(always)]
pub(super) fn refill<T: Clone>(buffer: &mut Vec<T>, length: usize, value: T) {
    buffer.clear();
    buffer.resize(length, value);
}
