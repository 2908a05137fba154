use draughts_rules::{Draughts, Move};
use game_search::{Limits, Player, Turn};

use crate::Engine;

/// An [`Engine`] in a `game_search::Match`. The match seeds its mistakes.
#[derive(Debug)]
pub struct EnginePlayer {
    pub(crate) engine: Engine,
    pub(crate) limits: Limits,
}

impl Player<Draughts> for EnginePlayer {
    fn choose(&mut self, turn: &Turn<'_, Draughts>) -> Option<Move> {
        if let [only] = turn.moves() {
            return Some(*only);
        }
        self.engine.seed = turn.seed();
        let report = self.engine.search(
            turn.state(),
            turn.history(),
            None,
            self.limits.clone(),
            &mut |_| {},
        );
        Some(*report.ok()?.best())
    }

    fn new_game(&mut self) {
        self.engine.clear();
    }
}
