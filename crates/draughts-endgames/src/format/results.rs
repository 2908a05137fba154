//! A page of results gives each row as a copy of an earlier row, with exceptions. Armies that differ by one
//! piece have much the same results, so this takes a quarter less room than run lengths do.

use std::array::from_fn;

use super::{Content, PAGE_WORDS, Page};
use crate::Verdict;
use crate::index::LANES;
use crate::solve::{Cells, Results};

const ROWS: usize = Content::Results.page_rows();
/// The codes of a loss, a draw and a win. Every page can copy a row that is all one of them.
const CODES: [u16; 3] = [0, Results::DRAW, Results::TOP];
/// How many rows back a copy can reach.
const REACH: usize = 256 - CODES.len();
/// The byte 2 × `SKIP` passes over so many slots, with no exception.
const SKIP: usize = 127;

/// A bit plane of each row for "not lost", and one for "won".
type Planes = [[u64; PAGE_WORDS]; 2];

pub(crate) struct ResultPage {
    width: usize,
    /// By row, where it starts in `words`. A row with no exception shares the words that it copies.
    starts: Box<[u16; ROWS]>,
    words: Box<[Results]>,
}

impl ResultPage {
    /// Takes the values and the quiet positions of each row. Other slots get whatever the copied row has.
    #[inline(always)]
    pub(crate) fn encode<'a, C: Cells>(
        width: usize,
        rows: impl ExactSizeIterator<Item = (&'a [C], &'a [u64])>,
    ) -> Vec<u8> {
        let constants = CODES.map(|code| Results::splat(code).0.map(|plane| [plane; PAGE_WORDS]));
        let (mut earlier, mut exceptions) = (Vec::<Planes>::with_capacity(rows.len()), Vec::new());
        let (mut bytes, mut next_slot, mut choice) = (Vec::new(), 0, 0);
        for (values, stored) in rows {
            let (mut row, mut quiet): (Planes, _) = ([[0; PAGE_WORDS]; 2], [0; PAGE_WORDS]);
            for word in 0..width.min(PAGE_WORDS) {
                ([row[0][word], row[1][word]], quiet[word]) =
                    (values[word].results().0, stored[word]);
            }
            let source = |choice: usize| {
                constants
                    .get(choice)
                    .unwrap_or_else(|| &earlier[earlier.len() + CODES.len() - 1 - choice])
            };
            // The last choice is tried first, since a repeated byte deflates well.
            let mut fewest = count(differences(source(choice), &row, &quiet));
            for other in 0..CODES.len() + earlier.len().min(REACH) {
                if fewest == 0 {
                    break;
                }
                let found = count(differences(source(other), &row, &quiet));
                if found < fewest {
                    (fewest, choice) = (found, other);
                }
            }
            let copy = *source(choice);
            for (word, mut lanes) in differences(&copy, &row, &quiet).into_iter().enumerate() {
                while lanes != 0 {
                    let lane = lanes.trailing_zeros() as usize;
                    let slot = (earlier.len() * width + word) * LANES + lane;
                    let [old, new] = [&copy, &row].map(|planes| {
                        (planes[0][word] >> lane & 1) + (planes[1][word] >> lane & 1)
                    });
                    let is_odd = new == 2 || old + new == 2;
                    exceptions
                        .extend(std::iter::repeat_n(2 * SKIP as u8, (slot - next_slot) / SKIP));
                    exceptions.push(2 * ((slot - next_slot) % SKIP) as u8 + u8::from(is_odd));
                    (next_slot, lanes) = (slot + 1, lanes & (lanes - 1));
                }
            }
            bytes.push(choice as u8);
            earlier.push(from_fn(|plane| {
                from_fn(|word| copy[plane][word] & !quiet[word] | row[plane][word] & quiet[word])
            }));
        }
        bytes.append(&mut exceptions);
        bytes
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.starts) + size_of_val(&*self.words)
    }

    #[inline(always)]
    pub(crate) fn get(&self, row: usize, column: usize) -> Option<Verdict> {
        let code = self.row(row).get(column / LANES)?.get(column % LANES);
        Some(Verdict::ALL[usize::from(code - code / 2)])
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> &[Results] {
        &self.words[self.starts[row % ROWS].into()..][..self.width]
    }
}

#[inline(always)]
fn differences(first: &Planes, second: &Planes, quiet: &[u64; PAGE_WORDS]) -> [u64; PAGE_WORDS] {
    let mut differences = *quiet;
    for word in 0..PAGE_WORDS {
        differences[word] &= first[0][word] ^ second[0][word] | first[1][word] ^ second[1][word];
    }
    differences
}

#[inline(always)]
fn count(lanes: [u64; PAGE_WORDS]) -> u64 {
    lanes.iter().map(|word| u64::from(word.count_ones())).sum()
}

impl Page for ResultPage {
    fn decode(bytes: Vec<u8>, [rows, width]: [usize; 2]) -> Option<Self> {
        let (choices, exceptions) = bytes.split_at_checked(rows)?;
        let mut words = Vec::from_iter(
            CODES.into_iter().flat_map(|code| std::iter::repeat_n(Results::splat(code), width)),
        );
        let (mut starts, mut exceptions, mut slot) =
            (Box::new([0; ROWS]), exceptions.iter().map(|&byte| usize::from(byte)).peekable(), 0);
        for (row, &choice) in choices.iter().enumerate() {
            let copied = match usize::from(choice).checked_sub(CODES.len()) {
                Some(back) => usize::from(starts[row.checked_sub(back + 1)?]),
                None => usize::from(choice) * width,
            };
            let (mut start, first_slot) = (copied, row * width * LANES);
            while let Some(byte) =
                exceptions.next_if(|byte| slot + byte / 2 < first_slot + width * LANES)
            {
                slot += byte / 2;
                if byte / 2 == SKIP {
                    continue;
                } else if start == copied {
                    start = words.len();
                    words.extend_from_within(copied..copied + width);
                }
                let (Results([not_lost, won]), lane) =
                    (&mut words[start + (slot - first_slot) / LANES], 1 << (slot % LANES));
                // An even byte makes a draw a loss and all else a draw. An odd one makes a win a loss and all else a win.
                let (is_odd, is_draw) = ((byte as u64 & 1).wrapping_neg(), *not_lost & !*won);
                let new_won = is_odd & !*won;
                *not_lost ^= lane & (*not_lost ^ (new_won | !is_odd & !is_draw));
                *won ^= lane & (*won ^ new_won);
                slot += 1;
            }
            starts[row] = start as u16;
        }
        Some(Self { width, starts, words: words.into() })
    }
}
