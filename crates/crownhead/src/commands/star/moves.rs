use chinese_checkers::{Move, Player, Position, Rules};
use clap::Args;
use serde_json::json;

use crate::error::CommandError;
use crate::output::{Output, pluralize};

#[derive(Args)]
pub(crate) struct Moves {
    /// 121 characters in reading order: . for an empty hole, or a player's digit
    #[arg(value_parser = crate::input::text)]
    board: String,
    /// The digit of the player to move
    #[arg(long, value_name = "K")]
    turn: usize,
}

impl Moves {
    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        let mover = self.turn.checked_sub(1).and_then(Player::new).ok_or_else(|| {
            CommandError::new(
                "bad-turn",
                format!("--turn {} is not a player's digit from 1 to 6", self.turn),
            )
        })?;
        // With open camps and no swaps, the moves do not depend on how many play or where they sit.
        let position = Position::parse(Rules::new(6).expect("six can play"), &self.board, mover)?;
        let moves_of =
            |from| position.destinations(from).into_iter().map(move |to| Move::new(from, to));
        let moves: Vec<Move> = position.pieces(mover).into_iter().flat_map(moves_of).collect();
        output.answer(&json!({ "moves": Vec::from_iter(moves.iter().map(Move::to_string)) }), || {
            let start = |mv: &Move| mv.ends().map(|(from, _)| from);
            let line = |moves: &[Move]| Vec::from_iter(moves.iter().map(Move::to_string)).join(" ") + "\n";
            let lines: String = moves.chunk_by(|a, b| start(a) == start(b)).map(line).collect();
            format!("{position}Holes are numbered from 0 in reading order, and {mover} has {}.\n{lines}", pluralize(moves.len(), "move"))
        })
    }
}
