use draughts_rules::{Draughts, Move};
use game_search::{Limits, Player, SearchError, Turn};

use crate::Engine;

/// An [`Engine`] as a player in a `game_search::Match`, which supplies the random seed for a
/// level's mistakes and openings.
///
/// ```
/// use draughts_engine::{Engine, EnginePlayer, Level, Limits};
/// use draughts_rules::{Draughts, Position, Variant};
/// use game_search::Match;
///
/// let player = |level| -> EnginePlayer {
///     Engine::new().table_mb(1).level(level).into_player(Limits::new())
/// };
/// let start = Position::start(Variant::English);
/// let tally = Match::new(&Draughts::new(Variant::English), start.into())
///     .games(2)
///     .play(player(Level::new(4)?), player(Level::WEAKEST), |_| {})?;
/// assert!(tally.wins() > tally.losses());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct EnginePlayer {
    pub(crate) engine: Engine,
    pub(crate) limits: Limits,
}

impl Player<Draughts> for EnginePlayer {
    fn choose(&mut self, turn: &Turn<'_, Draughts>) -> Result<Option<Move>, SearchError> {
        if let [only] = turn.moves() {
            return Ok(Some(*only));
        }
        self.engine.seed = turn.seed();
        let limits = self.limits.clone();
        Ok(Some(*self.engine.search(turn.state(), turn.history(), limits, &mut |_| {})?.best()))
    }

    fn new_game(&mut self) {
        self.engine.clear();
    }
}
