//! A player as the command line describes one.

use std::str::FromStr;
use std::time::Duration;

use draughts_engine::{Engine, Level, Limits};
use draughts_rules::Draughts;
use game_search::{Player, RandomPlayer};

#[derive(Clone)]
pub(super) enum Spec {
    Random,
    Engine { level: Option<Level>, limits: Limits, threads: usize },
}

impl Spec {
    pub(super) fn player(&self) -> Box<dyn Player<Draughts>> {
        let Self::Engine { level, limits, threads } = self else { return Box::new(RandomPlayer) };
        let engine = Engine::new().table_mb(16).threads(*threads);
        Box::new(level.iter().copied().fold(engine, Engine::level).into_player(limits.clone()))
    }
}

impl FromStr for Spec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim() == "random" {
            return Ok(Self::Random);
        }
        let (mut level, mut limits, mut threads, mut is_limited) = (None, Limits::new(), 1, false);
        for setting in text.split(',') {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            let number = |most: u64| {
                let number = value.trim().parse().ok().filter(|number| (1..=most).contains(number));
                number.ok_or_else(|| format!("{name} needs a whole number from 1 to {most}"))
            };
            match name.trim() {
                "level" => level = Some(value.parse::<Level>().map_err(|error| error.to_string())?),
                "nodes" => limits = limits.nodes(number(u64::MAX)?),
                "depth" => limits = limits.depth(number(Limits::MAX_DEPTH.into())? as u32),
                "time-ms" => limits = limits.time(Duration::from_millis(number(u64::MAX)?)),
                "threads" => threads = number(256)? as usize,
                _ => {
                    return Err("a player is random, level=N, nodes=N, depth=N or time-ms=N".into());
                }
            }
            is_limited |= name.trim() != "threads";
        }
        is_limited
            .then_some(Self::Engine { level, limits, threads })
            .ok_or_else(|| "threads needs a limit beside it, as in time-ms=100,threads=2".into())
    }
}
