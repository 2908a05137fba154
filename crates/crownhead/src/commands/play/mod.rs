mod terminal;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::{Args, ValueEnum};
use draughts_engine::{Engine, Level};
use draughts_rules::{Color, Variant};
use serde_json::json;

use crate::output::Output;
use crate::position::{PositionArguments, status};
use crate::refusal::Refusal;
use terminal::Session;

#[derive(Args)]
pub(crate) struct Play {
    #[command(flatten)]
    position: PositionArguments,
    /// Play in the terminal
    #[arg(long)]
    terminal: bool,
    /// Your side [default: the side to move]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<Side>,
    /// How well the computer plays, from 1 to 8
    #[arg(long, value_name = "N", default_value = "3")]
    level: Level,
    /// What the computer's mistakes follow from [default: different each game]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Black,
    White,
}

impl Play {
    pub(super) fn run(self, output: &Output) -> Result<(), Refusal> {
        let game = self.position.game_of(Variant::EnglishRegicide)?;
        let human = match self.side {
            Some(Side::Black) => Color::Black,
            Some(Side::White) => Color::White,
            None => game.position().side_to_move(),
        };
        let mut session = Session {
            game,
            human,
            opponent: Engine::new()
                .level(self.level)
                .seed(self.seed.unwrap_or_else(|| RandomState::new().hash_one(0))),
            adviser: Engine::new().level(Level::STRONGEST),
            pause: if io::stdout().is_terminal() {
                Duration::from_millis(600)
            } else {
                Duration::ZERO
            },
            screen: output.conversation(),
        };
        session.run(&mut io::stdin().lock())?;
        let game = session.game;
        let start = game.earlier_states().first().unwrap_or(game.state()).position();
        let moves: Vec<String> =
            start.routes_of_line(game.moves()).iter().map(ToString::to_string).collect();
        let data =
            json!({ "fen": game.position().to_string(), "moves": moves, "status": status(&game) });
        output.answer(&data, || {
            if moves.is_empty() {
                String::new()
            } else {
                format!("The moves were: {}", moves.join(" "))
            }
        })
    }
}
