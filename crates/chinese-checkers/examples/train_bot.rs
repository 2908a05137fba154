//! Learns the weights with which `Bot` plays a game for two, and writes them to the path that is given.

use chinese_checkers::game_learning::Trainer;
use chinese_checkers::{Bot, ChineseCheckers, Position, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of the weights file to write")?;
    let (game, start) = (ChineseCheckers::default(), Position::start(Rules::default()));
    // The offset counts 100 for a row, and a lead of fifteen rows usually wins.
    let trainer = Trainer::new(game, start, Bot::features()).shards(16).scale(1_500).max_plies(200);
    trainer.run(|progress| println!("{progress}"))?.save(path)?;
    Ok(())
}
