use std::fmt;
use std::sync::Arc;

use game_search::{Evaluator, Game, Side};

use crate::policy::MoveFeatures;
use crate::{Active, AnyMove, FeatureSet, MoveType, Network, Weights, WeightsError};

type List<S> = dyn Fn(&S, Side, &mut Active<'_>) + Send + Sync;

/// A [`FeatureSet`], and the function that lists the features of a state of type `S`. It may [also](Self::with_moves) have
/// features of the moves, whose type is then `M`.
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
pub struct Features<S, M: ?Sized = AnyMove> {
    pub(crate) set: Arc<FeatureSet>,
    pub(crate) list: Arc<List<S>>,
    pub(crate) moves: Option<MoveFeatures<S, M>>,
}

impl<S> Features<S> {
    /// `list` adds a state's features as a side sees them: "mine" and "theirs", not "white" and "black".
    ///
    /// With one side or two, that side is always the one to move. With more, or with hidden information, it may be any, so whose
    /// turn it is should be among the features.
    pub fn new(
        set: FeatureSet,
        list: impl Fn(&S, Side, &mut Active<'_>) + Send + Sync + 'static,
    ) -> Self {
        Self { set: Arc::new(set), list: Arc::new(list), moves: None }
    }

    /// Adds a second set, whose `list` adds the features of a move in a state. Training then also learns a
    /// [policy](Evaluator::policy), which tells the searches which moves are likely to be best.
    ///
    /// `list` is called for every plausible move, so it should be quicker than playing the move and evaluating the result.
    /// An [offset](Active::offset) of 100 makes a move e times as likely.
    ///
    /// ```
    /// # mod sticks { include!("../tests/learning/sticks.rs"); } use sticks::*;
    /// use game_learning::{FeatureSet, Trainer};
    /// use game_search::{Evaluator, Side};
    ///
    /// let features = features().with_moves(FeatureSet::new("sticks left", 4), |&(pile, _), take: &u32, active| {
    ///     active.add((pile - take) as usize % 4)
    /// });
    /// let weights = Trainer::new(Sticks, (21, Side::FIRST), features.clone()).generations(3).positions(20_000).run(|_| {})?;
    /// let mut logits = Vec::new();
    /// features.evaluator(&weights)?.policy(&Sticks, &(14, Side::FIRST), &[1, 2, 3], &mut logits);
    /// assert!(logits[1] > logits[0].max(logits[2]) + 1.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("policy", "priors"))]
    pub fn with_moves<M>(
        self,
        set: FeatureSet,
        list: impl Fn(&S, &M, &mut Active<'_>) + Send + Sync + 'static,
    ) -> Features<S, M> {
        let moves = Some(MoveFeatures { set: Arc::new(set), list: Arc::new(list) });
        Features { set: self.set, list: self.list, moves }
    }
}

impl<S, M: ?Sized> Features<S, M> {
    /// The feature set of the states.
    pub fn set(&self) -> &FeatureSet {
        &self.set
    }

    /// The evaluator with these features and `weights`. It has a policy if both have a part for moves.
    ///
    /// # Errors
    /// If the weights were learned for another feature set.
    pub fn evaluator(&self, weights: &Weights) -> Result<LearnedEvaluator<S, M>, WeightsError> {
        let network = Network::new(&self.set, weights)?;
        let policy = match (&self.moves, &weights.policy) {
            (Some(moves), Some(weights)) => {
                Some((moves.clone(), Network::new(&moves.set, weights)?))
            }
            _ => None,
        };
        Ok(LearnedEvaluator {
            network,
            is_hidden: weights.is_hidden,
            list: self.list.clone(),
            policy,
        })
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
pub struct LearnedEvaluator<S, M: ?Sized = AnyMove> {
    network: Network,
    is_hidden: bool,
    list: Arc<List<S>>,
    policy: Option<(MoveFeatures<S, M>, Network)>,
}

impl<S, M: ?Sized> LearnedEvaluator<S, M> {
    /// How good `state` is for `side`, in the unit of the weights' [`Objective`](crate::Objective). In
    /// a game for two that hides nothing, only the mover's view is learned, so `side` is the one to move. [`Evaluator::evaluate_for`]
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

impl<G: Game, M: MoveType<G::Move> + ?Sized> Evaluator<G> for LearnedEvaluator<G::State, M> {
    #[inline]
    fn evaluate(&mut self, game: &G, state: &G::State) -> i32 {
        self.value(state, game.side_to_move(state))
    }

    #[inline]
    fn evaluate_for(&mut self, game: &G, state: &G::State, side: Side) -> i32 {
        if game.sides() == 2 && !self.is_hidden && side != game.side_to_move(state) {
            self.evaluate(game, state).saturating_neg()
        } else {
            self.value(state, side)
        }
    }

    fn max_value(&self) -> Option<u32> {
        Some(self.network.max_value())
    }

    #[inline]
    fn expected_value(&self, value: i32) -> i32 {
        self.network.expected_value(value)
    }

    #[inline]
    fn policy(&mut self, _: &G, state: &G::State, moves: &[G::Move], logits: &mut Vec<f32>) {
        if let Some((features, network)) = &self.policy
            && let Some(features) = M::for_game(features)
        {
            features.logits(network, state, moves, logits);
        }
    }
}

// A derived `Clone` or `Debug` would ask the same of the state.
impl<S, M: ?Sized> Clone for Features<S, M> {
    fn clone(&self) -> Self {
        Self { set: self.set.clone(), list: self.list.clone(), moves: self.moves.clone() }
    }
}

impl<S, M: ?Sized> Clone for LearnedEvaluator<S, M> {
    fn clone(&self) -> Self {
        Self {
            network: self.network.clone(),
            is_hidden: self.is_hidden,
            list: self.list.clone(),
            policy: self.policy.clone(),
        }
    }
}

impl<S, M: ?Sized> fmt::Debug for Features<S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Features").field(&self.set.name()).finish()
    }
}

impl<S, M: ?Sized> fmt::Debug for LearnedEvaluator<S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LearnedEvaluator").field(&self.network).finish()
    }
}
