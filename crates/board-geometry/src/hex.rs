use alloc::string::String;
use core::fmt;
use core::ops::{Add, Neg, Sub};
use core::str::FromStr;

use crate::HexDirection;

/// How much of a bad text its error quotes.
const MAX_QUOTED_CHARS: usize = 40;

/// A cell of a hexagonal grid, in axial (oblique) coordinates.
///
/// Its six neighbours differ by (±1, 0), (0, ±1), (1, -1) and (-1, 1). Arithmetic wraps at the
/// ends of `i32`, so no operation panics.
///
/// ```
/// use board_geometry::Hex;
///
/// let hex: Hex = "(3, -1)".parse()?;
/// assert_eq!(hex.distance(Hex::new(0, 0)), 3);
/// assert_eq!((hex + Hex::new(1, 1)).to_string(), "4,0");
/// # Ok::<(), board_geometry::ParseHexError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "axial")]
pub struct Hex {
    x: i32,
    y: i32,
}

impl Hex {
    /// The cell at (`x`, `y`).
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The first coordinate.
    #[inline]
    pub const fn x(self) -> i32 {
        self.x
    }

    /// The second coordinate.
    #[inline]
    pub const fn y(self) -> i32 {
        self.y
    }

    /// The six adjacent cells, in the order of [`HexDirection::ALL`].
    #[inline]
    pub fn neighbours(self) -> [Self; 6] {
        HexDirection::ALL.map(|direction| self + direction.offset())
    }

    /// Each direction with the adjacent cell that lies there, as a search wants its moves.
    #[inline]
    pub fn steps(self) -> [(HexDirection, Self); 6] {
        HexDirection::ALL.map(|direction| (direction, self + direction.offset()))
    }

    /// The fewest steps to `other` on an unbounded grid.
    #[inline]
    pub fn distance(self, other: Self) -> u64 {
        let x = i64::from(other.x) - i64::from(self.x);
        let y = i64::from(other.y) - i64::from(self.y);
        (x.unsigned_abs() + y.unsigned_abs() + (x + y).unsigned_abs()) / 2
    }
}

impl Add for Hex {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl Sub for Hex {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }
}

impl Neg for Hex {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::default() - self
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl fmt::Debug for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({self})")
    }
}

impl FromStr for Hex {
    type Err = ParseHexError;

    /// Reads two whole numbers separated by a comma, a semicolon or white space. Brackets round
    /// the pair, quotes and a `.0` are ignored, and a typographic minus sign is a minus sign.
    fn from_str(text: &str) -> Result<Self, ParseHexError> {
        let is_separator = |c: char| c.is_whitespace() || ",;\"'".contains(c);
        let pair = text.trim_matches(is_separator);
        // Brackets round one number are a spreadsheet's minus sign, so only those round the pair go.
        let inner = pair.strip_prefix(['(', '[']).and_then(|pair| pair.strip_suffix([')', ']']));
        let number = |part: &str| {
            let whole = match part.split_once('.') {
                Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
                _ => part,
            };
            whole.replace(['\u{2212}', '\u{2013}'], "-").parse::<i32>()
        };
        let mut numbers =
            inner.unwrap_or(pair).split(is_separator).filter(|part| !part.is_empty()).map(number);
        match (numbers.next(), numbers.next(), numbers.next()) {
            (Some(Ok(x)), Some(Ok(y)), None) => Ok(Self::new(x, y)),
            _ => Err(ParseHexError { text: text.trim().chars().take(MAX_QUOTED_CHARS).collect() }),
        }
    }
}

/// Text that does not name a [`Hex`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a hole: write two whole numbers, such as 3,-1")]
pub struct ParseHexError {
    text: String,
}

impl ParseHexError {
    /// A stable error code for programs to act on: `bad-hole`.
    ///
    /// ```
    /// use board_geometry::Hex;
    ///
    /// assert_eq!("3".parse::<Hex>().unwrap_err().code(), "bad-hole");
    /// ```
    pub fn code(&self) -> &'static str {
        "bad-hole"
    }
}
