//! Bishop moves from a whole bitboard of squares at once, by Kogge-Stone fill.

const NOT_FILE_A: u64 = !0x0101_0101_0101_0101;
const NOT_FILE_H: u64 = !0x8080_8080_8080_8080;

/// The masks of one position, for each of the four directions.
pub(super) struct Diagonals {
    /// The squares that a slide of 1, 2 and 4 steps can end on and go on from.
    propagators: [[u64; 3]; 4],
    /// The squares that a move can end on: empty, or holding a white piece.
    targets: [u64; 4],
}

/// The shift of each direction, and the squares that a step that way can reach without wrapping.
const DIRECTIONS: [(i32, u64); 4] =
    [(9, NOT_FILE_A), (7, NOT_FILE_H), (-7, NOT_FILE_A), (-9, NOT_FILE_H)];

#[inline(always)]
fn shifted(set: u64, bits: i32) -> u64 {
    if bits > 0 { set << bits } else { set >> -bits }
}

impl Diagonals {
    #[inline(always)]
    pub(super) fn new(white: u64, black: u64) -> Self {
        let propagators = DIRECTIONS.map(|(shift, unwrapped)| {
            let one = !(white | black) & unwrapped;
            let two = one & shifted(one, shift);
            [one, two, two & shifted(two, 2 * shift)]
        });
        Self { propagators, targets: DIRECTIONS.map(|(_, unwrapped)| !black & unwrapped) }
    }

    /// `from`, and every square that one move from it can end on.
    #[inline(always)]
    pub(super) fn slide(&self, from: u64) -> u64 {
        let mut reached = from;
        for (direction, (shift, _)) in DIRECTIONS.into_iter().enumerate() {
            let [one, two, four] = self.propagators[direction];
            let mut ray = from;
            ray |= one & shifted(ray, shift);
            ray |= two & shifted(ray, 2 * shift);
            ray |= four & shifted(ray, 4 * shift);
            reached |= self.targets[direction] & shifted(ray, shift);
        }
        reached
    }
}
