//! With no arguments: one example of each of the three problems.

use draughts_engine::{Engine, Limits};
use draughts_rules::{History, Position, Variant};
use serde_json::json;
use shortest_moves::{Board, FixedPieces, Hex, Star};

use super::{analyze, bishop, star};
use crate::error::CommandError;
use crate::output::Output;
use crate::svg::SvgOutput;

pub(super) const BISHOP_BOARD: &str =
    ".oo.oooo.o..o.....o..................o...........*.*....*.**.*..";
const FIXED_PIECES: [(i32, i32); 10] =
    [(1, 0), (2, 1), (1, 3), (3, 3), (6, 0), (4, 5), (5, 5), (1, 6), (7, 6), (7, 3)];
const OPENING: &str = "11-15 23-19 8-11 22-17 9-14 25-22 6-9 17-13 2-6 29-25 4-8 22-17";
const SEARCH_DEPTH: u32 = 16;

pub(super) fn run(output: &Output) -> Result<(), CommandError> {
    let (bishop_data, bishop_text) = bishop::solve(BISHOP_BOARD, "f8", &SvgOutput::default())?;

    let [from, _, _, to, _, _] = Star::STANDARD.tips();
    let board = Board::star(Star::STANDARD)?;
    let fixed = FixedPieces::new(&board, FIXED_PIECES.map(|(x, y)| Hex::new(x, y)))?;
    let (star_data, star_text) = star::path::report(&fixed, from, to, fixed.path(from, to)?.path());

    let mut game = History::new(Position::start(Variant::English));
    game.play_line(OPENING)?;
    let report = Engine::new().analyze(&game, Limits::new().depth(SEARCH_DEPTH)).ok();
    let analysis = analyze::Analysis::new(&game, report.as_ref());

    let data = json!({ "bishop": bishop_data, "star": star_data, "checkers": analysis.to_json() });
    output.answer(&data, || {
        let checkers_text = analysis.to_text();
        format!(
            "1. The fewest moves until the black bishop on f8 takes a white piece (o)\n\n{bishop_text}\n\
             2. The fewest moves across a Chinese-checkers board, among pieces that stay put\n\n{star_text}\n\
             3. Checkers: the best move by alpha-beta search (b and w are men; scores are in men)\n\n{checkers_text}\n\
             To play against the computer:  crownhead play\n\
             From a checkout:               cargo run --release -- play\n\
             Every command:                 crownhead --help"
        )
    })
}
