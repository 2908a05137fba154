//! Draws by move count: the no-progress rule, and the limits for particular endings. Threefold
//! repetition is applied in `history`.

use crate::rules::Bits;
use crate::{DrawReason, Move, Position, RuleSet, Square};

pub(crate) const REPETITION_LIMIT: u32 = 3;
/// The most endings that one variant may list.
const MAX_ENDINGS: usize = 5;

/// A variant's draws. Limits are in moves by each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DrawRules {
    /// Whether a position's third occurrence draws.
    pub(crate) repetition: bool,
    /// The no-progress rule: the limit on moves with no capture and no man moved.
    pub(crate) king_moves: Option<u8>,
    /// Each ending, and how long it may last.
    pub(crate) endings: &'static [(Ending, u8)],
}

impl DrawRules {
    pub(crate) const NONE: Self = Self { repetition: false, king_moves: None, endings: &[] };
    pub(crate) const REPETITION: Self = Self { repetition: true, ..Self::NONE };
}

/// Material that starts a count, which runs for as long as the description fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ending {
    /// One side has a single king. The other has at least `min_kings` kings, and at most
    /// `max_pieces` pieces in all.
    AgainstLoneKing { min_kings: u32, max_pieces: u32 },
    /// Three pieces, one a king at least, against a single king that has the long diagonal to itself.
    ThreeAgainstKingOnLongDiagonal,
    /// Three kings against a single king, from when one of the three first stands on the long diagonal.
    ThreeKingsWithLongDiagonal,
    /// Both sides have a king. A capture or a crowning starts the count again.
    SameMaterialWithKings { min_pieces: u32, max_pieces: u32 },
    /// One piece each, and the mover cannot capture.
    OnePieceEach,
}

impl Ending {
    #[inline(always)]
    fn matches<V: RuleSet>(self, position: &Position<V>, is_running: bool) -> bool {
        let Position { own, other, kings, .. } = *position;
        let against_lone_king = |test: &dyn Fn(Bits<V>, Bits<V>) -> bool| {
            (own.len() == 1 && test(other, own)) || (other.len() == 1 && test(own, other))
        };
        match self {
            Self::OnePieceEach => own.len() == 1 && other.len() == 1 && !position.can_capture(),
            _ if !own.intersects(kings) || !other.intersects(kings) => false,
            Self::AgainstLoneKing { min_kings, max_pieces } => against_lone_king(&|strong, _| {
                (strong & kings).len() >= min_kings && strong.len() <= max_pieces
            }),
            Self::ThreeAgainstKingOnLongDiagonal => against_lone_king(&|strong, lone| {
                strong.len() == 3
                    && is_on_long_diagonal(position, lone)
                    && !is_on_long_diagonal(position, strong)
            }),
            Self::ThreeKingsWithLongDiagonal => against_lone_king(&|strong, _| {
                (strong.len(), (strong & kings).len()) == (3, 3)
                    && (is_running || is_on_long_diagonal(position, strong))
            }),
            Self::SameMaterialWithKings { min_pieces, max_pieces } => {
                (min_pieces..=max_pieces).contains(&(own | other).len())
            }
        }
    }
}

/// Whether any of `pieces` stands on the diagonal of playing squares that runs from corner to corner.
fn is_on_long_diagonal<V: RuleSet>(position: &Position<V>, pieces: Bits<V>) -> bool {
    let last = position.variant().layout().size() - 1;
    let mut places =
        pieces.into_iter().map(|bit| Square::at_bit(position.variant(), bit).coordinates());
    places.any(|at| at.file() == at.rank() || at.file() + at.rank() == last)
}

/// The present value of each of a variant's draw counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DrawCounts {
    /// Plies since a capture or a man's move.
    pub(crate) quiet_plies: u16,
    /// For each ending, how many consecutive positions have matched it, the present one included.
    streaks: [u8; MAX_ENDINGS],
}

impl DrawCounts {
    pub(crate) const NONE: Self = Self { quiet_plies: 0, streaks: [0; MAX_ENDINGS] };

    pub(crate) fn start<V: RuleSet>(position: &Position<V>) -> Self {
        let mut counts = Self::NONE;
        counts.count_endings(position, false);
        counts
    }

    /// Counts `mv`, which has led to `after`.
    #[inline(always)]
    pub(crate) fn count<V: RuleSet>(&mut self, mv: Move<V>, after: &Position<V>) {
        let changes_material = mv.is_capture() || mv.crowns;
        let is_quiet = !changes_material && after.kings.contains(mv.to.into());
        self.quiet_plies = if is_quiet { self.quiet_plies.saturating_add(1) } else { 0 };
        self.count_endings(after, changes_material);
    }

    #[inline(always)]
    fn count_endings<V: RuleSet>(&mut self, position: &Position<V>, material_changed: bool) {
        for (streak, &(ending, _)) in
            self.streaks.iter_mut().zip(position.rules.book().draws.endings)
        {
            *streak = match ending {
                _ if !ending.matches(position, *streak > 0) => 0,
                Ending::SameMaterialWithKings { .. } if material_changed => 1,
                _ => streak.saturating_add(1),
            };
        }
    }

    /// A hash of the counters. It is 0 while no ending's counter runs, because `plies_to_draw` then
    /// already shows the only counter that does.
    #[cfg(feature = "search")]
    #[inline]
    pub(crate) fn key(&self) -> u64 {
        const ODD_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let endings = self.streaks.iter().fold(0, |key, &streak| key << 8 | u64::from(streak));
        let counts = if endings == 0 { 0 } else { endings << 16 | u64::from(self.quiet_plies) };
        counts.wrapping_mul(ODD_MULTIPLIER)
    }

    /// The running count that will end first, and the plies that it has left.
    #[inline(always)]
    pub(crate) fn nearest_draw(&self, rules: &DrawRules) -> Option<(u32, DrawReason)> {
        let left = |moves: u8, plies: u32| (2 * u32::from(moves)).saturating_sub(plies);
        let mut nearest = rules.king_moves.map(|moves| {
            (left(moves, self.quiet_plies.into()), DrawReason::KingMoves(moves.into()))
        });
        if self.streaks == [0; MAX_ENDINGS] {
            return nearest;
        }
        for (&streak, &(ending, moves)) in self.streaks.iter().zip(rules.endings) {
            let Some(plies) = streak.checked_sub(1) else { continue };
            let plies_left = left(moves, plies.into());
            if nearest.is_none_or(|(soonest, _)| plies_left < soonest) {
                let reason = match ending {
                    Ending::OnePieceEach => DrawReason::OnePieceEach,
                    _ => DrawReason::Ending(moves.into()),
                };
                nearest = Some((plies_left, reason));
            }
        }
        nearest
    }
}

#[cfg(test)]
mod tests {
    use crate::Variant;
    use crate::rules::sealed::Constants;

    #[test]
    fn every_ending_has_a_counter_that_can_reach_its_limit() {
        for variant in Variant::ALL {
            let endings = variant.book().draws.endings;
            assert!(endings.len() <= super::MAX_ENDINGS);
            assert!(endings.iter().all(|&(_, moves)| moves < u8::MAX / 2));
        }
    }
}
