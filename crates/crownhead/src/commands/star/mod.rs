mod anytime;
mod hole_move;
mod info;
mod moves;
pub(super) mod path;
mod relay;
mod shortest_game;
mod solve;
mod threads;
mod transfer;

use clap::Subcommand;
use shortest_moves::Star;

use crate::error::CommandError;
use crate::output::Output;

#[derive(Subcommand)]
pub(crate) enum StarCommand {
    /// Count the holes, edges, clusters and shortest paths from tip to tip
    Info(info::Info),
    /// Find the fewest moves for one piece among pieces that never move
    Path(path::Path),
    /// Find the fewest moves for a piece to cross the star, with the other players' help
    Relay(relay::Relay),
    /// Find the fewest moves for a whole army to reach the opposite corner
    Transfer(transfer::Transfer),
    /// Find the shortest game between two players who cooperate
    ShortestGame(shortest_game::ShortestGame),
    /// Solve every position of the game for two on a small rhombus
    Solve(solve::Solve),
    /// List a player's moves in a game of Chinese checkers
    Moves(moves::Moves),
}

impl StarCommand {
    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        match self {
            Self::Info(info) => info.run(output),
            Self::Path(path) => path.run(output),
            Self::Relay(relay) => relay.run(output),
            Self::Transfer(transfer) => transfer.run(output),
            Self::ShortestGame(game) => game.run(output),
            Self::Solve(solve) => solve.run(output),
            Self::Moves(moves) => moves.run(output),
        }
    }
}

fn star_of_size(size: u64, largest: u32) -> Result<Star, CommandError> {
    let size_in_range = u32::try_from(size).ok().filter(|&size| size <= largest);
    size_in_range.and_then(|size| Star::new(size).ok()).ok_or_else(|| {
        let message =
            format!("--size {size} is beyond the limit: here a star's size is from 1 to {largest}");
        CommandError::new("beyond-limit", message)
    })
}

fn rhombus_side(side: u64, longest: u32) -> Result<u32, CommandError> {
    u32::try_from(side).ok().filter(|side| (1..=longest).contains(side)).ok_or_else(|| {
        let message = format!("--side {side} is beyond the limit: a side is from 1 to {longest}");
        CommandError::new("beyond-limit", message)
    })
}
