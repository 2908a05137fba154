use std::str::FromStr;

/// The longest text that can name a piece.
const MAX_TEXT_BYTES: usize = 1024;
/// How much of a bad text its error quotes.
const MAX_QUOTED_CHARS: usize = 40;

/// How a piece moves. It moves alike in every direction, so each move can be made backwards.
///
/// ```
/// use shortest_moves::Piece;
///
/// let archbishop = Piece::bishop().or(Piece::knight());
/// let nightrider = Piece::rider(1, 2);
/// assert_eq!(Piece::rook().or(Piece::bishop()), Piece::queen());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Sorted, and each once.
    pub(super) patterns: Vec<MovePattern>,
}

/// One way of moving, with all its rotations and reflections.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct MovePattern {
    pub(super) short: usize,
    pub(super) long: usize,
    pub(super) rides: bool,
}

impl Piece {
    /// Jumps `a` squares along one axis and `b` along the other, over anything.
    pub fn leaper(a: usize, b: usize) -> Self {
        Self { patterns: vec![MovePattern { short: a.min(b), long: a.max(b), rides: false }] }
    }

    /// Repeats the jump of a [`leaper`](Self::leaper) in one direction, as long as each lands on a
    /// free square.
    pub fn rider(a: usize, b: usize) -> Self {
        Self { patterns: vec![MovePattern { short: a.min(b), long: a.max(b), rides: true }] }
    }

    /// Moves like this piece or like `other`.
    #[must_use]
    pub fn or(mut self, other: Self) -> Self {
        self.patterns.extend(other.patterns);
        self.patterns.sort_unstable();
        self.patterns.dedup();
        self
    }

    /// Slides along diagonals.
    pub fn bishop() -> Self {
        Self::rider(1, 1)
    }

    /// Slides along rows and columns.
    pub fn rook() -> Self {
        Self::rider(0, 1)
    }

    /// Slides along rows, columns and diagonals.
    pub fn queen() -> Self {
        Self::rook().or(Self::bishop())
    }

    /// Jumps one square by two.
    pub fn knight() -> Self {
        Self::leaper(1, 2)
    }

    /// Steps to any of its eight neighbours.
    pub fn king() -> Self {
        Self::leaper(0, 1).or(Self::leaper(1, 1))
    }
}

impl FromStr for Piece {
    type Err = ParsePieceError;

    /// Reads `bishop`, `rook`, `queen`, `knight`, `king`, `leaper:1,3` or `rider:1,2` in either
    /// case, or several of them joined by `+`.
    fn from_str(text: &str) -> Result<Self, ParsePieceError> {
        let parse_one = |name: &str| {
            let (kind, jump) = name.split_once(':').unwrap_or((name, ""));
            let jump = jump
                .split_once(',')
                .and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
            match (kind.trim(), jump) {
                ("leaper", Some((a, b))) => Some(Self::leaper(a, b)),
                ("rider", Some((a, b))) => Some(Self::rider(a, b)),
                _ if kind != name => None,
                ("bishop", _) => Some(Self::bishop()),
                ("rook", _) => Some(Self::rook()),
                ("queen", _) => Some(Self::queen()),
                ("knight", _) => Some(Self::knight()),
                ("king", _) => Some(Self::king()),
                _ => None,
            }
        };
        let error = || ParsePieceError { text: text.chars().take(MAX_QUOTED_CHARS).collect() };
        if text.len() > MAX_TEXT_BYTES {
            return Err(error());
        }
        let parts: Option<Vec<Self>> = text.to_lowercase().split('+').map(parse_one).collect();
        parts.and_then(|parts| parts.into_iter().reduce(Self::or)).ok_or_else(error)
    }
}

/// Text that does not name a [`Piece`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{text:?} is not a piece: write bishop, rook, queen, knight, king, leaper:A,B or rider:A,B"
)]
pub struct ParsePieceError {
    text: String,
}
