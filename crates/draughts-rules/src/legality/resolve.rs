//! Resolves a move written as text or as squares to the legal move that it means.

use alloc::format;
use alloc::vec::Vec;

use crate::generate::{self, CaptureRank, RouteClass};
use crate::notation::Squares;
use crate::route_tracer::Landings;
use crate::{IllegalMove, Move, MoveList, Position, Route, RuleSet, Square, notation};

impl<V: RuleSet> Position<V> {
    /// The legal move that `text` names: `11-15`, `9x18x27`, `9x27`, `c3:e5`, `c3d4` or, in the
    /// Russian short notation, `cd4`. The separators `-`, `x` and `:` are all alike.
    ///
    /// ```
    /// use draughts_rules::{Position, variants::English};
    ///
    /// let position = Position::from_fen(English, "B:W14:B9,12")?;
    /// let refusal = position.parse_move("12-16").unwrap_err();
    /// assert_eq!(refusal.to_string(), "capturing is compulsory: play 9x18");
    /// # Ok::<(), draughts_rules::FenError>(())
    /// ```
    ///
    /// # Errors
    /// Why the text is no move, no legal move, or more than one.
    pub fn parse_move(&self, text: &str) -> Result<Move<V>, IllegalMove> {
        self.find_move(&self.squares_of(text)?)
    }

    /// Like [`parse_move`](Self::parse_move), but gives the route: the one that is written, or else the first
    /// that goes by the written squares.
    ///
    /// ```
    /// use draughts_rules::{Position, variants::Russian};
    ///
    /// let position = Position::from_fen(Russian, "W:WKa1:Bc3,g7")?;
    /// assert_eq!(position.parse_route("a1:f6:h8")?.to_string(), "a1:f6:h8");
    /// assert_eq!(position.parse_route("a1:h8")?.to_string(), "a1:d4:h8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for `parse_move`.
    pub fn parse_route(&self, text: &str) -> Result<Route, IllegalMove> {
        let squares = self.squares_of(text)?;
        let mv = self.find_move(&squares)?;
        if squares.len() == mv.captured().len() + 1 {
            return self.check_legs(&squares);
        }
        let mut found = None;
        if squares.len() > 2 {
            self.visit_expansions(&squares, self.legal_moves_and_rank().1, |other, route| {
                if other == mv && found.is_none() {
                    found = Some(route.clone());
                }
            });
        }
        Ok(found.or_else(|| self.route(mv)).expect("a legal move has a route"))
    }

    /// The squares that `text` names. Short notation gives only the first one's file.
    fn squares_of(&self, text: &str) -> Result<Squares, IllegalMove> {
        let Some((file, rest)) = notation::short_form(self.variant(), text) else {
            return notation::squares(self.variant(), text);
        };
        let on_file = self.pieces(self.turn).iter().filter(|square| square.column() == file);
        let lines: Vec<Squares> =
            on_file.map(|from| [from].into_iter().chain(rest.clone()).collect()).collect();
        let moves: Vec<_> = lines.iter().flat_map(|line| self.matching_moves(line)).collect();
        if moves.len() > 1 {
            return Err(IllegalMove::Ambiguous { captures: self.routes_of(&moves) });
        }
        // With no legal move, the piece whose legs are possible, or else the nearest, explains why.
        let best = lines.into_iter().min_by_key(|line| {
            let is_legal = moves.iter().any(|mv| mv.from() == line[0]);
            (!is_legal, self.check_legs(line).is_err(), line[0].row().abs_diff(line[1].row()))
        });
        best.ok_or_else(|| IllegalMove::BadNotation {
            text: notation::excerpt(text.trim()),
            problem: format!("{} has no piece on that file", self.turn),
        })
    }

    /// The legal move that goes by `squares`: its start, any of its landing squares, and its end.
    ///
    /// # Errors
    /// Why there is no such move, or more than one.
    pub fn find_move(&self, squares: &[Square]) -> Result<Move<V>, IllegalMove> {
        match *self.matching_moves(squares) {
            [mv] => Ok(mv),
            [] => Err(self.explain(squares)),
            ref several => Err(IllegalMove::Ambiguous { captures: self.routes_of(several) }),
        }
    }

    /// Every legal move that `squares` could mean. If they are a complete route, that is only the
    /// move with that route.
    #[inline]
    pub fn matching_moves(&self, squares: &[Square]) -> MoveList<V> {
        let &[from, ref via @ .., to] = squares else { return MoveList::default() };
        let mut moves = MoveList::default();
        let least_rank = generate::collect(self, &mut moves.0, Some(to.bit()));
        moves.0.retain(|mv| mv.from() == from && mv.to() == to);
        if let ([], &[mv]) = (via, &moves[..]) {
            // A new list is written in place, where returning `moves` would copy its whole buffer.
            let mut only = MoveList::default();
            only.0.push(mv);
            return only;
        }
        if !via.is_empty() || moves.len() > 1 {
            self.retain_matching_routes(squares, least_rank, &mut moves);
        }
        moves
    }

