//! The path of a move, square by square. Notation and board interfaces need it; a search does not.

use alloc::vec::Vec;
use core::cell::{Cell, OnceCell};
use core::fmt;

use smallvec::{SmallVec, smallvec};

use crate::generate::RouteClass;
use crate::route_tracer::Landings;
use crate::rule_book::Crowning;
use crate::rules::sealed::Constants;
use crate::{Move, Piece, Position, RuleSet, Square};

/// How to count capture routes that have the same start, end and victims.
///
/// ```
/// use draughts_rules::{Perft, Position, Routes, variants::English};
///
/// // The king can take the four men clockwise or anticlockwise.
/// let position = Position::from_fen(English, "B:W14,15,22,23:BK10")?;
/// assert_eq!(Perft::new(1).routes(Routes::Distinct).count(&position)?, 2);
/// assert_eq!(Perft::new(1).routes(Routes::Merged).count(&position)?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Routes {
    /// Each route counts, as in the published English figures. Routes that differ only in where a flying king
    /// lands between two captures on one line still count once, except in Turkish draughts.
    #[default]
    Distinct,
    /// The routes count as one move, as in the published International figures.
    Merged,
}

/// The squares that a piece stands on during a move, and those that it takes on the way. It
/// prints in long notation, as `9x18x27`.
///
/// ```
/// use draughts_rules::{Position, variants::English};
///
/// let position = Position::from_fen(English, "B:W14,23:B9")?;
/// let route = position.route(position.parse_move("9x27")?).unwrap();
/// assert_eq!(route.to_string(), "9x18x27");
/// let captured: Vec<u32> = route.captured().iter().map(|square| square.number()).collect();
/// assert_eq!(captured, [14, 23]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "Path")]
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Route {
    pub(crate) squares: SmallVec<[Square; 8]>,
    pub(crate) captured: SmallVec<[Square; 8]>,
}

impl Route {
    /// The start and each landing square, in order.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The piece taken on each leg, in order. Empty for a plain move.
    pub fn captured(&self) -> &[Square] {
        &self.captured
    }

    pub(crate) fn of_step<V: RuleSet>(mv: Move<V>) -> Self {
        Self { squares: smallvec![mv.from(), mv.to()], captured: SmallVec::new() }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (leg, square) in self.squares.iter().enumerate() {
            match leg {
                0 => write!(f, "{square}")?,
                _ if self.captured.is_empty() => write!(f, "-{square}")?,
                _ => write!(f, "{}{square}", square.variant().book().capture_separator)?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<V: RuleSet> Position<V> {
    /// A route of `mv`, or `None` if the move is not legal here. Between two captures on one
    /// line, a flying king lands directly behind the first.
    pub fn route(&self, mv: Move<V>) -> Option<Route> {
        let first = OnceCell::new();
        let class = |_: &Route| match first.get() {
            Some(_) => RouteClass::Unwanted,
            None => RouteClass::Merged(0),
        };
        self.visit_routes(mv, class, |route| _ = first.get_or_init(|| route.clone()));
        first.into_inner()
    }

    /// Every route of `mv` that [`Routes::Distinct`] counts. Empty if the move is not legal here.
    pub fn routes(&self, mv: Move<V>) -> Vec<Route> {
        let mut routes = Vec::new();
        self.visit_routes(mv, |_| RouteClass::Distinct, |route| routes.push(route.clone()));
        routes
    }

    /// Whether `mv` has more than one of [`routes`](Self::routes). It does not list them, and so is
    /// quick on a crowded board too.
    pub fn has_several_routes(&self, mv: Move<V>) -> bool {
        let Some(first) = self.route(mv) else { return false };
        let has_another = Cell::new(false);
        let class = |route: &Route| match route.squares() {
            _ if has_another.get() => RouteClass::Unwanted,
            // The first route is kept apart, so that no other is merged into it.
            squares if first.squares().starts_with(squares) => RouteClass::Distinct,
            _ => RouteClass::Merged(0),
        };
        self.visit_routes(mv, class, |route| has_another.update(|has| has || *route != first));
        has_another.get()
    }

    /// A route for each move of a line of play from here, as far as the moves are legal.
    pub fn routes_of_line(&self, moves: &[Move<V>]) -> Vec<Route> {
        let mut position = *self;
        let mut routes = Vec::new();
        for &mv in moves {
            let Some(route) = position.route(mv) else { break };
            routes.push(route);
            position.play_unchecked(mv);
        }
        routes
    }

    /// The number of legs of `route` after which its man is crowned, in a variant that crowns in
    /// mid-capture. `None` if the man is not crowned that way.
    ///
    /// The route may be unfinished, so a board can show the crown as soon as it is earned.
    ///
    /// ```
    /// use draughts_rules::{Position, variants::Russian};
    ///
    /// let position = Position::from_fen(Russian, "W:Wb6:Bc7,f6")?;
    /// let route = position.route(position.parse_move("b6:d8:h4")?).unwrap();
    /// assert_eq!(position.crowned_in_passing(&route), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn crowned_in_passing(&self, route: &Route) -> Option<usize> {
        let book = self.rules.book();
        let is_man = self.piece_at(*route.squares.first()?) == Some(Piece::Man(self.turn));
        let far_row = book.crowning_row::<u128>(self.turn);
        let legs = route.squares.iter().position(|square| far_row.contains(square.bit()));
        legs.filter(|_| is_man && book.crowning == Crowning::InPassing)
    }

    /// `class` is as for [`trace_captures`](Self::trace_captures).
    fn visit_routes(
        &self,
        mv: Move<V>,
        class: impl Fn(&Route) -> RouteClass,
        mut visit: impl FnMut(&Route),
    ) {
        let (legal, least_rank) = self.legal_moves_and_rank();
        if !legal.contains(&mv) {
            return;
        }
        if !mv.is_capture() {
            return visit(&Route::of_step(mv));
        }
        let class = |route: &Route| {
            let fits = route.captured.iter().all(|victim| mv.captured.contains(victim.bit()));
            if fits { class(route) } else { RouteClass::Unwanted }
        };
        self.trace_captures(mv.from(), Landings::Counted, least_rank, class, |found, route| {
            if found == mv {
                visit(route);
            }
        });
    }
}
