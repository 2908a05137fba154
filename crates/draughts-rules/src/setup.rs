use board_geometry::BitSet;

use crate::king_run::KingRun;
use crate::rules::sealed::Constants;
use crate::{Color, Piece, Position, RuleSet, Square, SquareSet, Variant};

/// Pieces placed freely, as in a board editor. [`Position::from_setup`] checks them.
///
/// ```
/// use draughts_rules::{Color, Piece, Position, Setup, Square, Variant};
///
/// let square = |number| Square::numbered(Variant::English, number).unwrap();
/// let mut setup = Setup::empty(Variant::English);
/// setup.place(square(1), Some(Piece::Man(Color::White)));
/// setup.place(square(18), Some(Piece::Man(Color::Black)));
/// assert!(Position::from_setup(Variant::English, &setup).is_err());
///
/// setup.crown_men_on_far_rows();
/// assert_eq!(Position::from_setup(Variant::English, &setup)?.to_string(), "B:WK1:B18");
/// # Ok::<(), draughts_rules::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    variant: Variant,
    /// Indexed by colour.
    pieces: [BitSet<u128>; 2],
    kings: BitSet<u128>,
    turn: Color,
    king_runs: [KingRun; 2],
    /// Set when the setup was given a square of another variant, so that validation can refuse it.
    other_variant: Option<Variant>,
}

impl Setup {
    /// An empty board, with the side that starts a game to move.
    #[inline]
    pub fn empty(variant: Variant) -> Self {
        let (turn, king_runs) = (variant.first_mover(), [KingRun::NONE; 2]);
        Self {
            variant,
            pieces: [BitSet::EMPTY; 2],
            kings: BitSet::EMPTY,
            turn,
            king_runs,
            other_variant: None,
        }
    }

    /// The board from its bitboards, as when decoding an endgame table's index. Where `white` and
    /// `black` overlap, Black has the square; `kings` on empty squares are dropped.
    #[inline]
    pub fn from_sets(white: SquareSet, black: SquareSet, kings: SquareSet, turn: Color) -> Self {
        let variant = white.variant();
        let bits = |set: SquareSet| BitSet::from_word((variant.squares() & set).to_bits());
        let pieces = [bits(white - black), bits(black)];
        let other_variant =
            [black, kings].map(SquareSet::variant).into_iter().find(|&other| other != variant);
        Self {
            pieces,
            kings: bits(kings) & (pieces[0] | pieces[1]),
            turn,
            other_variant,
            ..Self::empty(variant)
        }
    }

    /// The variant whose board this is.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Color {
        self.turn
    }

    /// Sets whose turn it is.
    pub fn set_side_to_move(&mut self, color: Color) {
        self.turn = color;
    }

    /// What stands on `square`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.unchecked(self.variant).piece_at(square)
    }

    /// Puts `piece` on `square`, or clears it.
    pub fn place(&mut self, square: Square, piece: Option<Piece>) {
        if square.variant() != self.variant {
            self.other_variant = Some(square.variant());
            return;
        }
        let bit = BitSet::single(square.bit());
        for set in &mut self.pieces {
            *set -= bit;
        }
        self.kings -= bit;
        if let Some(piece) = piece {
            self.pieces[piece.color() as usize] |= bit;
            self.kings |= if piece.is_king() { bit } else { BitSet::EMPTY };
        }
    }

    /// For Frisian draughts: the king that `color` moved last, and how many times in a row.
    pub fn set_king_run(&mut self, color: Color, run: Option<(Square, u8)>) {
        self.king_runs[color as usize] = match run {
            Some((square, _)) if square.variant() != self.variant => {
                self.other_variant = Some(square.variant());
                KingRun::NONE
            }
            Some((square, moves @ 1..)) => KingRun { bit: square.bit() as u8, moves },
            _ => KingRun::NONE,
        };
    }

    /// Crowns each man that stands on its own crowning row, as in some published problems, and
    /// says which those were.
    pub fn crown_men_on_far_rows(&mut self) -> SquareSet {
        let men = self.men_on_far_rows();
        self.kings |= men;
        SquareSet::new(self.variant, men)
    }

    #[inline]
    fn men_on_far_rows(&self) -> BitSet<u128> {
        let on_far_row =
            |color| self.pieces[color as usize] & self.variant.book().crowning_row(color);
        (on_far_row(Color::White) | on_far_row(Color::Black)) - self.kings
    }

    fn unchecked<V: RuleSet>(&self, rules: V) -> Position<V> {
        let Self { pieces, kings, turn, king_runs, .. } = *self;
        let [own, other] = [turn, turn.opponent()].map(|color| pieces[color as usize].resized());
        Position { own, other, kings: kings.resized(), turn, king_runs, rules }
    }
}

impl<V: RuleSet> From<Position<V>> for Setup {
    fn from(position: Position<V>) -> Self {
        let pieces = Color::ALL.map(|color| position.bits_of(color).resized());
        let Position { kings, turn, king_runs, .. } = position;
        Self { pieces, kings: kings.resized(), turn, king_runs, ..Self::empty(position.variant()) }
    }
}

impl<V: RuleSet> Position<V> {
    /// Checks a setup. A side may have any number of pieces, none included, except that it
    /// may have no more than 20 in Frisian draughts and Frysk!, and 16 in Turkish.
    ///
    /// # Errors
    /// If the setup is of another variant or was given a square of one, or the rules could not go on
    /// from it.
    #[inline]
    pub fn from_setup(rules: V, setup: &Setup) -> Result<Self, SetupError> {
        let wanted = rules.base_variant();
        if let Some(found) =
            [setup.variant].into_iter().chain(setup.other_variant).find(|&found| found != wanted)
        {
            return Err(SetupError::OtherVariant { found, wanted });
        }
        if let Some(bit) = setup.men_on_far_rows().first() {
            return Err(SetupError::ManOnCrowningRow {
                square: Square::at_bit(setup.variant, bit),
            });
        }
        let mut position = setup.unchecked(rules);
        for color in Color::ALL {
            let pieces = position.pieces(color).len();
            if let Some(limit) = rules.book().piece_limit.filter(|&limit| pieces > limit) {
                return Err(SetupError::TooManyPieces { color, pieces, limit });
            }
            let Some((square, moves)) = position.king_run(color) else { continue };
            let is_within_limit = rules.book().king_move_limit.is_some_and(|limit| moves <= limit);
            if !is_within_limit || !position.kings(color).contains(square) {
                return Err(SetupError::ImpossibleKingRun { square, moves });
            }
            if position.men(color).is_empty() {
                position.king_runs[color as usize] = KingRun::NONE;
            }
        }
        Ok(position)
    }
}

/// Why a [`Setup`] is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's fields are named in its message")]
pub enum SetupError {
    /// A man stands where it would have been crowned.
    #[error("the man on {square} stands on its crowning row; a king is written K{square}")]
    #[non_exhaustive]
    ManOnCrowningRow { square: Square },
    /// A count of king moves has no king, or is more than the variant allows.
    #[error("no king on {square} can have made a run of {moves} moves that counts")]
    #[non_exhaustive]
    ImpossibleKingRun { square: Square, moves: u8 },
    /// A side has more pieces than the variant allows.
    #[error("{color} has {pieces} pieces, and the limit is {limit}")]
    #[non_exhaustive]
    TooManyPieces { color: Color, pieces: usize, limit: usize },
    /// The setup was made for another variant.
    #[error("the setup is for {found}, not {wanted}")]
    #[non_exhaustive]
    OtherVariant { found: Variant, wanted: Variant },
}
