//! The search state. The *winner* is the player who is to finish, and goes from (0, 0) whether he
//! moves first or second. The other is the *helper*.

use std::array::from_fn;

use super::bitboard::Bitboard;
use super::geometry::Geometry;
use crate::puzzles::layers::Packed;

/// A move, as the bits of its two ends.
pub(super) type Move = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position<const W: usize> {
    pub(super) winner: Bitboard<W>,
    pub(super) helper: Bitboard<W>,
    pub(super) is_winners_turn: bool,
}

/// No hole has the highest bit, so a packed position keeps the turn there.
const TURN: u64 = 1 << 63;

impl<const W: usize> Position<W> {
    pub(super) fn start(geometry: &Geometry<W>, is_winners_turn: bool) -> Self {
        Self { winner: geometry.home, helper: geometry.goal, is_winners_turn }
    }

    /// `P` is twice `W`.
    #[inline(always)]
    pub(super) fn pack<const P: usize>(self) -> Packed<P> {
        let mut packed =
            from_fn(
                |index| if index < W { self.winner.0[index] } else { self.helper.0[index - W] },
            );
        packed[P - 1] |= if self.is_winners_turn { TURN } else { 0 };
        packed
    }

    #[inline(always)]
    pub(super) fn unpack<const P: usize>(packed: &Packed<P>) -> Self {
        let [winner, mut helper] =
            [0, W].map(|first| Bitboard(from_fn(|index| packed[first + index])));
        helper.0[W - 1] &= !TURN;
        Self { winner, helper, is_winners_turn: packed[P - 1] & TURN != 0 }
    }

    #[inline(always)]
    pub(super) fn occupied(self) -> Bitboard<W> {
        self.winner | self.helper
    }

    #[inline(always)]
    pub(super) fn mover(self) -> Bitboard<W> {
        if self.is_winners_turn { self.winner } else { self.helper }
    }

    #[inline(always)]
    pub(super) fn after(self, (from, to): Move) -> Self {
        let change = Bitboard::single(from) | Bitboard::single(to);
        if self.is_winners_turn {
            Self { winner: self.winner ^ change, is_winners_turn: false, ..self }
        } else {
            Self { helper: self.helper ^ change, is_winners_turn: true, ..self }
        }
    }

    #[inline]
    pub(super) fn image(self, geometry: &Geometry<W>) -> Self {
        Self { winner: geometry.image(self.winner), helper: geometry.image(self.helper), ..self }
    }

    /// The canonical form: the lesser of a position and its mirror image.
    pub(super) fn canonical<const P: usize>(self, geometry: &Geometry<W>) -> Packed<P> {
        self.pack().min(self.image(geometry).pack())
    }

    /// A move into this position, and the position before it, which `is_wanted` accepts. Every move
    /// can be made backwards.
    pub(super) fn find_parent(
        self,
        geometry: &Geometry<W>,
        is_wanted: impl Fn(Self) -> bool,
    ) -> Option<(Move, Self)> {
        let (turned_back, mut found) =
            (Self { is_winners_turn: !self.is_winners_turn, ..self }, None);
        turned_back.mover().for_each(|to| {
            geometry.destinations(Bitboard::single(to), self.occupied()).for_each(|from| {
                let parent = Self {
                    is_winners_turn: turned_back.is_winners_turn,
                    ..turned_back.after((to, from))
                };
                found = found.or_else(|| is_wanted(parent).then_some(((from, to), parent)));
            });
        });
        found
    }
}
