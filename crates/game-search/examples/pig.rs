//! A game with dice: `Expectimax` advises on a few turns, and three kinds of player meet in a match.

use std::error::Error;

use example_games::pig::{Action, Lead, Optimum, Pig, Table, evaluate};
use game_search::{Expectimax, Limits, Match, MaxN, MonteCarlo, Player, Searching, Turn};

fn main() -> Result<(), Box<dyn Error>> {
    let optimum = Optimum::new(100);
    let mut search = Expectimax::new(Pig::to(100), evaluate);
    for (scores, pot) in [([0, 0], 15), ([0, 0], 25), ([40, 90], 25)] {
        let report = search.search(&Table::new(scores, pot), Limits::new().nodes(1_000_000))?;
        let (best, loss) = (*report.best(), 100.0 * optimum.loss(scores, pot, *report.best()));
        println!(
            "At {scores:?} with a pot of {pot}: {best:?}, which is {loss:.2}% worse than optimal"
        );
    }

    let (game, limits) = (Pig::to(100).players(3), Limits::new().nodes(1_000));
    let holds_at_20 = |turn: &Turn<'_, Pig>| {
        Some(if turn.state().pot() < 20 { Action::Roll } else { Action::Hold })
    };
    let mut players: [Box<dyn Player<Pig>>; 3] = [
        Box::new(Searching::new(MaxN::new(game, Lead).table_mb(1), limits.clone())),
        Box::new(Searching::new(MonteCarlo::new(game, 0).evaluator(Lead, 1000), limits)),
        Box::new(holds_at_20),
    ];
    let standings = Match::new(&game, Table::START).games(600).play_many(&mut players, |_| {})?;
    println!("Max^n, Monte Carlo and holding at 20:\n{standings}");
    Ok(())
}
