//! A page of distances has a byte for each slot: half the plies, since the result says whether they are odd.
//! A page of conversions has the same form.

use std::array::from_fn;

use super::Page;
use crate::Verdict;
use crate::index::LANES;
use crate::solve::{Cells, Distances, Results};

pub(crate) struct DistancePage {
    width: usize,
    moves: Box<[u8]>,
}

impl DistancePage {
    /// The most plies that a page can hold.
    pub(crate) const MAX_PLIES: u16 = 2 * u8::MAX as u16 + 1;

    /// `None` if a distance is too long. A slot with no distance repeats the one before, which deflates well.
    #[inline(always)]
    pub(crate) fn encode<'a, C: Cells>(
        width: usize,
        rows: impl ExactSizeIterator<Item = (&'a [C], &'a [u64])>,
    ) -> Option<Vec<u8>> {
        let (mut bytes, mut moves, mut longest) = (vec![0; rows.len() * width * LANES], 0, 0);
        let words = rows.flat_map(|(values, quiet)| values.iter().zip(quiet));
        for (bytes, (values, quiet)) in bytes.as_chunks_mut::<LANES>().0.iter_mut().zip(words) {
            for (lane, byte) in bytes.iter_mut().enumerate() {
                let code = values.get(lane);
                let has_distance = (quiet >> lane & 1 != 0) & (code != C::DRAW);
                moves = std::hint::select_unpredictable(
                    has_distance,
                    code.min(C::TOP - code).wrapping_sub(1) / 2,
                    moves,
                );
                (*byte, longest) = (moves as u8, longest | moves);
            }
        }
        (longest <= Self::MAX_PLIES / 2).then_some(bytes)
    }

    /// Takes the words of a page of conversions, each with its quiet losses. `None` if all are 0.
    #[inline(always)]
    pub(crate) fn encode_conversions<'a>(
        words: impl Iterator<Item = (&'a [u8; LANES], u64)> + Clone,
    ) -> Option<Vec<u8>> {
        words.clone().find(|word| *word.0 != [0; LANES])?;
        let (mut bytes, mut moves) = (Vec::new(), 0);
        for (word, losses) in words {
            bytes.extend((0..LANES).map(|lane| {
                moves = std::hint::select_unpredictable(losses >> lane & 1 != 0, word[lane], moves);
                moves
            }));
        }
        Some(bytes)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.moves.len()
    }

    /// Half the plies, rounded down. `None` in an empty page.
    #[inline(always)]
    pub(crate) fn get(&self, row: usize, column: usize) -> Option<u16> {
        self.moves.get(row * self.width * LANES + column).map(|&moves| moves.into())
    }

    /// The values of a word of a row, given its results and the result of a side with no move.
    #[inline(always)]
    pub(crate) fn word(
        &self,
        row: usize,
        word: usize,
        results: Results,
        no_move: Verdict,
    ) -> Distances {
        let moves = &self.moves.as_chunks::<LANES>().0[row * self.width + word];
        let codes = |verdict, code: fn(i16) -> i16| {
            Distances(from_fn(|lane| {
                code(2 * i16::from(moves[lane]) + i16::from(verdict != no_move) + 1)
            }))
        };
        let Results([not_lost, won]) = results;
        let wins = codes(Verdict::Win, |plies| Distances::TOP as i16 - plies);
        Distances::splat(Distances::DRAW)
            .replaced(&codes(Verdict::Loss, |plies| plies), !not_lost)
            .replaced(&wins, won)
    }
}

impl Page for DistancePage {
    fn decode(bytes: Vec<u8>, [rows, width]: [usize; 2]) -> Option<Self> {
        (bytes.len() == rows * width * LANES).then(|| Self { width, moves: bytes.into() })
    }
}
