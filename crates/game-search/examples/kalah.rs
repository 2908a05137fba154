//! Alpha-beta plays Monte Carlo search at Kalah, and the solver settles a small board.

use example_games::kalah::{Board, Kalah};
use game_search::{Limits, Match, MonteCarlo, Searcher, Searching, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let kalah = Kalah::new(6);
    let searcher = Searcher::new(kalah, |board: &Board| kalah.lead_in_store(board));
    let alpha_beta = Searching::new(searcher, Limits::new().nodes(5_000));
    let monte_carlo = Searching::new(MonteCarlo::new(kalah, 1), Limits::new().nodes(500));
    let tally =
        Match::new(&kalah, kalah.start(4)).games(40).play(alpha_beta, monte_carlo, |_| {})?;
    println!("Alpha-beta against Monte Carlo: {tally}");

    let small = Kalah::new(4);
    if let Some(score) = Solver::new(small).solve(&small.start(2), Limits::new())?.score() {
        println!("Four pits of two seeds are a {score} for the first side.");
    }
    Ok(())
}
