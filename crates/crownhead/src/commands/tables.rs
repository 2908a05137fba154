use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::{Args, Subcommand, value_parser};
use draughts_endgames::{Builder, Tables};
use draughts_engine::{Engine, Limits};
use draughts_rules::Variant;
use serde_json::json;

use crate::draw;
use crate::error::CommandError;
use crate::output::{Output, pluralize, progress_bar};
use crate::position::{PositionArguments, notation, variant_parser};

/// How far a probe searches for the way forward, where the tables hold a win with no distance.
const SEARCH_NODES: u64 = 200_000;

#[derive(Subcommand)]
pub(crate) enum TablesCommand {
    /// Solve every ending up to a number of pieces; an interrupted build is resumed
    Build(Build),
    /// Look a position up; with --moves, repetitions and the 40-move rule count too
    Probe(Probe),
}

#[derive(Args)]
pub(crate) struct Build {
    /// The folder for the files
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The most pieces on the board, from 2 to 6
    #[arg(long, value_name = "N")]
    pieces: usize,
    /// The variant; only english has tables
    #[arg(long, value_name = "NAME", default_value = "english", value_parser = variant_parser(), ignore_case = true)]
    variant: Variant,
    /// How many threads work (at most 256) [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

#[derive(Args)]
pub(crate) struct Probe {
    /// The folder that `tables build` has filled
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    position: PositionArguments,
}

impl TablesCommand {
    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        match self {
            Self::Build(build) => build.run(output),
            Self::Probe(probe) => probe.run(output),
        }
    }
}

/// The tables in `folder`, if they are for `variant`.
pub(super) fn open(folder: &Path, variant: Variant) -> Result<Tables, CommandError> {
    let tables = Tables::open(folder)?;
    if tables.variant() != variant {
        let reason = format!("these tables are for {}, not for {variant}", tables.variant());
        return Err(CommandError::new("wrong-variant", reason).at(folder.display()));
    }
    Ok(tables)
}

impl Build {
    fn run(self, output: &Output) -> Result<(), CommandError> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let builder = Builder::new(self.variant, self.pieces)
            .threads(self.threads.map_or_else(cores, usize::from));
        let (bar, started) = (progress_bar(), Instant::now());
        let report = builder
            .on_progress(|progress| {
                bar.set_length(progress.total());
                bar.set_position(progress.done());
                bar.set_message(pluralize(progress.pieces(), "piece"));
                ControlFlow::Continue(())
            })
            .build_into(&self.folder);
        bar.finish_and_clear();
        let (report, seconds) = (report?, started.elapsed().as_secs_f64());
        let data =
            json!({ "positions": report.positions(), "bytes": report.bytes(), "seconds": seconds });
        output.answer(&data, || {
            let kept = match report.files_kept() {
                0 => String::new(),
                kept => format!(" ({kept} already there)"),
            };
            let (positions, files) =
                (pluralize(report.positions(), "position"), pluralize(report.files(), "file"));
            format!(
                "{positions} in {files}{kept}, {:.2} MB, {seconds:.1} s.",
                report.bytes() as f64 / 1e6
            )
        })
    }
}

impl Probe {
    fn run(self, output: &Output) -> Result<(), CommandError> {
        let game = self.position.game()?;
        let position = game.position();
        let tables = open(&self.folder, position.variant())?;
        let value = tables.probe(position).ok_or_else(|| {
            let reason = format!(
                "these tables have up to {} pieces, and {position} has more",
                tables.pieces()
            );
            CommandError::new("beyond-limit", reason).at(self.folder.display())
        })?;
        let (value, mut line) = match game.moves() {
            [] => (value, tables.best_line(position)),
            _ => tables.probe_game(&game).ok_or_else(|| {
                let reason = format!(
                    "{position} is a {value} in theory, but it takes too long to find whether a draw by rule comes first in this game"
                );
                CommandError::new("beyond-limit", reason)
            })?,
        };
        if line.is_empty() && game.outcome().is_none() {
            let report =
                Engine::new().tables(tables).analyze(&game, Limits::new().nodes(SEARCH_NODES));
            line.extend(report.map(|report| *report.best()));
        }
        let line = notation(position, &line);
        let data = json!({ "result": value.verdict().name(), "plies": value.plies(), "best": line.first(), "line": line });
        output.answer(&data, || {
            let best =
                if line.is_empty() { String::new() } else { format!("Best: {}", line.join(" ")) };
            format!(
                "{}For {}: {value}.\n{best}",
                draw::draughts::game(&game),
                position.side_to_move()
            )
        })
    }
}
