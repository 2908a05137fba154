use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use shortest_moves::{Board, FixedPieces, Hex, HoleError, HoleList, HoleMove, Star};

use crate::output::{Output, counted};
use crate::refusal::Refusal;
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
}

impl Path {
    pub(super) fn run(self, output: &Output) -> Result<(), Refusal> {
        let star = super::star_of_size(self.size)?;
        let hole = |flag, text: &str| {
            let hole: Hex =
                text.parse().map_err(|error| Refusal::new("bad-hole", error).at(flag))?;
            let off_board = || {
                Refusal::new(
                    "bad-hole",
                    format!("{flag}: {hole} is not a hole of the star of size {}", star.size()),
                )
            };
            star.contains(hole).then_some(hole).ok_or_else(off_board)
        };
        let (from, to) = (hole("--from", &self.from)?, hole("--to", &self.to)?);
        let file = self.fixed.as_deref().map(input::name).unwrap_or_default();
        let list = match &self.fixed {
            Some(path) => HoleList::parse(&input::read(path, HoleList::MAX_BYTES)?)
                .map_err(|error| Refusal::new("bad-file", error).at(&file))?,
            None => HoleList::default(),
        };
        let (data, text) = solve(star, list.holes(), from, to).map_err(|error| {
            let line = list.line_of(error.hole()).unwrap_or_default();
            Refusal::from(error).at(format!("{file}: line {line}"))
        })?;
        output.answer(&data, || text)
    }
}

/// `star` must be within the limit for a board.
pub(crate) fn solve(
    star: Star,
    pieces: &[Hex],
    from: Hex,
    to: Hex,
) -> Result<(Value, String), HoleError> {
    let board = Board::star(star).expect("the size has been checked");
    let fixed = FixedPieces::new(&board, pieces.iter().copied())?;
    let answer = fixed.path(from, to)?;
    let moves: &[HoleMove] = answer.path().map_or(&[], Vec::as_slice);

    let pair = |hole: &Hex| [hole.x(), hole.y()];
    let entry = |mv: &HoleMove| json!({ "from": pair(&mv.from()), "to": pair(&mv.to()), "hops": mv.hops(), "holes": Vec::from_iter(mv.holes().iter().map(pair)) });
    let count = answer.path().map_or(-1, |moves| moves.len() as i64);
    let data = json!({ "moves": count, "path": Vec::from_iter(moves.iter().map(entry)) });

    let mut text =
        draw::star::star(star, |hole| match moves.iter().position(|mv| mv.to() == hole) {
            _ if fixed.has_piece(hole) => 'o',
            _ if hole == from => 'S',
            _ if hole == to => 'G',
            Some(index) => char::from(b'0' + ((index + 1) % 10) as u8),
            None if moves.iter().any(|mv| mv.holes().contains(&hole)) => '+',
            None => '.',
        });
    if !text.is_empty() {
        text += "S start, G goal, o a fixed piece, a digit where a move ends, + where a chain of hops lands.\n";
    }
    text += &match answer.path() {
        Some(_) => format!("{} from {from} to {to}:\n", counted(count, "move")),
        None if fixed.has_piece(to) => {
            format!("A fixed piece stands on {to}, so it cannot be reached (-1).\n")
        }
        None => format!("{to} cannot be reached from {from} (-1).\n"),
    };
    text.extend((1..).zip(moves).map(|(number, mv)| {
        format!("{number:>4}. {} {mv}\n", if mv.hops() == 0 { "step" } else { "hop " })
    }));
    Ok((data, text))
}
