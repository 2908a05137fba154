//! What each side of a match may know of a game with hidden information.

use crate::{Game, Random, Side};

pub(super) struct Observations<S> {
    /// By side.
    sides: Vec<Observer<S>>,
    random: Random,
}

struct Observer<S> {
    /// One for each information set that the side has been in. One for each ply would tell it how many it has missed.
    history: Vec<S>,
    last_key: Option<u64>,
    /// Its own, so that what the others see cannot change its numbers.
    random: Random,
}

impl<S: Clone> Observations<S> {
    pub(super) fn new(random: Random) -> Self {
        Self { sides: Vec::new(), random }
    }

    /// Whether the game has hidden nothing so far.
    pub(super) fn is_empty(&self) -> bool {
        self.sides.is_empty()
    }

    /// Shows every side a state in which one of them chooses. Gives that state and the ones
    /// before it as the mover has observed them, or `None` if the game hides nothing.
    #[inline]
    pub(super) fn show<G: Game<State = S>>(&mut self, game: &G, state: &S) -> Option<(&S, &[S])> {
        let mover = game.side_to_move(state);
        game.information_key(state, mover)?;
        for side in (0..game.sides()).map(Side::new) {
            if self.sides.len() == side.index() {
                let random = self.random.fork(side.index() as u64);
                self.sides.push(Observer { history: Vec::new(), last_key: None, random });
            }
            let (observer, key) =
                (&mut self.sides[side.index()], game.information_key(state, side));
            if std::mem::replace(&mut observer.last_key, key) != key || side == mover {
                let mut seen = state.clone();
                game.determinize(&mut seen, side, &mut observer.random);
                observer.history.push(seen);
            }
        }
        self.sides[mover.index()].history.split_last()
    }
}
