use crate::{Game, Random};

/// Chooses the moves of [`MonteCarlo`](crate::MonteCarlo)'s playouts, to make them more like real
/// play, or faster than listing every legal move. Any `FnMut(&State, &mut Random) -> Option<Move>` is one.
///
/// No proof rests on a playout, so a policy cannot make a result wrong.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Limits, MonteCarlo, Random, Side};
///
/// // Leaves a multiple of four where it can, and else plays at random.
/// let policy = |&(sticks, _): &(u32, Side), _: &mut Random| Some(sticks % 4).filter(|&take| take > 0);
/// let mut search = MonteCarlo::new(Sticks, 1).playout_policy(policy);
/// assert_eq!(*search.search(&(202, Side::FIRST), Limits::new().nodes(20))?.best(), 2);
/// # Ok::<(), game_search::SearchError>(())
/// ```
#[doc(alias = "rollout")]
#[allow(unused_variables, reason = "the defaults name their arguments for the reader")]
pub trait PlayoutPolicy<G: Game> {
    /// A legal move in `state`, or `None` for a random one. The game is not over, and a side chooses.
    /// Take any randomness from `random`, so that a seed gives the same search.
    fn choose(&mut self, game: &G, state: &G::State, random: &mut Random) -> Option<G::Move>;

    /// A playout begins in `state`.
    fn start(&mut self, game: &G, state: &G::State) {}
}

impl<G: Game, F: FnMut(&G::State, &mut Random) -> Option<G::Move>> PlayoutPolicy<G> for F {
    #[inline]
    fn choose(&mut self, _: &G, state: &G::State, random: &mut Random) -> Option<G::Move> {
        self(state, random)
    }
}

/// No policy: every move is random.
impl<G: Game> PlayoutPolicy<G> for () {
    #[inline]
    fn choose(&mut self, _: &G, _: &G::State, _: &mut Random) -> Option<G::Move> {
        None
    }
}
