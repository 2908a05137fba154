//! A game against the engine, a line of input at a time.

use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use draughts_engine::{Engine, Gain, Limits};
use draughts_rules::{Color, History, Move};

use super::{HINT_TIME, THINKING_TIME};
use crate::draw;
use crate::position::{notation, route_names};

const HELP: &str = "\
Type a move as its squares: 11-15, or 9x18x27 for a capture (9x27 will do).
  moves   list the legal moves      hint    ask for the best move
  undo    take your move back       resign  give the game up
  board   show the board again      quit    leave
Men are b and w, and kings are B and W. Capturing is compulsory.";

const MAX_LINE_BYTES: u64 = 4096;

pub(super) struct Session {
    pub(super) game: History,
    pub(super) human: Color,
    pub(super) opponent: Engine,
    pub(super) hint_engine: Engine,
    /// How long each leg of a multiple capture is shown.
    pub(super) pause: Duration,
    pub(super) screen: Box<dyn Write>,
}

impl Session {
    /// Plays until the game ends, the player quits or the input ends.
    pub(super) fn run(&mut self, input: &mut impl BufRead) -> io::Result<()> {
        let title = self.game.position().variant().title();
        writeln!(self.screen, "{title}. You are {}.\n{HELP}", self.human)?;
        self.show_board()?;
        while self.game.outcome().is_none() {
            if self.game.position().side_to_move() != self.human {
                let report = self.opponent.analyze(&self.game, Limits::new().time(THINKING_TIME));
                self.play("The computer plays", *report.map_err(io::Error::other)?.best())?;
                continue;
            }
            write!(self.screen, "> ")?;
            self.screen.flush()?;
            match read_line(input)?.as_deref() {
                None | Some("quit" | "exit" | "q") => return writeln!(self.screen),
                Some(line) => self.execute(line)?,
            }
        }
        Ok(())
    }

    fn execute(&mut self, line: &str) -> io::Result<()> {
        match line {
            "" => Ok(()),
            "help" | "?" => writeln!(self.screen, "{HELP}"),
            "board" => self.show_board(),
            "moves" => {
                writeln!(self.screen, "{}", route_names(&self.game.legal_routes()).join(" "))
            }
            "hint" => {
                let report = self
                    .hint_engine
                    .analyze(&self.game, Limits::new().time(HINT_TIME))
                    .map_err(io::Error::other)?;
                let (position, line) = (self.game.position(), report.best_line());
                writeln!(
                    self.screen,
                    "Best: {}  {}\nIt {}.",
                    draw::draughts::score(line),
                    notation(position, Gain::moves_counted(position, line)).join(" "),
                    Gain::of(position, line)
                )
            }
            "undo" if self.game.moves().len() < 2 => {
                writeln!(self.screen, "You have no move to take back.")
            }
            "undo" => {
                self.game.undo();
                self.game.undo();
                self.show_board()
            }
            "resign" => {
                self.game.resign(self.human).map_err(io::Error::other)?;
                self.show_board()
            }
            text => match self.game.position().parse_move(text) {
                Ok(mv) => self.play("You play", mv),
                Err(error) => writeln!(self.screen, "Refused ({}): {error}.", error.code()),
            },
        }
    }

    fn play(&mut self, who: &str, mv: Move) -> io::Result<()> {
        let before = *self.game.position();
        let mut partial = self.game.begin_move(mv.from()).map_err(io::Error::other)?;
        self.game.play(mv).map_err(io::Error::other)?;
        let route = before.route(mv).expect("a move that was played is legal");
        writeln!(self.screen, "{who} {route}.")?;
        for legs in 1..route.captured().len() {
            let landing = route.squares()[legs];
            partial.push(landing).map_err(io::Error::other)?;
            let board = draw::draughts::board(before.variant(), |square| {
                let is_taken = square != landing && partial.route().captured().contains(&square);
                if is_taken { 'x' } else { draw::draughts::symbol(partial.piece_at(square)) }
            });
            writeln!(self.screen, "\n{board}Takes {}, and goes on.", route.captured()[legs - 1])?;
            std::thread::sleep(self.pause);
        }
        self.show_board()
    }

    fn show_board(&mut self) -> io::Result<()> {
        write!(self.screen, "\n{}", draw::draughts::game(&self.game))
    }
}

/// The next line in lower case, truncated to `MAX_LINE_BYTES`, or `None` at the end.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    if bytes.len() as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let line = encoding_rs::UTF_8.decode(&bytes).0.trim().to_lowercase();
    Ok((!bytes.is_empty()).then_some(line))
}
