//! A value in one byte, ordered so that the best of several moves is their maximum.
//!
//! | byte | meaning |
//! |---|---|
//! | 0 | No position, because pieces overlap; or no such move |
//! | 1 + n | A loss in 2n plies |
//! | 128 | A draw, or not yet known |
//! | 255 - n | A win in 2n + 1 plies |
//!
//! A move onto an occupied square leads to a slot that holds 0, and so loses every comparison.
//! That lets whole rows of moves be tried without asking which are legal.

pub(crate) type Score = u8;

pub(crate) const NONE: Score = 0;
pub(crate) const LOST: Score = 1;
pub(crate) const DRAW: Score = 128;
pub(crate) const WON: Score = 255;

/// Half the plies of a win or a loss, rounded down.
#[inline(always)]
pub(crate) fn moves(score: Score) -> u8 {
    if score > DRAW { WON - score } else { score.wrapping_sub(LOST) }
}

/// What a table is solved for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    /// Every win is [`WON`] and every loss [`LOST`], which converges in far fewer passes.
    Results,
    /// Every win and loss has its exact number of plies.
    Distances,
}

impl Precision {
    /// The score of a move that leads to `score`, for the side that makes it.
    #[inline(always)]
    pub(crate) fn one_ply_earlier(self, score: Score) -> Score {
        score.wrapping_neg() + (u8::from(score > DRAW) & u8::from(self == Self::Distances))
    }

    /// Reduces to this precision a score from a table that may have distances.
    #[inline(always)]
    pub(crate) fn rounded(self, score: Score) -> Score {
        match (self, score) {
            (Self::Distances, _) | (_, NONE | DRAW) => score,
            (Self::Results, ..DRAW) => LOST,
            (Self::Results, _) => WON,
        }
    }
}
