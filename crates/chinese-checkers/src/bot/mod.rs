//! The computer player. `planner` chooses one of three searches: `sampling`, a single `beam`, or `duel`.
//! They judge moves by `gain`, and positions by `crate::cost` or `learned`.

mod beam;
mod duel;
mod gain;
mod learned;
mod planner;
mod sampling;

use game_learning::Features;
use game_search::{Game, LimitTracker, Limits, Random, SearchError, Turn};

use crate::cost::ROW_COST;
use crate::{ChineseCheckers, Move, Position};
use gain::WIN;
use planner::Planner;

/// What the strongest level searches if the limits do not say.
const DEFAULT_NODES: u64 = 50_000;
/// No search is wider than this, which takes about 200 MB.
const MAX_NODES: u64 = 4_000_000;
/// Under a limit on time, searches begin this small, and each has `GROWTH` times the nodes of the last.
const FIRST_TIMED_NODES: u64 = 1_000;
const GROWTH: u64 = 3;
/// From so many nodes on, two players are searched by alpha-beta.
const LEAST_ALPHA_BETA_NODES: u64 = 20_000;

struct Level {
    nodes: u64,
    /// The most own moves in a plan, unless it takes more to get out of a dead end.
    moves: u32,
    /// How much less than the best it may gain.
    tolerance: i32,
}

const LEVELS: [Level; Bot::MAX_LEVEL as usize] = [
    Level { nodes: 2_000, moves: 1, tolerance: 8 * ROW_COST },
    Level { nodes: 2_000, moves: 1, tolerance: ROW_COST / 2 },
    Level { nodes: 250, moves: 2, tolerance: 0 },
    Level { nodes: 2_000, moves: 2, tolerance: 0 },
    Level { nodes: MAX_NODES, moves: u32::MAX, tolerance: 0 },
];

/// The strongest computer player, for any number of players and any house rules.
///
/// It plans several of its own moves ahead, tries each plan against many likely answers, and weighs what its
/// first move gives the opponents. With two players and at least 20,000 nodes it uses alpha-beta instead, with a
/// [learned](Self::learned) evaluation. Near the end it looks for the fastest way home. It keeps nothing
/// between moves, so one bot can play any seat of any game, and the same position, seed and node limit give the same move.
///
/// ```
/// use chinese_checkers::{Bot, Position, Rules};
/// use game_search::Limits;
///
/// let (bot, mut position) = (Bot::new().level(3), Position::start(Rules::new(6)?));
/// while position.winner().is_none() {
///     position.play(bot.choose(&position, Limits::new())?)?;
/// }
/// assert!(bot.choose(&position, Limits::new()).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Bot {
    level: u32,
    seed: u64,
    is_learned: bool,
}

impl Default for Bot {
    fn default() -> Self {
        Self { level: Self::MAX_LEVEL, seed: 0, is_learned: true }
    }
}

impl Bot {
    /// The strongest [`level`](Self::level).
    pub const MAX_LEVEL: u32 = 5;

    /// A bot of the strongest level.
    pub fn new() -> Self {
        Self::default()
    }

    /// A level from 1 to [`Self::MAX_LEVEL`]; others are clamped. Level 1 plays almost any move forward, and
    /// level 2 one of the longest. Levels 3 and 4 plan two moves, with 250 and 2,000 nodes. Level 5 searches
    /// as far as the limits allow.
    pub fn level(self, level: u32) -> Self {
        Self { level: level.clamp(1, Self::MAX_LEVEL), ..self }
    }

    /// The random seed for the mistakes of levels 1 and 2. The others use no chance.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether two players with ten pieces and no long hops get the evaluation that was learned from
    /// self-play, as they do by default. Every other game has a handcrafted one.
    pub fn learned(self, is_learned: bool) -> Self {
        Self { is_learned, ..self }
    }

    /// The features of the learned evaluation, for a `game_learning::Trainer`. They are for two players.
    /// Their offset is the handcrafted evaluation, in which a row is worth 100 or more.
    pub fn features() -> Features<Position> {
        learned::features()
    }

    /// The move to play. There is always one, however early the search is stopped.
    ///
    /// A node is a move that is evaluated, and a depth limit counts the bot's own moves. With no limit
    /// on nodes or time, it searches 50,000 nodes.
    ///
    /// # Errors
    /// If the game is over, or if there is a limit on time and no clock to read.
    pub fn choose(&self, position: &Position, limits: Limits) -> Result<Move, SearchError> {
        let game = ChineseCheckers::new(position.rules());
        if let Some(outcome) = game.outcome(position) {
            return Err(SearchError::GameOver(outcome));
        }
        let (level, is_timed) = (&LEVELS[self.level as usize - 1], limits.time_limit().is_some());
        let allowed =
            limits.node_limit().unwrap_or(if is_timed { u64::MAX } else { DEFAULT_NODES });
        let max_moves = level.moves.min(limits.depth_limit().unwrap_or(u32::MAX));
        let mut planner = Planner::new(position, LimitTracker::start(limits.clone()));
        let random = Random::new(self.seed ^ game.key(position).unwrap_or(0));
        if let Some(mv) = careless_move(&planner.first_moves, level.tolerance, random) {
            return Ok(mv);
        }
        let (most, mut best) = (allowed.min(level.nodes), planner.first_moves[0].1);
        // A time limit counts as a node a microsecond.
        let expected = limits.time_target().map_or(most, |time| most.min(time.as_micros() as u64));
        if expected >= LEAST_ALPHA_BETA_NODES && max_moves == u32::MAX && planner.suits_alpha_beta()
        {
            return planner.alpha_beta(limits.nodes(allowed), expected, self.is_learned);
        }
        let mut nodes = if is_timed { FIRST_TIMED_NODES.min(most) } else { most };
        while nodes <= allowed - planner.tracker.nodes()
            && let Ok(mv) = planner.search(nodes, max_moves)
        {
            best = mv;
            if nodes == most {
                break;
            }
            nodes = most.min(nodes * GROWTH);
        }
        Ok(best)
    }
}

/// Any move within `tolerance` of the best. It must gain something, so that the game comes to an end.
fn careless_move(moves: &[(i32, Move)], tolerance: i32, mut random: Random) -> Option<Move> {
    let best = moves[0].0;
    let good = moves.partition_point(|&(gain, _)| gain > 0 && gain > best - tolerance);
    random.pick(&moves[..good]).filter(|_| best < WIN).map(|&(_, mv)| mv)
}

/// In a match it has no limits but those of its level, and takes its seeds from the match.
impl game_search::Player<ChineseCheckers> for Bot {
    fn choose(&mut self, turn: &Turn<'_, ChineseCheckers>) -> Result<Option<Move>, SearchError> {
        Bot::choose(&self.seed(turn.seed()), turn.state(), Limits::new()).map(Some)
    }
}
