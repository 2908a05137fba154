//! Finds a port, says where the page is, and opens it.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};

use draughts_engine::Level;
use draughts_rules::History;
use serde_json::json;

use super::Play;
use crate::error::CommandError;
use crate::output::Output;
use crate::position::Side;
use crate::server::{self, GameRecord, LaunchOptions};

/// A browser keeps a page's saved game by port, so the port should not change from run to run.
const DEFAULT_PORT: u16 = 8032;

impl Play {
    pub(super) fn in_browser(
        self,
        game: &History,
        side: Side,
        level: Level,
        output: &Output,
    ) -> Result<(), CommandError> {
        let listener = listen(self.port)?;
        let port = listener.local_addr()?.port();
        let url = format!("http://127.0.0.1:{port}/");
        output.answer(&json!({ "url": url, "port": port }), || {
            format!("The board is at {url}\nCtrl-C stops it, and the browser keeps the game.")
        })?;
        if !self.no_open {
            // Some launchers return only when the browser closes.
            std::thread::spawn(move || {
                if open::that(&url).is_err() {
                    _ = writeln!(
                        io::stderr(),
                        "No browser could be started. Open {url} in one, or play here with --terminal."
                    );
                }
            });
        }
        let launch = LaunchOptions {
            game: GameRecord::of(game),
            side,
            level: level.number(),
            replaces_game: self.position.is_given() || self.side.is_some(),
            replaces_level: self.level.is_some(),
        };
        server::serve(listener, launch, self.seed).map_err(|error| {
            CommandError::new("server-failed", format!("the server stopped: {error}"))
        })
    }
}

fn listen(port: Option<u16>) -> Result<TcpListener, CommandError> {
    let wanted = port.unwrap_or(DEFAULT_PORT);
    match TcpListener::bind((Ipv4Addr::LOCALHOST, wanted)) {
        Err(error) if port.is_none() && error.kind() == io::ErrorKind::AddrInUse => {
            _ = writeln!(io::stderr(), "Port {wanted} is in use, perhaps by another `crownhead play`, so a free one is taken.");
            listen(Some(0))
        }
        bound => bound.map_err(|error| {
            let cause = if error.kind() == io::ErrorKind::AddrInUse { "another program is using it".into() } else { error.to_string() };
            CommandError::new("port-unavailable", format!("cannot listen on port {wanted}: {cause}. Choose another with --port, or any free one with --port 0"))
        }),
    }
}
