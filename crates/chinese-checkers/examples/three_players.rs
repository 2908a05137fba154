//! Three computer players, from the start to the end.

use std::error::Error;

use chinese_checkers::{Bot, ForeignCamps, Position, Rules};
use game_search::Limits;

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::new(3)?.foreign_camps(ForeignCamps::PassThrough);
    let mut position = Position::start(rules);
    for ply in 1..=600 {
        let best = Bot::new().choose(&position, Limits::new())?;
        println!("{ply:>3}. {}: {best}", position.side_to_move());
        position.play(best)?;
        if let Some(winner) = position.winner() {
            println!("\n{position}\n{winner} wins");
            return Ok(());
        }
    }
    Err(format!("nobody has won:\n{position}").into())
}
