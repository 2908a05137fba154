//! Learns backgammon for a minute, and plays the result against what ten seconds had learned.

mod features;

use std::time::Duration;

use example_games::backgammon::{Backgammon, Board};
use game_learning::Trainer;
use game_search::{Expectimax, Limits, Match, Searching};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let features = features::features();
    let player = |seconds| -> Result<_, Box<dyn std::error::Error>> {
        let trainer = Trainer::new(Backgammon, Board::START, features.clone());
        let trainer = trainer.time(Duration::from_secs(seconds)).threads(2);
        let weights = trainer.run(|progress| println!("{progress}"))?;
        let search = Expectimax::new(Backgammon, features.evaluator(&weights)?).table_mb(0);
        Ok(Searching::new(search, Limits::new().depth(1)))
    };
    let settings = Match::new(&Backgammon, Board::START).random_plies(0).games(10_000);
    println!("A minute against ten seconds: {}", settings.play(player(60)?, player(10)?, |_| {})?);
    Ok(())
}
