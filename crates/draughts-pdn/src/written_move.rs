use std::fmt;

use draughts_rules::{Square, Variant};
use smallvec::SmallVec;

/// More than any capture has.
pub(crate) const MAX_SQUARES: usize = 100;

/// A move's notation: its squares as written, not checked against any position. It prints as
/// PDN 3.0.
///
/// ```
/// use draughts_pdn::Reader;
/// use draughts_rules::Variant;
///
/// let game = Reader::new("09:18:36".as_bytes()).syntax_only(true).next().unwrap()?;
/// let written = game.plies().next().unwrap().written();
/// assert_eq!((written.to_string().as_str(), written.is_capture()), ("9x18x36", true));
/// assert_eq!(written.squares(Variant::International).unwrap().len(), 3);
/// assert_eq!(written.squares(Variant::English), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "notation")]
pub struct WrittenMove {
    /// At least two.
    pub(crate) squares: SmallVec<[WrittenSquare; 4]>,
    pub(crate) is_capture: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WrittenSquare {
    Number(u8),
    Name(board_geometry::Square),
    /// The first square of a move in short notation, such as the `e` of `ef4`, from 0.
    File(u8),
}

impl WrittenMove {
    pub(crate) fn new(squares: &[Square], is_capture: bool, algebraic: bool) -> Self {
        let written = |square: &Square| match algebraic {
            true => WrittenSquare::Name(square.coordinates()),
            false => WrittenSquare::Number(square.number() as u8),
        };
        Self { squares: squares.iter().map(written).collect(), is_capture }
    }

    /// The squares on the board of `variant`, or `None` if one is no playing square of it, or is only
    /// a file.
    pub fn squares(&self, variant: Variant) -> Option<Vec<Square>> {
        self.squares.iter().map(|square| square.on(variant)).collect()
    }

    /// Whether all its squares are algebraic, or all numeric, as `algebraic` says.
    #[inline]
    pub(crate) fn is_in_notation(&self, algebraic: bool) -> bool {
        self.squares.iter().all(|square| match square {
            WrittenSquare::Number(_) => !algebraic,
            WrittenSquare::Name(_) => algebraic,
            WrittenSquare::File(_) => false,
        })
    }

    /// Whether it is written as a capture.
    pub fn is_capture(&self) -> bool {
        self.is_capture
    }
}

impl WrittenSquare {
    #[inline(always)]
    pub(crate) fn on(self, variant: Variant) -> Option<Square> {
        match self {
            Self::Number(number) => Square::numbered(variant, number.into()),
            Self::Name(coordinates) => Square::at(variant, coordinates),
            Self::File(_) => None,
        }
    }
}

impl fmt::Display for WrittenSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(coordinates) => coordinates.fmt(f),
            Self::File(file) => char::from(b'a' + file).fmt(f),
        }
    }
}

impl fmt::Display for WrittenMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.is_capture { 'x' } else { '-' };
        write!(f, "{}", self.squares[0])?;
        self.squares[1..].iter().try_for_each(|square| write!(f, "{separator}{square}"))
    }
}
