//! Finds the pieces that can capture, and generates the usual case set-wise: every capture is one
//! short jump.

use super::Sink;
use super::steps::fill;
use crate::rule_book::{Crowning, ManAgainstKing, Priority};
use crate::rules::Bits;
use crate::{Color, Position, RuleSet};

/// The squares from which a man, or a king, of the mover could capture, occupied or not.
pub(super) struct CaptureOrigins<V: RuleSet> {
    men: Bits<V>,
    kings: Bits<V>,
}

/// The squares from which a jump by `shift` goes over `capturable` and lands on `empty`.
#[inline(always)]
fn jump_origins<V: RuleSet>(capturable: Bits<V>, empty: Bits<V>, shift: i32) -> Bits<V> {
    (empty.shifted(-shift) & capturable).shifted(-shift)
}

#[inline(always)]
pub(super) fn capturable_by_men<V: RuleSet>(position: &Position<V>) -> Bits<V> {
    match position.rules.book().man_against_king {
        ManAgainstKing::CannotCapture => position.other - position.kings,
        _ => position.other,
    }
}

/// The squares from which a man of the mover could capture.
#[inline(always)]
pub(super) fn origins_for_men<V: RuleSet>(position: &Position<V>, color: Color) -> Bits<V> {
    let (book, mut origins) = (position.rules.book(), Bits::<V>::EMPTY);
    for &direction in book.man_captures {
        origins |= jump_origins::<V>(
            capturable_by_men(position),
            position.empty(),
            book.shift(direction, color),
        );
    }
    origins
}

/// The squares from which a king could capture one of `capturable`.
#[inline(always)]
pub(super) fn origins_for_kings<V: RuleSet>(
    rules: V,
    color: Color,
    capturable: Bits<V>,
    empty: Bits<V>,
) -> Bits<V> {
    let (book, mut origins) = (rules.book(), Bits::<V>::EMPTY);
    for &direction in book.king_captures {
        let shift = book.shift(direction, color);
        let adjacent = jump_origins::<V>(capturable, empty, shift);
        origins |= adjacent;
        if book.kings_fly() {
            // The king, its victim and its landing take three squares of the line.
            origins |= fill(rules, adjacent & empty, -shift, empty, 3).shifted(-shift);
        }
    }
    origins
}

impl<V: RuleSet> CaptureOrigins<V> {
    #[inline(always)]
    pub(super) fn find(position: &Position<V>, color: Color) -> Self {
        let mut origins = Self { men: origins_for_men(position, color), kings: Bits::<V>::EMPTY };
        if position.own.intersects(position.kings) {
            origins.kings =
                origins_for_kings(position.rules, color, position.other, position.empty());
        }
        origins
    }

    #[inline(always)]
    pub(super) fn capturers(&self, position: &Position<V>) -> Bits<V> {
        position.own & ((self.men - position.kings) | (self.kings & position.kings))
    }

    #[inline(always)]
    pub(super) fn generate(&self, position: &Position<V>, color: Color, sink: &mut impl Sink<V>) {
        let (book, empty) = (position.rules.book(), position.empty());
        let capturers = self.capturers(position);
        let (men, kings) = (capturers - position.kings, capturers & position.kings);
        let man_landings =
            |shift| (men.shifted(shift) & capturable_by_men(position)).shifted(shift) & empty;
        let king_landings = |shift| (kings.shifted(shift) & position.other).shifted(shift) & empty;

        let mut men_continue_from = self.men;
        if book.crowning == Crowning::InPassing {
            men_continue_from |= book.crowning_row(color);
        }
        // The pieces that can jump twice.
        let mut multi_jumpers = Bits::<V>::EMPTY;
        for &direction in book.man_captures {
            let shift = book.shift(direction, color);
            multi_jumpers |= (man_landings(shift) & men_continue_from).shifted(-2 * shift);
        }
        if !kings.is_empty() {
            for &direction in book.king_captures {
                let shift = book.shift(direction, color);
                multi_jumpers |= (king_landings(shift) & self.kings).shifted(-2 * shift);
            }
        }
        // Under the majority rule, a man with only a single jump is then ruled out, unless regicide
        // can cut the longer capture short.
        if !multi_jumpers.is_empty()
            && book.priority == Priority::MostPieces
            && book.ignores_victim_kind()
        {
            return sink.chains(position, multi_jumpers | kings);
        }
        if !multi_jumpers.is_empty()
            || (!single_jumps_need_no_ranking(position, kings) && !capturers.is_empty())
        {
            return sink.chains(position, capturers);
        }

        let crowning = book.crowning_row(color);
        if let (true, &[a, b, c, d]) = (V::IS_FIXED, book.man_captures) {
            // Unrolled, which the compiler declines to do, so that the shifts are constants.
            let [a, b, c, d] = [a, b, c, d].map(|direction| book.shift(direction, color));
            sink.jumps(man_landings(a), a, crowning);
            sink.jumps(man_landings(b), b, crowning);
            sink.jumps(man_landings(c), c, crowning);
            sink.jumps(man_landings(d), d, crowning);
        } else {
            for &direction in book.man_captures {
                let shift = book.shift(direction, color);
                sink.jumps(man_landings(shift), shift, crowning);
            }
        }
        if !kings.is_empty() {
            for &direction in book.king_captures {
                let shift = book.shift(direction, color);
                sink.jumps(king_landings(shift), shift, Bits::<V>::EMPTY);
            }
        }
    }
}

/// Whether all single jumps have the same priority and effect, and no flying king captures.
#[inline(always)]
fn single_jumps_need_no_ranking<V: RuleSet>(
    position: &Position<V>,
    capturing_kings: Bits<V>,
) -> bool {
    let book = position.rules.book();
    let kings_are_like_men = !book.kings_fly() && book.priority == Priority::Any;
    (kings_are_like_men || capturing_kings.is_empty())
        && (book.ignores_victim_kind() || !position.other.intersects(position.kings))
}
