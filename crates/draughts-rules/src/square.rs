use alloc::string::String;
use core::cmp::Ordering;
use core::fmt;

use crate::Variant;

/// A playing square of one variant's board. It prints in that variant's notation, and sorts by
/// its number.
///
/// ```
/// use draughts_rules::{Square, Variant};
///
/// let square = Square::parse(Variant::Russian, "22")?;
/// assert_eq!(square.to_string(), "c3");
/// assert_eq!((square.row(), square.column()), (5, 2));
/// # Ok::<(), draughts_rules::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square {
    variant: Variant,
    bit: u8,
}

/// On a wider board the file `k` could not be told from a FEN's mark for a king.
const MAX_ALGEBRAIC_SIZE: u8 = 10;

/// How much of a bad square or FEN field an error quotes.
const MAX_EXCERPT_CHARS: usize = 20;

pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(MAX_EXCERPT_CHARS).collect()
}

impl Square {
    #[inline(always)]
    pub(crate) fn at_bit(variant: Variant, bit: u32) -> Self {
        Self { variant, bit: bit as u8 }
    }

    /// The square that has `number`, counted from 1.
    #[inline(always)]
    pub fn numbered(variant: Variant, number: u32) -> Option<Self> {
        Self::at(variant, variant.layout().numbered(number)?)
    }

    /// The playing square at `coordinates`, if there is one.
    #[inline]
    pub fn at(variant: Variant, coordinates: board_geometry::Square) -> Option<Self> {
        Some(Self::at_bit(variant, variant.layout().bit(coordinates)?))
    }

    /// The playing square at `row` and `column`, both from 0 at the top left of a diagram.
    pub fn at_row_and_column(variant: Variant, row: u8, column: u8) -> Option<Self> {
        let rank = (variant.layout().size() - 1).checked_sub(row)?;
        Self::at(variant, board_geometry::Square::new(column, rank)?)
    }

    /// Reads a number such as `22` or `05` or, on boards up to 10×10, a name such as `c3`.
    ///
    /// # Errors
    /// If the text names no playing square of this variant.
    pub fn parse(variant: Variant, text: &str) -> Result<Self, ParseSquareError> {
        let text = text.trim();
        let square = if text.bytes().all(|byte| byte.is_ascii_digit()) {
            text.parse().ok().and_then(|number| Self::numbered(variant, number))
        } else if variant.layout().size() <= MAX_ALGEBRAIC_SIZE {
            text.parse().ok().and_then(|coordinates| Self::at(variant, coordinates))
        } else {
            None
        };
        square.ok_or_else(|| ParseSquareError { text: excerpt(text), variant })
    }

    /// The variant whose board this square is on.
    #[inline]
    pub fn variant(self) -> Variant {
        self.variant
    }

    /// The square's place in [`SquareSet::to_bits`](crate::SquareSet::to_bits).
    #[inline]
    pub fn bit(self) -> u32 {
        self.bit.into()
    }

    /// The file and rank, with `a1` at White's left hand.
    #[inline]
    pub fn coordinates(self) -> board_geometry::Square {
        self.variant.layout().square(self.bit()).expect("a square is made from a playing bit")
    }

    /// The square's number, from 1.
    #[inline]
    pub fn number(self) -> u32 {
        self.variant.layout().number(self.coordinates()).expect("a playing square has a number")
    }

    /// The row of a diagram, from 0 at the top, which is Black's edge.
    #[inline]
    pub fn row(self) -> u8 {
        self.variant.layout().size() - 1 - self.coordinates().rank()
    }

    /// The column of a diagram, from 0 at the left.
    #[inline]
    pub fn column(self) -> u8 {
        self.coordinates().file()
    }
}

impl Ord for Square {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.variant, self.number()).cmp(&(other.variant, other.number()))
    }
}

impl PartialOrd for Square {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.variant.is_algebraic() { self.coordinates().fmt(f) } else { self.number().fmt(f) }
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no playing square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseSquareError {
    text: String,
    variant: Variant,
}

impl ParseSquareError {
    /// A stable error code for programs to act on: `bad-square`.
    ///
    /// ```
    /// use draughts_rules::{Square, Variant};
    ///
    /// assert_eq!(Square::parse(Variant::English, "33").unwrap_err().code(), "bad-square");
    /// ```
    pub fn code(&self) -> &'static str {
        "bad-square"
    }
}

impl fmt::Display for ParseSquareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { text, variant } = self;
        write!(f, "{text:?} is not a playing square of {}", variant.title())?;
        match text.starts_with(|first: char| first.is_ascii_digit()) || !variant.is_algebraic() {
            true => write!(f, ", which has 1 to {}", variant.layout().square_count()),
            false => Ok(()),
        }
    }
}
