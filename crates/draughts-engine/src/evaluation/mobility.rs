//! Safe mobility: how many steps each side has that do not lose a piece at once. A side that runs
//! out of them must give up a piece, and no window is large enough to see that coming.
//!
//! Flying kings count only for their short jumps, which is far quicker to find.

use draughts_rules::Variant;
use draughts_rules::board_geometry::BitSet;

use super::board::{Army, Bits, Board};

const MAX_STEPS: usize = 13;
const MAX_THREATS: usize = 2;
pub(super) const CLASSES: usize = (MAX_THREATS + 1) * (MAX_STEPS + 1) * (MAX_STEPS + 1);

/// An army, and the sign of its shifts: 1 for the mover, and -1 for the opponent.
#[derive(Clone, Copy)]
struct Force<W: Bits> {
    variant: Variant,
    army: Army<W>,
    sign: i32,
}

impl<W: Bits> Force<W> {
    /// The pieces that capture by `shift`.
    #[inline(always)]
    fn capturers(self, shift: i32) -> BitSet<W> {
        let mut shifts =
            self.variant.man_captures().iter().map(|&way| self.variant.layout().shift(way));
        if shifts.any(|forward| self.sign * forward == shift) {
            self.army.pieces()
        } else {
            self.army.kings
        }
    }

    /// The squares on which this army could jump an enemy piece.
    #[inline(always)]
    fn attacks(self, empty: BitSet<W>) -> BitSet<W> {
        let mut attacks = BitSet::EMPTY;
        for &direction in self.variant.man_captures() {
            let line = self.variant.layout().shift(direction);
            for shift in [line, -line] {
                attacks |= self.capturers(shift).shifted(shift) & empty.shifted(-shift);
            }
        }
        attacks
    }

    /// The steps after which the piece that moved cannot be jumped at once.
    #[inline(always)]
    fn safe_steps(self, enemy: Self, safe: BitSet<W>) -> usize {
        // A piece straight ahead could also jump to the square that was left.
        let steps = |pieces: BitSet<W>, shift: i32| {
            (pieces.shifted(shift) & safe) - enemy.capturers(-shift).shifted(-shift)
        };
        let short_kings = if self.variant.kings_fly() { BitSet::EMPTY } else { self.army.kings };
        let mut count = 0;
        for &direction in self.variant.man_steps() {
            let shift = self.sign * self.variant.layout().shift(direction);
            count += steps(self.army.men | short_kings, shift).len();
            if !short_kings.is_empty() {
                count += steps(short_kings, -shift).len();
            }
        }
        (count as usize).min(MAX_STEPS)
    }
}

/// A number below [`CLASSES`] for the mover's threatened pieces and each side's safe steps.
#[inline(always)]
pub(super) fn class<W: Bits>(variant: Variant, board: Board<W>) -> usize {
    let empty = variant.layout().squares() - board.occupied();
    let [own, other] =
        [(board.own, 1), (board.other, -1)].map(|(army, sign)| Force { variant, army, sign });
    let attacked = other.attacks(empty);
    let threats = (board.own.pieces() & attacked).into_iter().take(MAX_THREATS).count();
    let own_steps = own.safe_steps(other, empty - attacked);
    let other_steps = other.safe_steps(own, empty - own.attacks(empty));
    (threats * (MAX_STEPS + 1) + own_steps) * (MAX_STEPS + 1) + other_steps
}

#[cfg(test)]
mod tests {
    use draughts_rules::Position;

    use super::*;

    #[test]
    fn a_step_into_a_jump_is_not_safe() {
        for (variant, fen, threats, own, other) in [
            (Variant::English, "B:W21-32:B1-12", 0, 7, 7),
            // 10-15 and 19-15 would each be jumped.
            (Variant::English, "B:W19:B10", 0, 1, 1),
            // The king threatens 15 from behind.
            (Variant::English, "B:WK10:B15", 1, 2, 3),
            // So does a man, where men capture backwards.
            (Variant::International, "W:W28:B33", 1, 2, 2),
            // 28-23 would be jumped along the rank from 22.
            (Variant::Frisian, "W:W29:B22", 0, 1, 1),
        ] {
            let board = Board::<u64>::of(&Position::from_fen(variant, fen).unwrap());
            assert_eq!(class(variant, board), (threats * 14 + own) * 14 + other, "{fen}");
        }
    }
}
