//! A player as the command line describes one.

use std::path::Path;
use std::process::Command;
use std::str::FromStr;
use std::time::Duration;

use draughts_engine::{Engine, HubError, HubPlayer, Level, Limits};
use draughts_rules::{Draughts, Variant};
use game_search::{Player, RandomPlayer};

const SETTINGS: [&str; 6] = ["level", "nodes", "depth", "time-ms", "threads", "hub"];

#[derive(Clone, Default)]
pub(super) struct Spec {
    level: Option<Level>,
    nodes: Option<u64>,
    depth: Option<u32>,
    time: Option<Duration>,
    threads: Option<usize>,
    /// The program and its arguments.
    hub: Option<(String, Vec<String>)>,
}

impl Spec {
    /// `None` unless another program plays.
    pub(super) fn start_program(&self, variant: Variant) -> Option<Result<HubPlayer, HubError>> {
        let (program, arguments) = self.hub.as_ref()?;
        Some(HubPlayer::start(Command::new(program).args(arguments), variant).map(|player| {
            let player = self.nodes.into_iter().fold(player, HubPlayer::nodes);
            let player = self.depth.into_iter().fold(player, HubPlayer::depth);
            self.time.into_iter().fold(player, HubPlayer::time)
        }))
    }

    pub(super) fn own_player(&self) -> Box<dyn Player<Draughts>> {
        if !self.is_limited() {
            return Box::new(RandomPlayer);
        }
        let limits = self.nodes.into_iter().fold(Limits::new(), Limits::nodes);
        let limits = self.depth.into_iter().fold(limits, Limits::depth);
        let limits = self.time.into_iter().fold(limits, Limits::time);
        let engine = Engine::new().table_mb(16).threads(self.threads.unwrap_or(1));
        Box::new(self.level.into_iter().fold(engine, Engine::level).into_player(limits))
    }

    fn is_limited(&self) -> bool {
        self.level.is_some() || self.nodes.is_some() || self.depth.is_some() || self.time.is_some()
    }

    fn set(&mut self, setting: &str) -> Result<(), String> {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        let number = |most: u64| {
            let number = value.trim().parse().ok().filter(|number| (1..=most).contains(number));
            number.ok_or_else(|| format!("{name} needs a whole number from 1 to {most}"))
        };
        match name.trim() {
            "level" => {
                self.level = Some(value.parse::<Level>().map_err(|error| error.to_string())?)
            }
            "nodes" => self.nodes = Some(number(u64::MAX)?),
            "depth" => self.depth = Some(number(Limits::MAX_DEPTH.into())? as u32),
            "time-ms" => self.time = Some(Duration::from_millis(number(u64::MAX)?)),
            "threads" => self.threads = Some(number(256)? as usize),
            "hub" => {
                self.hub =
                    Some(command(value).ok_or("hub needs a command, with its quotes closed")?)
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

/// Words are split as a shell splits them, but no shell runs. A path needs no quotes if it is all.
fn command(text: &str) -> Option<(String, Vec<String>)> {
    let words = if Path::new(text).is_file() { vec![text.into()] } else { shlex::split(text)? };
    words.split_first().map(|(program, arguments)| (program.clone(), arguments.to_vec()))
}

/// Splits at commas, but for those that belong to a command.
fn settings(text: &str) -> Vec<String> {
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

impl FromStr for Spec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut spec = Self::default();
        if text.trim() == "random" {
            return Ok(spec);
        }
        settings(text).iter().try_for_each(|setting| spec.set(setting))?;
        match spec.hub {
            Some(_) if spec.level.is_some() || spec.threads.is_some() => {
                Err("hub takes only nodes, depth and time-ms beside it".into())
            }
            None if !spec.is_limited() => {
                Err("threads needs a limit beside it, as in time-ms=100,threads=2".into())
            }
            _ => Ok(spec),
        }
    }
}
