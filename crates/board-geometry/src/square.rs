use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use crate::Direction;

/// How much of a bad text its error quotes.
const MAX_QUOTED_CHARS: usize = 20;

/// A square of a board of up to 26 by 26, named as in chess: `a1` is at the bottom left.
///
/// ```
/// use board_geometry::{Direction, Square};
///
/// let f8: Square = " F8 ".parse()?;
/// assert_eq!((f8.file(), f8.rank()), (5, 7));
/// assert_eq!(f8.step(Direction::SouthEast, 8).unwrap().to_string(), "g7");
/// assert_eq!(f8.step(Direction::North, 8), None);
/// # Ok::<(), board_geometry::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    rank: u8,
    file: u8,
}

impl Square {
    /// The most files and ranks that a board can have: one file for each letter.
    pub const MAX_SIZE: u8 = 26;

    /// The square on `file` and `rank`, both counted from 0, if both are below [`Self::MAX_SIZE`].
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < Self::MAX_SIZE && rank < Self::MAX_SIZE {
            Some(Self { rank, file })
        } else {
            None
        }
    }

    /// The file, from 0 for `a`.
    #[inline]
    pub const fn file(self) -> u8 {
        self.file
    }

    /// The rank, from 0 for rank 1.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.rank
    }

    /// Whether the square lies on a board of `size` by `size`.
    #[inline]
    pub const fn is_within(self, size: u8) -> bool {
        self.file < size && self.rank < size
    }

    /// The next square in `direction`, unless that is off a board of `size` by `size`.
    #[inline]
    pub fn step(self, direction: Direction, size: u8) -> Option<Self> {
        let (files, ranks) = direction.offset();
        let file = self.file.checked_add_signed(files as i8)?;
        let rank = self.rank.checked_add_signed(ranks as i8)?;
        Self::new(file, rank).filter(|next| next.is_within(size))
    }

    /// Each of `directions` that stays on a board of `size` by `size`, with the square that lies there, as a search
    /// wants its moves.
    #[inline]
    pub fn steps(
        self,
        directions: impl IntoIterator<Item = Direction>,
        size: u8,
    ) -> impl Iterator<Item = (Direction, Self)> {
        directions
            .into_iter()
            .filter_map(move |direction| Some((direction, self.step(direction, size)?)))
    }

    /// The fewest steps to `other` in all eight directions, as a king moves.
    #[inline]
    #[doc(alias = "chebyshev")]
    pub fn distance(self, other: Self) -> u64 {
        self.file.abs_diff(other.file).max(self.rank.abs_diff(other.rank)).into()
    }

    /// The fewest steps to `other` along files and ranks.
    #[inline]
    pub fn manhattan_distance(self, other: Self) -> u64 {
        (self.file.abs_diff(other.file) + self.rank.abs_diff(other.rank)).into()
    }

    /// The direction in which `other` lies, if it is on the same file, rank or diagonal.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        let files = i32::from(other.file) - i32::from(self.file);
        let ranks = i32::from(other.rank) - i32::from(self.rank);
        let in_line = files == 0 || ranks == 0 || files.abs() == ranks.abs();
        let offset = (files.signum(), ranks.signum());
        Direction::ALL.into_iter().find(|direction| in_line && direction.offset() == offset)
    }

    /// The squares strictly between this one and `other`, in order. None if they are not in line.
    pub fn between(self, other: Self) -> impl Iterator<Item = Self> {
        let direction = self.direction_to(other);
        core::iter::successors(Some(self), move |square| square.step(direction?, Self::MAX_SIZE))
            .skip(1)
            .take_while(move |&square| square != other)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file), self.rank + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = ParseSquareError;

    /// Reads a letter in either case and a rank, with any white space around or between them.
    fn from_str(text: &str) -> Result<Self, ParseSquareError> {
        let text = text.trim();
        let read = || {
            let (letter, digits) = text.split_at_checked(1)?;
            let file = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
            let digits = Some(digits.trim_start()).filter(|digits| !digits.starts_with('+'))?;
            Self::new(file, digits.parse::<u8>().ok()?.checked_sub(1)?)
        };
        read()
            .ok_or_else(|| ParseSquareError { text: text.chars().take(MAX_QUOTED_CHARS).collect() })
    }
}

/// Text that does not name a [`Square`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a square: write a file's letter and a rank's number, such as f8")]
pub struct ParseSquareError {
    text: String,
}
