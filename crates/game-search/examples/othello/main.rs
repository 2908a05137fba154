//! Measures what `Options::selective` gains in Othello, by a match against the default options.

mod game;

use game::{Board, Othello, UNIT, evaluate};
use game_search::{Limits, Match, MatchError, Options, Searcher, Searching};

fn main() -> Result<(), MatchError> {
    let player = |options: Options| {
        let searcher = Searcher::with_options(Othello, evaluate, options.table_mb(1));
        Searching::new(searcher, Limits::new().nodes(10_000))
    };
    let (selective, plain) = (player(Options::new().selective(UNIT)), player(Options::new()));
    let tally = Match::new(&Othello, Board::START).games(200).play(selective, plain, |_| {})?;
    println!("Selective against plain alpha-beta: {tally}");
    Ok(())
}
