//! Serves the page, or hands the options to a server that has the port already, and opens the page.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};

use draughts_engine::{Level, Tables};
use draughts_rules::History;
use serde_json::json;

use super::Play;
use crate::error::CommandError;
use crate::output::Output;
use crate::position::Side;
use crate::server::{self, GameRecord, LaunchOptions, SERVER_NAME};

const PATIENCE_SECONDS: u64 = 3;

impl Play {
    pub(super) fn in_browser(
        self,
        game: &History,
        side: Side,
        level: Level,
        tables: Option<Tables>,
        output: &Output,
    ) -> Result<(), CommandError> {
        let launch = LaunchOptions {
            id: RandomState::new().hash_one(0).to_string(),
            game: GameRecord::of(game),
            side,
            level: level.number(),
            replaces_game: self.position.is_given() || self.side.is_some(),
            replaces_level: self.level.is_some(),
            seed: self.seed,
        };
        let announce = |port, note| {
            let url = address(port);
            let text = format!("The board is at {url}\n{note}");
            output.answer(&json!({ "url": url, "port": port }), || text)
        };
        // A browser keeps games by address, so a busy port never means another one.
        let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)) {
            Ok(listener) => listener,
            Err(error) if error.kind() != io::ErrorKind::AddrInUse => {
                return Err(unavailable(self.port, &error.to_string()));
            }
            Err(_) if tables.is_some() => {
                return Err(unavailable(
                    self.port,
                    "it is in use, and tables cannot be given to a page that is running already",
                ));
            }
            Err(_) if hand_over(self.port, &launch).unwrap_or(false) => {
                announce(
                    self.port,
                    "Crownhead is running there already, and serves this game too.",
                )?;
                if !self.no_open {
                    open_page(self.port);
                }
                return Ok(());
            }
            Err(_) => return Err(unavailable(self.port, "another program is using it")),
        };
        let port = listener.local_addr()?.port();
        announce(port, "Ctrl-C stops it, and the browser keeps the game.")?;
        if !self.no_open {
            // Some launchers return only when the browser closes.
            std::thread::spawn(move || open_page(port));
        }
        server::serve(listener, launch, tables).map_err(|error| {
            CommandError::new("server-failed", format!("the server stopped: {error}"))
        })
    }
}

fn address(port: u16) -> String {
    format!("http://127.0.0.1:{port}/")
}

/// Whether Crownhead is at `port`, and has taken the options. Any other program is sent only a HEAD.
fn hand_over(port: u16, launch: &LaunchOptions) -> Result<bool, minreq::Error> {
    let send = |request: minreq::Request| {
        request.with_follow_redirects(false).with_timeout(PATIENCE_SECONDS).send_lazy()
    };
    let headers = send(minreq::head(address(port)))?.headers;
    Ok(headers.get("server").is_some_and(|name| name == SERVER_NAME)
        && send(minreq::post(address(port) + "api/launch").with_json(launch)?)?.status_code == 200)
}

fn unavailable(port: u16, cause: &str) -> CommandError {
    let advice = "Free it, or choose another with --port. The browser keeps games by address, so \
                  another port has its own games";
    CommandError::new(
        "port-unavailable",
        format!("cannot listen on port {port}: {cause}. {advice}"),
    )
}

fn open_page(port: u16) {
    let url = address(port);
    if open::that(&url).is_err() {
        _ = writeln!(
            io::stderr(),
            "No browser could be started. Open {url} in one, or play here with --terminal."
        );
    }
}
