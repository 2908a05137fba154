//! Multi-jump captures (chains): a depth-first search of every capture route to its end.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;

use board_geometry::BitSet;

use super::jumps::{capturable_by_men, origins_for_kings};
use super::priority::{CaptureRank, CaptureTally};
use super::steps::{fill, ray};
use crate::rule_book::{Crowning, KingRange, ManAgainstKing, Priority, Removal};
use crate::rules::Bits;
use crate::{Color, Move, Position, RuleSet};

const MAX_DIRECTIONS: usize = 8;
/// A king's routes are merged or skipped only after this many landings, which real games do not reach.
const LANDINGS_BEFORE_PRUNING: u32 = 200;

/// A king's square, the pieces that it has taken, the directions that it may not take next, and the
/// sink's class for its route.
type Transposition = (u128, u128, [i32; 2], u32);

/// Which of the routes that begin with the legs so far a sink needs. A crowded board can have millions
/// of routes, so the search skips those that it can.
#[derive(Clone, Copy)]
pub(crate) enum RouteClass {
    /// Every route.
    Distinct,
    /// Partial routes of this class that reach the same square with the same victims are transpositions.
    /// Continuing one of them is enough.
    Merged(u32),
    /// No route. Pruning starts late, so the sink may still get some.
    Unwanted,
}

/// Receives every finished route, whatever its rank.
#[allow(unused_variables, reason = "the defaults name their arguments for the reader")]
pub(crate) trait ChainSink<V: RuleSet> {
    /// Whether a flying king's every landing square between two captures on one line is wanted.
    /// Otherwise only the first is, unless the variant counts each.
    #[inline(always)]
    fn wants_every_landing(&self) -> bool {
        false
    }

    #[inline(always)]
    fn route_class(&self) -> RouteClass {
        RouteClass::Distinct
    }

    /// A leg begins, over `victim` to `landing`.
    #[inline(always)]
    fn enter(&mut self, victim: Bits<V>, landing: Bits<V>) {}
    /// The last leg entered is taken back.
    #[inline(always)]
    fn leave(&mut self) {}
    /// The legs entered make a whole route.
    fn finish(&mut self, mv: Move<V>, rank: CaptureRank);
}

/// Gives `sink` every complete capture route of the pieces on `capturers`.
pub(crate) fn walk_chains<V: RuleSet, S: ChainSink<V>>(
    position: &Position<V>,
    capturers: Bits<V>,
    sink: &mut S,
) {
    if const { V::IS_FIXED } {
        match position.turn {
            Color::White => ChainWalker::<V, S, true>::walk_all(position, capturers, sink),
            Color::Black => ChainWalker::<V, S, false>::walk_all(position, capturers, sink),
        }
    } else {
        ChainWalker::<V, S, true>::walk_all(position, capturers, sink)
    }
}

/// The search from one piece. It holds what stays the same along all of its routes.
struct ChainWalker<'a, V: RuleSet, S, const WHITE: bool> {
    position: &'a Position<V>,
    sink: &'a mut S,
    from: u32,
    by_king: bool,
    /// The empty squares and the one that the piece has left.
    empty: Bits<V>,
    landings: u32,
    /// The transpositions that have been followed. Boxed, so that dropping a walker with no set is cheap.
    #[expect(clippy::box_collection)]
    followed: Option<Box<BTreeSet<Transposition>>>,
}

