use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use shortest_moves::{Board, FixedPieces, Hex, HoleError, HoleList, HoleMove};

use super::hole_move;
use crate::error::CommandError;
use crate::output::{Output, pluralize};
use crate::svg::SvgOutput;
use crate::{draw, input};

#[derive(Args)]
pub(crate) struct Path {
    /// The holes along a side of one point, from 1 to 1000
    #[arg(long, value_name = "N", default_value_t = 4)]
    size: u64,
    /// The fixed pieces, one x,y a line; - is standard input
    #[arg(long, value_name = "FILE")]
    fixed: Option<PathBuf>,
    /// Where the piece starts; the top tip is 0,0
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: String,
    /// Where it is to go; the bottom tip is 2N,2N
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: String,
    #[command(flatten)]
    svg: SvgOutput,
}

impl Path {
    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        let star = super::star_of_size(self.size, Board::MAX_STAR_SIZE)?;
        let hole = |flag, text: &str| {
            let hole: Hex = text.parse().map_err(|error| CommandError::from(error).at(flag))?;
            let off_board = || {
                CommandError::new(
                    "bad-hole",
                    format!("{flag}: {hole} is not a hole of the star of size {}", star.size()),
                )
            };
            star.contains(hole).then_some(hole).ok_or_else(off_board)
        };
        let (from, to) = (hole("--from", &self.from)?, hole("--to", &self.to)?);
        let file = self.fixed.as_deref().map(input::name).unwrap_or_default();
        if let Some(path) = &self.fixed {
            self.svg.check_is_not(path)?;
        }
        let list = match &self.fixed {
            Some(path) => HoleList::parse(&input::read(path, HoleList::MAX_BYTES)?)
                .map_err(|error| CommandError::from(error).at(&file))?,
            None => HoleList::default(),
        };
        let in_file = |error: HoleError| {
            let line = list.line_of(error.hole()).unwrap_or_default();
            CommandError::from(error).at(format!("{file}: line {line}"))
        };
        let board = Board::star(star)?;
        let fixed = FixedPieces::new(&board, list.holes().iter().copied()).map_err(in_file)?;
        let moves = fixed.path(from, to).map_err(in_file)?.into_path();
        self.svg.save(|| fixed.drawing(from, &[to], moves.as_deref().unwrap_or_default()))?;
        let (data, text) = report(&fixed, from, to, moves.as_ref());
        output.answer(&data, || text)
    }
}

pub(crate) fn report(
    fixed: &FixedPieces<'_>,
    from: Hex,
    to: Hex,
    path: Option<&Vec<HoleMove>>,
) -> (Value, String) {
    let moves = path.map_or(&[][..], Vec::as_slice);
    let count = path.map_or(-1, |moves| moves.len() as i64);
    let data =
        json!({ "moves": count, "path": Vec::from_iter(moves.iter().map(hole_move::to_json)) });

    let legend = "S start, G goal, o a fixed piece, a digit where a move ends, + where a chain of hops lands.";
    let mut text = draw::holes::board(fixed.board(), legend, |hole| match hole {
        _ if fixed.has_piece(hole) => 'o',
        _ if hole == from => 'S',
        _ if hole == to => 'G',
        _ => draw::holes::on_path(hole, moves),
    });
    text += &match path {
        Some(_) => format!("{} from {from} to {to}:\n", pluralize(count, "move")),
        None if fixed.has_piece(to) => {
            format!("A fixed piece stands on {to}, so it cannot be reached (-1).\n")
        }
        None => format!("{to} cannot be reached from {from} (-1).\n"),
    };
    (data, text + &hole_move::numbered_list(moves))
}
