//! Feature extraction: a board's active features, as indices into the table of weights.

use super::windows::{MEN, MEN_PATTERNS, MEN_WINDOWS, PIECE_PATTERNS, PIECE_WINDOWS, PIECES};
use super::{Board, mobility};

const MAX_MEN: usize = 12;
const MAX_KINGS: usize = 5;
const MAX_TEMPO: i32 = 31;
const TEMPO_CLASSES: usize = 2 * (2 * MAX_TEMPO as usize + 1);

const PIECE_WINDOWS_OFFSET: usize = MEN_WINDOWS * MEN_PATTERNS;
const PAIRS_OFFSET: usize = PIECE_WINDOWS_OFFSET + PIECE_WINDOWS * PIECE_PATTERNS;
const TEMPO_OFFSET: usize = PAIRS_OFFSET + (2 * 32) * (4 * 32);
const MOBILITY_OFFSET: usize = TEMPO_OFFSET + (2 * MAX_MEN + 1) * TEMPO_CLASSES;

/// How many different features there are.
pub const FEATURES: usize = MOBILITY_OFFSET + mobility::CLASSES;
/// How many material buckets there are: one for each combination of the four piece counts.
pub const MATERIALS: usize = ((MAX_MEN + 1) * (MAX_KINGS + 1)).pow(2);

impl Board {
    /// Calls `visit` with the index of each active feature, and returns the material bucket.
    #[inline(always)]
    pub fn features(self, mut visit: impl FnMut(usize)) -> usize {
        let kinds = self.kinds();
        for (window, pattern) in MEN.patterns(&kinds[..2]).into_iter().enumerate() {
            visit(window * MEN_PATTERNS + usize::from(pattern));
        }
        if self.kings != 0 {
            for (window, &pattern) in PIECES.patterns(&kinds)[..PIECE_WINDOWS].iter().enumerate() {
                visit(PIECE_WINDOWS_OFFSET + window * PIECE_PATTERNS + usize::from(pattern));
            }
            self.king_pairs(&mut visit);
        }
        let [own_men, other_men, own_kings, other_kings] = self.counts();
        let pieces = (own_men + other_men + own_kings + other_kings).min(2 * MAX_MEN);
        visit(TEMPO_OFFSET + pieces * TEMPO_CLASSES + self.tempo_class());
        visit(MOBILITY_OFFSET + mobility::class(self));
        let men = own_men.min(MAX_MEN) * (MAX_MEN + 1) + other_men.min(MAX_MEN);
        (men * (MAX_KINGS + 1) + own_kings.min(MAX_KINGS)) * (MAX_KINGS + 1)
            + other_kings.min(MAX_KINGS)
    }

    /// The numbers of men and of kings, the mover's first, that a material bucket stands for.
    #[cfg(feature = "training")]
    pub fn counts_of_material(material: usize) -> [usize; 4] {
        let (men, kings) = (material / (MAX_KINGS + 1).pow(2), material % (MAX_KINGS + 1).pow(2));
        [men / (MAX_MEN + 1), men % (MAX_MEN + 1), kings / (MAX_KINGS + 1), kings % (MAX_KINGS + 1)]
    }

    /// King-piece pairs, since a king matters across the whole board. A pair of kings counts once,
    /// and a king is also paired with itself.
    #[inline(always)]
    fn king_pairs(self, visit: &mut impl FnMut(usize)) {
        let has = |set: u32, square: u32| (set >> square & 1) as usize;
        let mut pieces = self.own | self.other;
        while pieces != 0 {
            let square = pieces.trailing_zeros();
            let piece =
                square as usize + 32 * has(self.other, square) + 64 * has(self.kings, square);
            let mut kings = if piece < 64 { self.kings } else { self.kings & pieces };
            while kings != 0 {
                let king = kings.trailing_zeros();
                visit(PAIRS_OFFSET + 128 * (king as usize + 32 * has(self.other, king)) + piece);
                kings &= kings - 1;
            }
            pieces &= pieces - 1;
        }
    }

    /// The tempo balance (how much further the mover's men have advanced), and who has the
    /// opposition.
    #[inline(always)]
    fn tempo_class(self) -> usize {
        let [own, other, ..] = self.kinds();
        // A man of the mover's has advanced `row` steps, and one of the opponent's `7 - row`. The
        // three masks hold the squares whose row number has bit 0, 1 or 2 set.
        let rows = |bit: u32| ((own | other) & bit).count_ones() as i32;
        let rows = rows(0xf0f0_f0f0) + 2 * rows(0xff00_ff00) + 4 * rows(0xffff_0000);
        let tempo = rows - 7 * other.count_ones() as i32;
        let opposition = ((self.own | self.other) & 0x0f0f_0f0f).count_ones() % 2;
        2 * (tempo.clamp(-MAX_TEMPO, MAX_TEMPO) + MAX_TEMPO) as usize + opposition as usize
    }
}
