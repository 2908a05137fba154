//! What is seen in a board, as numbers into the table of weights.

use super::windows::{MEN, MEN_PATTERNS, MEN_WINDOWS, PIECE_PATTERNS, PIECE_WINDOWS, PIECES};
use super::{Board, mobility};

const MOST_MEN: usize = 12;
const MOST_KINGS: usize = 5;
const MOST_TEMPO: i32 = 31;
const TEMPO_CLASSES: usize = 2 * (2 * MOST_TEMPO as usize + 1);

const PIECE_WINDOWS_AT: usize = MEN_WINDOWS * MEN_PATTERNS;
const PAIRS_AT: usize = PIECE_WINDOWS_AT + PIECE_WINDOWS * PIECE_PATTERNS;
const TEMPO_AT: usize = PAIRS_AT + (2 * 32) * (4 * 32);
const MOBILITY_AT: usize = TEMPO_AT + (2 * MOST_MEN + 1) * TEMPO_CLASSES;

/// How many different features there are.
pub const FEATURES: usize = MOBILITY_AT + mobility::CLASSES;
/// How many balances of material are told apart.
pub const MATERIALS: usize = ((MOST_MEN + 1) * (MOST_KINGS + 1)).pow(2);

impl Board {
    /// Shows `see` each feature of the board, and returns the number of its material.
    #[inline(always)]
    pub fn features(self, mut see: impl FnMut(usize)) -> usize {
        let kinds = self.kinds();
        for (window, pattern) in MEN.patterns(&kinds[..2]).into_iter().enumerate() {
            see(window * MEN_PATTERNS + usize::from(pattern));
        }
        if self.kings != 0 {
            for (window, &pattern) in PIECES.patterns(&kinds)[..PIECE_WINDOWS].iter().enumerate() {
                see(PIECE_WINDOWS_AT + window * PIECE_PATTERNS + usize::from(pattern));
            }
            self.king_pairs(&mut see);
        }
        let [own_men, other_men, own_kings, other_kings] = self.counts();
        let pieces = (own_men + other_men + own_kings + other_kings).min(2 * MOST_MEN);
        see(TEMPO_AT + pieces * TEMPO_CLASSES + self.tempo_class());
        see(MOBILITY_AT + mobility::class(self));
        let men = own_men.min(MOST_MEN) * (MOST_MEN + 1) + other_men.min(MOST_MEN);
        [own_kings, other_kings]
            .into_iter()
            .fold(men, |number, kings| number * (MOST_KINGS + 1) + kings.min(MOST_KINGS))
    }

    /// The numbers of men and of kings, the mover's first, that the number of a material stands for.
    #[cfg(feature = "training")]
    pub fn counts_of_material(material: usize) -> [usize; 4] {
        let (men, kings) = (material / (MOST_KINGS + 1).pow(2), material % (MOST_KINGS + 1).pow(2));
        [
            men / (MOST_MEN + 1),
            men % (MOST_MEN + 1),
            kings / (MOST_KINGS + 1),
            kings % (MOST_KINGS + 1),
        ]
    }

    /// Each king with each piece, since a king matters across the whole board. A pair of kings is
    /// seen once, and a king is paired with itself.
    #[inline(always)]
    fn king_pairs(self, see: &mut impl FnMut(usize)) {
        let has = |set: u32, square: u32| (set >> square & 1) as usize;
        let mut pieces = self.own | self.other;
        while pieces != 0 {
            let square = pieces.trailing_zeros();
            let piece =
                square as usize + 32 * has(self.other, square) + 64 * has(self.kings, square);
            let mut kings = if piece < 64 { self.kings } else { self.kings & pieces };
            while kings != 0 {
                let king = kings.trailing_zeros();
                see(PAIRS_AT + 128 * (king as usize + 32 * has(self.other, king)) + piece);
                kings &= kings - 1;
            }
            pieces &= pieces - 1;
        }
    }

    /// How much further the mover's men have come, and who has the opposition.
    #[inline(always)]
    fn tempo_class(self) -> usize {
        let [own, other, ..] = self.kinds();
        // A man of the mover's has come `row` steps, and one of the opponent's `7 - row`.
        let rows = |bit: u32| ((own | other) & bit).count_ones() as i32;
        let rows = rows(0xf0f0_f0f0) + 2 * rows(0xff00_ff00) + 4 * rows(0xffff_0000);
        let tempo = rows - 7 * other.count_ones() as i32;
        let opposition = ((self.own | self.other) & 0x0f0f_0f0f).count_ones() % 2;
        2 * (tempo.clamp(-MOST_TEMPO, MOST_TEMPO) + MOST_TEMPO) as usize + opposition as usize
    }
}
