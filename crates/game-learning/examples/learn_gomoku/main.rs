//! Learns a value and a policy for Gomoku in a minute, and plays them against a handcrafted evaluation.

mod features;

use std::time::Duration;

use example_games::gomoku::{Board, Gomoku, evaluate};
use game_learning::Trainer;
use game_search::{Limits, Match, Options, Searcher, Searching};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let features = features::features()?;
    let trainer =
        Trainer::new(Gomoku, Board::default(), features.clone()).time(Duration::from_secs(60));
    let weights = trainer.threads(2).run(|progress| println!("{progress}"))?;

    let (options, limits) =
        (Options::new().selective(100), Limits::new().time(Duration::from_millis(5)));
    let learned = Searcher::with_options(Gomoku, features.evaluator(&weights)?, options.clone());
    let handcrafted = Searcher::with_options(Gomoku, evaluate, options);
    let players = (Searching::new(learned, limits.clone()), Searching::new(handcrafted, limits));
    let tally = Match::new(&Gomoku, Board::default()).random_plies(6).games(200).play(
        players.0,
        players.1,
        |_| {},
    )?;
    println!("Learned against handcrafted: {tally}");
    Ok(())
}
