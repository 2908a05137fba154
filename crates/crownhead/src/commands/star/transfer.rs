use clap::{Args, ValueEnum};
use shortest_moves::{Board, Formation, Hex};

use super::anytime::{AnytimeOptions, verdict};
use super::hole_move;
use crate::draw;
use crate::error::CommandError;
use crate::output::Output;
use crate::svg::SvgOutput;

#[derive(Args)]
pub(crate) struct Transfer {
    /// The size of the army: 1, 3, 6, 10, 15 … for a triangle, and 1, 4, 9, 16 … for a square
    #[arg(long, value_name = "N")]
    men: usize,
    /// How the army stands in its corner
    #[arg(long, value_enum, default_value = "triangle")]
    shape: Shape,
    /// In how many directions a man moves: 6 is Chinese checkers, and 8 is Halma
    #[arg(long, value_enum, default_value = "6")]
    directions: Directions,
    /// Play on a rhombus with this many holes a side, from 1 to 64
    #[arg(long, value_name = "N", default_value_t = 9, conflicts_with = "size")]
    side: u64,
    /// Play on a whole star of this size, from 1 to 25
    #[arg(long, value_name = "N")]
    size: Option<u64>,
    /// Find a short solution by beam search, without proving it shortest
    #[arg(long)]
    fast: bool,
    #[command(flatten)]
    search: AnytimeOptions,
    #[command(flatten)]
    svg: SvgOutput,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Shape {
    Triangle,
    Square,
}

impl From<Shape> for Formation {
    fn from(shape: Shape) -> Self {
        match shape {
            Shape::Triangle => Self::Triangle,
            Shape::Square => Self::Square,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Directions {
    #[value(name = "4")]
    Four,
    #[value(name = "6")]
    Six,
    #[value(name = "8")]
    Eight,
}

impl Transfer {
    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        let transfer =
            shortest_moves::Transfer::corner(&self.board()?, self.shape.into(), self.men)
                .map_err(|error| CommandError::from(error).at("--men"))?;
        self.svg.check_writable()?;
        let answer = self.search.run(|budget| {
            if self.fast { transfer.solve_fast(budget) } else { transfer.solve(budget) }
        });
        let moves = answer.path().map_or(&[][..], Vec::as_slice);
        self.svg.save(|| transfer.drawing(moves))?;

        let (mut data, verdict) = verdict(&answer.clone().map(|moves| moves.len()));
        data["path"] = moves.iter().map(hole_move::to_json).collect();
        output.answer(&data, || {
            let legend =
                "o a man at the start, G the goal, + a hole that the army uses on its way.";
            let drawing = draw::holes::board(transfer.board(), legend, |hole| match hole {
                _ if transfer.start().any(|man| man == hole) => 'o',
                _ if transfer.goal().any(|goal| goal == hole) => 'G',
                _ if moves.iter().any(|mv| mv.holes().contains(&hole)) => '+',
                _ => '.',
            });
            format!("{drawing}{verdict}\n{}", hole_move::numbered_list(moves))
        })
    }

    fn board(&self) -> Result<Board, CommandError> {
        let directions = match self.directions {
            Directions::Four => Board::FOUR_DIRECTIONS,
            Directions::Six => Board::SIX_DIRECTIONS,
            Directions::Eight => Board::EIGHT_DIRECTIONS,
        };
        let (longest_side, largest_star) =
            (shortest_moves::Transfer::MAX_SIDE, shortest_moves::Transfer::MAX_STAR_SIZE);
        Ok(match self.size {
            Some(size) => {
                let holes: Vec<Hex> = super::star_of_size(size, largest_star)?.holes().collect();
                Board::new(&holes, directions)?
            }
            None => Board::rhombus(super::rhombus_side(self.side, longest_side)?, directions)?,
        })
    }
}
