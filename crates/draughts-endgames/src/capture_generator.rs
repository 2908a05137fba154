//! Generates captures for every placement of the defender's kings at once.
//!
//! The defender may have *hidden* kings: wildcards that could be on any free square. Each capture
//! then comes with the conditions under which it is legal. With none hidden, this is an ordinary
//! move generator. Squares are from the defender's point of view.

use crate::board::{ALL_DIRECTIONS, BACKWARD, Board, LANDINGS, STEPS, bit_indices, flipped};

/// A whole capturing move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capture {
    /// The position afterwards, with the defender to move, without the kings that are still hidden.
    pub(crate) after: Board,
    /// The squares of the hidden kings that the move captures.
    pub(crate) revealed: u32,
    pub(crate) still_hidden: usize,
    /// The squares on which no other hidden king can be.
    excluded: u32,
    /// The jumps that could follow, by direction. The move is complete only if none is possible.
    continuations: [ConditionalJump; 4],
}

impl Capture {
    /// Whether this is a legal move when the kings that are still hidden stand on `kings`.
    #[inline(always)]
    pub(crate) fn is_legal_with(&self, kings: u32) -> bool {
        let ends_here = |ends, jump: &ConditionalJump| ends & (kings & jump.squares != jump.kings);
        self.continuations.iter().fold(kings & self.excluded == 0, ends_here)
    }
}

/// A jump that is possible if the hidden kings within `squares` are exactly `kings`.
#[derive(Clone, Copy, Debug)]
struct ConditionalJump {
    squares: u32,
    kings: u32,
}

impl ConditionalJump {
    const NEVER: Self = Self { squares: 0, kings: 1 };
}

/// Visits every capture on `board` when the mover's opponent has `hidden` more kings.
#[inline(always)]
pub(crate) fn for_each_capture(board: Board, hidden: usize, visit: impl FnMut(&Capture)) {
    let attackers = flipped(board.mover.pieces());
    let occupied = attackers | board.other.pieces();
    let mut search = CaptureSearch { board, from: 0, is_king: false, obstacles: 0, visit };
    for square in bit_indices(attackers) {
        search.from = 1 << (31 - square);
        search.is_king = board.mover.kings & search.from != 0;
        search.obstacles = occupied & !(1 << square);
        search.first_jumps(square, Route { taken: 0, excluded: occupied, still_hidden: hidden });
    }
}

/// A depth-first search for the captures of one piece.
struct CaptureSearch<F> {
    board: Board,
    /// The piece's starting bit, from the mover's point of view.
    from: u32,
    is_king: bool,
    obstacles: u32,
    visit: F,
}

/// The jumps made so far.
#[derive(Clone, Copy)]
struct Route {
    taken: u32,
    excluded: u32,
    still_hidden: usize,
}

impl<F: FnMut(&Capture)> CaptureSearch<F> {
    /// Inlines the first two jumps, so that most captures need no recursive call.
    #[inline(always)]
    fn first_jumps(&mut self, square: usize, route: Route) {
        self.jumps_from(square, route, |search, square, route| {
            search.jumps_from(square, route, Self::later_jumps);
        });
    }

    fn later_jumps(&mut self, square: usize, route: Route) {
        self.jumps_from(square, route, Self::later_jumps);
    }

    /// Extends `route` by each jump from `square`, and visits it if it can end here.
    ///
    /// Captured pieces can stay among the obstacles: a jump moves two rows, so it never lands on
    /// a row that it captures from.
    #[inline(always)]
    fn jumps_from(
        &mut self,
        square: usize,
        route: Route,
        recurse: impl Fn(&mut Self, usize, Route),
    ) {
        let mut continuations = [ConditionalJump::NEVER; 4];
        let mut must_continue = false;
        let known = self.board.other.pieces();
        let victims = if route.still_hidden > 0 { known | !self.obstacles } else { known };
        let mut directions = 0;
        for direction in ALL_DIRECTIONS {
            let is_open = (STEPS[square][direction] & victims & !route.taken != 0)
                & (LANDINGS[square][direction] & !self.obstacles != 0)
                & (self.is_king | BACKWARD.contains(&direction));
            directions |= u32::from(is_open) << direction;
        }
        for direction in bit_indices(directions) {
            let (over, landing) = (STEPS[square][direction], LANDINGS[square][direction]);
            let (taken, excluded) = (route.taken | over, route.excluded | over | landing);
            let still_hidden = if over & known != 0 {
                continuations[direction] = ConditionalJump { squares: landing, kings: 0 };
                must_continue |= route.still_hidden == 0;
                route.still_hidden
            } else {
                continuations[direction] = ConditionalJump { squares: over | landing, kings: over };
                route.still_hidden - 1
            };
            recurse(
                self,
                landing.trailing_zeros() as usize,
                Route { taken, excluded, still_hidden },
            );
        }
        if route.taken != 0 && !must_continue {
            let Route { taken, excluded, still_hidden } = route;
            let captor = self.board.mover.after_move(self.from, 1 << (31 - square));
            let after = Board { mover: self.board.other.without(taken), other: captor };
            let revealed = taken & !known;
            (self.visit)(&Capture { after, revealed, still_hidden, excluded, continuations });
        }
    }
}
