//! A game as the page sends it.

use draughts_rules::{History, Position, Square, Variant};
use serde::{Deserialize, Serialize};

use super::ApiError;
use crate::position::played_moves;

pub(super) const MAX_PLIES: usize = 20_000;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct GameRecord {
    variant: String,
    /// Where it began, if not at the start.
    fen: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
    /// Whether a draw by rule leaves the game open.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    claimable: bool,
}

impl GameRecord {
    pub(crate) fn of(game: &History) -> Self {
        let (start, variant) = (game.start(), game.start().variant());
        let fen = (*start != Position::start(variant)).then(|| start.to_string());
        let (moves, claimable) = (played_moves(game), game.has_claimable_draws());
        Self { variant: variant.name().into(), fen, moves, claimable }
    }

    pub(super) fn moves(&self) -> &[String] {
        &self.moves
    }

    /// The game, which must not be over.
    pub(super) fn replay_unfinished(&self) -> Result<History, ApiError> {
        let game = self.replay()?;
        match game.outcome() {
            Some(outcome) => {
                Err(ApiError::unprocessable("game-over", format!("the game is over: {outcome}")))
            }
            None => Ok(game),
        }
    }

    pub(super) fn replay(&self) -> Result<History, ApiError> {
        if self.moves.len() > MAX_PLIES {
            return Err(ApiError::unprocessable(
                "beyond-limit",
                format!("a game may have at most {MAX_PLIES} plies"),
            ));
        }
        let variant: Variant = self.variant.parse()?;
        let start = self.fen.as_ref().map(|fen| Position::from_fen(variant, fen)).transpose()?;
        let mut game = History::new(start.unwrap_or(Position::start(variant)));
        if self.claimable {
            game = game.with_claimable_draws();
        }
        // A loaded game may go on past a draw, and so may one that was saved under other draw rules.
        for (ply, text) in (1..).zip(&self.moves) {
            game.waive_draw();
            game.play_text(text).map_err(|reason| {
                ApiError::unprocessable(reason.code(), format!("ply {ply}: {reason}"))
            })?;
        }
        Ok(game)
    }
}

pub(super) fn square_names(squares: impl IntoIterator<Item = Square>) -> Vec<String> {
    squares.into_iter().map(|square| square.to_string()).collect()
}
