//! Analyses a chess position for a second: `cargo run --release --example chess -- "FEN"`.

use std::process::ExitCode;
use std::time::Duration;

use example_games::chess::cozy_chess::util::display_uci_move;
use example_games::chess::{Board, Chess, Move, PAWN, evaluate};
use game_search::{Limits, Options, Report, Request, Search, Searcher};

fn print_depth(mut board: Board, report: &Report<Move>) {
    let (depth, deepest) = (report.depth(), report.selective_depth());
    print!("depth {depth}/{deepest}, {} nodes, {}:", report.nodes(), report.score());
    for &mv in report.best_line().moves() {
        print!(" {}", display_uci_move(&board, mv));
        board.play(mv);
    }
    println!();
}

fn analyse(fen: Option<String>) -> Result<(), Box<dyn std::error::Error>> {
    let board: Board = fen.map_or(Ok(Board::default()), |fen| fen.parse())?;
    let mut searcher = Searcher::with_options(Chess, evaluate, Options::new().selective(PAWN));
    let request = Request::<Chess>::new(&board, Limits::new().time(Duration::from_secs(1)));
    let report = searcher.run(request.on_depth(|report| print_depth(board.clone(), report)))?;
    println!("best move {}", display_uci_move(&board, *report.best()));
    Ok(())
}

fn main() -> ExitCode {
    if let Err(error) = analyse(std::env::args().nth(1)) {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
