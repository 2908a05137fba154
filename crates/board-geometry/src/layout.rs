use core::ops::Range;

use crate::{BitSet, Direction, Square, Word};

/// A padded bitboard layout: where each playing square of a square board lies in a [`BitSet`],
/// and what its number is.
///
/// Bits run in reading order from the top left, with *ghost* bits between the rows. A step off
/// either side of the board lands on a ghost, so a step in any direction is one shift and one
/// mask for every piece at once.
///
/// Count `row` from the top. On a board where every square is played on, a square's bit is
/// `file + row * stride`. Where only half of the squares are played on, it is half of that.
///
/// | layout | stride | bits for size 8 | 10 | 12 |
/// |---|---|---|---|---|
/// | [`dark`](Self::dark) | size + 1 | 35 | 54 | 77 |
/// | [`mirrored`](Self::mirrored) | size + 1 | 36 | 55 | 78 |
/// | [`dark_with_orthogonals`](Self::dark_with_orthogonals) | size + 3 | 42 | 63 | 88 |
/// | [`full`](Self::full) | size + 1 | 71 | 109 | 155 |
///
/// A full board can have any size from 2 to [`Square::MAX_SIZE`], and past 128 bits its sets need a
/// [`Wide`](crate::Wide) word. The other constructors return `None` unless the size is even, at least 2, and fits 128 bits.
///
/// ```
/// use board_geometry::{BitSet, Direction, Layout};
///
/// let layout = Layout::dark(8).unwrap();
/// let a1 = layout.numbered(29).unwrap();
/// let piece = BitSet::<u64>::single(layout.bit(a1).unwrap());
/// let step = |direction| piece.shifted(layout.shift(direction)) & layout.squares();
///
/// let b2 = step(Direction::NorthEast).first().and_then(|bit| layout.square(bit));
/// assert_eq!(b2, Some("b2".parse()?));
/// // A step off the side lands on a ghost, which the mask removes.
/// assert!(step(Direction::NorthWest).is_empty());
/// # Ok::<(), board_geometry::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    size: u8,
    stride: u8,
    bit_count: u16,
    pattern: Pattern,
    numbered_from_bottom: bool,
    shifts: [i8; 8],
    /// The first 128 bits of each set.
    squares: u128,
    top_row: u128,
    bottom_row: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Pattern {
    Dark,
    Mirrored,
    Full,
}

impl Layout {
    /// The squares of `a1`'s colour, for diagonal steps.
    pub const fn dark(size: u8) -> Option<Self> {
        Self::build(size, 1, Pattern::Dark)
    }

    /// The squares of the other colour, for diagonal steps, as in Italian draughts.
    pub const fn mirrored(size: u8) -> Option<Self> {
        Self::build(size, 1, Pattern::Mirrored)
    }

    /// The squares of `a1`'s colour, for steps in all eight directions, as in Frisian draughts.
    /// An orthogonal step passes over a square of the other colour.
    pub const fn dark_with_orthogonals(size: u8) -> Option<Self> {
        Self::build(size, 3, Pattern::Dark)
    }

    /// Every square, for steps in all eight directions.
    pub const fn full(size: u8) -> Option<Self> {
        Self::build(size, 1, Pattern::Full)
    }

    /// The same layout of bits, but with square 1 at the bottom right instead of the top left.
    #[must_use]
    pub const fn numbered_from_bottom(mut self) -> Self {
        self.numbered_from_bottom = true;
        self
    }

    const fn build(size: u8, ghost_files: u8, pattern: Pattern) -> Option<Self> {
        let is_full = matches!(pattern, Pattern::Full);
        if size < 2 || (size % 2 == 1 && !is_full) || size > Square::MAX_SIZE {
            return None;
        }
        let mut layout = Self {
            size,
            stride: size + ghost_files,
            bit_count: 0,
            pattern,
            numbered_from_bottom: false,
            shifts: [0; 8],
            squares: 0,
            top_row: 0,
            bottom_row: 0,
        };
        let mut cell = 0;
        while cell < size as u32 * size as u32 {
            let (row, file) = (cell / size as u32, cell % size as u32);
            cell += 1;
            let Some(bit) = layout.bit_at(row, file) else { continue };
            layout.bit_count = bit as u16 + 1;
            if bit >= u128::BITS {
                if is_full { continue } else { return None }
            }
            layout.squares |= 1 << bit;
            layout.top_row |= ((row == 0) as u128) << bit;
            layout.bottom_row |= ((row + 1 == size as u32) as u128) << bit;
        }
        let mut index = 0;
        while index < 8 {
            let direction = Direction::ALL[index];
            let (files, ranks) = direction.offset();
            let scale_shift = if direction.is_diagonal() { layout.cell_shift() } else { 0 };
            layout.shifts[index] = ((files - ranks * layout.stride as i32) >> scale_shift) as i8;
            index += 1;
        }
        Some(layout)
    }

