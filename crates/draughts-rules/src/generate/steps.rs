//! Quiet moves: those that capture nothing.

use super::Sink;
use crate::rules::Bits;
use crate::{Color, Position, RuleSet};

#[inline(always)]
pub(crate) fn of_men<V: RuleSet>(
    position: &Position<V>,
    color: Color,
    empty: Bits<V>,
    sink: &mut impl Sink<V>,
) {
    let book = position.rules.book();
    let men = position.own - position.kings;
    for &direction in book.man_steps {
        let shift = book.shift(direction, color);
        sink.steps(men.shifted(shift) & empty, shift, book.crowning_row(color));
    }
}

#[inline(always)]
pub(super) fn generate<V: RuleSet>(
    position: &Position<V>,
    color: Color,
    empty: Bits<V>,
    sink: &mut impl Sink<V>,
) {
    let book = position.rules.book();
    of_men(position, color, empty, sink);
    let kings = (position.own & position.kings) - position.king_at_move_limit();
    if kings.is_empty() {
        return;
    }
    if !book.kings_fly() {
        for &direction in book.king_steps {
            let shift = book.shift(direction, color);
            sink.steps(kings.shifted(shift) & empty, shift, Bits::<V>::EMPTY);
        }
        return;
    }
    for from in kings {
        let mut targets = Bits::<V>::EMPTY;
        for &direction in book.king_steps {
            targets |=
                ray(position.rules, Bits::<V>::single(from), book.shift(direction, color), empty);
        }
        sink.slides(from, targets);
    }
}

#[inline(always)]
pub(super) fn any_legal<V: RuleSet>(position: &Position<V>, color: Color) -> bool {
    let book = position.rules.book();
    let men = position.own - position.kings;
    let kings = (position.own & position.kings) - position.king_at_move_limit();
    let mut targets = Bits::<V>::EMPTY;
    for &direction in book.man_steps {
        targets |= men.shifted(book.shift(direction, color));
    }
    for &direction in book.king_steps {
        targets |= kings.shifted(book.shift(direction, color));
    }
    targets.intersects(position.empty())
}

/// The `passable` squares that `sources` reach by repeating `shift`.
#[inline(always)]
pub(super) fn ray<V: RuleSet>(
    rules: V,
    sources: Bits<V>,
    shift: i32,
    passable: Bits<V>,
) -> Bits<V> {
    fill(rules, sources.shifted(shift) & passable, shift, passable, 1)
}

/// Extends `reached` along `shift` over the `passable` squares, by a Kogge-Stone fill. It has no branch, since
/// the length of a ray cannot be predicted. The caller knows that `spared` squares of any line are
/// taken, so the fill can stop that much sooner.
#[inline(always)]
pub(super) fn fill<V: RuleSet>(
    rules: V,
    mut reached: Bits<V>,
    shift: i32,
    passable: Bits<V>,
    spared: u8,
) -> Bits<V> {
    const FILLED_BY_DOUBLING: u8 = 8;
    let mut open = passable;
    for squares in [1, 2, 4] {
        reached |= reached.shifted(squares * shift) & open;
        open &= open.shifted(squares * shift);
    }
    for _ in FILLED_BY_DOUBLING..rules.book().layout.size() - spared {
        reached |= reached.shifted(shift) & passable;
    }
    reached
}
