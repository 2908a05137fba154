mod info;
pub(super) mod path;

use clap::Subcommand;
use shortest_moves::{Board, Star};

use crate::output::Output;
use crate::refusal::Refusal;

#[derive(Subcommand)]
pub(crate) enum StarCommand {
    /// Count the holes, edges, clusters and shortest paths from tip to tip
    Info(info::Info),
    /// Find the fewest moves for one piece among pieces that never move
    Path(path::Path),
}

impl StarCommand {
    pub(super) fn run(self, output: &Output) -> Result<(), Refusal> {
        match self {
            Self::Info(info) => info.run(output),
            Self::Path(path) => path.run(output),
        }
    }
}

fn star_of_size(size: u64) -> Result<Star, Refusal> {
    let size_in_range = u32::try_from(size).ok().filter(|&size| size <= Board::MAX_STAR_SIZE);
    size_in_range.and_then(|size| Star::new(size).ok()).ok_or_else(|| {
        let message = format!(
            "--size {size} is beyond the limit: a star's size is from 1 to {}",
            Board::MAX_STAR_SIZE
        );
        Refusal::new("beyond-limit", message)
    })
}
