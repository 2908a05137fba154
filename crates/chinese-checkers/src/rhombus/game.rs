//! The rules. Every set of holes is as the mover sees it, so both players share one routine.

use board_geometry::Word;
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

    /// Calls `visit` with the two holes and the new army of each move of `army` among `others`. If
    /// `is_guarded`, it leaves out the moves after which `camp` is full.
    #[inline(always)]
    pub(super) fn for_each_move(
        &self,
        (army, others): (ArmyId, Holes),
        (camp, is_guarded): (Holes, bool),
        visit: impl FnMut([u32; 2], ArmyId),
    ) {
        let occupied = self.armies.get(army).holes | others;
        let camp = is_guarded.then_some(camp).filter(|&camp| is_at_most_one(camp - occupied));
        if self.board.is_small() {
            self.for_each_move_in::<u64>(army, occupied, camp, visit);
        } else {
            self.for_each_move_in::<u128>(army, occupied, camp, visit);
        }
    }

    #[inline(always)]
    fn for_each_move_in<W: Word>(
        &self,
        army: ArmyId,
        occupied: Holes,
        nearly_full: Option<Holes>,
        mut visit: impl FnMut([u32; 2], ArmyId),
    ) {
        for &man in self.armies.men(army) {
            let mut destinations = self.board.destinations::<W>(man.hole, occupied.resized());
            if let Some(camp) = nearly_full.filter(|camp| !camp.contains(man.hole)) {
                let gap = (camp - occupied).resized();
                destinations = if gap.is_empty() { gap } else { destinations - gap };
            }
            for to in destinations {
                visit([man.hole, to], self.armies.after(man, to));
            }
        }
    }

    /// A move may not fill the mover's home while a man of `others` is there, since they would have won.
    #[inline(always)]
    fn for_each_legal_move(
        &self,
        army: ArmyId,
        others: Holes,
        visit: impl FnMut([u32; 2], ArmyId),
    ) {
        self.for_each_move((army, others), (self.home, self.home.intersects(others)), visit);
    }

    #[cold]
    fn has_move(&self, army: ArmyId, others: Holes) -> bool {
        let mut has_move = false;
        self.for_each_legal_move(army, others, |_, _| has_move = true);
        has_move
    }
}

#[inline(always)]
fn is_at_most_one(holes: Holes) -> bool {
    holes.word() & holes.word().wrapping_sub(1) == 0
}

impl Game for Rhombus {
    type State = RhombusPosition;
    type Move = RhombusMove;

    #[inline]
    fn legal_moves(&self, position: &RhombusPosition, moves: &mut Vec<RhombusMove>) {
        let (board_side, mover) = (position.size[0], position.side);
        self.for_each_legal_move(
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
