//! Implements the traits for references and smart pointers to them.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use crate::search::{Answer, Listener};
use crate::{Evaluator, Game, Model, Outcome, Player, PlayoutPolicy, Query, Random};
use crate::{Request, Score, Search, SearchError, Side, Turn};

/// Passes each method on to a field of `self`, or else to what `self` points at.
macro_rules! forward {
    (@target $this:ident) => { **$this };
    (@target $this:ident.$field:tt) => { $this.$field };
    ($(.$field:tt)?) => {};
    ($(.$field:tt)? & $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?; $($rest:tt)*) => {
        #[inline(always)]
        fn $name(&self, $($argument: $kind),*) $(-> $result)? {
            forward!(@target self $(.$field)?).$name($($argument),*)
        }
        forward!($(.$field)? $($rest)*);
    };
    ($(.$field:tt)? mut $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?; $($rest:tt)*) => {
        #[inline(always)]
        fn $name(&mut self, $($argument: $kind),*) $(-> $result)? {
            forward!(@target self $(.$field)?).$name($($argument),*)
        }
        forward!($(.$field)? $($rest)*);
    };
}
pub(crate) use forward;

macro_rules! forward_game {
    ($($pointer:ty),*) => {$(
        #[deny(clippy::missing_trait_methods)]
        impl<G: Game + ?Sized> Game for $pointer {
            type State = G::State;
            type Move = G::Move;

            forward! {
                &legal_moves(state: &G::State, moves: &mut Vec<G::Move>);
                &play(state: &mut G::State, mv: &G::Move);
                &side_to_move(state: &G::State) -> Side;
                &outcome(state: &G::State) -> Option<Outcome>;
                &sides() -> usize;
                &chance_moves(state: &G::State, moves: &mut Vec<(G::Move, u32)>);
                &sample_chance(state: &G::State, random: &mut Random) -> Option<G::Move>;
                &information_key(state: &G::State, side: Side) -> Option<u64>;
                &determinize(state: &mut G::State, side: Side, random: &mut Random);
                &margin(state: &G::State, side: Side) -> Option<i32>;
                &accepts(state: &G::State) -> bool;
                &key(state: &G::State) -> Option<u64>;
                &symmetric_key(state: &G::State) -> Option<u64>;
                &move_priority(state: &G::State, mv: &G::Move) -> i32;
                &is_plausible(state: &G::State, mv: &G::Move) -> bool;
                &playout(state: &mut G::State, random: &mut Random, played: &mut Vec<(Side, usize)>) -> Option<Outcome>;
                &move_id(state: &G::State, mv: &G::Move) -> Option<usize>;
                &tactical_moves(state: &G::State, moves: &mut Vec<G::Move>);
                &is_forced(state: &G::State) -> bool;
                &is_forcing(state: &G::State, mv: &G::Move) -> bool;
                &is_threatened(state: &G::State) -> bool;
                &pass(state: &mut G::State) -> bool;
                &bounds(state: &G::State) -> RangeInclusive<Score>;
                &candidate_moves(state: &G::State, moves: &mut Vec<G::Move>);
                &repetition_limit() -> Option<u32>;
                &reversible_plies(state: &G::State) -> usize;
                &plies_to_draw(state: &G::State) -> Option<u32>;
                &can_undo() -> bool;
                &undo(state: &mut G::State, mv: &G::Move);
            }
        }
    )*};
}

forward_game!(&G, Box<G>, Rc<G>, Arc<G>);

/// An impl for any `Box<T>` would overlap the one for closures, so only trait objects get one.
macro_rules! forward_objects {
    ($name:ident $methods:tt) => {
        forward_objects!($name $methods: Box<dyn $name<G> + '_>, Box<dyn $name<G> + Send + '_>, &mut (dyn $name<G> + '_));
    };
    ($name:ident $methods:tt: $($pointer:ty),*) => {$(
        #[deny(clippy::missing_trait_methods)]
        impl<G: Game> $name<G> for $pointer {
            forward! $methods
        }
    )*};
}

forward_objects!(Evaluator {
    mut evaluate(game: &G, state: &G::State) -> i32;
    mut evaluate_for(game: &G, state: &G::State, side: Side) -> i32;
    &max_value() -> Option<u32>;
    &expected_value(value: i32) -> i32;
    mut policy(game: &G, state: &G::State, moves: &[G::Move], logits: &mut Vec<f32>);
    mut known_score(game: &G, state: &G::State) -> Option<Score>;
    mut start(game: &G, root: &G::State);
    mut push(game: &G, state: &G::State, mv: &G::Move);
    mut pop();
    mut push_pass(game: &G, state: &G::State);
    mut pop_pass();
});
forward_objects!(Search {
    mut run(request: Request<'_, G>) -> Answer<G>;
    mut start(request: Request<'_, G>) -> Result<(), SearchError>;
    mut resume(nodes: u64) -> Answer<G>;
    mut resume_with(nodes: u64, on_depth: Listener<'_, G::Move>) -> Answer<G>;
    mut clear();
    &game() -> &G;
});
forward_objects!(Player {
    mut choose(turn: &Turn<'_, G>) -> Result<Option<G::Move>, SearchError>;
    mut new_game();
});
forward_objects!(Model { mut predict(game: &G, batch: &mut [Query<G>]); });
forward_objects!(PlayoutPolicy {
    mut choose(game: &G, state: &G::State, random: &mut Random) -> Option<G::Move>;
    mut start(game: &G, state: &G::State);
});
