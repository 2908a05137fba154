use draughts_rules::History;
use serde_json::json;

use crate::draw;
use crate::error::CommandError;
use crate::output::{Output, pluralize};
use crate::position::{PositionArguments, status};

pub(super) fn run(position: &PositionArguments, output: &Output) -> Result<(), CommandError> {
    let game = position.game()?;
    let (fen, moves) = (game.position().to_string(), legal_moves(&game));
    output.answer(&json!({ "fen": fen, "moves": moves, "status": status(&game) }), || {
        let list = if moves.is_empty() {
            String::new()
        } else {
            format!("{}: {}", pluralize(moves.len(), "move"), moves.join(" "))
        };
        format!("{}FEN {fen}\n{list}", draw::draughts::game(&game))
    })
}

/// The legal moves in long notation. Empty once the game is over.
pub(super) fn legal_moves(game: &History) -> Vec<String> {
    let routes = if game.outcome().is_none() { game.position().legal_routes() } else { Vec::new() };
    routes.iter().map(ToString::to_string).collect()
}