impl<V: RuleSet, S: ChainSink<V>, const WHITE: bool> ChainWalker<'_, V, S, WHITE> {
    /// With compile-time rules, a constant colour makes the shifts constants. Run-time rules gain nothing
    /// from that, so they have one copy of the walker for both colours.
    #[inline(always)]
    fn color(&self) -> Color {
        match (V::IS_FIXED, WHITE) {
            (false, _) => self.position.turn,
            (true, true) => Color::White,
            (true, false) => Color::Black,
        }
    }

    #[inline(always)]
    fn walk_all(position: &Position<V>, capturers: Bits<V>, sink: &mut S) {
        for from in capturers {
            let (at, by_king) = (Bits::<V>::single(from), position.kings.contains(from));
            let empty = position.empty() | at;
            let mut walk = ChainWalker::<V, S, WHITE> {
                position,
                sink,
                from,
                by_king,
                empty,
                landings: 0,
                followed: None,
            };
            if by_king {
                walk.extend_king(at, Bits::<V>::EMPTY, CaptureTally::default(), [0; 2]);
            } else {
                let landings = walk.man_landings(at, Bits::<V>::EMPTY);
                walk.extend_man(from, landings, Bits::<V>::EMPTY, CaptureTally::default());
            }
        }
    }

    /// Where a piece may pass and land, once `captured` have been jumped.
    #[inline(always)]
    fn passable(&self, captured: Bits<V>) -> Bits<V> {
        match self.position.rules.book().removal {
            Removal::AfterMove => self.empty,
            Removal::AtOnce => self.empty | captured,
        }
    }

    #[inline(always)]
    fn finish(&mut self, at: Bits<V>, captured: Bits<V>, tally: CaptureTally, crowns: bool) {
        let rules = self.position.rules;
        let mv = Move::new(rules, self.from, at.first().unwrap_or(0), captured, crowns);
        self.sink.finish(mv, tally.rank(rules.book().priority, self.by_king));
    }

    /// Where a man on `at` can land with its next jump.
    #[inline(always)]
    fn man_landings(&self, at: Bits<V>, captured: Bits<V>) -> Bits<V> {
        let book = self.position.rules.book();
        let capturable = capturable_by_men(self.position) - captured;
        let mut landings = Bits::<V>::EMPTY;
        for &direction in book.man_captures {
            let shift = book.shift(direction, self.color());
            landings |= (at.shifted(shift) & capturable).shifted(shift);
        }
        landings & self.passable(captured)
    }

    /// Extends the route of a man on `at` by a jump to each of `landings`.
    fn extend_man(&mut self, at: u32, landings: Bits<V>, captured: Bits<V>, tally: CaptureTally) {
        let book = self.position.rules.book();
        for to in landings {
            let (victim, landing) = (Bits::<V>::single(at.midpoint(to)), Bits::<V>::single(to));
            let takes_king = victim.intersects(self.position.kings);
            let (captured, tally) = (captured | victim, tally.with_victim(takes_king));
            let regicide =
                takes_king && book.man_against_king == ManAgainstKing::CapturesAndIsCrowned;
            let on_far_row = landing.intersects(book.crowning_row(self.color()));
            self.sink.enter(victim, landing);
            let next_landings = self.man_landings(landing, captured);
            if book.crowning == Crowning::InPassing && on_far_row && !regicide {
                let back = (at as i32 - to as i32) / 2;
                if !self.extend_king(landing, captured, tally, [back, 0]) {
                    self.finish(landing, captured, tally, true);
                }
            } else if regicide || next_landings.is_empty() {
                self.finish(landing, captured, tally, regicide || on_far_row);
            } else {
                self.extend_man(to, next_landings, captured, tally);
            }
            self.sink.leave();
        }
    }

    /// Extends the route of a king on `at` in every direction but the `barred` shifts, where 0
    /// bars nothing. Returns whether it can capture.
    fn extend_king(
        &mut self,
        at: Bits<V>,
        captured: Bits<V>,
        tally: CaptureTally,
        barred: [i32; 2],
    ) -> bool {
        let (rules, book) = (self.position.rules, self.position.rules.book());
        let (capturable, passable) = (self.position.other - captured, self.passable(captured));
        // The victims are found first, in a loop that is short enough to be unrolled.
        let (mut victims, mut directions) = ([Bits::<V>::EMPTY; MAX_DIRECTIONS], 0u64);
        for (index, &direction) in book.king_captures.iter().enumerate() {
            let shift = book.shift(direction, self.color());
            let approach = if book.kings_fly() { fill(rules, at, shift, passable, 2) } else { at };
            victims[index] = approach.shifted(shift) & capturable & passable.shifted(-shift);
            let is_open = !victims[index].is_empty() & (barred[0] != shift) & (barred[1] != shift);
            directions |= u64::from(is_open) << index;
        }
        self.landings = self.landings.saturating_add(1);
        if self.landings > LANDINGS_BEFORE_PRUNING && self.can_prune(at, captured, barred) {
            return directions != 0;
        }
        for index in BitSet::from_word(directions).into_iter().map(|index| index as usize) {
            let (victim, shift) =
                (victims[index], book.shift(book.king_captures[index], self.color()));
            let directly_behind = victim.shifted(shift);
            let (captured, tally) =
                (captured | victim, tally.with_victim(victim.intersects(self.position.kings)));
            let landings = match book.king_range {
                KingRange::Flying => ray(rules, victim, shift, passable),
                KingRange::Short | KingRange::FlyingLandsBehind => directly_behind,
            };
            let back = if book.king_may_reverse { 0 } else { -shift };
            let mut continues = false;
            let origins = origins_for_kings(
                rules,
                self.color(),
                capturable - victim,
                self.passable(captured),
            );
            for landing in (landings & origins).into_iter().map(Bits::<V>::single) {
                // A further capture along this line is the same route from every landing square,
                // so it is normally followed from the first only.
                let may_go_straight = landing == directly_behind
                    || self.sink.wants_every_landing()
                    || book.each_landing_is_a_route;
                self.sink.enter(victim, landing);
                continues |= self.extend_king(
                    landing,
                    captured,
                    tally,
                    [back, if may_go_straight { 0 } else { shift }],
                );
                self.sink.leave();
            }
            // A king that can capture on from some landing square may not stop on another.
            if !continues {
                for landing in landings.into_iter().map(Bits::<V>::single) {
                    self.sink.enter(victim, landing);
                    self.finish(landing, captured, tally, !self.by_king);
                    self.sink.leave();
                }
            }
        }
        directions != 0
    }

    #[cold]
    fn can_prune(&mut self, at: Bits<V>, captured: Bits<V>, barred: [i32; 2]) -> bool {
        let book = self.position.rules.book();
        let class = match self.sink.route_class() {
            RouteClass::Unwanted => return true,
            // The Italian rank depends on the order of the victims.
            RouteClass::Merged(class) if book.priority != Priority::Italian => class,
            RouteClass::Merged(_) | RouteClass::Distinct => return false,
        };
        // A victim that stays on the board bars the way back by itself.
        let barred = if book.removal == Removal::AtOnce { barred } else { [0, barred[1]] };
        let [at, captured] = [at, captured].map(|bits| bits.resized::<u128>().word());
        !self.followed.get_or_insert_default().insert((at, captured, barred, class))
    }
}
