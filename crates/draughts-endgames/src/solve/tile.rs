//! Fixed-point iteration: backs wins and losses up through a tile's quiet moves until nothing changes.
//!
//! Every value is always a true bound: a win or a loss in at most so many plies, or nothing known.
//! Each pass can only tighten the bounds, and when none changes they are exact.

use super::simd::vectorised;
use super::steps::Edge;
use super::{Captures, Cells, Chunk, Matrix, SmallerTables, no_reply};
use crate::Verdict;
use crate::index::LANES;

/// The words of a row that are worked on at once, where that many are left.
const STRIP: usize = 4;
/// A search soon finds a conversion that takes fewer plies, so those are not kept.
const QUICK_PLIES: u32 = 8;

/// The opponent's values after the moves that leave a chunk, by [`Edge::source`].
pub(crate) type Exits<'a, C> = Vec<&'a Matrix<C>>;

/// A solved block, with a row for each army of the side that has just moved.
pub(crate) struct Block<C> {
    pub(crate) values: Matrix<C>,
    /// The positions with no capture, which are all that files hold.
    pub(crate) quiet: Matrix<u64>,
    pub(crate) positions: u64,
    /// For each loss, half the passes that it took to find, or 0 if they were few. It has no rows until one is slow.
    pub(crate) conversions: Matrix<[u8; LANES]>,
}

