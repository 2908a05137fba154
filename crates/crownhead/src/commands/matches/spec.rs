//! A player as the command line describes one.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use draughts_engine::{Engine, Evaluation, Level, Limits, Tables, Weights};
use draughts_rules::{Draughts, Variant};
use game_search::{Player, RandomPlayer};

use super::program::Program;
use crate::commands::tables;
use crate::error::CommandError;
use crate::interrupt;

pub(super) type AnyPlayer = Box<dyn Player<Draughts> + Send>;

const TABLE_MB: usize = 16;
const MAX_THREADS: u64 = 256;
/// Those that end a `hub=` command.
const SETTINGS: [&str; 8] =
    ["level", "nodes", "depth", "time-ms", "threads", "hub", "hub-dir", "hub-timeout-ms"];

#[derive(Clone, Default)]
pub(super) struct PlayerSpec {
    level: Option<Level>,
    limits: Limits,
    threads: Option<usize>,
    weights: Option<PathBuf>,
    tables: Option<PathBuf>,
    hub: Option<Program>,
    hub_folder: Option<PathBuf>,
    hub_timeout: Option<Duration>,
}

impl PlayerSpec {
    pub(super) fn player(&self, variant: Variant) -> Result<AnyPlayer, CommandError> {
        let limits = self.limits.clone();
        Ok(match &self.hub {
            Some(program) => Box::new(program.start(
                self.hub_folder.as_deref(),
                variant,
                limits,
                self.hub_timeout,
            )?),
            None if self.is_limited() => {
                let mut engine =
                    Engine::new().table_mb(TABLE_MB).threads(self.threads.unwrap_or(1));
                if let Some(level) = self.level {
                    engine = engine.level(level);
                }
                if let Some(path) = &self.weights {
                    let evaluation = Evaluation::with_weights(variant, &Weights::open(path)?)
                        .map_err(|error| CommandError::from(error).at(path.display()))?;
                    engine = engine.evaluation(evaluation);
                }
                if let Some(folder) = &self.tables {
                    engine =
                        engine.tables(tables::for_variant(Tables::open(folder)?, folder, variant)?);
                }
                Box::new(engine.into_player(limits.cancel(interrupt::cancel())))
            }
            None => Box::new(RandomPlayer),
        })
    }

    fn is_limited(&self) -> bool {
        self.level.is_some() || !self.limits.is_unlimited()
    }

    fn set(&mut self, setting: &str) -> Result<(), String> {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        let number = |max: u64| {
            let number = value.trim().parse().ok().filter(|number| (1..=max).contains(number));
            number.ok_or_else(|| format!("{name} needs a whole number from 1 to {max}"))
        };
        let limits = self.limits.clone();
        match name.trim() {
            "level" => {
                self.level = Some(value.parse::<Level>().map_err(|error| error.to_string())?)
            }
            "nodes" => self.limits = limits.nodes(number(u64::MAX)?),
            "depth" => self.limits = limits.depth(number(Limits::MAX_DEPTH.into())? as u32),
            "time-ms" => self.limits = limits.time(Duration::from_millis(number(u64::MAX)?)),
            "threads" => self.threads = Some(number(MAX_THREADS)? as usize),
            "weights" => self.weights = Some(value.into()),
            "tables" => self.tables = Some(value.into()),
            "hub-dir" => self.hub_folder = Some(value.into()),
            "hub-timeout-ms" => self.hub_timeout = Some(Duration::from_millis(number(u64::MAX)?)),
            "hub" => {
                self.hub = Some(
                    Program::parse(value).ok_or("hub needs a command, with its quotes closed")?,
                )
            }
            _ => {
                return Err(
                    "a player is random, level=N, nodes=N, depth=N, time-ms=N or hub=COMMAND"
                        .into(),
                );
            }
        }
        Ok(())
    }
}

/// Splits at commas, except those inside a `hub=` command.
fn split_settings(text: &str) -> Vec<String> {
    let name = |part: &str| part.split_once('=').map(|(name, _)| name.trim().to_owned());
    let mut settings: Vec<String> = Vec::new();
    for part in text.split(',') {
        let is_setting = name(part).is_some_and(|name| SETTINGS.contains(&name.as_str()));
        match settings.last_mut() {
            Some(last) if !is_setting && name(last).is_some_and(|name| name == "hub") => {
                *last += &format!(",{part}");
            }
            _ => settings.push(part.into()),
        }
    }
    settings
}

impl FromStr for PlayerSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut spec = Self::default();
        if text.trim() == "random" {
            return Ok(spec);
        }
        split_settings(text).iter().try_for_each(|setting| spec.set(setting))?;
        match spec.hub {
            Some(_)
                if spec.level.is_some()
                    || spec.threads.is_some()
                    || spec.weights.is_some()
                    || spec.tables.is_some() =>
            {
                Err("hub takes only nodes, depth, time-ms, hub-dir and hub-timeout-ms beside it"
                    .into())
            }
            None if spec.hub_folder.is_some() || spec.hub_timeout.is_some() => {
                Err("hub-dir and hub-timeout-ms need hub=COMMAND beside them".into())
            }
            None if !spec.is_limited() => Err(
                "threads, weights and tables need a limit beside them, as in time-ms=100,threads=2"
                    .into(),
            ),
            _ => Ok(spec),
        }
    }
}
