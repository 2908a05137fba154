//! Who can capture, and the usual case in which every capture is one short jump.

use super::Sink;
use super::steps::ray;
use crate::rule_book::{Crowning, ManAgainstKing, Priority};
use crate::variant::Bits;
use crate::{Color, Position, Rules};

/// The squares from which a man, or a king, of the mover could capture, occupied or not.
pub(super) struct Takeoffs<V: Rules> {
    men: Bits<V>,
    kings: Bits<V>,
}

/// The squares from which a jump by `shift` goes over `prey` and lands on `empty`.
#[inline(always)]
fn behind_prey<V: Rules>(prey: Bits<V>, empty: Bits<V>, shift: i32) -> Bits<V> {
    (empty.shifted(-shift) & prey).shifted(-shift)
}

#[inline(always)]
pub(super) fn prey_of_men<V: Rules>(position: &Position<V>) -> Bits<V> {
    match position.rules.book().man_against_king {
        ManAgainstKing::CannotCapture => position.other - position.kings,
        _ => position.other,
    }
}

impl<V: Rules> Takeoffs<V> {
    #[inline(always)]
    pub(super) fn find(position: &Position<V>, color: Color) -> Self {
        let (book, empty) = (position.rules.book(), position.empty());
        let mut takeoffs = Self { men: Bits::<V>::EMPTY, kings: Bits::<V>::EMPTY };
        for &direction in book.man_captures {
            takeoffs.men |=
                behind_prey::<V>(prey_of_men(position), empty, book.shift(direction, color));
        }
        if position.own.intersects(position.kings) {
            for &direction in book.king_captures {
                let shift = book.shift(direction, color);
                let adjacent = behind_prey::<V>(position.other, empty, shift);
                takeoffs.kings |= adjacent;
                if book.kings_fly() {
                    let runway = adjacent & empty;
                    takeoffs.kings |= (runway | ray::<V>(runway, -shift, empty)).shifted(-shift);
                }
            }
        }
        takeoffs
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
        let men_land = |shift| (men.shifted(shift) & prey_of_men(position)).shifted(shift) & empty;
        let kings_land = |shift| (kings.shifted(shift) & position.other).shifted(shift) & empty;

        let mut goes_on = self.men;
        if book.crowning == Crowning::InPassing {
            goes_on |= book.crowning_row(color);
        }
        // The pieces that can jump twice.
        let mut chainers = Bits::<V>::EMPTY;
        for &direction in book.man_captures {
            let shift = book.shift(direction, color);
            chainers |= (men_land(shift) & goes_on).shifted(-2 * shift);
        }
        if !kings.is_empty() {
            for &direction in book.king_captures {
                let shift = book.shift(direction, color);
                chainers |= (kings_land(shift) & self.kings).shifted(-2 * shift);
            }
        }
        if !chainers.is_empty() && book.priority == Priority::MostPieces {
            return sink.chains(position, chainers | kings);
        }
        if !chainers.is_empty()
            || (!are_single_jumps_alike(position, kings) && !capturers.is_empty())
        {
            return sink.chains(position, capturers);
        }

        for &direction in book.man_captures {
            let shift = book.shift(direction, color);
            sink.jumps(men_land(shift), shift, book.crowning_row(color));
        }
        if !kings.is_empty() {
            for &direction in book.king_captures {
                let shift = book.shift(direction, color);
                sink.jumps(kings_land(shift), shift, Bits::<V>::EMPTY);
            }
        }
    }
}

/// Whether no rule tells one single jump from another, and no king captures from afar.
#[inline(always)]
fn are_single_jumps_alike<V: Rules>(position: &Position<V>, capturing_kings: Bits<V>) -> bool {
    let book = position.rules.book();
    let kings_are_like_men = !book.kings_fly() && book.priority == Priority::Any;
    (kings_are_like_men || capturing_kings.is_empty())
        && (book.victims_are_alike() || !position.other.intersects(position.kings))
}