/// The blocks in which each of `chunks` is to move. It gives up if `goes_on` fails between two passes.
pub(crate) fn solve<C: Cells, E>(
    chunks: [&Chunk<'_>; 2],
    exits: [&Exits<'_, C>; 2],
    smaller: &SmallerTables<C>,
    keeps_conversions: bool,
    goes_on: &mut dyn FnMut() -> Result<(), E>,
) -> Result<[Block<C>; 2], E> {
    let mut sides =
        [0, 1].map(|side| Side::new(chunks[side], chunks[1 - side], exits[side], smaller));
    let [mut mover, mut other] = sides.each_mut();
    // Each side must have one pass, even if the first changes nothing.
    for pass in 0.. {
        goes_on()?;
        // A pass goes one ply further back from the moves that leave the tile. A winner with no king needs no guide.
        let is_slow = keeps_conversions && pass >= QUICK_PLIES && mover.other.force.kings > 0;
        let conversion = is_slow.then(|| u8::try_from(pass / 2).unwrap_or(u8::MAX));
        let has_changed = vectorised(
            #[inline(always)]
            || {
                mover.find_replies(other, pass < 2);
                other.changed_zones.fill(0);
                mover.back_up(conversion)
            },
        );
        if !has_changed && pass > 0 {
            break;
        }
        (mover, other) = (other, mover);
    }
    Ok(sides.map(|side| side.block))
}

/// The working memory for one side to move.
struct Side<'a, C> {
    mover: &'a Chunk<'a>,
    other: &'a Chunk<'a>,
    block: Block<C>,
    /// By row of `block`, a bit for each zone of its words that has just changed.
    changed_zones: Vec<u64>,
    /// With a row for each of the mover's armies: the opponent's value after the best move that leaves the chunk.
    exits: Matrix<C>,
    /// The same for the best of all quiet moves.
    replies: Matrix<C>,
    /// The squares of 64 by 64 in which `replies` have just changed.
    changed_squares: Matrix<bool>,
}

/// The base-2 logarithm of the words in a zone, such that a row of `width` has at most 64 zones.
fn zone_shift(width: usize) -> u32 {
    width.div_ceil(64).max(STRIP).next_power_of_two().ilog2()
}

impl<'a, C: Cells> Side<'a, C> {
    fn new(
        mover: &'a Chunk<'a>,
        other: &'a Chunk<'a>,
        sources: &Exits<'_, C>,
        smaller: &SmallerTables<C>,
    ) -> Self {
        let mut values = Matrix::new(other.len(), mover.len(), C::splat(C::DRAW));
        let (quiet, positions) = Captures::new(smaller, mover).score(&other.victims, &mut values);
        let exits = vectorised(
            #[inline(always)]
            || exits(mover, other, sources),
        );
        Self {
            mover,
            other,
            block: Block { values, quiet, positions, conversions: Matrix::new(0, 0, [0; LANES]) },
            changed_zones: vec![0; other.len()],
            replies: exits.clone(),
            exits,
            changed_squares: Matrix::new(mover.len() / LANES, other.len(), true),
        }
    }

    /// Works out the replies again where the opponent's values have changed, or everywhere.
    #[inline(always)]
    fn find_replies(&mut self, opponent: &Self, is_everywhere: bool) {
        let (within, clear) = (&self.mover.steps().within, self.other.clear_paths());
        let (width, shift) = (self.replies.width, zone_shift(self.replies.width));
        let every_zone = u64::MAX >> (63 - ((width - 1) >> shift));
        for row in 0..self.mover.len() {
            let edges = within.of(row);
            let changed = edges.iter().map(|edge| opponent.changed_zones[edge.row as usize]);
            let mut zones =
                if is_everywhere { every_zone } else { changed.fold(0, |all, zones| all | zones) };
            while zones != 0 {
                let mut word = (zones.trailing_zeros() as usize) << shift;
                let end = width.min(word + (1 << shift));
                zones &= zones - 1;
                while word + STRIP <= end {
                    self.find_strip::<STRIP>(row, word, edges, &opponent.block.values, clear);
                    word += STRIP;
                }
                for word in word..end {
                    self.find_strip::<1>(row, word, edges, &opponent.block.values, clear);
                }
            }
        }
    }

    #[inline(always)]
    fn find_strip<const N: usize>(
        &mut self,
        row: usize,
        first: usize,
        edges: &[Edge],
        values: &Matrix<C>,
        clear: &Matrix<u64>,
    ) {
        let mut best: [C; N] = *self.exits.strip(row, first);
        for edge in edges {
            let (values, clear) = (
                values.strip::<N>(edge.row as usize, first),
                clear.strip::<N>(edge.path.into(), first),
            );
            for word in 0..N {
                best[word] = best[word].min_where(&values[word], clear[word]);
            }
        }
        let replies = &mut self.replies.row_mut(row)[first..][..N];
        let changed = &mut self.changed_squares.row_mut(row / LANES)[first..][..N];
        for word in 0..N {
            changed[word] |= replies[word] != best[word];
        }
        replies.copy_from_slice(&best);
    }

    /// Turns the replies that have changed into values, and says whether any value has changed. New losses get `conversion`.
    #[inline(always)]
    fn back_up(&mut self, conversion: Option<u8>) -> bool {
        let Self {
            block: Block { values, quiet, conversions, .. },
            replies,
            changed_squares,
            changed_zones,
            ..
        } = self;
        let (width, shift, mut has_changed) = (values.width, zone_shift(values.width), false);
        for word in 0..replies.width {
            let band = word * LANES * width..(word + 1) * LANES * width;
            let (values, quiet) = (&mut values.words[band.clone()], &quiet.words[band]);
            let changed_zones = &mut changed_zones[word * LANES..][..LANES];
            for band in 0..width {
                if !std::mem::take(&mut changed_squares.row_mut(band)[word]) {
                    continue;
                }
                for (lane, best) in replies.backed_up_square(band, word).iter().enumerate() {
                    let old = &mut values[lane * width + band];
                    let new = old.replaced(best, quiet[lane * width + band]);
                    changed_zones[lane] |= u64::from(new != *old) << (band >> shift);
                    if let Some(moves) = conversion {
                        let mut losses = old.results().0[0] & !new.results().0[0];
                        if losses != 0 && conversions.words.is_empty() {
                            *conversions =
                                Matrix::new(replies.width * LANES, width * LANES, [0; LANES]);
                        }
                        while losses != 0 {
                            conversions.row_mut(word * LANES + lane)[band]
                                [losses.trailing_zeros() as usize] = moves;
                            losses &= losses - 1;
                        }
                    }
                    *old = new;
                }
            }
            has_changed |= changed_zones.iter().any(|&zones| zones != 0);
        }
        has_changed
    }
}

#[inline(always)]
fn exits<C: Cells>(mover: &Chunk<'_>, other: &Chunk<'_>, sources: &Exits<'_, C>) -> Matrix<C> {
    let (index, steps, clear) = (mover.generator.index, mover.steps(), other.clear_paths());
    let mut exits = Matrix::new(mover.len(), other.len(), C::splat(C::TOP));
    for row in 0..mover.len() {
        let (exits, leaving) = (exits.row_mut(row), steps.leaving.of(row));
        for edge in leaving {
            let values = sources[usize::from(edge.source)].row(edge.row as usize);
            for ((exit, value), &clear) in
                exits.iter_mut().zip(values).zip(clear.row(edge.path.into()))
            {
                *exit = exit.min_where(value, clear);
            }
        }
        if index.no_move == Verdict::Win {
            for (word, exit) in exits.iter_mut().enumerate() {
                let edges = leaving.iter().chain(steps.within.of(row));
                let can_move = edges.fold(0, |any, edge| any | clear.row(edge.path.into())[word]);
                *exit = exit.replaced(&no_reply(index), !can_move);
            }
        }
    }
    exits
}
