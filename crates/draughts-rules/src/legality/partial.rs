use alloc::vec::Vec;
use core::cell::{Cell, RefCell};

use super::legs::LegChecker;
use crate::generate::{CaptureRank, RouteClass};
use crate::route_tracer::Landings;
use crate::rule_book::Removal;
use crate::{IllegalMove, Move, Piece, Position, Route, RuleSet, Square, Variant};

/// A move that is being entered one leg (a step or a jump) at a time, as on a board with a mouse.
///
/// ```
/// use draughts_rules::{Position, Square, Variant};
///
/// let square = |number| Square::numbered(Variant::English, number).unwrap();
/// let position = Position::from_fen(Variant::English, "B:W14,23:B9")?;
///
/// let mut partial = position.begin_move(square(9))?;
/// partial.push(square(18))?;
/// assert_eq!(partial.finished(), None);
/// assert_eq!(partial.next_squares(), [square(27)]);
/// partial.push(square(27))?;
/// assert_eq!(partial.finished(), Some(position.parse_move("9x27")?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartialMove<V: RuleSet = Variant> {
    position: Position<V>,
    route: Route,
    /// The piece's legal moves. They are kept, since a crowded board makes them slow to find.
    moves: Vec<Move<V>>,
    least_rank: CaptureRank,
}

impl<V: RuleSet> Position<V> {
    /// Picks up the mover's piece on `from`. It may have nowhere to go; then every
    /// [`push`](PartialMove::push) says why.
    ///
    /// # Errors
    /// If the mover has no piece there, or no move at all.
    pub fn begin_move(&self, from: Square) -> Result<PartialMove<V>, IllegalMove> {
        let route = self.check_legs(&[from])?;
        let (legal, least_rank) = self.legal_moves_and_rank();
        let moves = legal.into_iter().filter(|mv| mv.from() == from).collect();
        Ok(PartialMove { position: *self, route, moves, least_rank })
    }
}

