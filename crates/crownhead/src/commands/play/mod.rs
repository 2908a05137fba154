#[cfg(feature = "page")]
mod browser;
mod terminal;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use draughts_engine::{Engine, Level, Tables};
use draughts_rules::{History, Variant};
use serde_json::json;

use super::tables;
use crate::error::CommandError;
use crate::output::Output;
use crate::position::{PositionArguments, Side, played_moves, status};
use terminal::Session;

/// The longest that the computer thinks about its move. Only the top level uses it all.
pub(crate) const THINKING_TIME: Duration = Duration::from_secs(1);
pub(crate) const HINT_TIME: Duration = Duration::from_millis(500);
const PAUSE_PER_LEG: Duration = Duration::from_millis(600);
const DEFAULT_LEVEL: u32 = 3;

#[derive(Args)]
pub(crate) struct Play {
    #[command(flatten)]
    position: PositionArguments,
    /// Play in the terminal, and not in the browser
    #[arg(long)]
    terminal: bool,
    /// Your side [default: the side to move]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<Side>,
    /// How well the computer plays, from 1 to 8 [default: 3]
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    /// The random seed for the computer's mistakes [default: different each game]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play with the endgame tables in this folder; the page then shows each move's result
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// The port of the page; 0 picks a free one. The browser keeps each port's games apart
    #[arg(long, value_name = "N", default_value_t = 8032)]
    port: u16,
    /// Print the page's address, and do not open a browser
    #[arg(long)]
    no_open: bool,
}

pub(crate) fn engine(tables: Option<&Tables>) -> Engine {
    tables.into_iter().cloned().fold(Engine::new(), Engine::tables)
}

impl Play {
    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        let (game, tables) = tables::game_and_tables(
            &self.position,
            self.tables.as_deref(),
            Variant::EnglishRegicide,
        )?;
        let side = self.side.unwrap_or(game.position().side_to_move().into());
        let level =
            self.level.unwrap_or(Level::new(DEFAULT_LEVEL).expect("the default is a level"));
        #[cfg(feature = "page")]
        if !self.terminal {
            return self.in_browser(&game, side, level, tables, output);
        }
        self.in_terminal(game, side, level, tables, output)
    }

    fn in_terminal(
        self,
        game: History,
        side: Side,
        level: Level,
        tables: Option<Tables>,
        output: &Output,
    ) -> Result<(), CommandError> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let mut session = Session {
            game,
            human: side.into(),
            opponent: engine(tables.as_ref()).level(level).seed(seed),
            hint_engine: engine(tables.as_ref()),
            pause: if io::stdout().is_terminal() { PAUSE_PER_LEG } else { Duration::ZERO },
            screen: output.interactive_writer(),
        };
        let played = session.run(&mut io::stdin().lock());
        tables::check_damage(tables.as_ref())?;
        played?;
        let (game, moves) = (&session.game, played_moves(&session.game));
        let data =
            json!({ "fen": game.position().to_string(), "moves": moves, "status": status(game) });
        output.answer(&data, || {
            if moves.is_empty() {
                String::new()
            } else {
                format!("The moves were: {}", moves.join(" "))
            }
        })
    }
}
