//! Monte Carlo search with RAVE and a kept tree, against plain UCT at Hex.

use example_games::hex::{Board, Hex};
use game_search::{Limits, Match, MonteCarlo, SearchError, Searching};

fn main() -> Result<(), SearchError> {
    let (hex, limits) = (Hex::new(9), Limits::new().nodes(1_000));
    let rave = MonteCarlo::new(hex, 0).rave(true);
    let first = Searching::new(rave.reuse_tree(true), limits.clone());
    let second = Searching::new(MonteCarlo::new(hex, 0), limits);
    let tally = Match::new(&hex, Board::EMPTY).random_plies(2).play(first, second, |_| {})?;
    println!("RAVE against plain UCT, with 1,000 playouts a move: {tally}");
    Ok(())
}
