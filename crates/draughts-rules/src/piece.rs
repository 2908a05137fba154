use core::fmt;

/// One of the two players. White's men move up the board and Black's move down.
///
/// ```
/// use draughts_rules::{Color, Variant};
///
/// assert_eq!(Variant::English.first_mover(), Color::Black);
/// assert_eq!(Color::Black.opponent(), Color::White);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Color {
    /// The side at the bottom of a diagram.
    White,
    /// The side at the top of a diagram, also called Red.
    Black,
}

impl Color {
    /// White and Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// The other player.
    #[inline(always)]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::White => "White",
            Self::Black => "Black",
        })
    }
}

/// A man or a king of one colour.
///
/// ```
/// use draughts_rules::{Color, Piece, Position, Square, Variant};
///
/// let position = Position::from_fen(Variant::English, "B:WK14:B9")?;
/// let piece = position.piece_at(Square::parse(Variant::English, "14")?);
/// assert_eq!(piece, Some(Piece::King(Color::White)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Piece {
    /// An uncrowned piece.
    Man(Color),
    /// A crowned piece.
    King(Color),
}

impl Piece {
    /// Whose piece it is.
    pub const fn color(self) -> Color {
        let (Self::Man(color) | Self::King(color)) = self;
        color
    }

    /// Whether it is crowned.
    pub const fn is_king(self) -> bool {
        matches!(self, Self::King(_))
    }
}
