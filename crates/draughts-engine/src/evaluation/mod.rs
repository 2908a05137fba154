//! Static evaluation: learned patterns for English draughts, and handcrafted terms for the rest.

mod handcrafted;
pub(crate) mod patterns;

use std::fmt;

use draughts_rules::{Draughts, GameState, Position, Rules, Variant};
use game_search::{Evaluator, Options};

use handcrafted::Handcrafted;
use patterns::{Board, Patterns};

// The search settings for the learned evaluation, in hundredths of a man.
const PROBCUT_MARGIN: u32 = 5;
const REVERSE_FUTILITY_MARGIN: u32 = 20;
const ASPIRATION_WINDOW: u32 = 12;

/// The static evaluation of quiet positions, in hundredths of a man.
///
/// English draughts, with or without regicide, has pattern tables that were learned from
/// self-play. The other variants have a handcrafted evaluation. Values may change with any release.
/// The learned value of a man is less than 100 on a full board, and grows as the board empties.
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
    rules: V,
    /// `None` where the evaluation is learned.
    handcrafted: Option<Handcrafted>,
}

impl<V: Rules> Evaluation<V> {
    /// The evaluation of one variant.
    pub fn new(rules: V) -> Self {
        let variant = rules.variant();
        Self { rules, handcrafted: (!is_learned(variant)).then(|| Handcrafted::new(variant)) }
    }

    /// The search options that the engine uses with this evaluation, as tuned in matches.
    pub fn search_options(&self) -> Options {
        search_options(self.rules.variant())
    }

    /// How good `position` is for the side to move, if no capture is due. A position of another
    /// variant is evaluated correctly too, but slowly.
    #[doc(alias = "evaluate")]
    #[inline]
    pub fn of(&self, position: &Position<V>) -> i32 {
        match &self.handcrafted {
            _ if is_learned(position.variant()) => Patterns::ENGLISH.of(Board::of(position)),
            Some(handcrafted) if position.rules() == self.rules => handcrafted.of(position),
            _ => Handcrafted::new(position.variant()).of(position),
        }
    }
}

pub(crate) fn search_options(variant: Variant) -> Options {
    let options = Options::new().late_move_reductions(true).extensions(true);
    if is_learned(variant) {
        options
            .forward_pruning(PROBCUT_MARGIN)
            .static_pruning(REVERSE_FUTILITY_MARGIN)
            .aspiration(ASPIRATION_WINDOW)
    } else {
        // With the handcrafted evaluation, pruning gained nothing in matches.
        options
    }
}

#[inline(always)]
fn is_learned(variant: Variant) -> bool {
    matches!(variant, Variant::English | Variant::EnglishRegicide)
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
