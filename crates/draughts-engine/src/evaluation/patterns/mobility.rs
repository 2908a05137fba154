//! Safe mobility: how many moves each side has that do not lose a piece at once. A side that runs
//! out of them must give up a piece, and no window is large enough to see that coming.

use super::Board;
use super::board::with_ghosts;

const MAX_MOVES: usize = 11;
const MAX_THREATS: usize = 2;
pub(super) const CLASSES: usize = (MAX_THREATS + 1) * 2 * (MAX_MOVES + 1) * (MAX_MOVES + 1);

/// One side's pieces that can move up the board, away from the mover, and those that can move down.
#[derive(Clone, Copy)]
struct Movers {
    up: u64,
    down: u64,
}

impl Movers {
    /// The squares that it could jump over along the diagonal on which a step is `shift` bits.
    #[inline(always)]
    fn attacks(self, shift: u32, empty: u64) -> u64 {
        (self.down >> shift & empty << shift) | (self.up << shift & empty >> shift)
    }

    /// The steps after which the piece that moved cannot be jumped at once.
    #[inline(always)]
    fn safe_moves(self, enemy: Self, empty: u64) -> usize {
        let along = |shift: u32, across: u32| {
            let open = empty & !enemy.attacks(across, empty);
            let up = self.up << shift & open & !(enemy.down >> shift);
            let down = self.down >> shift & open & !(enemy.up << shift);
            // Each has at most 31 bits, so one count does for both.
            (up >> shift | down << 32).count_ones() as usize
        };
        along(4, 5) + along(5, 4)
    }
}

/// A number below [`CLASSES`] for each side's safe moves, the mover's threatened pieces, and
/// whether there are kings.
#[inline(always)]
pub(super) fn class(board: Board) -> usize {
    let [own, other, kings] = [board.own, board.other, board.kings].map(with_ghosts);
    let empty = with_ghosts(u32::MAX) & !(own | other);
    let (mover, enemy) =
        (Movers { up: own, down: own & kings }, Movers { up: other & kings, down: other });
    let threatened = own & (enemy.attacks(4, empty) | enemy.attacks(5, empty));
    let threats =
        usize::from(threatened != 0) + usize::from(threatened & threatened.wrapping_sub(1) != 0);
    let own_moves = mover.safe_moves(enemy, empty).min(MAX_MOVES);
    let enemy_moves = enemy.safe_moves(mover, empty).min(MAX_MOVES);
    let threats_and_kings = 2 * threats + usize::from(kings != 0);
    (threats_and_kings * (MAX_MOVES + 1) + own_moves) * (MAX_MOVES + 1) + enemy_moves
}

#[cfg(test)]
mod tests {
    use draughts_rules::{Position, variants::English};

    use super::*;

    #[test]
    fn a_move_into_a_jump_is_not_safe() {
        for (fen, threats_and_kings, own, other) in [
            ("B:W21-32:B1-12", 0, 7, 7),
            // 10-15 and 19-15 would each be jumped.
            ("B:W19:B10", 0, 1, 1),
            // The king threatens 15 from behind.
            ("B:WK10:B15", 2 + 1, 2, 3),
        ] {
            let board = Board::of(&Position::from_fen(English, fen).unwrap());
            assert_eq!(class(board), (threats_and_kings * 12 + own) * 12 + other, "{fen}");
        }
    }
}
