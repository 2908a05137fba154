//! The settings of a search, and the builder methods that change them.

use super::node::Kind;
use super::{Guides, MonteCarlo};
use crate::shared::MaxValue;
use crate::{Evaluator, Game, Model, PlayoutPolicy};

/// What a win is worth without an evaluator.
pub const DEFAULT_MAX_VALUE: u32 = 1000;
pub(super) const MAX_PLAYOUT: usize = 100_000;
const UCT_EXPLORATION: f32 = 1.0;
const RAVE_EXPLORATION: f32 = 0.01;
const PUCT_EXPLORATION: f32 = 1.25;

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    exploration: Option<f32>,
    max_playout: Option<usize>,
    pub(super) max_value: Option<MaxValue>,
    pub(super) memory_mb: usize,
    pub(super) rave: bool,
    candidate_playouts: Option<bool>,
    has_playout_policy: bool,
    has_evaluator: bool,
    pub(super) has_model: bool,
    pub(super) batch: usize,
    /// Alpha, and the noise's share.
    pub(super) root_noise: Option<(f64, f64)>,
    pub(super) temperature: f64,
    pub(super) threads: usize,
}

impl Settings {
    pub(super) const DEFAULT: Self = Self {
        exploration: None,
        max_playout: None,
        max_value: None,
        memory_mb: 256,
        rave: false,
        candidate_playouts: None,
        has_playout_policy: false,
        has_evaluator: false,
        has_model: false,
        batch: 1,
        root_noise: None,
        temperature: 0.0,
        threads: 1,
    };

    #[inline]
    pub(super) fn exploration(&self, kind: Kind) -> f32 {
        self.exploration.unwrap_or(match kind {
            Kind::Chance | Kind::Uct => UCT_EXPLORATION,
            Kind::Rave | Kind::RaveWithPriors => RAVE_EXPLORATION,
            Kind::Puct => PUCT_EXPLORATION,
        })
    }

    #[inline]
    pub(super) fn max_playout(&self) -> Option<usize> {
        self.max_playout.or(self.has_evaluator.then_some(0))
    }

    #[inline]
    pub(super) fn win_value(&self) -> MaxValue {
        self.max_value.unwrap_or(MaxValue::new(DEFAULT_MAX_VALUE))
    }

    #[inline]
    pub(super) fn uses_candidates(&self) -> bool {
        self.candidate_playouts.unwrap_or(self.rave)
    }

    #[inline]
    pub(super) fn uses_own_playout(&self) -> bool {
        !self.has_playout_policy && self.max_playout().is_none()
    }

    #[inline]
    pub(super) fn uses_rave(&self) -> bool {
        self.rave && !self.has_model
    }
}

impl<G: Game, P, E, M> MonteCarlo<G, P, E, M> {
    /// How much it tries moves that have not done well, for results from 0 to 1. By default it is 1
    /// for UCT, 0.01 with [RAVE](Self::rave), and 1.25 for PUCT. It is
    /// clamped from 0 to 1,000,000, and NaN gives the default.
    pub fn exploration(mut self, exploration: f32) -> Self {
        self.settings.exploration = (!exploration.is_nan()).then(|| exploration.clamp(0.0, 1e6));
        self
    }

    /// The plies after which a playout ends, and is evaluated or else called a draw. It is at most
    /// 100,000, and 0 by default with an [evaluator](Self::evaluator). With it, the game's [own playout](Game::playout) is not used.
    ///
    /// Without one, playouts run to the end of the game. Once one has made 100,000 plies in vain, the rest of
    /// that search stops them at twice the longest that did end, and at 1,000 plies at the least.
    pub fn max_playout(mut self, plies: usize) -> Self {
        self.settings.max_playout = Some(plies.min(MAX_PLAYOUT));
        self
    }

    /// The size in MiB at which the tree stops growing; playouts go on. 256 by default, and at most 16,383.
    pub fn memory_mb(self, mebibytes: usize) -> Self {
        self.with_new_tree(|settings| settings.memory_mb = mebibytes)
    }

    /// RAVE: a playout also counts for each move that its side played later on, as if that had been
    /// played first. It needs [`Game::move_id`]. It gains most where a move is worth much the same
    /// whenever it is played, as in Hex and Go, and can lose where timing is all. A model replaces it.
    ///
    /// ```
    /// # use example_games::hex::*;
    /// use game_search::{Limits, Match, MonteCarlo, Searching};
    ///
    /// let game = Hex::new(5);
    /// let player = |rave| Searching::new(MonteCarlo::new(game, 0).rave(rave), Limits::new().nodes(50));
    /// let tally = Match::new(&game, Board::EMPTY).random_plies(1).play(player(true), player(false), |_| {})?;
    /// assert!(tally.share() > 0.7);
    /// # Ok::<(), game_search::SearchError>(())
    /// ```
    #[doc(alias = "amaf")]
    pub fn rave(self, rave: bool) -> Self {
        self.with_new_tree(|settings| settings.rave = rave)
    }

    /// Whether playouts in a game for two keep to its [candidate moves](Game::candidate_moves), and so
    /// take wins and block losses where the game shows how. They are then slower, and tell more. By
    /// default they do with [RAVE](Self::rave), and not without.
    #[doc(alias = "decisive_moves")]
    pub fn candidate_playouts(mut self, candidates: bool) -> Self {
        self.settings.candidate_playouts = Some(candidates);
        self
    }

    /// What a win is worth, and so the unit of estimates. A loss is worth as much below 0.
    /// It is 1,000 by default, and rises to any greater evaluation that the search meets. Exploration is scaled to
    /// the range of the values that the search has seen.
    pub fn max_value(self, value: u32) -> Self {
        self.with_new_tree(|settings| settings.max_value = Some(MaxValue::new(value)))
    }

