//! Faults of a numbering that the sweeps would not notice.

use super::entry::{after, final_verdict, list_moves};
use super::numbered::{number_of, state_of};
use super::{NumberedGame, Result, RetrogradeError};

/// So many numbers are checked at each end of the table, and as many again in between.
const SAMPLE: u64 = 1024;

fn sample(count: u64) -> impl Iterator<Item = u64> {
    (0..count.min(SAMPLE)).flat_map(move |n| [n, count - 1 - n, count / SAMPLE * n])
}

/// A table in which no number is used is a fault if states do have numbers, as when those are off by one.
pub(super) fn check_none_has_a_number<G: NumberedGame>(game: &G) -> Result<()> {
    let number = sample(game.state_count()).find_map(|number| game.number(&game.state(number)?));
    number.map_or(Ok(()), |number| Err(RetrogradeError::NumberMismatch { number }))
}

/// Looks for finished states that share a number but not a result. It takes a sample, since to ask
/// for the outcome after every move would slow the sweeps.
pub(super) fn check_shared_endings<G: NumberedGame>(game: &G) -> Result<()> {
    let (count, mut moves) = (game.state_count(), Vec::new());
    let states = sample(count).filter_map(|number| state_of(game, number));
    for state in states.filter(|state| game.outcome(state).is_none()) {
        list_moves(game, &state, &mut moves)?;
        for (child, _) in moves.iter().map(|mv| after(game, &state, mv)) {
            if let Some(verdict) = final_verdict(game, &child)?
                && let Some(number) = number_of(game, &child, count)?
                && let Some(other) = state_of(game, number)
                && final_verdict(game, &other)? != Some(verdict)
            {
                return Err(RetrogradeError::SharedNumber { number });
            }
        }
    }
    Ok(())
}
