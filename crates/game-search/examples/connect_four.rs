//! Solves Connect Four positions, each given as the columns played, from 1 to 7.
//!
//! `connect_four 4455 32164625` explains those. With no arguments it reads a position from the
//! start of each line of standard input, and prints it with its score in Pascal Pons' scale.

use std::error::Error;

use example_games::connect_four::{Board, ConnectFour, column, evaluate, pons_score};
use game_search::{Limits, Searcher, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let mut solver = Solver::new(ConnectFour);
    for text in std::env::args().skip(1) {
        let board = Board::after(&text)?;
        let mut searcher = Searcher::new(ConnectFour, evaluate);
        let report = searcher.search(&board, Limits::new().depth(12))?;
        println!("{text}: a search likes column {} ({})", column(*report.best()), report.score());

        let solution = solver.solve(&board, Limits::new())?;
        if let (Some(score), Some(&best)) = (solution.score(), solution.best()) {
            println!("{text}: column {} is a proved {score}", column(best));
        }
    }
    if std::env::args().len() > 1 {
        return Ok(());
    }
    for (number, line) in (1..).zip(std::io::stdin().lines()) {
        let line = line?;
        let Some(text) = line.trim_start_matches('\u{feff}').split_whitespace().next() else {
            continue;
        };
        let board = Board::after(text).map_err(|error| format!("line {number}: {error}"))?;
        let score =
            solver.value(&board, Limits::new())?.score().ok_or("the proof was cut short")?;
        println!("{text} {}", pons_score(&board, score));
    }
    Ok(())
}
