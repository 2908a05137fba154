use super::priors::IMPLAUSIBLE_SHARE;
use crate::shared::{MaxValue, opaque_debug};
use crate::{Game, SearchError, Side};

/// Gives [`MonteCarlo`](crate::MonteCarlo) priors and values, as a neural network does in `AlphaZero`.
/// Any `FnMut(&mut [Query<G>])` is one, if its argument has that type written out. One that is chosen at
/// run time goes in a `Box<dyn Model<G>>`, and one is lent as `&mut model as &mut dyn Model<_>`.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Limits, MonteCarlo, Query, Side};
///
/// let model = |batch: &mut [Query<Sticks>]| {
///     for query in batch {
///         let sticks = query.state().0;
///         query.set_value(if sticks % 4 == 0 { -0.9 } else { 0.9 });
///         query.set_priors(|&take| if take == sticks % 4 { 5.0 } else { 1.0 });
///     }
/// };
/// let mut search = MonteCarlo::new(Sticks, 1).model(model).batch(8);
/// assert_eq!(*search.search(&(203, Side::FIRST), Limits::new().nodes(100))?.best(), 3);
/// # Ok::<(), game_search::SearchError>(())
/// ```
#[doc(alias("puct", "network", "alphazero", "priors"))]
pub trait Model<G: Game> {
    /// Answers each query. There is at least one, and at most the [batch](crate::MonteCarlo::batch).
    fn predict(&mut self, game: &G, batch: &mut [Query<G>]);
}

impl<G: Game, F: FnMut(&mut [Query<G>])> Model<G> for F {
    fn predict(&mut self, _: &G, batch: &mut [Query<G>]) {
        self(batch);
    }
}

/// No model: it answers nothing.
impl<G: Game> Model<G> for () {
    fn predict(&mut self, _: &G, _: &mut [Query<G>]) {}
}

/// An unfinished state in which a side chooses, for a [`Model`] to judge.
///
/// If it is given no priors, all moves are alike. If it is given no value, a playout finds one.
pub struct Query<G: Game> {
    pub(super) state: G::State,
    pub(super) mover: Side,
    pub(super) moves: Vec<G::Move>,
    plausible: usize,
    pub(super) priors: Vec<f32>,
    /// By side. Empty until one is set.
    values: Vec<f32>,
    sides: usize,
    has_failed: bool,
}

impl<G: Game> Query<G> {
    pub(super) fn new(game: &G, state: G::State, moves: Vec<G::Move>, plausible: usize) -> Self {
        let (mover, priors) = (game.side_to_move(&state), vec![1.0; moves.len()]);
        let (values, sides) = (Vec::new(), game.sides());
        Self { state, mover, moves, plausible, priors, values, sides, has_failed: false }
    }

    /// The state.
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// Its legal moves. The [plausible](Game::is_plausible) come first, and the others get a ten-thousandth of their priors. At the root, only those that the request allows.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Asks `prior` how likely each of the [moves](Self::moves) is to be best, in their order. The
    /// answers must not be below 0, and are scaled to add up to 1. If all are 0, all moves are alike.
    pub fn set_priors(&mut self, prior: impl FnMut(&G::Move) -> f32) {
        self.priors.clear();
        self.priors.extend(self.moves.iter().map(prior));
    }

    /// The mover's expected result, from -1 for a sure loss to 1 for a sure win. Every other side gets
    /// the opposite. In a game with margins, 1 stands for [`max_value`](crate::MonteCarlo::max_value), or else 1,000.
    pub fn set_value(&mut self, value: f32) {
        self.values.clear();
        self.values.resize(self.sides, -value);
        self.set_value_for(self.mover, value);
    }

    /// The expected result of `side` alone, for games of more than two. A side that is left out gets 0.
    pub fn set_value_for(&mut self, side: Side, value: f32) {
        self.values.resize(self.sides, 0.0);
        if let Some(slot) = self.values.get_mut(side.index()) {
            *slot = value;
        }
    }

    /// Ends the search with [`SearchError::ModelFailed`], as when a device is lost. Keep the reason in
    /// the model, and fetch it with [`model_mut`](crate::MonteCarlo::model_mut).
    pub fn fail(&mut self) {
        self.has_failed = true;
    }

    /// Checks the answer, and makes the priors add up to 1.
    pub(super) fn normalise(&mut self) -> Result<(), SearchError> {
        /// A little over 1, for a network's rounding.
        const MAX_VALUE: f32 = 1.01;
        if self.has_failed {
            return Err(SearchError::ModelFailed);
        }
        let are_weights = self.priors.iter().all(|prior| (0.0..f32::INFINITY).contains(prior));
        if !are_weights || !self.values.iter().all(|value| value.abs() <= MAX_VALUE) {
            return Err(SearchError::BadPrediction);
        }
        self.priors[self.plausible..].iter_mut().for_each(|prior| *prior *= IMPLAUSIBLE_SHARE);
        let total: f64 = self.priors.iter().map(|&prior| f64::from(prior)).sum();
        let even = 1.0 / self.priors.len() as f64;
        for prior in &mut self.priors {
            *prior = if total > 0.0 { f64::from(*prior) / total } else { even } as f32;
        }
        Ok(())
    }

    /// Puts each side's value into `values`, in the search's unit. False if the model gave none.
    pub(super) fn read_values(&self, values: &mut [i32], max: MaxValue) -> bool {
        for (slot, value) in values.iter_mut().zip(&self.values) {
            *slot = max.clamp((value * max.get() as f32).round() as i32);
        }
        !self.values.is_empty()
    }
}

opaque_debug!(Query<G>: priors values);
