//! Resolves a move written as text or as squares to the legal move that it means.

use alloc::vec::Vec;

use crate::generate::{self, MoveCollector};
use crate::route::Landings;
use crate::{IllegalMove, Move, MoveList, Position, Route, Routes, Rules, Square, notation};

impl<V: Rules> Position<V> {
    /// The legal move that `text` names: `11-15`, `9x18x27`, `9x27`, `c3:e5` or `c3d4`. The
    /// separators `-`, `x` and `:` are all alike.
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
        self.find_move(&notation::squares(self.variant(), text)?)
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
        generate::moves(
            self,
            &mut MoveCollector::new(self.rules, &mut moves.0, Routes::Merged).ending_on(to.bit()),
        );
        moves.0.retain(|mv| mv.from() == from && mv.to() == to);
        if let ([], &[mv]) = (via, &moves[..]) {
            // A new list is written in place, where returning `moves` would copy its whole buffer.
            let mut only = MoveList::default();
            only.0.push(mv);
            return only;
        }
        if !via.is_empty() || moves.len() > 1 {
            self.retain_matching_routes(squares, &mut moves);
        }
        moves
    }

    /// Narrows `moves`, which have the right ends, to those that go by `squares`.
    #[cold]
    fn retain_matching_routes(&self, squares: &[Square], moves: &mut MoveList<V>) {
        let (from, mut whole, mut shortened) =
            (squares[0], MoveList::default(), MoveList::default());
        if moves.first().is_some_and(|mv| mv.is_capture()) {
            let best = self.best_rank_from(from);
            self.trace_captures(from, Landings::Every, |mv, route, rank| {
                let matches = if route.squares() == squares { &mut whole } else { &mut shortened };
                if rank == best
                    && is_short_form_of(squares, route.squares())
                    && !matches.contains(&mv)
                {
                    matches.0.push(mv);
                }
            });
        }
        *moves = if whole.is_empty() { shortened } else { whole };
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
        let mut routes = self.first_routes(moves);
        routes.sort();
        routes
    }

    /// Walks each piece's routes once, since a crowded board can have thousands of captures.
    fn first_routes(&self, moves: &[Move<V>]) -> Vec<Route> {
        let mut routes = Vec::new();
        for group in moves.chunk_by(|a, b| a.from == b.from) {
            let (mut wanted, best) = (group.to_vec(), self.best_rank_from(group[0].from()));
            self.trace_captures(group[0].from(), Landings::Counted, |mv, route, rank| {
                if rank == best
                    && let Some(place) = wanted.iter().position(|&other| other == mv)
                {
                    wanted.swap_remove(place);
                    routes.push(route.clone());
                }
            });
            routes.extend(wanted.into_iter().map(Route::of_step));
        }
        routes
    }

    /// One route for each legal move, in the order of their squares.
    pub fn legal_routes(&self) -> Vec<Route> {
        self.routes_of(&self.legal_moves())
    }
}

/// Whether `written` is `route` with some of the middle squares left out, or none.
pub(super) fn is_short_form_of(written: &[Square], route: &[Square]) -> bool {
    let ([first, via @ .., last], [start, middle @ .., end]) = (written, route) else {
        return false;
    };
    let mut middle = middle.iter();
    (first, last) == (start, end) && via.iter().all(|square| middle.any(|other| other == square))
}
