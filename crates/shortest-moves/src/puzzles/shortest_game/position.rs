//! The search state. The *winner* is the player who is to finish, and goes from (0, 0) whether he
//! moves first or second. The other is the *helper*.

use super::bitboard::Bitboard;
use super::geometry::Geometry;

/// A move, as the bits of its two ends.
pub(super) type Move = (usize, usize);

/// The winner's words and then the helper's, as the layers keep a position.
pub(super) type Packed<const W: usize> = [[u64; W]; 2];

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

    #[inline(always)]
    pub(super) fn pack(self) -> Packed<W> {
        let mut packed = [self.winner.0, self.helper.0];
        packed[1][W - 1] |= if self.is_winners_turn { TURN } else { 0 };
        packed
    }

    #[inline(always)]
    pub(super) fn unpack(packed: &[u64]) -> Self {
        let armies = packed.as_chunks().0;
        let (winner, mut helper) = (Bitboard(armies[0]), Bitboard(armies[1]));
        let is_winners_turn = helper.0[W - 1] & TURN != 0;
        helper.0[W - 1] &= !TURN;
        Self { winner, helper, is_winners_turn }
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
        if self.is_winners_turn {
            Self { winner: self.winner.toggled(from).toggled(to), is_winners_turn: false, ..self }
        } else {
            Self { helper: self.helper.toggled(from).toggled(to), is_winners_turn: true, ..self }
        }
    }

    #[inline]
    pub(super) fn image(self, geometry: &Geometry<W>) -> Self {
        Self { winner: geometry.image(self.winner), helper: geometry.image(self.helper), ..self }
    }

    /// The canonical form: the lesser of a position and its mirror image.
    pub(super) fn canonical(self, geometry: &Geometry<W>) -> Packed<W> {
        self.packed_with_image(self.image(geometry))
    }

    /// The same, if the mirror image is known.
    #[inline(always)]
    pub(super) fn packed_with_image(self, image: Self) -> Packed<W> {
        let (own, image) = (self.pack(), image.pack());
        if image.as_flattened() < own.as_flattened() { image } else { own }
    }

    /// A move into this position, and the position before it, whose canonical form `is_wanted` accepts.
    /// Every move can be made backwards.
    pub(super) fn find_parent(
        self,
        geometry: &Geometry<W>,
        is_wanted: &dyn Fn(&[u64]) -> bool,
    ) -> Option<(Move, Self)> {
        let (turned_back, mut found) =
            (Self { is_winners_turn: !self.is_winners_turn, ..self }, None);
        turned_back.mover().for_each(|to| {
            geometry.destinations(Bitboard::single(to), self.occupied()).for_each(|from| {
                let parent = Self {
                    is_winners_turn: turned_back.is_winners_turn,
                    ..turned_back.after((to, from))
                };
                if found.is_none() && is_wanted(parent.canonical(geometry).as_flattened()) {
                    found = Some(((from, to), parent));
                }
            });
        });
        found
    }
}
