//! Positions as text, in the FEN of the PDN standard: `B:W18,K24:B1-12`.

use alloc::string::String;
use core::fmt;

use crate::square::excerpt;
use crate::{
    Color, ParseSquareError, Piece, Position, RuleSet, Setup, SetupError, Square, Variant,
};

/// No real FEN comes near this: a full 12×12 board takes under 300 bytes.
const MAX_FEN_BYTES: usize = 4096;

impl<V: RuleSet> Position<V> {
    /// Reads a FEN. [`Setup::from_fen`] says what forms are understood.
    ///
    /// # Errors
    /// The first fault in the text, with its column. A man on its crowning row is one.
    pub fn from_fen(rules: V, text: &str) -> Result<Self, FenError> {
        let mut parser = Parser::new(rules.base_variant(), text, true);
        parser.read()?;
        Self::from_setup(rules, &parser.setup)
            .map_err(|error| parser.error_at(parser.run_field, error))
    }
}

impl Setup {
    /// Reads a FEN without asking whether the position is possible.
    ///
    /// It takes ranges (`31-50`, `K1-3`), numeric or algebraic squares, either case, stray white
    /// space and commas, a final dot, and the quotes or `[FEN …]` around a copied tag. A field
    /// `M35=2` says that the Frisian king on 35 has moved twice in a row. The move counters that
    /// some programs add (`H0`, `F1`) are no part of a position, and are skipped.
    ///
    /// It also takes lidraughts' counts of king moves (`+235+0`), and py-draughts' `W:B:W33:B17`, in
    /// which the second letter is the side to move.
    ///
    /// # Errors
    /// The first fault in the text, with its column. Text over 4,096 bytes is refused.
    pub fn from_fen(variant: Variant, text: &str) -> Result<Self, FenError> {
        let mut parser = Parser::new(variant, text, false);
        parser.read()?;
        Ok(parser.setup)
    }
}

/// Every `&str` that it handles is a slice of `text`, so an error's column follows from the
/// slice's address.
struct Parser<'a> {
    text: &'a str,
    setup: Setup,
    refuses_men_on_far_rows: bool,
    /// Where an error from validating the setup is reported: the last `M` field, or else `text`.
    run_field: &'a str,
}

impl<'a> Parser<'a> {
    fn new(variant: Variant, text: &'a str, refuses_men_on_far_rows: bool) -> Self {
        Self { text, setup: Setup::empty(variant), refuses_men_on_far_rows, run_field: text }
    }

    fn error_at(&self, place: &str, problem: impl Into<FenProblem>) -> FenError {
        let offset = place.as_ptr().addr() - self.text.as_ptr().addr();
        FenError { column: self.text[..offset].chars().count() + 1, problem: problem.into() }
    }

    fn read(&mut self) -> Result<(), FenError> {
        if self.text.len() > MAX_FEN_BYTES {
            return Err(self.error_at(self.text, FenProblem::TooLong));
        }
        let mut fields = strip_wrapping(self.text).split(':').map(str::trim);
        let mut turn = fields.next().unwrap_or(self.text);
        // A lone letter is a side with no pieces, unless both sides' lists follow it.
        let lists = |letter| fields.clone().skip(1).any(|field| split_letter(field).0 == letter);
        let is_side = |field| matches!(split_letter(field), (b'W' | b'B', ""));
        if is_side(turn) && fields.clone().next().is_some_and(is_side) && lists(b'W') && lists(b'B')
        {
            turn = fields.next().unwrap_or(turn);
        }
        match split_letter(turn) {
            (b'W', "") => self.setup.set_side_to_move(Color::White),
            (b'B', "") => self.setup.set_side_to_move(Color::Black),
            _ => return Err(self.error_at(turn, FenProblem::NoSideToMove { found: excerpt(turn) })),
        }
        let mut lists_pieces = false;
        for field in fields.filter(|field| !field.is_empty()) {
            match split_letter(field) {
                (b'W', list) => self.read_pieces(Color::White, list)?,
                (b'B', list) => self.read_pieces(Color::Black, list)?,
                (b'M', run) => self.read_king_run(field, run)?,
                (b'+', runs) => {
                    self.read_lidraughts_runs(field, runs)?;
                    continue;
                }
                (b'H' | b'F', count) if count.parse::<u32>().is_ok() => continue,
                _ => {
                    return Err(
                        self.error_at(field, FenProblem::UnknownField { found: excerpt(field) })
                    );
                }
            }
            lists_pieces = true;
        }
        if lists_pieces { Ok(()) } else { Err(self.error_at(&turn[1..], FenProblem::NoPieces)) }
    }

