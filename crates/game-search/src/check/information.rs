//! What `Game` requires of hidden information: that nothing leaks, and that nothing seen is changed.

use std::collections::HashMap;
use std::fmt::Debug;

use super::keys::{Keys, Place};
use super::{Violation, options, require};
use crate::shared::combine;
use crate::{Game, Random, Side};

pub(super) struct Information {
    /// Whether the first state had an information key.
    is_hidden: Option<bool>,
    /// By the mover and its key: the first such state, and what the mover remembered there.
    sets: HashMap<(Side, u64), (Place, u64)>,
    /// By side: a hash of its information sets and moves in this game so far.
    memories: [u64; Side::MAX_COUNT],
    needs_recall: bool,
    has_redrawn: bool,
    random: Random,
}

impl Information {
    pub(super) fn new(needs_recall: bool, random: Random) -> Self {
        let (is_hidden, sets, memories, has_redrawn) = Default::default();
        Self { is_hidden, sets, memories, needs_recall, has_redrawn, random }
    }

    pub(super) fn new_game(&mut self) {
        self.memories.fill(0);
    }

    /// The mover plays its move of this `index`.
    pub(super) fn remember<G: Game>(&mut self, game: &G, state: &G::State, index: usize) {
        let mover = game.side_to_move(state);
        let (memory, key) = (&mut self.memories[mover.index()], game.information_key(state, mover));
        *memory = combine(combine(*memory, key.unwrap_or(0)), index as u64 + 1);
    }

    /// For a state in which a side chooses.
    pub(super) fn check_state<G: Game<State: Debug + PartialEq, Move: Debug + PartialEq>>(
        &mut self,
        game: &G,
        (state, place): (&G::State, Place),
        places: &Keys<'_, G>,
    ) -> Result<(), Violation> {
        for side in (0..game.sides()).map(Side::new) {
            let key = game.information_key(state, side);
            require!(
                *self.is_hidden.get_or_insert(key.is_some()) == key.is_some(),
                "information",
                "information_key gives {key:?} for {side}. It must give Some for every side in every state, or for none."
            );
            let Some(key) = key else { continue };
            let [drawn, again] = [(); 2].map(|()| {
                let mut drawn = state.clone();
                game.determinize(&mut drawn, side, &mut self.random);
                drawn
            });
            self.has_redrawn |= drawn != again;
            require!(
                game.information_key(&drawn, side) == Some(key),
                "information",
                "determinize for {side} gives {drawn:?}, which has another information key. Either it changes what the side sees, or the key covers something hidden."
            );
            self.check_alike(game, [state, &drawn], side)?;
            if side != game.side_to_move(state) {
                continue;
            }
            let memory = self.memories[side.index()];
            let (first, first_memory) = *self.sets.entry((side, key)).or_insert((place, memory));
            if first != place {
                let other = places.state_at(first);
                self.check_alike(game, [state, &other], side)?;
                require!(
                    !self.needs_recall || memory == first_memory,
                    "recall",
                    "{side} has the same information key after {:?}, but saw or played something else on the way. For perfect recall, the key must cover all that it has seen and done, in order.",
                    places.moves_to(first)
                );
            }
        }
        Ok(())
    }

    /// For two states that `side` cannot tell apart.
    fn check_alike<G: Game<State: Debug + PartialEq, Move: Debug + PartialEq>>(
        &mut self,
        game: &G,
        [state, other]: [&G::State; 2],
        side: Side,
    ) -> Result<(), Violation> {
        if game.side_to_move(state) == side {
            require!(
                game.side_to_move(other) == side && options(game, state) == options(game, other),
                "information",
                "{side} cannot tell this state from {other:?}, but does not have the same moves there, in the same order."
            );
        }
        let seed = self.random.next();
        let [one, another] = [state, other].map(|state| {
            let mut drawn = Box::new(state.clone());
            game.determinize(&mut drawn, side, &mut Random::new(seed));
            drawn
        });
        require!(
            one == another,
            "leak",
            "{side} cannot tell this state from {other:?}, but with one seed determinize makes {one:?} of the one and {another:?} of the other. It must draw anew all that the key leaves out, without regard to what that was."
        );
        Ok(())
    }

    /// In a large game no information set comes up twice, so nothing else would show a `determinize` that is missing.
    pub(super) fn check_end(&self) -> Result<(), Violation> {
        require!(
            self.has_redrawn || self.is_hidden != Some(true),
            "leak",
            "the game has an information_key, but determinize gives the same state whatever the seed. It must draw anew all that a side cannot see, from the Random that it is given."
        );
        Ok(())
    }
}
