//! The learned evaluation of English draughts: an n-tuple network with material buckets.
//!
//! Each feature of a board has four weights, which are summed into four terms. The board's material
//! bucket has a *mix*, a coefficient for each term, so one table serves every phase of the game.
#![cfg_attr(not(feature = "training"), allow(unreachable_pub))]

mod board;
mod features;
mod mobility;
mod windows;

use std::fmt;

pub use board::Board;
pub use features::{FEATURES, MATERIALS};

/// How many sums a board's features give.
pub const TERMS: usize = 4;
/// The fixed-point scale of weights: this much is a hundredth of a man.
pub const WEIGHT_UNIT: i32 = 16;
/// The fixed-point scale of a mix: this much is a coefficient of 1.
pub const MIX_UNIT: i32 = 256;

/// A little-endian `i16` for each term.
pub type Entry = [[u8; 2]; TERMS];

const ENTRIES: usize = FEATURES + 2 * MATERIALS;

/// Keeps each entry within one cache line.
#[repr(align(8))]
struct Aligned([u8; ENTRIES * size_of::<Entry>()]);

static ENGLISH: Aligned = Aligned(*include_bytes!("english.weights"));

/// The weights: an entry for each feature, and then two for each material bucket. The first is its
/// mix, and the second begins with its bonus.
#[derive(Clone, Copy)]
pub struct Patterns<'a>(&'a [Entry; ENTRIES]);

impl<'a> Patterns<'a> {
    /// The weights that `draughts-trainer` makes.
    pub const ENGLISH: Patterns<'static> = Patterns::new(&ENGLISH.0).unwrap();

    /// `None` if there are too few bytes.
    pub const fn new(bytes: &'a [u8]) -> Option<Self> {
        match bytes.as_chunks().0.as_chunks().0.first_chunk() {
            Some(entries) => Some(Self(entries)),
            None => None,
        }
    }

    /// How good `board` is for the side to move, in hundredths of a man.
    pub fn of(self, board: Board) -> i32 {
        let entry = |index: usize| self.0[index].map(|bytes| i32::from(i16::from_le_bytes(bytes)));
        let mut terms = [0; TERMS];
        let material = board.features(|feature| {
            terms.iter_mut().zip(entry(feature)).for_each(|(term, weight)| *term += weight);
        });
        let (mix, [bonus, ..]) =
            (entry(FEATURES + 2 * material), entry(FEATURES + 2 * material + 1));
        let mixed: i64 =
            terms.iter().zip(mix).map(|(&term, mix)| i64::from(term) * i64::from(mix)).sum();
        board.lead() + ((mixed / i64::from(MIX_UNIT)) as i32 + bonus) / WEIGHT_UNIT
    }
}

impl fmt::Debug for Patterns<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Patterns")
    }
}