    fn read_pieces(&mut self, color: Color, list: &str) -> Result<(), FenError> {
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let (piece, squares) = match split_letter(item) {
                (b'K', squares) => (Piece::King(color), squares),
                _ => (Piece::Man(color), item),
            };
            let (first, last) = squares.split_once('-').unwrap_or((squares, squares));
            let (first, last) = (self.square(first)?, self.square(last)?);
            if first > last {
                return Err(self.error_at(item, FenProblem::BackwardRange { first, last }));
            }
            let variant = self.setup.variant();
            for square in
                (first.number()..=last.number()).filter_map(|n| Square::numbered(variant, n))
            {
                self.place(item, square, piece)?;
            }
        }
        Ok(())
    }

    fn place(&mut self, item: &str, square: Square, piece: Piece) -> Result<(), FenError> {
        if self.setup.piece_at(square).is_some() {
            return Err(self.error_at(item, FenProblem::SquareUsedTwice { square }));
        }
        self.setup.place(square, Some(piece));
        if self.refuses_men_on_far_rows && !self.setup.crown_men_on_far_rows().is_empty() {
            return Err(self.error_at(item, SetupError::ManOnCrowningRow { square }));
        }
        Ok(())
    }

    fn read_king_run(&mut self, field: &'a str, run: &str) -> Result<(), FenError> {
        let unknown = || self.error_at(field, FenProblem::UnknownField { found: excerpt(field) });
        let (square, moves) = run.split_once('=').ok_or_else(unknown)?;
        let (square, moves) = (self.square(square)?, moves.trim().parse().map_err(|_| unknown())?);
        let Some(Piece::King(color)) = self.setup.piece_at(square) else {
            return Err(self.error_at(field, SetupError::ImpossibleKingRun { square, moves }));
        };
        self.setup.set_king_run(color, Some((square, moves)));
        self.run_field = field;
        Ok(())
    }

    /// Black's run and then White's, each a digit for its moves and then the king's square.
    fn read_lidraughts_runs(&mut self, field: &'a str, runs: &str) -> Result<(), FenError> {
        let unknown = self.error_at(field, FenProblem::UnknownField { found: excerpt(field) });
        let (black, white) = runs.split_once('+').ok_or_else(|| unknown.clone())?;
        for (color, run) in [(Color::Black, black), (Color::White, white)] {
            let (moves, square) = match split_letter(run) {
                (b'0', _) => continue,
                (digit @ b'1'..=b'9', square) => (digit - b'0', self.square(square)?),
                _ => return Err(unknown),
            };
            // Lidraughts keeps the count of a king that has been taken.
            if self.setup.piece_at(square) == Some(Piece::King(color)) {
                self.setup.set_king_run(color, Some((square, moves)));
                self.run_field = field;
            }
        }
        Ok(())
    }

    fn square(&self, text: &str) -> Result<Square, FenError> {
        Square::parse(self.setup.variant(), text)
            .map_err(|error| self.error_at(text.trim_start(), error))
    }
}

/// Strips the quotes, final dot or `[FEN …]` tag that were copied with a FEN.
fn strip_wrapping(text: &str) -> &str {
    let is_wrapping = |c: char| c.is_whitespace() || "[]\"'.\u{201c}\u{201d}".contains(c);
    let text = text.trim_matches(is_wrapping);
    match text.split_at_checked(3) {
        Some((tag, value)) if tag.eq_ignore_ascii_case("FEN") => value.trim_matches(is_wrapping),
        _ => text,
    }
}

/// The first letter in upper case, or 0, and the rest.
fn split_letter(text: &str) -> (u8, &str) {
    match text.split_at_checked(1) {
        Some((letter, rest)) => (letter.as_bytes()[0].to_ascii_uppercase(), rest.trim_start()),
        None => (0, text),
    }
}

/// Writes the FEN: White's pieces and then Black's, each in the order of the square numbers.
impl<V: RuleSet> fmt::Display for Position<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |color| if color == Color::White { 'W' } else { 'B' };
        write!(f, "{}", letter(self.turn))?;
        for color in Color::ALL {
            write!(f, ":{}", letter(color))?;
            let numbers = 1..=self.variant().layout().square_count();
            let squares = numbers.filter_map(|number| Square::numbered(self.variant(), number));
            for (index, square) in squares.filter(|&s| self.pieces(color).contains(s)).enumerate() {
                let comma = if index > 0 { "," } else { "" };
                let crown = if self.kings(color).contains(square) { "K" } else { "" };
                write!(f, "{comma}{crown}{square}")?;
            }
        }
        let mut runs = Color::ALL.into_iter().filter_map(|color| self.king_run(color));
        runs.try_for_each(|(square, moves)| write!(f, ":M{square}={moves}"))
    }
}

/// The first fault in a FEN, and its place.
///
/// ```
/// use draughts_rules::{FenProblem, Position, variants::English};
///
/// let error = Position::from_fen(English, "W:W21:B21").unwrap_err();
/// assert_eq!(error.column(), 8);
/// assert!(matches!(error.problem(), FenProblem::SquareUsedTwice { .. }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad FEN at column {column}: {problem}")]
pub struct FenError {
    column: usize,
    problem: FenProblem,
}

impl FenError {
    /// A stable error code for programs to act on: `bad-fen`.
    ///
    /// ```
    /// use draughts_rules::{Position, variants::English};
    ///
    /// assert_eq!(Position::from_fen(English, "B:W99").unwrap_err().code(), "bad-fen");
    /// ```
    pub fn code(&self) -> &'static str {
        "bad-fen"
    }

    /// Where the fault begins, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What the fault is.
    pub fn problem(&self) -> &FenProblem {
        &self.problem
    }
}

/// What can be wrong with a FEN.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is explained by its message")]
pub enum FenProblem {
    #[error("it is longer than {MAX_FEN_BYTES} bytes")]
    TooLong,
    #[error("it must begin with the side to move, W or B, not {found:?}")]
    #[non_exhaustive]
    NoSideToMove { found: String },
    #[error("the pieces must follow, as in B:W21-32:B1-12")]
    NoPieces,
    #[error("a list of pieces begins with W or B, unlike {found:?}")]
    #[non_exhaustive]
    UnknownField { found: String },
    #[error(transparent)]
    BadSquare(#[from] ParseSquareError),
    #[error("the range from {first} to {last} runs backwards")]
    #[non_exhaustive]
    BackwardRange { first: Square, last: Square },
    #[error("square {square} is used twice")]
    #[non_exhaustive]
    SquareUsedTwice { square: Square },
    #[error(transparent)]
    Impossible(#[from] SetupError),
}
