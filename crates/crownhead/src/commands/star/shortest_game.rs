use clap::Args;
use shortest_moves::{Formation, Hex, ShortestGameError};

use super::anytime::{AnytimeOptions, verdict};
use super::hole_move;
use super::transfer::Shape;
use crate::draw;
use crate::error::CommandError;
use crate::output::Output;
use crate::svg::SvgOutput;

#[derive(Args)]
pub(crate) struct ShortestGame {
    /// The size of each army: 2, a triangle of 1, 3, 6, 10 …, or a square of 4, 9 …
    #[arg(long, value_name = "N")]
    men: usize,
    /// How an army stands in its corner [default: a triangle if the men make one]
    #[arg(long, value_enum)]
    shape: Option<Shape>,
    /// Play on a rhombus with this many holes a side, from 2 to 64
    #[arg(long, value_name = "N", default_value_t = 9)]
    side: u64,
    #[command(flatten)]
    search: AnytimeOptions,
    #[command(flatten)]
    svg: SvgOutput,
}

impl ShortestGame {
    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        let side = super::rhombus_side(self.side, shortest_moves::ShortestGame::MAX_SIDE)?;
        let game = self.game(side).map_err(|error| CommandError::from(error).at("--men"))?;
        self.svg.check_writable()?;
        let answer = self.search.run(|budget| game.solve(budget));
        let moves = answer.path().map_or(&[][..], Vec::as_slice);
        self.svg.save(|| game.drawing(moves))?;

        let (mut data, verdict) = verdict(&answer.clone().map(|moves| moves.len()));
        data["path"] = moves.iter().map(hole_move::to_json).collect();
        output.answer(&data, || {
            let legend = "1 the first player, who makes the odd moves, 2 the second, + a hole that they use.";
            let drawing = draw::holes::board(game.board(), legend, |hole| match hole {
                _ if game.army(0).any(|man| man == hole) => '1',
                _ if game.army(1).any(|man| man == hole) => '2',
                _ if moves.iter().any(|mv| mv.holes().contains(&hole)) => '+',
                _ => '.',
            });
            format!("{drawing}{verdict}\n{}", hole_move::numbered_list(moves))
        })
    }

    fn game(&self, side: u32) -> Result<shortest_moves::ShortestGame, ShortestGameError> {
        let corner = |formation| shortest_moves::ShortestGame::corner(side, formation, self.men);
        match (self.shape, self.men) {
            (Some(shape), _) => corner(shape.into()),
            (None, 2) => shortest_moves::ShortestGame::new(side, &[Hex::new(0, 0), Hex::new(1, 0)]),
            (None, men) if men.isqrt().pow(2) == men => {
                corner(Formation::Triangle).or_else(|_| corner(Formation::Square))
            }
            (None, _) => corner(Formation::Triangle),
        }
    }
}
