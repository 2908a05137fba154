//! Checks a sample of a table's states against their successors. That shows a table of other rules, and
//! faults in a numbering that the sweeps cannot see. A small table is checked whole.

use std::collections::HashSet;

use super::entry::after;
use super::keys::StateKey;
use super::numbered::state_of;
use super::{NumberedGame, Tablebase};
use crate::{Game, Random, Score};

const SAMPLE: usize = 4096;
/// In a sparse numbering, so many numbers are tried in order to find the sample.
const MAX_NUMBERS: u64 = 1 << 18;

/// The moves of `state`, if its score is that of the best of them.
fn consistent_moves<G: Game>(table: &Tablebase<G>, state: &G::State) -> Option<Vec<G::Move>> {
    let (game, score) = (table.game(), table.score(state)?);
    let (moves, scores): (Vec<_>, Vec<_>) = table.move_scores(state).into_iter().unzip();
    // A move that leaves the table has no score, which sorts first.
    let expected = match scores.iter().min().and_then(|&least| least.and(*scores.iter().max()?)) {
        None if game.outcome(state).is_some() => score,
        // Of the states with one symmetric key, not all need have their successors in the table.
        None if !table.is_numbered() && game.symmetric_key(state) != game.key(state) => {
            return Some(Vec::new());
        }
        None => return None,
        Some(Score::WinIn(plies)) if table.has_distances() => Score::WinIn(plies + 1),
        Some(Score::LossIn(plies)) if table.has_distances() => Score::LossIn(plies + 1),
        Some(Score::WinIn(_)) => Score::Win,
        Some(Score::LossIn(_)) => Score::Loss,
        Some(best) => best,
    };
    (score == expected).then_some(moves)
}

/// Whether the states that follow `start` are consistent. They are taken from random lines of play, each
/// of which branches off from an earlier one.
pub(super) fn holds_from<G: Game>(table: &Tablebase<G>, start: &G::State) -> bool {
    let (game, mut random) = (table.game(), Random::new(0));
    let (mut waiting, mut seen, mut newest) = (vec![start.clone()], HashSet::new(), 1);
    for _ in 0..SAMPLE {
        let choices = if newest > 0 { newest } else { waiting.len() };
        let Some(last) = waiting.len().checked_sub(1) else { break };
        let state = waiting.swap_remove(last - random.below(choices as u64) as usize);
        let Some(moves) = consistent_moves(table, &state) else { return false };
        let children = moves.iter().map(|mv| after(game, &state, mv).0);
        waiting.extend(children.filter(|child| seen.insert(StateKey::of(game, child))));
        newest = waiting.len() - last;
    }
    true
}

/// A number with an inconsistent state. A successor of each sampled state is checked too, since it may
/// not be the state that its number stands for.
pub(super) fn contradicted_number<G: NumberedGame>(table: &Tablebase<G>) -> Option<u64> {
    let (game, count, mut random) = (table.game(), table.game().state_count(), Random::new(0));
    // A stride that is prime and greater than the count meets each number once, in a scattered order.
    const STRIDE: u128 = 11_400_714_819_323_198_549;
    let numbers =
        (0..count.min(MAX_NUMBERS)).map(|n| (u128::from(n) * STRIDE % u128::from(count)) as u64);
    let states = numbers.filter_map(|number| Some((number, state_of(game, number)?)));
    states.take(SAMPLE).find_map(|(number, state)| {
        let Some(moves) = consistent_moves(table, &state) else { return Some(number) };
        let (child, _) = after(game, &state, random.pick(&moves)?);
        game.number(&child).filter(|_| consistent_moves(table, &child).is_none())
    })
}
