use crate::score::Score;

/// The work on one block. The first four are matrices of the block's shape.
#[derive(Default)]
pub(super) struct Sheet {
    /// The best capture if there is one, and otherwise the best man's move, or a loss.
    pub(super) exits: Vec<Score>,
    /// All ones for each position without a capture, and otherwise zero.
    pub(super) quiet: Vec<u8>,
    /// What is known so far. Until the kings move, it is scratch space.
    pub(super) scores: Vec<Score>,
    /// The score of a move that leaves the mover's kings as in the row.
    pub(super) arrivals: Vec<Score>,
    /// By row, a bit for each zone of columns in which `arrivals` have just changed.
    pub(super) news: Vec<u64>,
    /// By row, a bit for each zone of columns in which `scores` are out of date.
    pub(super) stale: Vec<u64>,
    /// The tiles of `scores` that the other side has yet to be told of.
    pub(super) changed_tiles: Vec<bool>,
}

/// Makes `buffer` hold `length` of `value`, keeping its memory.
#[inline(always)]
pub(super) fn refill<T: Clone>(buffer: &mut Vec<T>, length: usize, value: T) {
    buffer.clear();
    buffer.resize(length, value);
}
