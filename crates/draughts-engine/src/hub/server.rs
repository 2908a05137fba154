//! The engine's side of the protocol.

use std::io::{self, BufRead, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};
use std::time::Duration;

use draughts_rules::{GameState, Position, Variant};
use game_search::Limits;

use super::message::{Message, quoted};
use super::thinking::{Game, Thinking, Voice};
use super::{notation, pace, parameters};
use crate::Engine;

/// The input ends if the client has crashed, but also if it is a script that waits for its answer.
const LAST_SEARCH: Duration = Duration::from_secs(2);

/// Lets a board interface, or a library such as pydraughts, play with an [`Engine`] through the
/// Hub protocol.
///
/// ```
/// use draughts_engine::{Engine, HubServer};
///
/// let commands = "hub\ninit\npos pos=WeebeeeeeebeeeeeeeeBeeeeweeeeeeeW\ngo think\nstop\n";
/// let mut answers = Vec::new();
/// HubServer::new(Engine::new()).serve(commands.as_bytes(), &mut answers)?;
/// assert!(String::from_utf8_lossy(&answers).contains("done move=9x27x14x23"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct HubServer {
    engine: Engine,
    variant: Option<Variant>,
}

impl HubServer {
    /// Until a variant is chosen, a position's length tells English from International.
    pub fn new(engine: Engine) -> Self {
        Self { engine, variant: None }
    }

    /// The variant that is played unless the client sets another.
    pub fn variant(self, variant: Variant) -> Self {
        Self { variant: Some(variant), ..self }
    }

    /// Answers commands until `quit` or the end of `input`. A bad value gets an `error` line, and
    /// what is not known is ignored, as the protocol asks. At the end of the input, a limited
    /// search gets two more seconds. For a process, pass `stdin().lock()` and `stdout()`.
    ///
    /// # Errors
    /// If a command cannot be read or answered, or is longer than 1 MiB. A search that cannot
    /// write just stops.
    pub fn serve(self, mut input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
        let (engine, voice) = (Mutex::new(self.engine), Voice(Mutex::new(output)));
        thread::scope(|scope| {
            let mut session = Session {
                scope,
                engine: &engine,
                voice: &voice,
                variant: self.variant,
                game: None,
                limits: Limits::new().time(Duration::from_secs(1)),
                limits_are_used: true,
                thinking: None,
                is_pondering: false,
            };
            while let Some(message) = Message::read(&mut input)? {
                if message.command == "quit" {
                    return Ok(());
                }
                session.answer(&message)?;
            }
            if !session.is_pondering && !session.limits.is_unlimited() {
                session.thinking.iter().for_each(|thinking| thinking.wait(LAST_SEARCH));
            }
            Ok(())
        })
    }
}

struct Session<'scope, 'env, W> {
    scope: &'scope Scope<'scope, 'env>,
    engine: &'scope Mutex<Engine>,
    voice: &'scope Voice<W>,
    variant: Option<Variant>,
    /// `None` for the start, and the reason if the last position was refused.
    game: Option<Result<Game, String>>,
    limits: Limits,
    /// `level` lines add up until a search has used them. The next one then starts afresh.
    limits_are_used: bool,
    thinking: Option<Thinking<'scope>>,
    is_pondering: bool,
}

impl<'scope, W> Session<'scope, '_, W> {
    fn stop(&mut self) {
        self.is_pondering = false;
        self.thinking.take().into_iter().for_each(Thinking::stop);
    }

    /// Stops any search, which would hold the engine.
    fn engine(&mut self) -> MutexGuard<'scope, Engine> {
        self.stop();
        self.engine.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<W> Drop for Session<'_, '_, W> {
    fn drop(&mut self) {
        self.stop();
    }
}

impl<W: Write + Send> Session<'_, '_, W> {
    fn answer(&mut self, message: &Message) -> io::Result<()> {
        match self.obey(message) {
            Ok(None) => Ok(()),
            Ok(Some(answer)) => self.voice.say(&answer),
            Err(reason) => {
                self.voice.say(&format!("error message={}", quoted(&reason)))?;
                // A client waits for `done`, whatever has gone wrong.
                if message.command == "go" { self.voice.say("done") } else { Ok(()) }
            }
        }
    }

    fn obey(&mut self, message: &Message) -> Result<Option<String>, String> {
        match message.command.as_str() {
            "hub" => {
                let (variant, version) = (self.variant, env!("CARGO_PKG_VERSION"));
                let parameters = parameters::declare(&self.engine(), variant);
                return Ok(Some(format!("id name=Crownhead version={version}\n{parameters}wait")));
            }
            "init" => {
                let variant = self.variant.unwrap_or(Variant::English);
                self.engine().searcher(variant);
                return Ok(Some("ready".into()));
            }
            "ping" => return Ok(Some("pong".into())),
            "set-param" => {
                parameters::set(&mut self.engine(), &mut self.variant, message)?;
                let is_of_another = |game: &Game| {
                    self.variant.is_some_and(|variant| variant != game.state.position().variant())
                };
                self.game.take_if(|game| game.as_ref().is_ok_and(is_of_another));
            }
            "new-game" => self.engine().clear(),
            "pos" => {
                self.game
                    .insert(read_game(self.variant, message))
                    .as_ref()
                    .map_err(Clone::clone)?;
            }
            "level" if pace::sets_a_limit(message) => {
                let earlier =
                    if self.limits_are_used { Limits::new() } else { self.limits.clone() };
                (self.limits, self.limits_are_used) = (pace::add_level(earlier, message)?, false);
            }
            "go" => self.go(message.get("ponder").is_some(), message.get("analyze").is_some())?,
            "ponder-hit" if self.is_pondering => self.ponder_hit()?,
            "stop" => self.stop(),
            _ => {}
        }
        Ok(None)
    }

    /// The table holds what pondering found, so a timed search soon catches up.
    fn ponder_hit(&mut self) -> Result<(), String> {
        let owes_answer = self.thinking.take().is_some_and(Thinking::withdraw);
        if owes_answer { self.go(false, false) } else { Ok(()) }
    }

    fn go(&mut self, ponders: bool, analyzes: bool) -> Result<(), String> {
        self.stop();
        let start = || Position::start(self.variant.unwrap_or(Variant::English)).into();
        let game =
            self.game.clone().unwrap_or_else(|| Ok(Game { state: start(), earlier: vec![] }))?;
        let limits = match game.state.position().legal_moves().len() {
            _ if ponders => Limits::new(),
            1 if !analyzes => self.limits.clone().depth(1),
            _ => self.limits.clone(),
        };
        (self.limits_are_used, self.is_pondering) = (true, ponders);
        let thinking = Thinking::start(self.scope, self.engine, self.voice, game, limits);
        self.thinking = Some(thinking.map_err(|cause| format!("no thread can search: {cause}"))?);
        Ok(())
    }
}

fn read_game(variant: Option<Variant>, message: &Message) -> Result<Game, String> {
    let text = message.get("pos");
    let is_large = text.is_some_and(|text| text.len() > Variant::International.squares().len());
    let variant =
        variant.unwrap_or(if is_large { Variant::International } else { Variant::English });
    let start =
        text.map_or(Ok(Position::start(variant)), |text| notation::read_position(variant, text))?;
    let mut game = Game { state: GameState::new(start), earlier: Vec::new() };
    for (ply, text) in (1..).zip(message.get("moves").unwrap_or("").split_whitespace()) {
        let mv = notation::read_move(game.state.position(), text);
        game.earlier.push(game.state);
        game.state.play_unchecked(mv.map_err(|reason| format!("move {ply}: {reason}"))?);
    }
    Ok(game)
}
