use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Args, Subcommand, value_parser};
use draughts_endgames::{BuildPlan, Builder, Ending, Tables, Value};
use draughts_engine::{Engine, Limits};
use draughts_rules::{History, Move, Variant};
use indicatif::HumanDuration;
use serde_json::json;

use crate::draw;
use crate::error::CommandError;
use crate::output::{Output, pluralize, progress_bar};
use crate::position::{PositionArguments, notation, variant_parser};

/// How far a probe searches for the way forward, where the tables hold a win with no distance.
const SEARCH_NODES: u64 = 200_000;
/// A quicker build does not say beforehand what it takes.
const ANNOUNCED_TIME: Duration = Duration::from_secs(1);

#[derive(Subcommand)]
pub(crate) enum TablesCommand {
    /// Solve every ending up to a number of pieces; an interrupted build is resumed
    Build(Build),
    /// Look a position up; with --moves, repetitions and the counts of moves apply too
    Probe(Probe),
}

#[derive(Args)]
pub(crate) struct Build {
    /// The folder for the files
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The most pieces on the board, from 2 to 8, or fewer on a large board
    #[arg(long, value_name = "N")]
    pieces: usize,
    /// The variant
    #[arg(long, value_name = "NAME", default_value = "english", value_parser = variant_parser(), ignore_case = true)]
    variant: Variant,
    /// How many threads work (at most 256) [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Keep distances for up to this many pieces [default: 5 on 32 squares and in breakthrough, or else 4]
    #[arg(long, value_name = "N")]
    distances: Option<usize>,
    /// The budget of memory, in MiB [default: what the build needs, and at least 2048]
    #[arg(long, value_name = "N")]
    memory_mb: Option<usize>,
    /// Build only this ending, such as 2k1m-v-2m, and those that it depends on
    #[arg(long, value_name = "NAME")]
    ending: Option<Ending>,
    /// Build nothing, and list the missing endings. Those on one line can be built at the same time
    #[arg(long)]
    list: bool,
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
pub(super) fn for_variant(
    tables: Tables,
    folder: &Path,
    variant: Variant,
) -> Result<Tables, CommandError> {
    if tables.variant() != variant {
        let reason = format!("these tables are for {}, not for {variant}", tables.variant());
        return Err(CommandError::new("wrong-variant", reason).at(folder.display()));
    }
    Ok(tables)
}

/// The game of `position`, whose variant is by default that of the tables in `folder`, and those tables.
pub(super) fn game_and_tables(
    position: &PositionArguments,
    folder: Option<&Path>,
    default: Variant,
) -> Result<(History, Option<Tables>), CommandError> {
    let Some(folder) = folder else {
        return Ok((position.game_with_default_variant(default)?, None));
    };
    open_for(position, folder).map(|(game, tables)| (game, Some(tables)))
}

fn open_for(
    position: &PositionArguments,
    folder: &Path,
) -> Result<(History, Tables), CommandError> {
    let tables = Tables::open(folder)?;
    let game = position.game_with_default_variant(tables.variant())?;
    let tables = for_variant(tables, folder, game.position().variant())?;
    Ok((game, tables))
}

/// Fails if a probe has met a damaged file.
pub(crate) fn check_damage(tables: Option<&Tables>) -> Result<(), CommandError> {
    tables.and_then(Tables::damage).map_or(Ok(()), |damage| Err(damage.into()))
}

/// A line for each group of endings that do not depend on each other, in the order in which they can be built.
fn list(plan: &BuildPlan, output: &Output) -> Result<(), CommandError> {
    let (mut endings, stage) =
        (Vec::from_iter(plan.endings()), |it: &Ending| (it.pieces(), it.men()));
    endings.sort_by_key(stage);
    let stages = endings.chunk_by(|first, second| stage(first) == stage(second));
    let stages =
        Vec::from_iter(stages.map(|stage| Vec::from_iter(stage.iter().map(Ending::to_string))));
    let data = json!({
        "stages": stages,
        "positions": plan.positions(),
        "bytes": plan.bytes(),
        "memory_mb": plan.memory_mb(),
        "seconds": plan.time().as_secs_f64(),
    });
    output.answer(&data, || Vec::from_iter(stages.iter().map(|stage| stage.join(" "))).join("\n"))
}

impl Build {
    fn run(self, output: &Output) -> Result<(), CommandError> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let mut builder = Builder::new(self.variant, self.pieces)
            .threads(self.threads.map_or_else(cores, usize::from));
        builder = self.distances.map_or(builder, |pieces| builder.pieces_with_distances(pieces));
        builder = self.memory_mb.map_or(builder, |mebibytes| builder.memory_mb(mebibytes));
        builder = self.ending.map_or(builder, |ending| builder.ending(ending));
        let plan = builder.plan(&self.folder)?;
        if self.list {
            return list(&plan, output);
        } else if plan.time() >= ANNOUNCED_TIME {
            let (time, megabytes) = (HumanDuration(plan.time()), plan.bytes().div_ceil(1_000_000));
            let memory = plan.memory_mb();
            _ = writeln!(
                io::stderr(),
                "This takes about {time}, at most about {megabytes} MB of disk, and {memory} MiB of memory or more."
            );
        }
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
        let (game, tables) = open_for(&self.position, &self.folder)?;
        let answer = self.look_up(&game, &tables);
        // Damage leaves a probe without an answer, and is then the real cause.
        check_damage(Some(&tables))?;
        let (value, line, is_proved) = answer?;
        let (position, line) = (game.position(), notation(game.position(), &line));
        let data = json!({ "result": value.verdict().name(), "proved": is_proved, "plies": value.plies(), "best": line.first(), "line": line });
        output.answer(&data, || {
            let best =
                if line.is_empty() { String::new() } else { format!("Best: {}", line.join(" ")) };
            let proviso = if is_proved { "" } else { ", unless a count runs out" };
            format!(
                "{}For {}: {value}{proviso}.\n{best}",
                draw::draughts::game(&game),
                position.side_to_move()
            )
        })
    }

    /// The value, its line, and whether it is proved.
    fn look_up(
        &self,
        game: &History,
        tables: &Tables,
    ) -> Result<(Value, Vec<Move>, bool), CommandError> {
        let position = game.position();
        let value = tables.probe(position).ok_or_else(|| {
            let reason = format!(
                "these tables have up to {} pieces, and {position} has more",
                tables.pieces()
            );
            CommandError::new("beyond-limit", reason).at(self.folder.display())
        })?;
        let (value, mut line, is_proved) = match game.moves() {
            [] => (value, tables.best_line(position), true),
            _ => tables.probe_game(game).map(|it| (it.value(), it.line().to_vec(), it.is_proved())).ok_or_else(|| {
                let reason = format!(
                    "{position} is a {value} in theory, but it takes too long to find whether a draw by rule comes first in this game"
                );
                CommandError::new("beyond-limit", reason)
            })?,
        };
        if line.is_empty() && game.outcome().is_none() {
            let report = Engine::new()
                .tables(tables.clone())
                .analyze(game, Limits::new().nodes(SEARCH_NODES));
            line.extend(report.map(|report| *report.best()));
        }
        Ok((value, line, is_proved))
    }
}
