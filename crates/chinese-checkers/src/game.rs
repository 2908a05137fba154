use game_search::{Game, Outcome, Side};

use crate::cost::Costs;
use crate::{Hole, Move, Player, Position, Rules};

/// The game as a [`Game`], for any search of `game-search`. A search refuses a position that has other rules.
///
/// ```
/// use chinese_checkers::{ChineseCheckers, Position, Race, Rules};
/// use game_search::{Limits, Searcher};
///
/// let rules = Rules::new(4)?;
/// let mut position = Position::start(rules);
/// let mut searcher = Searcher::new(ChineseCheckers::new(rules), Race::new());
/// let report = searcher.search(&position, Limits::new().depth(5))?;
/// position.play(*report.best())?;
/// assert_eq!(position.side_to_move().index(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ChineseCheckers(Rules);

impl ChineseCheckers {
    /// The game under these rules.
    pub fn new(rules: Rules) -> Self {
        Self(rules)
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.0
    }
}

impl From<Player> for Side {
    #[inline]
    fn from(player: Player) -> Self {
        Self::new(player.index())
    }
}

impl Game for ChineseCheckers {
    type State = Position;
    type Move = Move;

    fn accepts(&self, position: &Position) -> bool {
        position.rules() == self.0
    }

    #[inline]
    fn legal_moves(&self, position: &Position, moves: &mut Vec<Move>) {
        position.push_moves(moves);
    }

    #[inline]
    fn play(&self, position: &mut Position, mv: &Move) {
        position.play_unchecked(*mv);
    }

    #[inline]
    fn side_to_move(&self, position: &Position) -> Side {
        position.side_to_move().into()
    }

    #[inline]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        position.winner().map(|winner| Outcome::win(winner.into()))
    }

    fn sides(&self) -> usize {
        self.0.player_count()
    }

    #[inline]
    fn key(&self, position: &Position) -> Option<u64> {
        // A folded multiply, as in wyhash: every bit of a word reaches every bit of the key.
        let combine = |key: u64, word: u64| {
            let product = u128::from(key ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let armies = position.rules().players().map(|player| position.pieces(player).to_bits());
        let words = armies.flat_map(|army| [army as u64, (army >> 64) as u64]);
        Some(words.fold(combine(0, position.side_to_move().index() as u64), combine))
    }

    #[inline]
    fn move_priority(&self, position: &Position, mv: &Move) -> i32 {
        let costs = &Costs::of(position.rules(), position.side_to_move()).by_hole;
        mv.ends().map_or(0, |(from, to)| costs[from.index()] - costs[to.index()])
    }

    #[inline]
    fn move_id(&self, _: &Position, mv: &Move) -> Option<usize> {
        mv.ends().map(|(from, to)| Hole::COUNT * from.index() + to.index())
    }
}
