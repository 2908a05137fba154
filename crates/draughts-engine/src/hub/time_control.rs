//! The `level` command: how long a search may take.

use std::str::FromStr;
use std::time::Duration;

use game_search::Limits;

use super::message::{Message, excerpt};

pub(super) fn sets_a_limit(message: &Message) -> bool {
    ["infinite", "depth", "nodes", "move-time", "time"]
        .into_iter()
        .any(|name| message.get(name).is_some())
}

/// `limits` with those of `message` added.
pub(super) fn add_level(limits: Limits, message: &Message) -> Result<Limits, String> {
    let mut limits = if message.get("infinite").is_some() { Limits::new() } else { limits };
    if let Some(depth) = number(message, "depth")? {
        limits = limits.depth(depth);
    }
    if let Some(nodes) = number(message, "nodes")? {
        limits = limits.nodes(nodes);
    }
    if let Some(seconds) = number(message, "move-time")? {
        limits = limits.time(duration(seconds));
    }
    if let Some(seconds) = number::<f64>(message, "time")? {
        // Hub adds the increment before each move, so the time alone may be below zero.
        let increment = number(message, "inc")?.unwrap_or(0.0);
        let moves = number::<u32>(message, "moves")?.filter(|&moves| moves > 0);
        limits = limits.clock(duration(seconds + increment), duration(increment), moves);
    }
    Ok(limits)
}

fn number<T: FromStr>(message: &Message, name: &str) -> Result<Option<T>, String> {
    // The Hub GUI writes numbers by locale, so a comma may be the decimal mark.
    let read = |text: &str| {
        text.replace(',', ".")
            .parse()
            .map_err(|_| format!("level {name} cannot be {}", excerpt(text)))
    };
    message.get(name).map(read).transpose()
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX)
}
