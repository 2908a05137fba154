//! The rules. Every set of holes is as the mover sees it, so both players share one routine.

use game_search::{Game, Outcome, Side};

use super::armies::ArmyId;
use super::board::Holes;
use super::{Rhombus, RhombusMove, RhombusPosition};

impl Rhombus {
    /// Whether the player with the men `own` has won.
    #[inline(always)]
    pub(super) fn has_won(own: Holes, occupied: Holes, goal: Holes) -> bool {
        (goal - occupied).is_empty() & goal.intersects(own)
    }

    /// Calls `visit` with the two holes and the new army of each move of `army`. It leaves out those
    /// that would fill its own home and so win for the men on `others`.
    #[inline(always)]
    pub(super) fn for_each_move(
        &self,
        army: ArmyId,
        others: Holes,
        mut visit: impl FnMut([u32; 2], ArmyId),
    ) {
        let occupied = self.armies.get(army).holes | others;
        let gaps = self.home - occupied;
        let is_one_short = self.home.intersects(others) && gaps.len() <= 1;
        for &man in self.armies.men(army) {
            let mut destinations = self.board.destinations(man.hole, occupied);
            if is_one_short && !self.home.contains(man.hole) {
                destinations = if gaps.is_empty() { Holes::EMPTY } else { destinations - gaps };
            }
            for to in destinations {
                visit([man.hole, to], self.armies.after(man, to));
            }
        }
    }

    #[cold]
    fn has_move(&self, army: ArmyId, others: Holes) -> bool {
        let mut has_move = false;
        self.for_each_move(army, others, |_, _| has_move = true);
        has_move
    }
}

impl Game for Rhombus {
    type State = RhombusPosition;
    type Move = RhombusMove;

    #[inline]
    fn legal_moves(&self, position: &RhombusPosition, moves: &mut Vec<RhombusMove>) {
        let (board_side, mover) = (position.size[0], position.side);
        self.for_each_move(
            position.mover,
            self.armies.get(position.waiter).turned,
            |holes, army| {
                moves.push(RhombusMove {
                    army,
                    holes: holes.map(|hole| hole as u8),
                    board_side,
                    mover,
                });
            },
        );
    }

    #[inline]
    fn play(&self, position: &mut RhombusPosition, mv: &RhombusMove) {
        (position.mover, position.waiter) = (position.waiter, mv.army);
        position.side = position.side.opponent();
    }

    #[inline]
    fn side_to_move(&self, position: &RhombusPosition) -> Side {
        position.side
    }

    #[inline]
    fn outcome(&self, position: &RhombusPosition) -> Option<Outcome> {
        let (own, others) =
            (self.armies.get(position.mover), self.armies.get(position.waiter).turned);
        let occupied = own.holes | others;
        let is_lost = Self::has_won(others, occupied, self.home)
            || (own.exits - occupied).is_empty() && !self.has_move(position.mover, others);
        is_lost.then(|| Outcome::loss(position.side))
    }

    fn accepts(&self, position: &RhombusPosition) -> bool {
        position.size == self.start.size
    }

    #[inline]
    fn key(&self, position: &RhombusPosition) -> Option<u64> {
        let [mover, waiter] = [position.mover, position.waiter].map(|army| u64::from(army.slot()));
        Some((mover << 32 | waiter) << 1 | position.side.index() as u64)
    }

    #[inline]
    fn symmetric_key(&self, position: &RhombusPosition) -> Option<u64> {
        Some(self.number_of(position))
    }

    /// The rows that the man gains.
    #[inline]
    fn move_priority(&self, _: &RhombusPosition, mv: &RhombusMove) -> i32 {
        let [from, to] = mv.holes.map(|hole| self.board.hex(hole.into()));
        (to - from).x() + (to - from).y()
    }
}