    /// The right shift from a cell's index to its bit: 1 where every other square is played on,
    /// else 0.
    #[inline]
    const fn cell_shift(&self) -> u32 {
        !matches!(self.pattern, Pattern::Full) as u32
    }

    /// The parity of `row + file` on the playing squares of a chequered board.
    #[inline]
    const fn parity(&self) -> u32 {
        matches!(self.pattern, Pattern::Dark) as u32
    }

    #[inline]
    const fn bit_at(&self, row: u32, file: u32) -> Option<u32> {
        let cell = file + row * self.stride as u32;
        // On a full board both sides are 0, so every cell passes.
        if cell & self.cell_shift() == self.parity() {
            Some(cell >> self.cell_shift())
        } else {
            None
        }
    }

    /// The number of files, which is also the number of ranks.
    #[inline]
    pub const fn size(&self) -> u8 {
        self.size
    }

    /// The number of playing squares, which is the highest square number.
    #[inline]
    pub const fn square_count(&self) -> u32 {
        (self.size as u32 * self.size as u32) >> self.cell_shift()
    }

    /// The number of bits that a word needs, ghosts included.
    #[inline]
    pub const fn bit_count(&self) -> u32 {
        self.bit_count as u32
    }

    /// What a step in `direction` adds to a bit number.
    #[inline(always)]
    pub const fn shift(&self, direction: Direction) -> i32 {
        self.shifts[direction as usize] as i32
    }

    /// Every playing square.
    #[inline(always)]
    pub fn squares<W: Word>(&self) -> BitSet<W> {
        self.set_of(self.squares, 0..self.size)
    }

    /// The playing squares of the highest rank.
    #[inline(always)]
    pub fn top_row<W: Word>(&self) -> BitSet<W> {
        self.set_of(self.top_row, 0..1)
    }

    /// The playing squares of rank 1.
    #[inline(always)]
    pub fn bottom_row<W: Word>(&self) -> BitSet<W> {
        self.set_of(self.bottom_row, self.size - 1..self.size)
    }

    /// The squares of `rows`, of which `low` has the first 128 bits.
    #[inline(always)]
    fn set_of<W: Word>(&self, low: u128, rows: Range<u8>) -> BitSet<W> {
        if size_of::<W>() <= size_of::<u128>() {
            return BitSet::from_word(low).resized();
        }
        let bits =
            |row: u8| (0..self.size).filter_map(move |file| self.bit_at(row.into(), file.into()));
        rows.flat_map(bits).filter(|&bit| (bit as usize) < 8 * size_of::<W>()).collect()
    }

    /// The bit of `square`, if it is a playing square.
    #[inline]
    pub const fn bit(&self, square: Square) -> Option<u32> {
        if !square.is_within(self.size) {
            return None;
        }
        self.bit_at((self.size - 1 - square.rank()) as u32, square.file() as u32)
    }

    /// The square at `bit`, unless that is a ghost or past the board.
    #[inline]
    pub const fn square(&self, bit: u32) -> Option<Square> {
        if bit >= self.bit_count as u32 {
            return None;
        }
        let cell = (bit << self.cell_shift()) + self.parity();
        let (row, file) = (cell / self.stride as u32, cell % self.stride as u32);
        if file >= self.size as u32 {
            return None;
        }
        Square::new(file as u8, self.size - 1 - row as u8)
    }

    /// The number of `square`, from 1, if it is a playing square.
    #[inline]
    pub const fn number(&self, square: Square) -> Option<u32> {
        if self.bit(square).is_none() {
            return None;
        }
        let row = (self.size - 1 - square.rank()) as u32;
        let index = (row * self.size as u32 + square.file() as u32) >> self.cell_shift();
        Some(if self.numbered_from_bottom { self.square_count() - index } else { index + 1 })
    }

    /// The square that has `number`, if there is one.
    #[inline]
    pub const fn numbered(&self, number: u32) -> Option<Square> {
        if number == 0 || number > self.square_count() {
            return None;
        }
        let index =
            if self.numbered_from_bottom { self.square_count() - number } else { number - 1 };
        let cell = index << self.cell_shift();
        let row = cell / self.size as u32;
        let file = cell % self.size as u32 + ((row + self.parity()) & self.cell_shift());
        Square::new(file as u8, self.size - 1 - row as u8)
    }
}
