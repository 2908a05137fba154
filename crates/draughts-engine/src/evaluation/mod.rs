//! Static evaluation: a network over patterns of pieces, with weights learned from self-play.

mod board;
mod embedded;
mod features;
mod mobility;
mod unit;
mod windows;

use std::fmt;

use draughts_rules::{Draughts, GameState, Position, Rules, Variant, VariantVisitor};
use game_learning::{Features, Network, Weights, WeightsError};
use game_search::{Evaluator, Options};

use features::Extractor;
use unit::Unit;

// The search settings, in the network's own unit. Narrower margins gain nothing in International
// draughts. Futility pruning with late move pruning is off, because it loses strength.
const PROBCUT_MARGIN: i32 = 5;
const REVERSE_FUTILITY_MARGIN: i32 = 20;
const ASPIRATION_WINDOW: i32 = 12;

/// One variant's features and weights. Clones share their tables.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    extractor: Extractor,
    network: Network,
    unit: Unit,
}

impl Model {
    fn new<V: Rules>(rules: V, weights: &Weights) -> Result<Self, WeightsError> {
        let (extractor, set) = Extractor::new(rules.variant());
        let model = Self { extractor, network: Network::new(&set, weights)?, unit: Unit::NETWORK };
        let value = |position: Position| position.with_rules(rules).map(|typed| model.of(&typed));
        Ok(Self { unit: Unit::calibrated(rules.variant(), &value), ..model })
    }

    #[inline]
    fn of<V: Rules>(&self, position: &Position<V>) -> i32 {
        if const { V::FIXED.is_some() } {
            self.of_fixed(position)
        } else {
            self.of_any(&position.to_dynamic())
        }
    }

    /// Listing features is much faster with a compile-time variant. This function is not generic, so
    /// all searches with a run-time variant share its copies.
    #[inline(never)]
    fn of_any(&self, position: &Position) -> i32 {
        struct Evaluate<'a>(&'a Model, &'a Position);

        impl VariantVisitor for Evaluate<'_> {
            type Output = i32;

            #[inline(always)]
            fn visit<V: Rules>(self, rules: V) -> i32 {
                self.0.of_fixed(&self.1.with_rules(rules).expect("its own variant was dispatched"))
            }
        }

        position.variant().dispatch(Evaluate(self, position))
    }

    #[inline(never)]
    fn of_fixed<V: Rules>(&self, position: &Position<V>) -> i32 {
        self.unit.hundredths(self.network.evaluate(
            #[inline(always)]
            |active| self.extractor.list(position, active),
        ))
    }
}

/// The static evaluation of quiet positions, in about hundredths of a man.
///
/// Each variant's evaluation was learned from self-play, and its values may change with any release. They follow the
/// chance of winning, so a man is worth more in some positions than in others.
///
/// ```
/// use draughts_engine::Evaluation;
/// use draughts_rules::{Position, variants::English};
///
/// let a_man_up = Position::from_fen(English, "W:W21-32:B1-11")?;
/// assert!(Evaluation::new(English).of(&a_man_up) > 50);
/// # Ok::<(), draughts_rules::FenError>(())
/// ```
#[derive(Clone)]
pub struct Evaluation<V: Rules = Variant> {
    pub(crate) rules: V,
    pub(crate) model: Model,
}

impl<V: Rules> Evaluation<V> {
    /// The evaluation of one variant. The first call for each unpacks its weights, which takes some
    /// milliseconds. If `rules` is a type of `draughts_rules::variants`, a program links only that
    /// variant's weights.
    pub fn new(rules: V) -> Self {
        Self::with_model(rules, None)
    }

    /// `model` must be of this variant. `None` stands for the embedded model.
    pub(crate) fn with_model(rules: V, model: Option<Model>) -> Self {
        Self { rules, model: model.unwrap_or_else(|| embedded::model(rules).clone()) }
    }

    /// The evaluation with other weights, which were learned for [`features`](Self::features).
    ///
    /// # Errors
    /// If they are for another variant or other features.
    pub fn with_weights(rules: V, weights: &Weights) -> Result<Self, WeightsError> {
        Ok(Self { rules, model: Model::new(rules, weights)? })
    }

    /// A variant's features, for a `game_learning::Trainer`. English shares them with regicide.
    ///
    /// ```
    /// # #[cfg(feature = "training")] {
    /// use draughts_engine::game_learning::Trainer;
    /// use draughts_engine::{Engine, Evaluation};
    /// use draughts_rules::{Draughts, Position, Variant, variants::Thai};
    ///
    /// let trainer = Trainer::new(Draughts::new(Thai), Position::start(Thai).into(), Evaluation::features(Thai));
    /// // A token run. Useful weights need the default settings, or more.
    /// let weights = trainer.generations(1).positions(1_000).match_games(0).run(|_| {})?;
    /// let engine = Engine::new().evaluation(Evaluation::with_weights(Thai, &weights)?);
    /// assert!(Evaluation::with_weights(Variant::Czech, &weights).is_err());
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn features(rules: V) -> Features<GameState<V>> {
        let (extractor, set) = Extractor::new(rules.variant());
        Features::new(set, move |state: &GameState<V>, _, active| {
            if const { V::FIXED.is_some() } {
                extractor.list(state.position(), active);
            } else {
                extractor.list_any(&state.position().to_dynamic(), active);
            }
        })
    }

    /// The search options that the engine uses with this evaluation, as tuned in matches.
    pub fn search_options(&self) -> Options {
        let width = |value| self.model.unit.hundredths(value).unsigned_abs();
        Options::new()
            .late_move_reductions(true)
            .logarithmic_reductions(true)
            .internal_iterative_reductions(true)
            .extensions(true)
            .forward_pruning(width(PROBCUT_MARGIN))
            .static_pruning(width(REVERSE_FUTILITY_MARGIN))
            .aspiration(width(ASPIRATION_WINDOW))
    }

    /// How good `position` is for the side to move, if no capture is due. A position of another
    /// variant gets that variant's own evaluation.
    #[doc(alias = "evaluate")]
    #[inline]
    pub fn of(&self, position: &Position<V>) -> i32 {
        let is_own = position.rules() == self.rules;
        if is_own { &self.model } else { embedded::model(position.rules()) }.of(position)
    }
}

impl<V: Rules> Evaluator<Draughts<V>> for Evaluation<V> {
    #[inline]
    fn evaluate(&mut self, _: &Draughts<V>, state: &GameState<V>) -> i32 {
        self.of(state.position())
    }
}

impl<V: Rules> fmt::Debug for Evaluation<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Evaluation({})", self.rules.variant())
    }
}
