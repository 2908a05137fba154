//! When the outcomes of a state's moves prove its own, if each side plays for itself (max^n).

use crate::{Outcome, Side};

/// No outcome has a side both win and lose.
const UNPROVED: u64 = u64::MAX;

#[inline]
pub(crate) fn pack(proof: Option<Outcome>) -> u64 {
    proof.map_or(UNPROVED, |outcome| u64::from(outcome.winners) | u64::from(outcome.losers) << 32)
}

#[inline]
pub(crate) fn unpack(word: u64) -> Option<Outcome> {
    (word != UNPROVED).then_some(Outcome { winners: word as u32, losers: (word >> 32) as u32 })
}

/// Whether the two give each of the first `sides` the same verdict.
pub(crate) fn agree(a: Outcome, b: Outcome, sides: usize) -> bool {
    (0..sides.min(Side::MAX_COUNT)).map(Side::new).all(|side| a.verdict(side) == b.verdict(side))
}

pub(crate) fn is_sole_win(outcome: Outcome, side: Side, sides: usize) -> bool {
    agree(outcome, Outcome::win(side), sides)
}

/// A side always takes a win that it need not share. Otherwise it may be indifferent between outcomes that
/// differ for the other sides, so every move must be proved, and all its best moves must agree.
pub(crate) fn of_choice(
    mut proofs: impl Iterator<Item = Option<Outcome>> + Clone,
    mover: Side,
    sides: usize,
) -> Option<Outcome> {
    if let Some(win) = proofs.clone().flatten().find(|&proof| is_sole_win(proof, mover, sides)) {
        return Some(win);
    }
    let best = proofs.clone().flatten().max_by_key(|outcome| outcome.verdict(mover))?;
    let is_settled =
        |other: Outcome| other.verdict(mover) < best.verdict(mover) || agree(other, best, sides);
    proofs.all(|proof| proof.is_some_and(is_settled)).then_some(best)
}

/// A result is proved only if it holds for every roll.
pub(crate) fn of_chance(
    mut proofs: impl Iterator<Item = Option<Outcome>>,
    sides: usize,
) -> Option<Outcome> {
    let first = proofs.next()??;
    proofs.all(|proof| proof.is_some_and(|other| agree(other, first, sides))).then_some(first)
}