impl<V: RuleSet> PartialMove<V> {
    /// The legs so far.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// What stands on `square` after the legs so far, for drawing the board in mid-move.
    ///
    /// A [captured](Route::captured) piece stays until the move is played, except in a variant that
    /// removes each as it is jumped, such as Turkish. Likewise a man stays a man until then, unless
    /// it is [crowned in passing](Position::crowned_in_passing).
    ///
    /// ```
    /// use draughts_rules::{Color, Piece, Position, Square, Variant};
    ///
    /// let square = |name| Square::parse(Variant::Russian, name).unwrap();
    /// let position = Position::from_fen(Variant::Russian, "W:Wb6:Bc7,f6")?;
    /// let mut partial = position.begin_move(square("b6"))?;
    /// partial.push(square("d8"))?;
    /// assert_eq!(partial.piece_at(square("b6")), None);
    /// assert_eq!(partial.piece_at(square("c7")), Some(Piece::Man(Color::Black)));
    /// assert_eq!(partial.piece_at(square("d8")), Some(Piece::King(Color::White)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let Self { position, route, .. } = self;
        let from = route.squares[0];
        let is_removed =
            position.rules.book().removal == Removal::AtOnce && route.captured.contains(&square);
        if route.squares.last() == Some(&square) {
            match position.crowned_in_passing(route) {
                Some(_) => Some(Piece::King(position.turn)),
                None => position.piece_at(from),
            }
        } else if square == from || is_removed {
            None
        } else {
            position.piece_at(square)
        }
    }

    /// Where the next leg can end, sorted by square number. Empty once the move is finished.
    pub fn next_squares(&self) -> Vec<Square> {
        let next = RefCell::new(Vec::new());
        self.visit_completions(
            |square| !next.borrow().contains(&square),
            |_, squares| next.borrow_mut().extend(squares.get(self.route.squares.len())),
        );
        super::sorted(next.into_inner())
    }

    /// Whether a legal move lands on exactly the squares of `begun`, and then goes further.
    pub(super) fn can_go_on_after(self, begun: &Route) -> bool {
        !Self { route: begun.clone(), ..self }.next_squares().is_empty()
    }

    fn is_next_square(&self, to: Square) -> bool {
        let is_found = Cell::new(false);
        self.visit_completions(
            |square| square == to && !is_found.get(),
            |_, squares| is_found.update(|found| found || squares != self.route.squares()),
        );
        is_found.get()
    }

    /// The move, once the legs so far make a whole one.
    pub fn finished(&self) -> Option<Move<V>> {
        let mut finished = None;
        self.visit_completions(|_| false, |mv, _| finished = Some(mv));
        finished
    }

    /// Adds a leg that ends on `to`.
    ///
    /// # Errors
    /// Why no legal move goes on that way. The legs so far are then unchanged.
    pub fn push(&mut self, to: Square) -> Result<(), IllegalMove> {
        let mut legs = LegChecker::start(&self.position, self.route.squares[0])?;
        self.route.squares[1..].iter().try_for_each(|&square| legs.push(square))?;
        match legs.push(to) {
            Ok(()) if self.is_next_square(to) => self.route = legs.route,
            Ok(()) => return Err(self.position.explain_choice(&legs.route)),
            Err(IllegalMove::MoveEnded { .. }) if !self.next_squares().is_empty() => {
                return Err(self.position.explain_choice(&self.route));
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Like [`push`](Self::push), but `to` may also be where the whole capture ends, if only one
    /// continuation leads there. All of its legs are then added.
    ///
    /// # Errors
    /// As for `push`, or if several different captures end there.
    pub fn push_or_finish(&mut self, to: Square) -> Result<(), IllegalMove> {
        let Err(error) = self.push(to) else { return Ok(()) };
        let mut completions: Vec<(Move<V>, Vec<Square>)> = Vec::new();
        self.visit_completions(
            |_| true,
            |mv, squares| {
                let is_longer = squares.len() > self.route.squares.len();
                if is_longer && mv.to() == to && completions.iter().all(|(known, _)| *known != mv) {
                    completions.push((mv, squares[self.route.squares.len()..].into()));
                }
            },
        );
        match &completions[..] {
            // A short form may stop half-way through a capture, or run past its end.
            [] if matches!(
                error,
                IllegalMove::TooFar { .. } | IllegalMove::WrongDirection { .. }
            ) =>
            {
                let squares = [self.route.squares(), &[to]].concat();
                Err(self.position.find_move(&squares).err().unwrap_or(error))
            }
            [] => Err(error),
            [(_, rest)] => rest.iter().try_for_each(|&square| self.push(square)),
            several => {
                let captures =
                    several.iter().filter_map(|&(mv, _)| self.position.route(mv)).collect();
                Err(IllegalMove::Ambiguous { captures })
            }
        }
    }

    /// Takes back the last leg, and returns the square where it ended.
    pub fn pop(&mut self) -> Option<Square> {
        self.route.captured.pop();
        if self.route.squares.len() > 1 { self.route.squares.pop() } else { None }
    }

    /// Calls `visit` with legal ways to complete the legs so far: at least one for each move and next
    /// square, as long as that square `is_wanted`.
    fn visit_completions(
        &self,
        is_wanted: impl Fn(Square) -> bool,
        mut visit: impl FnMut(Move<V>, &[Square]),
    ) {
        let (begun, from) = (self.route.squares(), self.route.squares[0]);
        let mut offer = |mv, squares: &[Square]| {
            if squares.starts_with(begun)
                && squares.get(begun.len()).is_none_or(|&next| is_wanted(next))
            {
                visit(mv, squares);
            }
        };
        for &step in self.moves.iter().filter(|mv| !mv.is_capture()) {
            offer(step, &[from, step.to()]);
        }
        let class = |route: &Route| match route.squares.get(begun.len()) {
            _ if route.squares.iter().zip(begun).any(|(a, b)| a != b) => RouteClass::Unwanted,
            Some(&next) if is_wanted(next) => RouteClass::Merged(next.bit()),
            Some(_) => RouteClass::Unwanted,
            None => RouteClass::Distinct,
        };
        if self.moves.iter().any(|mv| mv.is_capture()) {
            self.position.trace_captures(
                from,
                Landings::Every,
                self.least_rank,
                class,
                |mv, route| {
                    offer(mv, route.squares());
                },
            );
        }
    }
}
