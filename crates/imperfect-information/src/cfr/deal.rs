//! Recognises a start at which cards have been dealt already. CFR would take them as known to all.

use game_search::{Game, Random, Side, chance};
use rustc_hash::FxHashSet;

use super::{MAX_PLIES, Result};

/// The most moves of chance that are followed to list every deal.
const MAX_ROLLS: usize = 1 << 17;
/// The deals that are drawn.
const DRAWS: u64 = 64;

/// By side: the information keys that it can have at the first choice.
type Keys = Vec<FxHashSet<Option<u64>>>;

/// Whether, at the first choice, one side thinks that another may hold what no deal from `start` gives it.
pub(super) fn has_begun<G: Game>(game: &G, start: &G::State) -> Result<bool> {
    let (mut drawn, mut imagined) = (no_keys(game), no_keys(game));
    for mut random in (0..DRAWS).map(Random::new) {
        let mut state = start.clone();
        for _ in 0..MAX_PLIES {
            if game.outcome(&state).is_some() {
                break;
            } else if let Some(roll) = random.roll(game, &state)? {
                game.play(&mut state, &roll);
                continue;
            }
            add_keys(game, &state, &mut drawn);
            for side in (0..game.sides()).map(Side::new) {
                let mut world = state.clone();
                game.determinize(&mut world, side, &mut random);
                add_keys(game, &world, &mut imagined);
            }
            break;
        }
    }
    Ok(match all_keys(game, start) {
        Some(all) => imagined.iter().zip(&all).any(|(imagined, all)| !imagined.is_subset(all)),
        // Among so many deals, only a hand that never changes can be told.
        None => imagined
            .iter()
            .zip(&drawn)
            .any(|(imagined, drawn)| drawn.len() == 1 && imagined.len() > 1),
    })
}

/// `None` if the deals cannot be listed.
fn all_keys<G: Game>(game: &G, start: &G::State) -> Option<Keys> {
    let (mut keys, mut waiting, mut rolls, mut count) =
        (no_keys(game), vec![start.clone()], Vec::new(), 0);
    while let Some(state) = waiting.pop() {
        if game.outcome(&state).is_some() {
            continue;
        } else if !chance::moves_next(game, &state) {
            add_keys(game, &state, &mut keys);
            continue;
        }
        game.chance_moves(&state, &mut rolls);
        count += rolls.len();
        if rolls.is_empty() || count > MAX_ROLLS {
            return None;
        }
        waiting.extend(rolls.drain(..).map(|(roll, _)| {
            let mut next = state.clone();
            game.play(&mut next, &roll);
            next
        }));
    }
    Some(keys)
}

fn no_keys(game: &impl Game) -> Keys {
    vec![FxHashSet::default(); game.sides()]
}

fn add_keys<G: Game>(game: &G, state: &G::State, keys: &mut Keys) {
    for (side, own) in keys.iter_mut().enumerate() {
        own.insert(game.information_key(state, Side::new(side)));
    }
}