    /// Narrows `moves`, which have the right ends, to those that go by `squares`.
    #[cold]
    fn retain_matching_routes(
        &self,
        squares: &[Square],
        least_rank: CaptureRank,
        moves: &mut MoveList<V>,
    ) {
        // Where capturing is optional, a step can have the same ends as a capture.
        let step = moves.iter().copied().find(|mv| !mv.is_capture() && squares.len() == 2);
        let may_capture = moves.iter().any(|mv| mv.is_capture());
        moves.0.clear();
        moves.0.extend(step);
        if step.is_some() || !may_capture {
            return;
        }
        moves.0.extend(self.capture_with_route(squares, least_rank));
        if moves.is_empty() {
            self.visit_expansions(squares, least_rank, |mv, _| {
                if !moves.contains(&mv) {
                    moves.0.push(mv);
                }
            });
        }
    }

    /// The legal capture whose whole route is `squares`.
    fn capture_with_route(&self, squares: &[Square], least_rank: CaptureRank) -> Option<Move<V>> {
        let mut found = None;
        let class = |route: &Route| {
            if squares.starts_with(route.squares()) {
                RouteClass::Distinct
            } else {
                RouteClass::Unwanted
            }
        };
        self.trace_captures(squares[0], Landings::Every, least_rank, class, |mv, route| {
            if route.squares() == squares {
                found = Some(mv);
            }
        });
        found
    }

    /// Calls `visit` with at least one route of each legal capture that has `squares` as a short form.
    fn visit_expansions(
        &self,
        squares: &[Square],
        least_rank: CaptureRank,
        mut visit: impl FnMut(Move<V>, &Route),
    ) {
        let class = |route: &Route| RouteClass::Merged(progress_along(squares, route.squares()));
        self.trace_captures(squares[0], Landings::Every, least_rank, class, |mv, route| {
            if is_short_form_of(squares, route.squares()) {
                visit(mv, route);
            }
        });
    }

    /// Plays `mv` if it is legal.
    ///
    /// # Errors
    /// Why it is not. The position is then unchanged.
    pub fn play(&mut self, mv: Move<V>) -> Result<(), IllegalMove> {
        self.check(mv)?;
        self.play_unchecked(mv);
        Ok(())
    }

    pub(crate) fn check(&self, mv: Move<V>) -> Result<(), IllegalMove> {
        if self.legal_moves().contains(&mv) {
            return Ok(());
        }
        self.find_move(&[mv.from(), mv.to()])?;
        Err(IllegalMove::OtherPosition { from: mv.from(), to: mv.to() })
    }

    /// One route for each of these legal moves, in the order of their squares.
    pub(super) fn routes_of(&self, moves: &[Move<V>]) -> Vec<Route> {
        self.sorted_routes(moves, self.legal_moves_and_rank().1)
    }

    /// Walks each piece's routes once, since a crowded board can have thousands of captures.
    fn sorted_routes(&self, moves: &[Move<V>], least_rank: CaptureRank) -> Vec<Route> {
        let mut routes = Vec::new();
        for group in moves.chunk_by(|a, b| a.from == b.from) {
            let mut wanted = group.to_vec();
            let class = |_: &Route| RouteClass::Merged(0);
            self.trace_captures(
                group[0].from(),
                Landings::Counted,
                least_rank,
                class,
                |mv, route| {
                    if let Some(place) = wanted.iter().position(|&other| other == mv) {
                        wanted.swap_remove(place);
                        routes.push(route.clone());
                    }
                },
            );
            routes.extend(wanted.into_iter().map(Route::of_step));
        }
        super::sorted(routes)
    }

    /// One route for each legal move, in the order of their squares.
    pub fn legal_routes(&self) -> Vec<Route> {
        let (moves, least_rank) = self.legal_moves_and_rank();
        self.sorted_routes(&moves, least_rank)
    }
}

/// How many of the `written` squares a route has passed in their order.
pub(super) fn progress_along(written: &[Square], route: &[Square]) -> u32 {
    let mut route = route.iter();
    written.iter().take_while(|&square| route.any(|other| other == square)).count() as u32
}

/// Whether `written` is `route` with some of the middle squares left out, or none.
pub(super) fn is_short_form_of(written: &[Square], route: &[Square]) -> bool {
    let ([first, via @ .., last], [start, middle @ .., end]) = (written, route) else {
        return false;
    };
    let mut middle = middle.iter();
    (first, last) == (start, end) && via.iter().all(|square| middle.any(|other| other == square))
}