    /// Lets `policy` choose the moves of the playouts, in place of any [playout of the game's own](Game::playout).
    pub fn playout_policy<Q: PlayoutPolicy<G>>(mut self, policy: Q) -> MonteCarlo<G, Q, E, M> {
        self.settings.has_playout_policy = true;
        self.with_guides(|Guides { evaluator, model, .. }| Guides { policy, evaluator, model })
    }

    /// Values the leaves with `evaluator` instead of playouts, or after a short one if
    /// [`max_playout`](Self::max_playout) is set. `max_value` is what it gives for a game that is as
    /// good as won, and sets [that](Self::max_value).
    ///
    /// If it has a [policy](Evaluator::policy), that gives the [priors](Self::priors).
    /// The evaluator is [started](Evaluator::start) at each state that it values, and is told of no move.
    ///
    /// ```
    /// # use example_games::pig::*;
    /// use game_search::{Limits, MonteCarlo};
    ///
    /// let mut search = MonteCarlo::new(Pig::to(100), 1).evaluator(evaluate, 1000);
    /// let report = search.search(&Table::new([0, 0], 50), Limits::new().nodes(2_000))?;
    /// assert_eq!(*report.best(), Action::Hold);
    /// # Ok::<(), game_search::SearchError>(())
    /// ```
    pub fn evaluator<F: Evaluator<G>>(
        mut self,
        evaluator: F,
        max_value: u32,
    ) -> MonteCarlo<G, P, F, M> {
        self.settings.has_evaluator = true;
        self.max_value(max_value).with_guides(|Guides { policy, model, .. }| Guides {
            policy,
            evaluator,
            model,
        })
    }

    /// Takes priors from the [policy](Evaluator::policy) of `evaluator`, and still values the leaves by playouts. The
    /// search is then PUCT, or RAVE with a bias towards the likely moves. It replaces any [evaluator](Self::evaluator).
    pub fn priors<F: Evaluator<G>>(mut self, evaluator: F) -> MonteCarlo<G, P, F, M> {
        self.settings.has_evaluator = false;
        self.with_guides(|Guides { policy, model, .. }| Guides { policy, evaluator, model })
    }

    /// Searches with PUCT, with priors and values from `model`. A node is then one query.
    pub fn model<N: Model<G>>(mut self, model: N) -> MonteCarlo<G, P, E, N> {
        self.settings.has_model = true;
        self.with_guides(|Guides { policy, evaluator, .. }| Guides { policy, evaluator, model })
    }

    /// The most states that the model is asked about at once: 1 by default, and at most 4,096. A
    /// batch is smaller if the search comes back to a leaf that is already in it. Large batches
    /// search less well for the same nodes.
    pub fn batch(mut self, states: usize) -> Self {
        self.settings.batch = states.clamp(1, 4096);
        self
    }

    /// Replaces `share` of the priors at the root by Dirichlet noise, so that self-play tries
    /// every move. `alpha` is usually about 10 over the number of moves, and `share` 0.25. Each search
    /// draws new noise. Without priors it does nothing.
    #[doc(alias = "dirichlet")]
    pub fn root_noise(mut self, alpha: f32, share: f32) -> Self {
        let noise = (f64::from(alpha).clamp(1e-6, 1e6), f64::from(share).min(1.0));
        self.settings.root_noise = (alpha > 0.0 && share > 0.0).then_some(noise);
        self
    }

    /// Above 0, the report's first move is drawn at random, in proportion to its visits to the power
    /// of `1 / temperature`. A proved win is still taken and a proved loss avoided. Each search draws anew.
    /// Changing it in mid-game keeps the tree.
    pub fn temperature(mut self, temperature: f32) -> Self {
        self.settings.temperature =
            if temperature > 0.0 { temperature.min(1e6).into() } else { 0.0 };
        self
    }

    /// Keeps the tree between searches. If the next state is in it, the search goes on from there,
    /// and the limits count only the new playouts. Under a [repetition rule](Game::repetition_limit),
    /// that needs each request to have the game's [history](crate::Request::history).
    ///
    /// ```
    /// # use example_games::sticks::*;
    /// use game_search::{Limits, MonteCarlo, Side};
    ///
    /// let mut search = MonteCarlo::new(Sticks, 1).reuse_tree(true);
    /// search.search(&(90, Side::FIRST), Limits::new().nodes(1_000))?;
    /// let report = search.search(&(86, Side::FIRST), Limits::new().nodes(10))?;
    /// assert!(report.visits().iter().map(|(_, visits)| visits).sum::<u64>() > 50);
    /// # Ok::<(), game_search::SearchError>(())
    /// ```
    pub fn reuse_tree(mut self, reuse: bool) -> Self
    where
        G::State: PartialEq,
    {
        self.is_same_state = reuse.then_some(G::State::eq);
        self.with_new_tree(|_| {})
    }

    /// For a change that the statistics so far would not suit.
    fn with_new_tree(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        Self { task: None, ..self }
    }

    fn with_guides<Q, F, N>(
        self,
        change: impl FnOnce(Guides<P, E, M>) -> Guides<Q, F, N>,
    ) -> MonteCarlo<G, Q, F, N> {
        let Self { game, seed, variety, settings, guides, is_same_state, win, .. } = self;
        let (guides, task, with_helpers) = (change(guides), None, None);
        MonteCarlo { game, seed, variety, settings, guides, is_same_state, task, win, with_helpers }
    }
}
