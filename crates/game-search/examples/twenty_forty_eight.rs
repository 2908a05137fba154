//! A game for one side and chance: how often does `Expectimax` make the 2048 tile?

use example_games::twenty_forty_eight::{Grid, TwentyFortyEight, evaluate};
use game_search::{Expectimax, Limits, Match, SearchError, Searching};

fn main() -> Result<(), SearchError> {
    let game = TwentyFortyEight { goal: 11 };
    // Three slides, and the two tiles between them.
    let player =
        Searching::new(Expectimax::new(game, evaluate).table_mb(1), Limits::new().depth(5));
    let settings = Match::new(&game, Grid::START).random_plies(0).games(100);
    let standings = settings.play_many(&mut [player], |_| {})?;
    println!("Games that reached 2048: {}", standings.players()[0]);
    Ok(())
}
