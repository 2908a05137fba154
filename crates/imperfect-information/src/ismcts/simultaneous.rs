//! Recognises simultaneous moves, which a game writes as turns that the next side cannot see.

use game_search::{Game, Root, chance, list_choices};

use crate::rules::{SetKey, set_key};

/// Whether the mover has a choice, and the side that moves next cannot see what it chose.
pub(super) fn is_unobserved<G: Game>(game: &G, state: &G::State) -> bool {
    after_unobserved_move(game, state).is_some()
}

/// The state after one of the moves, if [`is_unobserved`].
fn after_unobserved_move<G: Game>(game: &G, state: &G::State) -> Option<G::State> {
    let (mut moves, mut first) = (Vec::new(), None);
    game.information_key(state, game.side_to_move(state))?;
    list_choices(game, state, &mut moves).ok().filter(|_| moves.len() > 1)?;
    for mv in &moves {
        let mut next = state.clone();
        game.play(&mut next, mv);
        let is_choice = game.outcome(&next).is_none() && !chance::moves_next(game, &next);
        let key = set_key(game, is_choice.then_some(&next)?).ok()?;
        if first.get_or_insert((key, next)).0 != key {
            return None;
        }
    }
    first.map(|(_, next)| next)
}

/// The earliest state of the history from which unobserved moves of other sides lead to the information set `key`.
///
/// A search that began at the root would answer the random moves that `determinize` draws. From there, it lets the
/// other sides choose them too.
pub(super) fn before_unobserved_moves<G: Game>(
    game: &G,
    root: &Root<G>,
    key: SetKey,
) -> Option<G::State> {
    game.information_key(root.state(), key.0)?;
    let leads_to_root = |&earlier: &&G::State| {
        let is_others = |state: &G::State| game.side_to_move(state) != key.0;
        let step = |state: &G::State| {
            after_unobserved_move(game, Some(state).filter(|state| is_others(state))?)
        };
        let mut later = std::iter::successors(step(earlier), step).take(game.sides());
        later.any(|state| set_key(game, &state) == Ok(key))
    };
    root.history().iter().rev().take(game.sides() - 1).take_while(leads_to_root).last().cloned()
}
