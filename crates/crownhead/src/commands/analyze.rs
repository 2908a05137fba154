use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use draughts_engine::{Engine, Level, Limits, Line, Report, Score};
use draughts_rules::{History, Move, Position, Variant};
use serde_json::{Value, json};

use super::tables;
use crate::error::CommandError;
use crate::output::{Output, pluralize, progress_bar};
use crate::position::{PositionArguments, notation};
use crate::{draw, interrupt};

/// The time limit when neither a limit nor a level is given.
const DEFAULT_TIME_MS: u64 = 1000;

#[derive(Args)]
pub(crate) struct Analyze {
    #[command(flatten)]
    position: PositionArguments,
    /// Search this many plies deep (at most 250)
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Limits::MAX_DEPTH)))]
    depth: Option<u32>,
    /// Search at most this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Search for this many milliseconds
    #[arg(long, value_name = "N")]
    time_ms: Option<u64>,
    /// Play at this level, from 1 to 8; below 8, on one thread and with one line
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    /// The random seed for a level's mistakes
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many threads search (at most 256)
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    #[arg(help = "How many of the best lines to show (MultiPV)")]
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    lines: u16,
    /// Use the endgame tables in this folder
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// The size of the transposition table, in MiB (at most 16384)
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = value_parser!(u16).range(..=16_384))]
    hash_mb: u16,
}

impl Analyze {
    fn limits(&self) -> Limits {
        let mut limits = Limits::new();
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(time_ms) = self.time_ms {
            limits = limits.time(Duration::from_millis(time_ms));
        }
        if limits.is_unlimited() && self.level.is_none() {
            limits = limits.time(Duration::from_millis(DEFAULT_TIME_MS));
        }
        limits
    }

    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        let (game, tables) =
            tables::game_and_tables(&self.position, self.tables.as_deref(), Variant::English)?;
        let mut engine = Engine::new()
            .table_mb(self.hash_mb.into())
            .threads(self.threads.into())
            .lines(self.lines.into());
        if let Some(level) = self.level {
            engine = engine.level(level).seed(self.seed);
        }
        if let Some(tables) = &tables {
            engine = engine.tables(tables.clone());
        }
        let bar = progress_bar();
        bar.set_length(100);
        let started = engine.start(&game, self.limits().cancel(interrupt::cancel())).ok();
        let report = started.and_then(|()| {
            engine.resume_with(&game, u64::MAX, |report| {
                if bar.is_hidden() {
                    return;
                }
                bar.set_position(self.percent_done(report));
                bar.set_message(format!(
                    "depth {}: {}",
                    report.depth(),
                    describe_line(game.position(), report.best_line())
                ));
            })
        });
        bar.finish_and_clear();
        tables::check_damage(tables.as_ref())?;
        let analysis = Analysis::new(&game, report.as_ref());
        output.answer(&analysis.to_json(), || analysis.to_text())
    }

    /// The percentage used of the nearest limit, or of the default time if none is given.
    fn percent_done(&self, report: &Report<Move>) -> u64 {
        let elapsed_ms = report.elapsed().as_millis() as u64;
        let spent = [u64::from(report.depth()), report.nodes(), elapsed_ms];
        let limits = [self.depth.map(u64::from), self.nodes, self.time_ms];
        let shares = spent
            .into_iter()
            .zip(limits)
            .filter_map(|(spent, limit)| spent.saturating_mul(100).checked_div(limit?));
        shares.max().unwrap_or(elapsed_ms * 100 / DEFAULT_TIME_MS)
    }
}

/// A search's report, to print as JSON or text.
pub(crate) struct Analysis<'a> {
    game: &'a History,
    report: Option<&'a Report<Move>>,
    /// Each line with its notation, which on a crowded board can take longer than the search.
    lines: Vec<(&'a Line<Move>, Vec<String>)>,
}

impl<'a> Analysis<'a> {
    /// `report` is `None` if the game is over.
    pub(crate) fn new(game: &'a History, report: Option<&'a Report<Move>>) -> Self {
        let lines = report.into_iter().flat_map(Report::lines);
        let lines = lines.map(|line| (line, notation(game.position(), line.moves()))).collect();
        Self { game, report, lines }
    }

    pub(crate) fn to_json(&self) -> Value {
        let Some(report) = self.report else {
            let winner = self.game.outcome().and_then(|outcome| outcome.winner());
            let score = score_to_json(match winner {
                Some(winner) if winner == self.game.position().side_to_move() => Score::WinIn(0),
                Some(_) => Score::LossIn(0),
                None => Score::Draw,
            });
            return json!({ "best": null, "score": score, "exact": true, "pv": [], "lines": [], "depth": 0, "selective_depth": 0, "nodes": 0, "seconds": 0.0 });
        };
        let lines = Vec::from_iter(self.lines.iter().map(|(line, moves)| {
            json!({ "best": moves.first(), "score": score_to_json(line.score()), "exact": line.is_exact(), "pv": moves })
        }));
        let mut data = lines[0].clone();
        data["lines"] = lines.into();
        data["depth"] = report.depth().into();
        data["selective_depth"] = report.selective_depth().into();
        data["nodes"] = report.nodes().into();
        data["seconds"] = report.elapsed().as_secs_f64().into();
        data
    }

    pub(super) fn to_text(&self) -> String {
        let mut text = draw::draughts::game(self.game);
        if let Some(report) = self.report {
            let (_, best_moves) = &self.lines[0];
            text += &format!("Best move: {}\n", best_moves[0]);
            for (line, moves) in &self.lines {
                text += &format!("  {}\n", score_and_moves(line, moves));
            }
            let (nodes, seconds) =
                (pluralize(report.nodes(), "position"), report.elapsed().as_secs_f64());
            text += &format!("Depth {}, {nodes}, {seconds:.2} s.\n", report.depth());
        }
        text
    }
}

fn score_to_json(score: Score) -> Value {
    let (kind, value) = match score {
        Score::Estimate(hundredths) => ("estimate", json!(hundredths)),
        Score::Draw => ("draw", json!(0)),
        Score::WinIn(plies) => ("win", json!(plies)),
        Score::LossIn(plies) => ("loss", json!(plies)),
        Score::Win => ("win", Value::Null),
        Score::Loss => ("loss", Value::Null),
    };
    json!({ "kind": kind, "value": value })
}

fn describe_line(position: &Position, line: &Line<Move>) -> String {
    score_and_moves(line, &notation(position, line.moves()))
}

fn score_and_moves(line: &Line<Move>, moves: &[String]) -> String {
    format!("{}  {}", draw::draughts::score(line), moves.join(" "))
}
