//! Learns 2048, a game for one side and chance, for a minute, and plays the result beside a handcrafted evaluation.

mod scored;

use std::time::Duration;

use example_games::twenty_forty_eight::{Grid, TwentyFortyEight, evaluate};
use game_learning::Trainer;
use game_search::{Expectimax, Limits, Match, Player, Request, Search, Turn};
use scored::Scored;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let features = scored::features()?;
    let trainer = Trainer::new(Scored, Grid::START, features.clone());
    let weights =
        trainer.time(Duration::from_secs(60)).threads(2).run(|progress| println!("{progress}"))?;

    let goal = TwentyFortyEight { goal: 11 };
    let mut learned = Expectimax::new(Scored, features.evaluator(&weights)?).table_mb(1);
    let mut handcrafted = Expectimax::new(goal, evaluate).table_mb(1);
    for depth in [1, 3] {
        let limits = Limits::new().depth(depth);
        let mut learned = |turn: &Turn<'_, TwentyFortyEight>| {
            Some(*learned.run(Request::new(turn.state(), limits.clone())).ok()?.best())
        };
        let mut handcrafted = |turn: &Turn<'_, TwentyFortyEight>| {
            Some(*handcrafted.run(turn.request(limits.clone())).ok()?.best())
        };
        let mut players: [&mut dyn Player<_>; 2] = [&mut learned, &mut handcrafted];
        let settings = Match::new(&goal, Grid::START).random_plies(0).games(1_000);
        let standings = settings.play_many(&mut players, |_| {})?;
        println!(
            "Games that reached 2048 at depth {depth}, learned and then handcrafted:\n{standings}"
        );
    }
    Ok(())
}
