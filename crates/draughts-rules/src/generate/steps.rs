//! Quiet moves: those that capture nothing.

use super::Sink;
use crate::rules::Bits;
use crate::{Color, Position, Rules};

#[inline(always)]
pub(super) fn generate<V: Rules>(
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
            targets |= ray::<V>(Bits::<V>::single(from), book.shift(direction, color), empty);
        }
        sink.slides(from, targets);
    }
}

#[inline(always)]
pub(super) fn any_legal<V: Rules>(position: &Position<V>, color: Color) -> bool {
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

/// A sliding fill: the `passable` squares that `sources` reach by repeating `shift`.
#[inline(always)]
pub(super) fn ray<V: Rules>(sources: Bits<V>, shift: i32, passable: Bits<V>) -> Bits<V> {
    let mut reached = Bits::<V>::EMPTY;
    let mut front = sources.shifted(shift) & passable;
    while !front.is_empty() {
        reached |= front;
        front = front.shifted(shift) & passable;
    }
    reached
}
