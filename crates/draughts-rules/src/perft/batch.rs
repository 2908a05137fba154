//! Bulk counting: the moves of a batch of positions, with few branches, so that the compiler can
//! auto-vectorise it (SIMD).

use core::hint::select_unpredictable;

use crate::generate::{self, CaptureRank, ChainSink, MoveCollector, Sink, walk_chains};
use crate::king_run::KingRun;
use crate::rule_book::Goal;
use crate::rules::Bits;
use crate::{Color, Move, MoveList, Position, Routes, Rules};

/// Positions counted together: one for each bit of the mask of deferred positions.
const LANES: usize = 64;
/// Stands in for the count of a position that `count_branchless` cannot handle. It is greater than
/// any real count.
const NEEDS_FULL_COUNT: u64 = 1 << 32;
/// One for each direction in which men and short kings step, or in which they capture.
const MAX_TARGET_SETS: usize = 8;

/// The number of legal moves in all of `batch`, in which the same side is to move throughout.
#[inline(always)]
pub(super) fn count_moves<V: Rules>(batch: &[Position<V>], routes: Routes) -> u64 {
    let mut total = 0;
    for positions in batch.chunks(LANES) {
        let mut counts = [0; LANES];
        // Neighbours in a batch are alike, so one sample decides whether to count short kings here.
        let sample = &positions[positions.len() / 2];
        let with_kings = !kings_that_matter(sample).is_empty() && !sample.rules.book().kings_fly();
        match (sample.turn, with_kings) {
            (Color::White, true) => count_branchless(positions, Color::White, true, &mut counts),
            (Color::White, false) => count_branchless(positions, Color::White, false, &mut counts),
            (Color::Black, true) => count_branchless(positions, Color::Black, true, &mut counts),
            (Color::Black, false) => count_branchless(positions, Color::Black, false, &mut counts),
        }
        let mut deferred = 0u64;
        for (lane, &count) in counts[..positions.len()].iter().enumerate() {
            total += count % NEEDS_FULL_COUNT;
            deferred |= (count / NEEDS_FULL_COUNT) << lane;
        }
        for lane in board_geometry::BitSet::from_word(deferred) {
            let mut counter = MoveCounter { count: 0, routes };
            generate::moves(&positions[lane as usize], &mut counter);
            total += counter.count;
        }
    }
    total
}

/// Counts steps and single jumps without branching. Gives `NEEDS_FULL_COUNT` for a position with a
/// multi-jump or, unless `with_kings`, a king that affects the moves.
#[inline(always)]
fn count_branchless<V: Rules>(
    positions: &[Position<V>],
    color: Color,
    with_kings: bool,
    counts: &mut [u64],
) {
    for (position, count) in positions.iter().zip(counts) {
        let mut simplified = *position;
        if !with_kings {
            (simplified.kings, simplified.king_runs) = (Bits::<V>::EMPTY, [KingRun::NONE; 2]);
        }
        let none = [Bits::<V>::EMPTY; MAX_TARGET_SETS];
        let mut sets = TargetSets::<V> { steps: none, jumps: none, needs_full_count: false };
        generate::moves_of(&simplified, color, &mut sets);
        let needs_full_count =
            sets.needs_full_count | !(with_kings || kings_that_matter(position).is_empty());
        *count = select_unpredictable(needs_full_count, NEEDS_FULL_COUNT, sets.count());
    }
}

/// The kings that can affect the mover's legal moves.
#[inline(always)]
fn kings_that_matter<V: Rules>(position: &Position<V>) -> Bits<V> {
    let book = position.rules.book();
    if book.ignores_victim_kind() && book.goal != Goal::FirstKing {
        position.kings & position.own
    } else {
        position.kings
    }
}

/// The branchless sink: a bitboard of targets for each direction. A position has legal steps or
/// legal jumps but never both, so one count serves a bitboard of each.
///
/// Its methods use no loop and no variable index. Either would keep the arrays in memory instead of in
/// registers, and the loop over positions would then be vectorised only with link-time optimisation.
struct TargetSets<V: Rules> {
    steps: [Bits<V>; MAX_TARGET_SETS],
    jumps: [Bits<V>; MAX_TARGET_SETS],
    needs_full_count: bool,
}

impl<V: Rules> TargetSets<V> {
    #[inline(always)]
    fn count(&self) -> u64 {
        let count = |index: usize| u64::from((self.steps[index] | self.jumps[index]).len());
        count(0) + count(1) + count(2) + count(3) + count(4) + count(5) + count(6) + count(7)
    }
}

#[inline(always)]
fn push_front<T: Copy>(sets: &mut [T; MAX_TARGET_SETS], set: T) {
    let [a, b, c, d, e, f, g, _] = *sets;
    *sets = [set, a, b, c, d, e, f, g];
}

impl<V: Rules> Sink<V> for TargetSets<V> {
    const BRANCHLESS: bool = true;

    #[inline(always)]
    fn steps(&mut self, targets: Bits<V>, _: i32, _: Bits<V>) {
        push_front(&mut self.steps, targets);
    }

    #[inline(always)]
    fn jumps(&mut self, targets: Bits<V>, _: i32, _: Bits<V>) {
        push_front(&mut self.jumps, targets);
    }

    #[inline(always)]
    fn slides(&mut self, _: u32, _: Bits<V>) {
        self.needs_full_count = true;
    }

    #[inline(always)]
    fn chains(&mut self, _: &Position<V>, _: Bits<V>) {
        self.needs_full_count = true;
    }
}

/// The sink that counts the moves of any position.
struct MoveCounter {
    count: u64,
    routes: Routes,
}

impl<V: Rules> Sink<V> for MoveCounter {
    #[inline(always)]
    fn steps(&mut self, targets: Bits<V>, _: i32, _: Bits<V>) {
        self.count += u64::from(targets.len());
    }

    #[inline(always)]
    fn jumps(&mut self, targets: Bits<V>, _: i32, _: Bits<V>) {
        self.count += u64::from(targets.len());
    }

    #[inline(always)]
    fn slides(&mut self, _: u32, targets: Bits<V>) {
        self.count += u64::from(targets.len());
    }

    #[inline(always)]
    fn chains(&mut self, position: &Position<V>, capturers: Bits<V>) {
        self.count = match self.routes {
            Routes::Distinct => {
                let mut best = BestRouteCounter::default();
                walk_chains(position, capturers, &mut best);
                best.count
            }
            Routes::Merged => {
                let mut moves = MoveList::default();
                walk_chains(
                    position,
                    capturers,
                    &mut MoveCollector::new(position.rules, &mut moves.0, Routes::Merged),
                );
                moves.len() as u64
            }
        };
    }
}

/// Counts the routes of the greatest rank.
#[derive(Default)]
struct BestRouteCounter {
    rank: CaptureRank,
    count: u64,
}

impl<V: Rules> ChainSink<V> for BestRouteCounter {
    #[inline(always)]
    fn finish(&mut self, _: Move<V>, rank: CaptureRank) {
        // Branchless: a higher rank restarts the count at 1, and an equal one adds 1.
        self.count = u64::from(rank <= self.rank) * self.count + u64::from(rank >= self.rank);
        self.rank = self.rank.max(rank);
    }
}
