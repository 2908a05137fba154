use std::fmt;
use std::sync::Arc;

use game_search::{Evaluator, Game, Side};

use crate::{Active, FeatureSet, Network, Weights, WeightsError};

type List<S> = dyn Fn(&S, Side, &mut Active<'_>) + Send + Sync;

/// A [`FeatureSet`], and the function that lists the features of a state of type `S`.
///
/// ```
/// use game_learning::{FeatureSet, Features};
///
/// /// Each player's points, out of 100.
/// struct Scores([usize; 2]);
///
/// let features = Features::new(FeatureSet::new("points", 2 * 100), |Scores(points), side, active| {
///     active.add(points[side.index()]);
///     active.add(100 + points[side.opponent().index()]);
/// });
/// assert_eq!(features.set().name(), "points");
/// ```
pub struct Features<S> {
    set: Arc<FeatureSet>,
    pub(crate) list: Arc<List<S>>,
}

impl<S> Features<S> {
    /// `list` adds a state's features as a side sees them: "mine" and "theirs", not "white" and "black".
    ///
    /// With one side or two, that side is always the one to move. With more it may be any, so whose
    /// turn it is should be among the features.
    pub fn new(
        set: FeatureSet,
        list: impl Fn(&S, Side, &mut Active<'_>) + Send + Sync + 'static,
    ) -> Self {
        Self { set: Arc::new(set), list: Arc::new(list) }
    }

    /// The feature set.
    pub fn set(&self) -> &FeatureSet {
        &self.set
    }

    /// The evaluator with these features and `weights`.
    ///
    /// # Errors
    /// If the weights were learned for another feature set.
    pub fn evaluator(&self, weights: &Weights) -> Result<LearnedEvaluator<S>, WeightsError> {
        Ok(LearnedEvaluator { network: Network::new(&self.set, weights)?, list: self.list.clone() })
    }
}

/// An [`Evaluator`] with learned weights, for any search. Clones share their tables.
///
/// ```
/// # mod sticks { include!("../tests/learning/sticks.rs"); } use sticks::*;
/// use game_search::{Limits, Searcher, Side};
///
/// let evaluator = features().evaluator(&weights())?;
/// assert!(evaluator.value(&(12, Side::FIRST), Side::FIRST) < 0);
/// let report = Searcher::new(Sticks, evaluator).search(&(15, Side::FIRST), Limits::new().depth(1))?;
/// assert_eq!(*report.best(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct LearnedEvaluator<S> {
    network: Network,
    list: Arc<List<S>>,
}

impl<S> LearnedEvaluator<S> {
    /// How good `state` is for `side`, in the unit of the weights' [`Objective`](crate::Objective). In
    /// a game for two, only the mover's view is learned, so `side` is the one to move. [`Evaluator::evaluate_for`]
    /// knows the game, and takes any side.
    #[inline]
    pub fn value(&self, state: &S, side: Side) -> i32 {
        self.network.evaluate_for(
            side.index(),
            #[inline(always)]
            |active| (self.list)(state, side, active),
        )
    }

    /// What a game that is as good as won is worth. `MonteCarlo::evaluator` asks for it, and the
    /// other searches take it by themselves.
    pub fn max_value(&self) -> u32 {
        self.network.max_value()
    }
}

impl<G: Game> Evaluator<G> for LearnedEvaluator<G::State> {
    #[inline]
    fn evaluate(&mut self, game: &G, state: &G::State) -> i32 {
        self.value(state, game.side_to_move(state))
    }

    #[inline]
    fn evaluate_for(&mut self, game: &G, state: &G::State, side: Side) -> i32 {
        if game.sides() == 2 && side != game.side_to_move(state) {
            self.evaluate(game, state).saturating_neg()
        } else {
            self.value(state, side)
        }
    }

    fn max_value(&self) -> Option<u32> {
        Some(self.network.max_value())
    }
}

// A derived `Clone` or `Debug` would ask the same of the state.
impl<S> Clone for Features<S> {
    fn clone(&self) -> Self {
        Self { set: self.set.clone(), list: self.list.clone() }
    }
}

impl<S> Clone for LearnedEvaluator<S> {
    fn clone(&self) -> Self {
        Self { network: self.network.clone(), list: self.list.clone() }
    }
}

impl<S> fmt::Debug for Features<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Features").field(&self.set.name()).finish()
    }
}

impl<S> fmt::Debug for LearnedEvaluator<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LearnedEvaluator").field(&self.network).finish()
    }
}
