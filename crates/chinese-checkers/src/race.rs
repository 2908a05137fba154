use game_search::{Evaluator, Side};

use crate::cost::Costs;
use crate::{ChineseCheckers, Position};

/// Scales the costs so that a row in the middle of the board is worth about 16.
const COST_DIVISOR: i32 = 12;

/// The handcrafted evaluation: the other players' mean distance from their goals, less the player's own.
///
/// A row is worth about 16. Rows far from the goal count for more, so that no piece is left behind,
/// and there is a penalty for straying from the centre line, where the hops are.
///
/// ```
/// use chinese_checkers::{ChineseCheckers, Position, Race, Rules};
/// use game_search::Evaluator;
///
/// let game = ChineseCheckers::new(Rules::default());
/// let mut position = Position::start(game.rules());
/// assert_eq!(Race::new().evaluate(&game, &position), 0);
///
/// // The score is for the side to move, which is now behind.
/// position.play_text("3-16")?;
/// assert!(Race::new().evaluate(&game, &position) < 0);
/// # Ok::<(), chinese_checkers::IllegalMove>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias("Evaluation", "heuristic"))]
pub struct Race(());

impl Race {
    /// The evaluation.
    pub fn new() -> Self {
        Self(())
    }
}

impl Evaluator<ChineseCheckers> for Race {
    #[inline]
    fn evaluate(&mut self, game: &ChineseCheckers, position: &Position) -> i32 {
        self.evaluate_for(game, position, position.side_to_move().into())
    }

    #[inline]
    fn evaluate_for(&mut self, _: &ChineseCheckers, position: &Position, side: Side) -> i32 {
        let (mut own, mut others) = (0, 0);
        for player in position.rules().players() {
            let cost = Costs::of(position.rules(), player).total(position);
            if side == player.into() {
                own += cost;
            } else {
                others += cost;
            }
        }
        (others / (position.rules().player_count() as i32 - 1) - own) / COST_DIVISOR
    }
}
