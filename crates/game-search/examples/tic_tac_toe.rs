//! Two perfect players draw at tic-tac-toe.

use example_games::tic_tac_toe::{Board, TicTacToe};
use game_search::{Game, Limits, Searcher};

fn main() {
    let (mut searcher, mut board) = (Searcher::new(TicTacToe, |_: &Board| 0), [None; 9]);
    while let Ok(report) = searcher.search(&board, Limits::new()) {
        println!("cell {}: {}", report.best(), report.score());
        TicTacToe.play(&mut board, report.best());
    }
}
