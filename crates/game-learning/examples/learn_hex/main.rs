//! Learns a value and a policy for Hex on 9×9, and plays PUCT with them against RAVE with the game's own playouts.

mod features;

use std::time::Duration;

use example_games::hex::{Board, Hex};
use game_learning::Trainer;
use game_search::{Limits, Match, MonteCarlo, Searching};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (hex, features) = (Hex::new(9), features::features(9)?);
    let trainer = Trainer::new(hex, Board::EMPTY, features.clone()).time(Duration::from_secs(120));
    let evaluator =
        features.evaluator(&trainer.threads(2).run(|progress| println!("{progress}"))?)?;

    let (max_value, limits) = (evaluator.max_value(), Limits::new().time(Duration::from_millis(5)));
    let learned =
        Searching::new(MonteCarlo::new(hex, 0).evaluator(evaluator, max_value), limits.clone());
    let rave = Searching::new(MonteCarlo::new(hex, 0).rave(true), limits);
    let tally = Match::new(&hex, Board::EMPTY).random_plies(2).play(learned, rave, |_| {})?;
    println!("Learned against RAVE: {tally}");
    Ok(())
}
