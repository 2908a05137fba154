//! Learns Othello with the default settings, and plays the result against a handcrafted evaluation.

mod features;

use example_games::othello::{Board, Othello, UNIT, evaluate};
use game_learning::Trainer;
use game_search::{Limits, Match, Options, Searcher, Searching};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let features = features::features()?;
    let trainer = Trainer::new(Othello, Board::START, features.clone());
    let weights = trainer.threads(2).run(|progress| println!("{progress}"))?;

    let (options, limits) =
        (Options::new().selective(UNIT).table_mb(1), Limits::new().nodes(10_000));
    let learned = Searcher::with_options(Othello, features.evaluator(&weights)?, options.clone());
    let handcrafted = Searcher::with_options(Othello, evaluate, options);
    let players = (Searching::new(learned, limits.clone()), Searching::new(handcrafted, limits));
    let tally = Match::new(&Othello, Board::START).games(200).play(players.0, players.1, |_| {})?;
    println!("Learned against handcrafted: {tally}");
    Ok(())
}
