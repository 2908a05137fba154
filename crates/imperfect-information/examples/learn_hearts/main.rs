//! Learns Hearts for half a minute, and plays the result against three players that search.

mod features;

use std::time::Duration;

use example_games::hearts::{Hearts, Table};
use game_learning::Trainer;
use game_search::{Limits, Match, MaxN, Player, Searching};
use imperfect_information::{Determinized, Ismcts};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let features = features::features();
    let trainer = Trainer::new(Hearts, Table::default(), features.clone());
    let weights = trainer.time(Duration::from_secs(30)).run(|progress| println!("{progress}"))?;

    // The features show nothing hidden, so one drawn deal is as good as many.
    let greedy = MaxN::new(Hearts, features.evaluator(&weights)?).table_mb(0);
    let learned = Searching::new(Determinized::new(greedy, 1).worlds(1), Limits::new().depth(1));
    let searching = || Box::new(Searching::new(Ismcts::new(Hearts, 1), Limits::new().nodes(500)));
    let mut players: [Box<dyn Player<Hearts>>; 4] =
        [Box::new(learned), searching(), searching(), searching()];
    let settings = Match::new(&Hearts, Table::default()).games(1_000);
    println!("The learned player is the first:\n{}", settings.play_many(&mut players, |_| {})?);
    Ok(())
}
