//! Captures, found at once for every placing of the victim's kings.
//!
//! The victim may have *hidden* kings, which could be on any free square. Each capture then comes
//! with the conditions under which it can be played. With none hidden, this is an ordinary
//! generator. Squares are as the victim sees them.

use crate::board::{BACKWARD, Board, EVERY_WAY, LANDINGS, STEPS, each_bit, turned};

/// A whole capturing move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capture {
    /// The position afterwards, with the victim to move, less the kings that are still hidden.
    pub(crate) after: Board,
    /// Where hidden kings stood that the move took.
    pub(crate) revealed: u32,
    pub(crate) still_hidden: usize,
    /// Where no other hidden king can be.
    clear: u32,
    onward: [Jump; 4],
}

impl Capture {
    /// Whether this is a legal move when the kings that are still hidden stand on `kings`.
    #[inline(always)]
    pub(crate) fn is_legal_with(&self, kings: u32) -> bool {
        let ends_here = |ends, jump: &Jump| ends & (kings & jump.squares != jump.kings);
        self.onward.iter().fold(kings & self.clear == 0, ends_here)
    }
}

/// A jump that is possible if, of `squares`, hidden kings stand on just `kings`.
#[derive(Clone, Copy, Debug)]
struct Jump {
    squares: u32,
    kings: u32,
}

impl Jump {
    const NEVER: Self = Self { squares: 0, kings: 1 };
}

/// Visits every capture on `board` when the mover's opponent has `hidden` more kings.
#[inline(always)]
pub(crate) fn for_each_capture(board: Board, hidden: usize, visit: impl FnMut(&Capture)) {
    let attackers = turned(board.mover.pieces());
    let occupied = attackers | board.other.pieces();
    let mut walk = Walk { board, from: 0, is_king: false, obstacles: 0, visit };
    for square in each_bit(attackers) {
        walk.from = 1 << (31 - square);
        walk.is_king = board.mover.kings & walk.from != 0;
        walk.obstacles = occupied & !(1 << square);
        walk.first_jumps(square, Route { taken: 0, clear: occupied, still_hidden: hidden });
    }
}

/// The captures of one piece.
struct Walk<F> {
    board: Board,
    /// As the mover sees it.
    from: u32,
    is_king: bool,
    obstacles: u32,
    visit: F,
}

#[derive(Clone, Copy)]
struct Route {
    taken: u32,
    clear: u32,
    still_hidden: usize,
}

impl<F: FnMut(&Capture)> Walk<F> {
    /// The first two jumps, which are most of them, need no recursive call.
    #[inline(always)]
    fn first_jumps(&mut self, square: usize, route: Route) {
        self.jumps_from(square, route, |walk, square, route| {
            walk.jumps_from(square, route, Self::later_jumps);
        });
    }

    fn later_jumps(&mut self, square: usize, route: Route) {
        self.jumps_from(square, route, Self::later_jumps);
    }

    /// A short jump keeps a piece on every other row, so it never lands where a victim stood.
    #[inline(always)]
    fn jumps_from(&mut self, square: usize, route: Route, go_on: impl Fn(&mut Self, usize, Route)) {
        let mut onward = [Jump::NEVER; 4];
        let mut must_go_on = false;
        let known = self.board.other.pieces();
        let victims = if route.still_hidden > 0 { known | !self.obstacles } else { known };
        let mut directions = 0;
        for direction in EVERY_WAY {
            let is_open = (STEPS[square][direction] & victims & !route.taken != 0)
                & (LANDINGS[square][direction] & !self.obstacles != 0)
                & (self.is_king | BACKWARD.contains(&direction));
            directions |= u32::from(is_open) << direction;
        }
        for direction in each_bit(directions) {
            let (over, landing) = (STEPS[square][direction], LANDINGS[square][direction]);
            let (taken, clear) = (route.taken | over, route.clear | over | landing);
            let still_hidden = if over & known != 0 {
                onward[direction] = Jump { squares: landing, kings: 0 };
                must_go_on |= route.still_hidden == 0;
                route.still_hidden
            } else {
                onward[direction] = Jump { squares: over | landing, kings: over };
                route.still_hidden - 1
            };
            go_on(self, landing.trailing_zeros() as usize, Route { taken, clear, still_hidden });
        }
        if route.taken != 0 && !must_go_on {
            let Route { taken, clear, still_hidden } = route;
            let captor = self.board.mover.after_move(self.from, 1 << (31 - square));
            let after = Board { mover: self.board.other.without(taken), other: captor };
            let revealed = taken & !known;
            (self.visit)(&Capture { after, revealed, still_hidden, clear, onward });
        }
    }
}
