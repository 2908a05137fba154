use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use shortest_moves::{Drawing, Grid, Hex, Piece, Place};

use crate::error::CommandError;
use crate::output::{Output, pluralize};
use crate::svg::SvgOutput;
use crate::{draw, input};

/// A larger grid does not fit a terminal.
const MAX_SIDE_DRAWN: usize = 60;

#[derive(Args)]
pub(crate) struct Reach {
    /// Rows of . for a free square and # for an obstacle; - is standard input
    file: PathBuf,
    /// bishop, rook, queen, knight, king, leaper:A,B or rider:A,B, or several joined by +
    #[arg(long)]
    piece: Piece,
    /// Where the piece starts, counting from 1,1 at the top left
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    from: String,
    /// Where it is to go
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    to: String,
    #[command(flatten)]
    svg: SvgOutput,
}

impl Reach {
    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        let (from, to) = (parse_place("--from", &self.from)?, parse_place("--to", &self.to)?);
        self.svg.check_is_not(&self.file)?;
        let grid = Grid::parse(&input::read(&self.file, Grid::MAX_BYTES)?)
            .map_err(|error| CommandError::from(error).at(input::name(&self.file)))?;
        let flag_at_fault = if grid.is_free(from) { "--to" } else { "--from" };
        let answer = grid
            .path(&self.piece, from, to)
            .map_err(|error| CommandError::from(error).at(flag_at_fault))?;
        let path = answer.into_path().unwrap_or_default();
        self.svg.save(|| Drawing::of_grid(&grid, from, &[to], &path))?;

        let moves = path.len() as i64 - 1;
        let pairs: Vec<[usize; 2]> =
            path.iter().map(|place| [place.row() + 1, place.column() + 1]).collect();
        output.answer(&json!({ "moves": moves, "path": pairs }), || {
            let names: Vec<String> =
                pairs.iter().map(|[row, column]| format!("{row},{column}")).collect();
            let verdict = match moves {
                -1 if !grid.is_free(to) => {
                    format!("An obstacle stands on {to}, so it cannot be reached (-1).")
                }
                -1 => format!("The piece cannot reach {to} from {from} (-1)."),
                _ => format!("{}: {}", pluralize(moves, "move"), names.join(" ")),
            };
            draw_grid(&grid, from, to, &path) + &verdict
        })
    }
}

fn parse_place(flag: &str, text: &str) -> Result<Place, CommandError> {
    let from_zero = |number: i32| usize::try_from(number).ok()?.checked_sub(1);
    // `ROW,COL` has the same syntax as a hole's `X,Y`.
    let pair =
        text.parse::<Hex>().ok().and_then(|pair| from_zero(pair.x()).zip(from_zero(pair.y())));
    pair.map(|(row, column)| Place::new(row, column)).ok_or_else(|| {
        let message =
            format!("{text:?} is not a square: write its row and column, counting from 1,1");
        CommandError::new("bad-square", message).at(flag)
    })
}

fn draw_grid(grid: &Grid, from: Place, to: Place, path: &[Place]) -> String {
    if grid.rows().max(grid.columns()) > MAX_SIDE_DRAWN {
        return String::new();
    }
    let symbol = |place: Place| match path.iter().position(|&stop| stop == place) {
        _ if !grid.is_free(place) => '#',
        _ if place == from => 'S',
        _ if place == to => 'G',
        Some(moves) => draw::last_digit(moves),
        None => '.',
    };
    let line = |row| {
        let symbols = (0..grid.columns()).map(|column| symbol(Place::new(row, column)).to_string());
        Vec::from_iter(symbols).join(" ") + "\n"
    };
    (0..grid.rows()).map(line).collect::<String>()
        + "S start, G goal, # an obstacle, a digit where a move ends.\n"
}
