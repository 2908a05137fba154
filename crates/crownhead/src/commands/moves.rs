use serde_json::json;

use crate::draw;
use crate::error::CommandError;
use crate::output::{Output, pluralize};
use crate::position::{PositionArguments, route_names, status};

pub(super) fn run(position: &PositionArguments, output: &Output) -> Result<(), CommandError> {
    let game = position.game()?;
    let (fen, moves) = (game.position().to_string(), route_names(&game.legal_routes()));
    output.answer(&json!({ "fen": fen, "moves": moves, "status": status(&game) }), || {
        let list = if moves.is_empty() {
            String::new()
        } else {
            format!("{}: {}", pluralize(moves.len(), "move"), moves.join(" "))
        };
        format!("{}FEN {fen}\n{list}", draw::draughts::game(&game))
    })
}
