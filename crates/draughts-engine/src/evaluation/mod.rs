//! Judges a position without searching: by learned patterns where there are any, or else by hand.

mod hand_made;
pub(crate) mod patterns;

use std::fmt;

use draughts_rules::{Draughts, GameState, Position, Rules, Variant};
use game_search::{Evaluator, Options};

use hand_made::HandMade;
use patterns::{Board, Patterns};

/// Judges quiet positions, in hundredths of a man.
///
/// English draughts, with or without regicide, has pattern tables that were learned from
/// self-play. The other variants have a hand-made evaluation. Values may change with any release.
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
    hand_made: Option<HandMade>,
}

impl<V: Rules> Evaluation<V> {
    /// The evaluation of one variant.
    pub fn new(rules: V) -> Self {
        let variant = rules.variant();
        Self { rules, hand_made: (!is_learned(variant)).then(|| HandMade::new(variant)) }
    }

    /// The settings with which the engine searches over it, as tuned in matches.
    pub fn search_options(&self) -> Options {
        search_options(self.rules.variant())
    }

    /// How good `position` is for the side to move, if no capture is due. A position of another
    /// variant is judged rightly too, but slowly.
    #[inline]
    pub fn of(&self, position: &Position<V>) -> i32 {
        match &self.hand_made {
            _ if is_learned(position.variant()) => Patterns::ENGLISH.of(Board::of(position)),
            Some(hand_made) if position.rules() == self.rules => hand_made.of(position),
            _ => HandMade::new(position.variant()).of(position),
        }
    }
}

pub(crate) fn search_options(variant: Variant) -> Options {
    let options = Options::new().late_move_reductions(true).extensions(true);
    if is_learned(variant) {
        options.forward_pruning(5).static_pruning(20).aspiration(12)
    } else {
        // Over a hand-made evaluation, pruning gained nothing in matches.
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
