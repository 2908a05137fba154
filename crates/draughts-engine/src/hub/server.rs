//! The engine's side of the protocol.

use std::io::{self, BufRead, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};
use std::time::Duration;

use draughts_rules::{GameState, Position, Variant};
use game_search::Limits;

use super::message::{Message, quoted};
use super::output::SharedOutput;
use super::search_thread::{Game, SearchThread};
use super::{notation, parameters, time_control};
use crate::Engine;

/// The time for a move until a `level` command sets another limit.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);
/// How long a limited search may go on after the input has ended. The client may have crashed, but
/// it may also be a script that waits for its answer.
const END_OF_INPUT_GRACE: Duration = Duration::from_secs(2);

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
    /// A server for `engine`. Until a variant is chosen, a position's length tells English from
    /// International.
    pub fn new(engine: Engine) -> Self {
        Self { engine, variant: None }
    }

    /// The variant that is played unless the client sets another.
    pub fn variant(self, variant: Variant) -> Self {
        Self { variant: Some(variant), ..self }
    }

    /// Answers commands until `quit` or the end of `input`. A bad value gets an `error` line, and
    /// unknown commands are ignored, as the protocol asks. At the end of the input, a limited
    /// search gets two more seconds. For a process, pass `stdin().lock()` and `stdout()`.
    ///
    /// # Errors
    /// If a command cannot be read or answered, or is longer than 1 MiB. A search that cannot
    /// write just stops.
    pub fn serve(self, mut input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
        let (engine, output) = (Mutex::new(self.engine), SharedOutput::new(output));
        thread::scope(|scope| {
            let mut session = Session {
                scope,
                engine: &engine,
                output: &output,
                variant: Ok(self.variant),
                game: None,
                limits: Limits::new().time(DEFAULT_MOVE_TIME),
                limits_are_used: true,
                search: None,
                is_pondering: false,
            };
            while let Some(message) = Message::read(&mut input)? {
                if message.command == "quit" {
                    return Ok(());
                }
                session.answer(&message)?;
            }
            if let Some(search) = &session.search
                && !session.is_pondering
                && !session.limits.is_unlimited()
            {
                search.wait(END_OF_INPUT_GRACE);
            }
            Ok(())
        })
    }
}

struct Session<'scope, 'env, W> {
    scope: &'scope Scope<'scope, 'env>,
    engine: &'scope Mutex<Engine>,
    output: &'scope SharedOutput<W>,
    /// After an unknown variant name the server plays no move, since it would play by the wrong rules.
    variant: parameters::Choice,
    /// `None` for the starting position, and the reason if the last `pos` was refused.
    game: Option<Result<Game, String>>,
    limits: Limits,
    /// `level` lines accumulate until a search has used them. The next one then starts afresh.
    limits_are_used: bool,
    search: Option<SearchThread<'scope>>,
    is_pondering: bool,
}

impl<'scope, W> Session<'scope, '_, W> {
    fn stop(&mut self) {
        self.is_pondering = false;
        if let Some(search) = self.search.take() {
            search.stop();
        }
    }

    /// Locks the engine, after stopping any search, which would hold the lock.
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
        match self.execute(message) {
            Ok(None) => Ok(()),
            Ok(Some(answer)) => self.output.send(&answer),
            Err(reason) => {
                self.output.send(&format!("error message={}", quoted(&reason)))?;
                // A client waits for `done`, whatever has gone wrong.
                if message.command == "go" { self.output.send("done") } else { Ok(()) }
            }
        }
    }

    /// Carries out one command. Returns its answer, if it has one, or the reason for refusing it.
    fn execute(&mut self, message: &Message) -> Result<Option<String>, String> {
        match message.command.as_str() {
            "hub" => {
                let (variant, version) =
                    (self.variant.clone().unwrap_or_default(), env!("CARGO_PKG_VERSION"));
                let parameters = parameters::declare(&self.engine(), variant);
                return Ok(Some(format!("id name=Crownhead version={version}\n{parameters}wait")));
            }
            "init" => {
                let variant = self.variant.clone().unwrap_or_default().unwrap_or(Variant::English);
                self.engine().searcher(variant);
                return Ok(Some("ready".into()));
            }
            "ping" => return Ok(Some("pong".into())),
            "set-param" => {
                parameters::set(&mut self.engine(), &mut self.variant, message)?;
                let is_other_variant = |game: &Game| matches!(self.variant, Ok(Some(variant)) if variant != game.state.position().variant());
                self.game.take_if(|game| game.as_ref().is_ok_and(is_other_variant));
            }
            "new-game" => self.engine().clear(),
            "pos" => {
                self.game =
                    Some(self.variant.clone().and_then(|variant| read_game(variant, message)));
                if let Some(Err(reason)) = &self.game {
                    return Err(reason.clone());
                }
            }
            "level" if time_control::sets_a_limit(message) => {
                let earlier =
                    if self.limits_are_used { Limits::new() } else { self.limits.clone() };
                self.limits = time_control::add_level(earlier, message)?;
                self.limits_are_used = false;
            }
            "go" => self.go(message.get("ponder").is_some(), message.get("analyze").is_some())?,
            "ponder-hit" if self.is_pondering => self.ponder_hit()?,
            "stop" => self.stop(),
            _ => {}
        }
        Ok(None)
    }

    /// Restarts the search with its limits. The transposition table holds what pondering found, so
    /// it soon catches up.
    fn ponder_hit(&mut self) -> Result<(), String> {
        let owes_answer = self.search.take().is_some_and(SearchThread::abort);
        if owes_answer { self.go(false, false) } else { Ok(()) }
    }

    fn go(&mut self, ponders: bool, analyzes: bool) -> Result<(), String> {
        self.stop();
        let variant = self.variant.clone()?.unwrap_or(Variant::English);
        let start = || Position::start(variant).into();
        let game =
            self.game.clone().unwrap_or_else(|| Ok(Game { state: start(), earlier: vec![] }))?;
        let limits = match game.state.position().legal_moves().len() {
            _ if ponders => Limits::new(),
            1 if !analyzes => self.limits.clone().depth(1),
            _ => self.limits.clone(),
        };
        (self.limits_are_used, self.is_pondering) = (true, ponders);
        let search = SearchThread::start(self.scope, self.engine, self.output, game, limits);
        self.search = Some(search.map_err(|cause| format!("no thread can search: {cause}"))?);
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
