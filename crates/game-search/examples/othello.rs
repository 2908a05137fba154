//! Measures what `Options::selective` gains in Othello, by a match against the default options.

use example_games::othello::{Board, Othello, UNIT, evaluate};
use game_search::{Limits, Match, Options, SearchError, Searcher, Searching};

fn main() -> Result<(), SearchError> {
    let player = |options: Options| {
        let searcher = Searcher::with_options(Othello, evaluate, options.table_mb(1));
        Searching::new(searcher, Limits::new().nodes(10_000))
    };
    let (selective, plain) = (player(Options::new().selective(UNIT)), player(Options::new()));
    let tally = Match::new(&Othello, Board::START).games(200).play(selective, plain, |_| {})?;
    println!("Selective against plain alpha-beta: {tally}");
    Ok(())
}
