//! Ties a strategy to the game that it was made for.

use game_search::{Game, Random, Side, list_choices};

use super::{MAX_PLIES, Result};
use crate::rules::{payoff, set_key};

/// A hash of the information keys, the numbers of moves and the payoffs in seeded random games. Strategy files hold it, so
/// it must stay the same in every release.
pub(super) fn fingerprint<G: Game>(game: &G, start: &G::State) -> Result<u64> {
    const GAMES: u64 = 256;
    let (mut hash, mut moves) = (0, Vec::new());
    let mut absorb = |word: u64| hash = Random::new(hash ^ word).below(u64::MAX);
    for mut random in (0..GAMES).map(Random::new) {
        let mut state = start.clone();
        for _ in 0..MAX_PLIES {
            if let Some(outcome) = game.outcome(&state) {
                let payoff = |side| payoff(game, &state, outcome, Side::new(side), 1) as u64;
                (0..game.sides()).map(payoff).for_each(&mut absorb);
                break;
            }
            if let Some(roll) = random.roll(game, &state)? {
                game.play(&mut state, &roll);
                continue;
            }
            let (side, key) = set_key(game, &state)?;
            list_choices(game, &state, &mut moves)?;
            [side.index() as u64, key, moves.len() as u64].into_iter().for_each(&mut absorb);
            game.play(&mut state, &moves[random.below(moves.len() as u64) as usize]);
        }
    }
    Ok(hash)
}
