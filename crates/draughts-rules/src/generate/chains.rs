//! Follows every capture route, leg by leg, to its end.

use super::jumps::prey_of_men;
use super::priority::{Haul, Rank};
use super::steps::ray;
use crate::rule_book::{Crowning, KingRange, ManAgainstKing, Removal};
use crate::variant::Bits;
use crate::{Color, Move, Position, Rules};

/// Receives every finished route, whatever its rank.
#[allow(unused_variables, reason = "the defaults name their arguments for the reader")]
pub(crate) trait ChainSink<V: Rules> {
    /// Whether a flying king's every landing square between two captures on one line is wanted.
    /// Otherwise only the first is, unless the variant counts each.
    const EVERY_LANDING: bool = false;

    /// A leg begins, over `victim` to `landing`.
    #[inline(always)]
    fn enter(&mut self, victim: Bits<V>, landing: Bits<V>) {}
    /// The last leg entered is taken back.
    #[inline(always)]
    fn leave(&mut self) {}
    /// The legs entered make a whole route.
    fn finish(&mut self, mv: Move<V>, rank: Rank);
}

pub(crate) fn walk_chains<V: Rules, S: ChainSink<V>>(
    position: &Position<V>,
    capturers: Bits<V>,
    sink: &mut S,
) {
    match position.turn {
        Color::White => Walk::<V, S, true>::all(position, capturers, sink),
        Color::Black => Walk::<V, S, false>::all(position, capturers, sink),
    }
}

/// What stays the same along all routes of one piece.
struct Walk<'a, V: Rules, S, const WHITE: bool> {
    position: &'a Position<V>,
    sink: &'a mut S,
    from: u32,
    by_king: bool,
    /// The empty squares and the one that the piece has left.
    empty: Bits<V>,
}

impl<V: Rules, S: ChainSink<V>, const WHITE: bool> Walk<'_, V, S, WHITE> {
    const COLOR: Color = if WHITE { Color::White } else { Color::Black };

    #[inline(always)]
    fn all(position: &Position<V>, capturers: Bits<V>, sink: &mut S) {
        for from in capturers {
            let (at, by_king) = (Bits::<V>::single(from), position.kings.contains(from));
            let empty = position.empty() | at;
            let mut walk = Walk::<V, S, WHITE> { position, sink, from, by_king, empty };
            if by_king {
                walk.king(at, Bits::<V>::EMPTY, Haul::default(), [0; 2]);
            } else {
                let landings = walk.man_landings(at, Bits::<V>::EMPTY);
                walk.man(from, landings, Bits::<V>::EMPTY, Haul::default());
            }
        }
    }

    /// Where a piece may pass and land, once `taken` have been jumped.
    #[inline(always)]
    fn open(&self, taken: Bits<V>) -> Bits<V> {
        match self.position.rules.book().removal {
            Removal::AfterMove => self.empty,
            Removal::AtOnce => self.empty | taken,
        }
    }

    #[inline(always)]
    fn finish(&mut self, at: Bits<V>, taken: Bits<V>, haul: Haul, crowns: bool) {
        let rules = self.position.rules;
        let mv = Move::new(rules, self.from, at.first().unwrap_or(0), taken, crowns);
        self.sink.finish(mv, haul.rank(rules.book().priority, self.by_king));
    }

    /// Where a man on `at` can land with its next jump.
    #[inline(always)]
    fn man_landings(&self, at: Bits<V>, taken: Bits<V>) -> Bits<V> {
        let book = self.position.rules.book();
        let prey = prey_of_men(self.position) - taken;
        let mut landings = Bits::<V>::EMPTY;
        for &direction in book.man_captures {
            let shift = book.shift(direction, Self::COLOR);
            landings |= (at.shifted(shift) & prey).shifted(shift);
        }
        landings & self.open(taken)
    }

    /// Goes on with a man that jumps from `at` to each of `landings`.
    fn man(&mut self, at: u32, landings: Bits<V>, taken: Bits<V>, haul: Haul) {
        let book = self.position.rules.book();
        for to in landings {
            let (victim, landing) = (Bits::<V>::single(at.midpoint(to)), Bits::<V>::single(to));
            let takes_king = victim.intersects(self.position.kings);
            let (taken, haul) = (taken | victim, haul.and(takes_king));
            let regicide =
                takes_king && book.man_against_king == ManAgainstKing::CapturesAndIsCrowned;
            let on_far_row = landing.intersects(book.crowning_row(Self::COLOR));
            self.sink.enter(victim, landing);
            let onward = self.man_landings(landing, taken);
            if book.crowning == Crowning::InPassing && on_far_row {
                let back = (at as i32 - to as i32) / 2;
                if !self.king(landing, taken, haul, [back, 0]) {
                    self.finish(landing, taken, haul, true);
                }
            } else if regicide || onward.is_empty() {
                self.finish(landing, taken, haul, regicide || on_far_row);
            } else {
                self.man(to, onward, taken, haul);
            }
            self.sink.leave();
        }
    }

    /// Goes on with a king that stands on `at`, by any shift but the `barred` ones. Returns
    /// whether it can capture.
    fn king(&mut self, at: Bits<V>, taken: Bits<V>, haul: Haul, barred: [i32; 2]) -> bool {
        let book = self.position.rules.book();
        let (prey, open) = (self.position.other - taken, self.open(taken));
        let mut captures = false;
        for &direction in book.king_captures {
            let shift = book.shift(direction, Self::COLOR);
            let runway = if book.kings_fly() { at | ray::<V>(at, shift, open) } else { at };
            let victim = runway.shifted(shift) & prey;
            let directly_behind = victim.shifted(shift) & open;
            if directly_behind.is_empty() || barred.contains(&shift) {
                continue;
            }
            captures = true;
            let (taken, haul) = (taken | victim, haul.and(victim.intersects(self.position.kings)));
            let landings = match book.king_range {
                KingRange::Flying => ray::<V>(victim, shift, open),
                KingRange::Short | KingRange::FlyingToVictim => directly_behind,
            };
            let back = if book.king_may_reverse { 0 } else { -shift };
            let mut goes_on = false;
            for landing in landings.into_iter().map(Bits::<V>::single) {
                let is_new_line =
                    landing == directly_behind || S::EVERY_LANDING || book.each_landing_is_a_route;
                self.sink.enter(victim, landing);
                goes_on |=
                    self.king(landing, taken, haul, [back, if is_new_line { 0 } else { shift }]);
                self.sink.leave();
            }
            // A king that can capture on from some landing square may not stop on another.
            if !goes_on {
                for landing in landings.into_iter().map(Bits::<V>::single) {
                    self.sink.enter(victim, landing);
                    self.finish(landing, taken, haul, !self.by_king);
                    self.sink.leave();
                }
            }
        }
        captures
    }
}
