//! Implements `Game`, `Evaluator`, `Player`, `Model` and `PlayoutPolicy` for references and smart pointers to them.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use crate::{
    Evaluator, Game, Model, Outcome, Player, PlayoutPolicy, Query, Random, Score, Side, Turn,
};

/// Passes each method on to what `self` points at.
macro_rules! forward {
    (& $($name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        fn $name(&self, $($argument: $kind),*) $(-> $result)? {
            (**self).$name($($argument),*)
        }
    )*};
    (mut $($name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        fn $name(&mut self, $($argument: $kind),*) $(-> $result)? {
            (**self).$name($($argument),*)
        }
    )*};
}

macro_rules! forward_game {
    ($($pointer:ty),*) => {$(
        #[deny(clippy::missing_trait_methods)]
        impl<G: Game + ?Sized> Game for $pointer {
            type State = G::State;
            type Move = G::Move;

            forward! { &
                legal_moves(state: &G::State, moves: &mut Vec<G::Move>);
                play(state: &mut G::State, mv: &G::Move);
                side_to_move(state: &G::State) -> Side;
                outcome(state: &G::State) -> Option<Outcome>;
                sides() -> usize;
                chance_moves(state: &G::State, moves: &mut Vec<(G::Move, u32)>);
                margin(state: &G::State, side: Side) -> Option<i32>;
                accepts(state: &G::State) -> bool;
                key(state: &G::State) -> Option<u64>;
                symmetric_key(state: &G::State) -> Option<u64>;
                move_priority(state: &G::State, mv: &G::Move) -> i32;
                move_id(state: &G::State, mv: &G::Move) -> Option<usize>;
                tactical_moves(state: &G::State, moves: &mut Vec<G::Move>);
                is_forced(state: &G::State) -> bool;
                is_forcing(state: &G::State, mv: &G::Move) -> bool;
                is_threatened(state: &G::State) -> bool;
                pass(state: &mut G::State) -> bool;
                bounds(state: &G::State) -> RangeInclusive<Score>;
                candidate_moves(state: &G::State, moves: &mut Vec<G::Move>);
                repetition_limit() -> Option<u32>;
                reversible_plies(state: &G::State) -> usize;
                plies_to_draw(state: &G::State) -> Option<u32>;
                can_undo() -> bool;
                undo(state: &mut G::State, mv: &G::Move);
            }
        }
    )*};
}

forward_game!(&G, Box<G>, Rc<G>, Arc<G>);

// An impl for any `Box<E>` would overlap the one for closures, so only trait objects get one.
macro_rules! forward_evaluator {
    ($($pointer:ty),*) => {$(
        #[deny(clippy::missing_trait_methods)]
        impl<G: Game> Evaluator<G> for $pointer {
            forward! { mut
                evaluate(game: &G, state: &G::State) -> i32;
                evaluate_for(game: &G, state: &G::State, side: Side) -> i32;
                known_score(game: &G, state: &G::State) -> Option<Score>;
                start(game: &G, root: &G::State);
                push(game: &G, state: &G::State, mv: &G::Move);
                pop();
                push_pass(game: &G, state: &G::State);
                pop_pass();
            }
            forward! { & max_value() -> Option<u32>; }
        }
    )*};
}

forward_evaluator!(
    Box<dyn Evaluator<G> + '_>,
    Box<dyn Evaluator<G> + Send + '_>,
    &mut (dyn Evaluator<G> + '_)
);

macro_rules! forward_player {
    ($($pointer:ty),*) => {$(
        #[deny(clippy::missing_trait_methods)]
        impl<G: Game> Player<G> for $pointer {
            forward! { mut
                choose(turn: &Turn<'_, G>) -> Option<G::Move>;
                new_game();
            }
            forward! { & failure() -> Option<String>; }
        }
    )*};
}

forward_player!(Box<dyn Player<G> + '_>, Box<dyn Player<G> + Send + '_>, &mut (dyn Player<G> + '_));

macro_rules! forward_guide {
    ($guide:ident $methods:tt) => {
        forward_guide!($guide $methods: Box<dyn $guide<G> + '_>, Box<dyn $guide<G> + Send + '_>, &mut (dyn $guide<G> + '_));
    };
    ($guide:ident $methods:tt: $($pointer:ty),*) => {$(
        #[deny(clippy::missing_trait_methods)]
        impl<G: Game> $guide<G> for $pointer {
            forward! $methods
        }
    )*};
}

forward_guide!(Model { mut predict(game: &G, batch: &mut [Query<G>]); });
forward_guide!(PlayoutPolicy { mut
    choose(game: &G, state: &G::State, random: &mut Random) -> Option<G::Move>;
    start(game: &G, state: &G::State);
});
