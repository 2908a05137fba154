//! What each side of a match may know of a game with hidden information.

use crate::{Game, Random, Side};

pub(super) struct Views<S> {
    /// By side.
    sides: Vec<View<S>>,
    random: Random,
}

struct View<S> {
    /// One for each information set that the side has been in. One for each ply would tell it how many it has missed.
    history: Vec<S>,
    last_key: Option<u64>,
    /// Its own, so that what the others see cannot change its numbers.
    random: Random,
}

impl<S: Clone> Views<S> {
    pub(super) fn new(random: Random) -> Self {
        Self { sides: Vec::new(), random }
    }

    /// Shows every side a state in which one of them chooses. Gives the mover's view of it, and of the states
    /// before it, or `None` if the game hides nothing.
    #[inline]
    pub(super) fn show<G: Game<State = S>>(&mut self, game: &G, state: &S) -> Option<(&S, &[S])> {
        let mover = game.side_to_move(state);
        game.information_key(state, mover)?;
        for side in (0..game.sides()).map(Side::new) {
            if self.sides.len() == side.index() {
                let random = self.random.fork(side.index() as u64);
                self.sides.push(View { history: Vec::new(), last_key: None, random });
            }
            let (view, key) = (&mut self.sides[side.index()], game.information_key(state, side));
            if std::mem::replace(&mut view.last_key, key) != key || side == mover {
                let mut seen = state.clone();
                game.determinize(&mut seen, side, &mut view.random);
                view.history.push(seen);
            }
        }
        self.sides[mover.index()].history.split_last()
    }
}
