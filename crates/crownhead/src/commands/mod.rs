//! The subcommands, a module each. Doc comments on clap's types are the `--help` texts.

pub(crate) mod analyze;
mod bench;
mod bishop;
mod completions;
mod hub;
mod matches;
mod moves;
mod overview;
mod pdn;
mod perft;
pub(crate) mod play;
mod reach;
mod star;
pub(crate) mod tables;

use clap::Subcommand;

use crate::error::CommandError;
use crate::output::Output;
use crate::position::PositionArguments;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play draughts against the computer, in the browser or in the terminal; by default, English with regicide
    Play(play::Play),
    /// List the legal moves of a draughts position
    Moves(PositionArguments),
    /// Find the best move in a draughts position, by alpha-beta search
    #[command(
        after_help = "The first limit reached, or Ctrl-C, ends the search. With no limit and no level, it takes a second."
    )]
    Analyze(analyze::Analyze),
    /// Count the leaves of the move tree from a draughts position
    Perft(perft::Perft),
    /// Play two draughts players against each other, and give the difference in Elo
    #[command(
        after_help = "Each pair of games begins with the same opening, and the players swap colours. Ctrl-C gives the tally so far."
    )]
    Match(Box<matches::Match>),
    /// Build or probe endgame tables (tablebases)
    #[command(subcommand)]
    Tables(tables::TablesCommand),
    /// Run as a Hub protocol engine on standard input and output, for a GUI or pydraughts
    Hub(hub::Hub),
    /// Run a fixed set of draughts searches, and count their nodes
    Bench,
    /// Check or reformat a PDN file of draughts games
    #[command(subcommand)]
    Pdn(pdn::PdnCommand),
    /// Find the fewest moves until a bishop takes a white piece
    #[command(after_help = format!("Example: crownhead bishop '{}' f8", overview::BISHOP_BOARD))]
    Bishop(bishop::Bishop),
    /// Find the fewest moves for a chess piece among obstacles, on any rectangle
    Reach(reach::Reach),
    /// Solve fewest-move problems and list moves on the Chinese-checkers board
    #[command(subcommand)]
    Star(star::StarCommand),
    /// Print a shell completion script
    Completions(completions::Completions),
}

pub(crate) fn run(command: Option<Command>, output: &Output) -> Result<(), CommandError> {
    match command {
        None => overview::run(output),
        Some(Command::Play(play)) => play.run(output),
        Some(Command::Moves(position)) => moves::run(&position, output),
        Some(Command::Analyze(analyze)) => analyze.run(output),
        Some(Command::Perft(perft)) => perft.run(output),
        Some(Command::Match(settings)) => settings.run(output),
        Some(Command::Tables(tables)) => tables.run(output),
        Some(Command::Hub(hub)) => hub.run(),
        Some(Command::Bench) => bench::run(output),
        Some(Command::Pdn(pdn)) => pdn.run(output),
        Some(Command::Bishop(bishop)) => bishop.run(output),
        Some(Command::Reach(reach)) => reach.run(output),
        Some(Command::Star(star)) => star.run(output),
        Some(Command::Completions(completions)) => completions.run(),
    }
}
