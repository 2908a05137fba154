//! The English board as 32-bit bitboards, each from its owner's point of view.
//!
//! Bit `n - 1` is square `n` for Black and square `33 - n` for White. Both sides' men then
//! move towards the high bits, and one table serves both colours.

use draughts_rules::variants::English;
use draughts_rules::{Color, Position, SquareSet};

/// The squares on which a man can stand. The four beyond them crown it.
pub(crate) const MAN_SQUARES: usize = 28;
pub(crate) const SQUARES: usize = 32;

/// Indices into [`STEPS`] and [`LANDINGS`].
pub(crate) const FORWARD: std::ops::Range<usize> = 0..2;
pub(crate) const BACKWARD: std::ops::Range<usize> = 2..4;
pub(crate) const ALL_DIRECTIONS: std::ops::Range<usize> = 0..4;

/// By square and direction: the next square's bit, or 0 off the board.
pub(crate) static STEPS: [[u32; 4]; SQUARES] = squares_at_distance(1);
/// By square and direction: the bit of the square on which a jump lands, or 0 off the board.
pub(crate) static LANDINGS: [[u32; 4]; SQUARES] = squares_at_distance(2);

const fn squares_at_distance(distance: i32) -> [[u32; 4]; SQUARES] {
    let mut table = [[0; 4]; SQUARES];
    let mut entry = 0;
    while entry < 4 * SQUARES {
        let (square, direction) = (entry / 4, entry % 4);
        let row = square as i32 / 4;
        let column = square as i32 % 4 * 2 + 1 - row % 2;
        let row = row + if direction < 2 { distance } else { -distance };
        let column = column + if direction % 2 == 0 { distance } else { -distance };
        if row >= 0 && row < 8 && column >= 0 && column < 8 {
            table[square][direction] = 1 << (row * 4 + column / 2);
        }
        entry += 1;
    }
    table
}

/// The same squares from the other side's point of view: the board rotated by 180 degrees.
#[inline(always)]
pub(crate) fn flipped(squares: u32) -> u32 {
    squares.reverse_bits()
}

/// The index of each bit, from the lowest.
#[inline(always)]
pub(crate) fn bit_indices(mut squares: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let square = (squares != 0).then(|| squares.trailing_zeros() as usize);
        squares &= squares.wrapping_sub(1);
        square
    })
}

/// One side's pieces, as that side sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side {
    pub(crate) men: u32,
    pub(crate) kings: u32,
}

impl Side {
    #[inline(always)]
    pub(crate) fn pieces(self) -> u32 {
        self.men | self.kings
    }

    #[inline(always)]
    pub(crate) fn without(self, squares: u32) -> Self {
        Self { men: self.men & !squares, kings: self.kings & !squares }
    }

    /// After the piece on the bit `from` has gone to the bit `to`, where it may be crowned.
    #[inline(always)]
    pub(crate) fn after_move(self, from: u32, to: u32) -> Self {
        let is_king = (self.kings & from != 0) | (to >> MAN_SQUARES != 0);
        let (man, king) = if is_king { (0, to) } else { (to, 0) };
        let rest = self.without(from);
        Self { men: rest.men | man, kings: rest.kings | king }
    }
}

/// A position relative to the side to move, with no colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) mover: Side,
    pub(crate) other: Side,
}

impl Board {
    #[inline]
    pub(crate) fn of(position: &Position<English>) -> Self {
        let men = |color| without_ghosts(position.men(color));
        let kings = |color| without_ghosts(position.kings(color));
        let black = Side { men: men(Color::Black), kings: kings(Color::Black) };
        let white = Side { men: flipped(men(Color::White)), kings: flipped(kings(Color::White)) };
        match position.side_to_move() {
            Color::Black => Self { mover: black, other: white },
            Color::White => Self { mover: white, other: black },
        }
    }

    #[inline(always)]
    pub(crate) fn must_capture(self) -> bool {
        let victims = flipped(self.other.pieces());
        let empty = !(self.mover.pieces() | victims);
        // The next square is 3, 4 or 5 bits away, by the row's parity; a jump is always 7 or 9.
        const EVEN_ROWS: u32 = 0x0f0f_0f0f;
        let between = |even: u32, odd: u32| even & EVEN_ROWS | odd & !EVEN_ROWS;
        let (has_room_right, has_room_left) = (0x7777_7777, 0xeeee_eeee);
        let forward = has_room_right & empty >> 9 & between(victims >> 5, victims >> 4)
            | has_room_left & empty >> 7 & between(victims >> 4, victims >> 3);
        let backward = has_room_right & empty << 7 & between(victims << 3, victims << 4)
            | has_room_left & empty << 9 & between(victims << 4, victims << 5);
        forward & self.mover.pieces() | backward & self.mover.kings != 0
    }
}

/// Removes the ghost bit that follows every eighth square.
#[inline(always)]
fn without_ghosts(squares: SquareSet) -> u32 {
    let bits = squares.to_bits() as u64;
    (bits & 0xff | bits >> 1 & 0xff00 | bits >> 2 & 0xff_0000 | bits >> 3 & 0xff00_0000) as u32
}
