//! Three computer players, from the start to the end.

use std::error::Error;

use chinese_checkers::{ChineseCheckers, ForeignCamps, Position, Race, Rules};
use game_search::{Limits, Searcher};

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::new(3)?.foreign_camps(ForeignCamps::PassThrough);
    let mut position = Position::start(rules);
    // With more than two sides, alpha-beta plays each mover against all the rest.
    let mut searcher = Searcher::new(ChineseCheckers::new(rules), Race::new());
    for ply in 1..=600 {
        let best = *searcher.search(&position, Limits::new().depth(4))?.best();
        println!("{ply:>3}. {}: {best}", position.side_to_move());
        position.play(best)?;
        if let Some(winner) = position.winner() {
            println!("\n{position}\n{winner} wins");
            return Ok(());
        }
    }
    Err(format!("nobody has won:\n{position}").into())
}
