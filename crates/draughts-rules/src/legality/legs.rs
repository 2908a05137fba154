//! Checks a route that a person gave, one leg (a step or a jump) at a time, and reports the first
//! leg that breaks a rule.

use alloc::vec::Vec;

use board_geometry::Direction;

use crate::rule_book::{Crowning, KingRange, ManAgainstKing, Removal};
use crate::{Color, IllegalMove, Piece, Position, Route, RuleSet, Square};

/// A piece part-way through its move. It checks how pieces move, but not the rules that depend on
/// the mover's other choices, such as compulsory capture and priority.
pub(super) struct LegChecker<'a, V: RuleSet> {
    position: &'a Position<V>,
    pub(super) route: Route,
    at: Square,
    is_king: bool,
    heading: Option<Direction>,
}

impl<'a, V: RuleSet> LegChecker<'a, V> {
    pub(super) fn start(position: &'a Position<V>, from: Square) -> Result<Self, IllegalMove> {
        let piece = position.piece_at(from).ok_or(IllegalMove::EmptySquare { square: from })?;
        if piece.color() != position.turn {
            return Err(IllegalMove::OpponentsPiece { square: from, mover: position.turn });
        }
        let route = Route { squares: [from].into_iter().collect(), captured: Default::default() };
        Ok(Self { position, route, at: from, is_king: piece.is_king(), heading: None })
    }

    /// Adds a leg to `to`: a step, or a jump over one piece.
    pub(super) fn push(&mut self, to: Square) -> Result<(), IllegalMove> {
        let (book, from) = (self.position.rules.book(), self.at);
        self.check_turn_not_over(to)?;
        if self.piece_at(to).is_some() || to == from {
            return Err(IllegalMove::Occupied { square: to });
        }
        let direction = self.direction_to(to).ok_or(IllegalMove::WrongDirection { from, to })?;
        let passed = self.passed(to);
        let pieces: Vec<Square> =
            passed.iter().copied().filter(|&s| self.piece_at(s).is_some()).collect();
        self.check_direction(to, direction, !pieces.is_empty())?;
        if !(self.is_king && book.kings_fly()) && passed.len() > pieces.len().min(1) {
            return Err(IllegalMove::TooFar { from, to });
        }
        self.check_victims(&pieces)?;
        match pieces[..] {
            [] if !self.route.captured.is_empty() => {
                return Err(IllegalMove::MoveEnded { square: from });
            }
            [victim]
                if book.king_range == KingRange::FlyingLandsBehind
                    && passed.last() != Some(&victim) =>
            {
                return Err(IllegalMove::NotBehindVictim { victim, to });
            }
            [] | [_] => {}
            _ => return Err(IllegalMove::SeveralJumped { pieces }),
        }
        self.route.squares.push(to);
        self.route.captured.extend(pieces);
        (self.at, self.heading) = (to, Some(direction));
        self.is_king |= book.crowning == Crowning::InPassing
            && self.is_on_far_row()
            && self.regicide_victim().is_none();
        Ok(())
    }

    /// Fails if the legs so far have ended the turn. A man on the far row may continue only if it
    /// arrived by a capture, and `to` lies in a direction in which men capture.
    pub(super) fn check_turn_not_over(&self, to: Square) -> Result<(), IllegalMove> {
        let (book, square) = (self.position.rules.book(), self.at);
        let last_victim = self.route.captured.last().copied();
        let may_leave = |direction| book.man_captures.contains(&self.as_white(direction));
        match self.regicide_victim() {
            Some(king) => Err(IllegalMove::EndedByRegicide { king, square }),
            _ if !self.is_king
                && self.is_on_far_row()
                && (last_victim.is_none() || !self.direction_to(to).is_some_and(may_leave)) =>
            {
                Err(IllegalMove::EndedByCrowning { square })
            }
            _ if self.heading.is_some() && last_victim.is_none() => {
                Err(IllegalMove::MoveEnded { square })
            }
            _ => Ok(()),
        }
    }

    /// The king that a man has just taken, where that ends the turn.
    fn regicide_victim(&self) -> Option<Square> {
        let is_regicide = !self.is_king
            && self.position.rules.book().man_against_king == ManAgainstKing::CapturesAndIsCrowned;
        let victim = self.route.captured.last().copied();
        victim.filter(|victim| is_regicide && self.position.kings.contains(victim.bit()))
    }

    fn check_direction(
        &self,
        to: Square,
        direction: Direction,
        jumps: bool,
    ) -> Result<(), IllegalMove> {
        let (book, from) = (self.position.rules.book(), self.at);
        let (of_men, of_kings) = match jumps {
            true => (book.man_captures, book.king_captures),
            false => (book.man_steps, book.king_steps),
        };
        if !of_kings.contains(&direction) {
            Err(IllegalMove::WrongDirection { from, to })
        } else if !self.is_king && !of_men.contains(&self.as_white(direction)) {
            Err(IllegalMove::Backwards { from, to })
        } else if self.is_king
            && book.removal == Removal::AtOnce
            && !book.king_may_reverse
            && self.heading == Some(direction.opposite())
        {
            Err(IllegalMove::Reversal { from, to })
        } else {
            Ok(())
        }
    }

    fn check_victims(&self, pieces: &[Square]) -> Result<(), IllegalMove> {
        let cannot_take_kings = !self.is_king
            && self.position.rules.book().man_against_king == ManAgainstKing::CannotCapture;
        pieces.iter().try_for_each(|&square| match self.piece_at(square) {
            Some(piece) if piece.color() == self.position.turn => {
                Err(IllegalMove::OwnPieceJumped { square })
            }
            Some(Piece::King(_)) if cannot_take_kings => {
                Err(IllegalMove::ManCannotTakeKing { king: square })
            }
            _ if self.route.captured.contains(&square) => Err(IllegalMove::JumpedTwice { square }),
            _ => Ok(()),
        })
    }

    /// The board as it is now, without the moving piece.
    fn piece_at(&self, square: Square) -> Option<Piece> {
        let is_removed = self.position.rules.book().removal == Removal::AtOnce
            && self.route.captured.contains(&square);
        self.position.piece_at(square).filter(|_| square != self.route.squares[0] && !is_removed)
    }

    fn direction_to(&self, to: Square) -> Option<Direction> {
        let direction = self.at.coordinates().direction_to(to.coordinates());
        direction.filter(|_| to.variant() == self.at.variant())
    }

    /// The playing squares on the way to `to`.
    fn passed(&self, to: Square) -> Vec<Square> {
        let between = self.at.coordinates().between(to.coordinates());
        between.filter_map(|coordinates| Square::at(self.at.variant(), coordinates)).collect()
    }

    /// The rule book gives directions as White has them.
    fn as_white(&self, direction: Direction) -> Direction {
        if self.position.turn == Color::White { direction } else { direction.opposite() }
    }

    fn is_on_far_row(&self) -> bool {
        self.position.rules.book().crowning_row::<u128>(self.position.turn).contains(self.at.bit())
    }
}
