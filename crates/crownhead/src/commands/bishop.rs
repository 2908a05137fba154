use clap::Args;
use serde_json::{Value, json};
use shortest_moves::{BishopPuzzle, Square};

use crate::error::CommandError;
use crate::output::{Output, pluralize};
use crate::svg::SvgOutput;

#[derive(Args)]
pub(crate) struct Bishop {
    /// 64 characters from a1, b1 … to h8: `.` empty, `o` white, `*` black
    #[arg(value_parser = crate::input::text)]
    board: String,
    /// Where the black bishop stands, such as f8; the board has a `*` there
    square: String,
    #[command(flatten)]
    svg: SvgOutput,
}

impl Bishop {
    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        let (data, text) = solve(&self.board, &self.square, &self.svg)?;
        output.answer(&data, || text)
    }
}

pub(super) fn solve(
    board: &str,
    square: &str,
    svg: &SvgOutput,
) -> Result<(Value, String), CommandError> {
    let puzzle = BishopPuzzle::parse(board, square)?;
    let path: Vec<Square> = puzzle.solve().into_path().unwrap_or_default();
    svg.save(|| puzzle.drawing(&path))?;
    let names: Vec<String> = path.iter().map(ToString::to_string).collect();
    let moves = path.len() as i64 - 1;
    let verdict = match moves {
        -1 => format!("The bishop on {} cannot reach any white piece (-1).", puzzle.bishop()),
        _ => format!("{}: {}", pluralize(moves, "move"), names.join(" ")),
    };
    Ok((json!({ "moves": moves, "path": names }), format!("{}{verdict}\n", puzzle.draw(&path))))
}
