//! The two things that perft does to a position, shaped so that a whole batch of positions goes
//! through with few branches and the compiler can use vector instructions.

use alloc::vec::Vec;

use crate::generate::{self, ChainSink, Listing, MoveSink, Rank, Sink, walk_chains};
use crate::king_run::KingRun;
use crate::variant::Bits;
use crate::{Color, Move, MoveList, Position, Routes, Rules};

/// Appends the position after each legal move.
#[inline(always)]
pub(super) fn add_children<V: Rules>(
    parent: &Position<V>,
    routes: Routes,
    children: &mut Vec<Position<V>>,
) {
    generate::moves(parent, &mut Playing { parent: *parent, routes, children });
}

#[inline(always)]
fn after<V: Rules>(mut position: Position<V>, mv: Move<V>) -> Position<V> {
    position.play_unchecked(mv);
    position
}

struct Playing<'a, V: Rules> {
    parent: Position<V>,
    routes: Routes,
    children: &'a mut Vec<Position<V>>,
}

impl<V: Rules> MoveSink for Playing<'_, V> {
    type V = V;

    #[inline(always)]
    fn rules(&self) -> V {
        self.parent.rules
    }

    #[inline(always)]
    fn add(&mut self, targets: Bits<V>, make: impl Fn(u32) -> Move<V>) {
        // A range tells the vector its length, so it checks its room once and not at each move.
        let (count, mut targets) = (targets.len(), targets.into_iter());
        let parent = self.parent;
        self.children
            .extend((0..count).map(move |_| after(parent, make(targets.next().unwrap_or(0)))));
    }

    #[inline(always)]
    fn add_chains(&mut self, position: &Position<V>, capturers: Bits<V>) {
        play_chains(position, capturers, self.routes, self.children);
    }
}

#[inline(never)]
fn play_chains<V: Rules>(
    parent: &Position<V>,
    capturers: Bits<V>,
    routes: Routes,
    children: &mut Vec<Position<V>>,
) {
    let mut moves = MoveList::default();
    walk_chains(parent, capturers, &mut Listing::new(parent.rules, &mut moves.0, routes));
    children.extend(moves.iter().map(|&mv| after(*parent, mv)));
}

const LANES: usize = 64;
/// More than any count of easy moves.
const HARD: u64 = 1 << 32;

/// The number of legal moves in all of `batch`, in which the same side is to move throughout.
#[inline(always)]
pub(super) fn count_moves<V: Rules>(batch: &[Position<V>], routes: Routes) -> u64 {
    let mut total = 0;
    for positions in batch.chunks(LANES) {
        let mut counts = [0; LANES];
        // Neighbours in a batch are alike, so one tells whether short kings are worth the work.
        let sample = &positions[positions.len() / 2];
        let with_kings = !kings_that_matter(sample).is_empty() && !sample.rules.book().kings_fly();
        match (sample.turn, with_kings) {
            (Color::White, true) => count_easy_moves(positions, Color::White, true, &mut counts),
            (Color::White, false) => count_easy_moves(positions, Color::White, false, &mut counts),
            (Color::Black, true) => count_easy_moves(positions, Color::Black, true, &mut counts),
            (Color::Black, false) => count_easy_moves(positions, Color::Black, false, &mut counts),
        }
        let mut hard = 0u64;
        for (lane, &count) in counts[..positions.len()].iter().enumerate() {
            total += count % HARD;
            hard |= (count / HARD) << lane;
        }
        for lane in board_geometry::BitSet::from_word(hard) {
            let mut counting = Counting { count: 0, routes };
            generate::moves(&positions[lane as usize], &mut counting);
            total += counting.count;
        }
    }
    total
}

/// Counts where no loop is needed, and marks the other positions as `HARD`: those with a chain
/// of captures or, unless `with_kings`, a king that matters.
#[inline(always)]
fn count_easy_moves<V: Rules>(
    positions: &[Position<V>],
    color: Color,
    with_kings: bool,
    counts: &mut [u64],
) {
    for (position, count) in positions.iter().zip(counts) {
        let mut easy = *position;
        if !with_kings {
            (easy.kings, easy.king_runs) = (Bits::<V>::EMPTY, [KingRun::NONE; 2]);
        }
        let mut sets =
            TargetSets::<V> { sets: [Bits::<V>::EMPTY; 8], steps: 0, jumps: 0, is_hard: false };
        generate::moves_of(&easy, color, &mut sets);
        let is_hard = sets.is_hard | !(with_kings || kings_that_matter(position).is_empty());
        *count =
            if is_hard { HARD } else { sets.sets.iter().map(|set| u64::from(set.len())).sum() };
    }
}

#[inline(always)]
fn kings_that_matter<V: Rules>(position: &Position<V>) -> Bits<V> {
    if position.rules.book().victims_are_alike() {
        position.kings & position.own
    } else {
        position.kings
    }
}

/// Of steps and jumps, one kind is always empty, so they can share the sets that are counted.
struct TargetSets<V: Rules> {
    sets: [Bits<V>; 8],
    steps: usize,
    jumps: usize,
    is_hard: bool,
}

impl<V: Rules> Sink<V> for TargetSets<V> {
    const TAKES_EMPTY_SETS: bool = true;

    #[inline(always)]
    fn steps(&mut self, targets: Bits<V>, _: i32, _: Bits<V>) {
        self.sets[self.steps] |= targets;
        self.steps += 1;
    }

    #[inline(always)]
    fn jumps(&mut self, targets: Bits<V>, _: i32, _: Bits<V>) {
        self.sets[self.jumps] |= targets;
        self.jumps += 1;
    }

    #[inline(always)]
    fn flights(&mut self, _: u32, _: Bits<V>) {
        self.is_hard = true;
    }

    #[inline(always)]
    fn chains(&mut self, _: &Position<V>, _: Bits<V>) {
        self.is_hard = true;
    }
}

struct Counting {
    count: u64,
    routes: Routes,
}

impl<V: Rules> Sink<V> for Counting {
    #[inline(always)]
    fn steps(&mut self, targets: Bits<V>, _: i32, _: Bits<V>) {
        self.count += u64::from(targets.len());
    }

    #[inline(always)]
    fn jumps(&mut self, targets: Bits<V>, _: i32, _: Bits<V>) {
        self.count += u64::from(targets.len());
    }

    #[inline(always)]
    fn flights(&mut self, _: u32, targets: Bits<V>) {
        self.count += u64::from(targets.len());
    }

    #[inline(always)]
    fn chains(&mut self, position: &Position<V>, capturers: Bits<V>) {
        self.count = match self.routes {
            Routes::Distinct => {
                let mut best = BestRoutes::default();
                walk_chains(position, capturers, &mut best);
                best.count
            }
            Routes::Merged => {
                let mut moves = MoveList::default();
                walk_chains(
                    position,
                    capturers,
                    &mut Listing::new(position.rules, &mut moves.0, Routes::Merged),
                );
                moves.len() as u64
            }
        };
    }
}

/// Counts the routes of the greatest rank.
#[derive(Default)]
struct BestRoutes {
    rank: Rank,
    count: u64,
}

impl<V: Rules> ChainSink<V> for BestRoutes {
    #[inline(always)]
    fn finish(&mut self, _: Move<V>, rank: Rank) {
        self.count = u64::from(rank <= self.rank) * self.count + u64::from(rank >= self.rank);
        self.rank = self.rank.max(rank);
    }
}
