//! Another program as a player.

use std::path::{self, Path};
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use draughts_engine::{HubPlayer, Limits};
use draughts_rules::{Draughts, Move, Variant};
use game_search::{Player, SearchError, Turn};

use crate::error::CommandError;
use crate::{interrupt, output};

/// How much longer than its time limit a move may take before the user is told.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Program {
    path: String,
    arguments: Vec<String>,
}

impl Program {
    /// Splits a command into words as a shell would, but runs no shell. Text that is the path of an
    /// existing file is one word, even with spaces in it.
    pub(super) fn parse(text: &str) -> Option<Self> {
        // No argument can hold NUL, so it stands in for the backslashes of a Windows path.
        let words = if Path::new(text).is_file() {
            vec![text.into()]
        } else {
            shlex::split(&mask_separators(text))?
        };
        let mut words = words.iter().map(|word| word.replace('\0', "\\"));
        Some(Self { path: words.next()?, arguments: words.collect() })
    }

    pub(super) fn start(
        &self,
        folder: Option<&Path>,
        variant: Variant,
        limits: Limits,
        timeout: Option<Duration>,
    ) -> Result<impl Player<Draughts> + use<>, CommandError> {
        let mut command = Command::new(&self.path);
        if let Some(folder) = folder {
            if !folder.is_dir() {
                return Err(
                    CommandError::new("hub-failed", "there is no such folder").at(folder.display())
                );
            }
            // Systems differ in which folder they take a relative path from.
            let found = [folder.join(&self.path), self.path.clone().into()]
                .into_iter()
                .find(|path| path.is_file());
            command =
                found.and_then(|path| path::absolute(path).ok()).map_or(command, Command::new);
            command.current_dir(folder);
        }
        let patience = limits.time_target().unwrap_or_default().saturating_add(PATIENCE);
        let mut player = HubPlayer::start(command.args(&self.arguments), variant, limits)?
            .cancel(interrupt::cancel());
        if let Some(timeout) = timeout {
            player = player.timeout(timeout);
        }
        Ok(Watched { player, name: self.path.clone(), patience: Some(patience) })
    }
}

/// `text` with NUL for each backslash that escapes nothing, and for the two that begin a network path.
fn mask_separators(text: &str) -> String {
    let (mut masked, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        masked += before;
        let begins_word = masked.is_empty() || masked.ends_with([' ', '"']);
        rest = match after.split_at_checked(1) {
            Some(("\\", host)) if begins_word && host.starts_with(char::is_alphanumeric) => {
                masked += "\0\0";
                host
            }
            Some((escaped @ ("\\" | " " | "\"" | "'" | "$"), rest)) => {
                masked.extend(["\\", escaped]);
                rest
            }
            _ => {
                masked.push('\0');
                after
            }
        };
    }
    masked + rest
}

/// Says so, once, when the program keeps the match waiting.
struct Watched {
    player: HubPlayer,
    name: String,
    patience: Option<Duration>,
}

impl Player<Draughts> for Watched {
    fn choose(&mut self, turn: &Turn<'_, Draughts>) -> Result<Option<Move>, SearchError> {
        let Self { player, name, patience } = self;
        let (moved, has_moved) = mpsc::channel::<()>();
        thread::scope(|scope| {
            // Without a thread, only the warning is lost.
            _ = thread::Builder::new().spawn_scoped(scope, move || {
                let is_late = |wait: &mut Duration| {
                    has_moved.recv_timeout(*wait) == Err(RecvTimeoutError::Timeout)
                };
                if let Some(waited) = patience.take_if(is_late) {
                    let seconds = waited.as_secs();
                    output::warn(&format!(
                        "{name} has not moved for {seconds} s; Ctrl-C gives the tally so far"
                    ));
                }
            });
            let _dropped_when_moved = moved;
            player.choose(turn)
        })
    }

    fn new_game(&mut self) {
        self.player.new_game();
    }
}

#[cfg(test)]
mod tests {
    use super::Program;

    #[test]
    fn a_windows_path_keeps_its_backslashes_and_an_escape_still_works() {
        for (text, path) in [
            (r"C:\engines\scan.exe hub", r"C:\engines\scan.exe"),
            (r#""C:\Program Files\Scan\scan.exe" hub"#, r"C:\Program Files\Scan\scan.exe"),
            (r"C:\\engines\\scan.exe hub", r"C:\engines\scan.exe"),
            (r"\\server\share\scan.exe hub", r"\\server\share\scan.exe"),
            (r"..\échecs\scan hub", r"..\échecs\scan"),
            (r"./my\ engine hub", "./my engine"),
        ] {
            assert_eq!(
                Program::parse(text),
                Some(Program { path: path.into(), arguments: vec!["hub".into()] })
            );
        }
    }
}
