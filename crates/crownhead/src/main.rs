//! The Crownhead demo: arguments and printing. Every rule and algorithm lives in a library.

mod commands;
mod draw;
mod error;
mod input;
mod interrupt;
mod output;
mod position;
mod replacement;
#[cfg(feature = "page")]
mod server;
mod svg;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use output::Output;

/// The fewest moves for a bishop and in Chinese checkers, and draughts against the computer.
///
/// With no command, solves and draws one example of each.
///
/// The exit status is 0 for an answer, 1 for input that is refused, and 2 for wrong usage.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print exactly one JSON object on standard output (not for `hub` and `completions`)
    #[arg(long, global = true)]
    json: bool,
}

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let output = Output::new(json);
    match commands::run(command, &output) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => output.report_error(&error),
    }
}

#[cfg(test)]
mod tests {
    use clap::{Command, CommandFactory};

    fn assert_explained(command: &Command) {
        assert!(command.get_about().is_some(), "{command}");
        for argument in command.get_arguments() {
            assert!(argument.get_help().is_some(), "{command} {}", argument.get_id());
        }
        command.get_subcommands().for_each(assert_explained);
    }

    #[test]
    fn every_command_and_argument_has_its_help() {
        assert_explained(&super::Arguments::command());
    }
}
