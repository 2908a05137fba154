//! The interface's side of the protocol: an external engine as a player.

use std::io::{BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use draughts_rules::{Color, Draughts, GameState, Move, Variant};
use game_search::{Cancel, Limits, Player, SearchError, Turn};

use super::message::{Message, excerpt};
use super::{HubError, notation};

const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(100);
/// How much longer than it was given an engine may take.
const GRACE: Duration = Duration::from_secs(10);
/// An engine that searches with no time limit is sent `ping` after this long without a line, and has
/// [`GRACE`] to send one.
const SILENCE_BEFORE_PING: Duration = Duration::from_secs(10);
/// How often a wait checks whether it has been cancelled.
const CANCEL_INTERVAL: Duration = Duration::from_millis(50);
/// For loading tables, and for a search with no time limit.
const LONG_TIMEOUT: Duration = Duration::from_secs(600);
/// How long an engine gets to obey `quit` before it is killed.
const QUIT_TIMEOUT: Duration = Duration::from_millis(500);
/// How many of an engine's lines are buffered before it has to wait.
const BUFFERED_MESSAGES: usize = 64;

/// An engine in another process that speaks the Hub protocol, as a player for a
/// `game_search::Match`. If it ends, hangs or moves illegally, the match stops with the reason.
/// Dropping the player ends the process.
///
/// ```no_run
/// use std::process::Command;
///
/// use draughts_engine::{Engine, HubPlayer, Limits};
/// use draughts_rules::{Draughts, Position, Variant};
/// use game_search::Match;
///
/// let (variant, limits) = (Variant::English, Limits::new().depth(4));
/// let external = HubPlayer::start(Command::new("crownhead").arg("hub"), variant, limits.clone())?;
/// let tally = Match::new(&Draughts::new(variant), Position::start(variant).into())
///     .games(2)
///     .play(Engine::new().into_player(limits), external, |_| {})?;
/// assert_eq!(tally.games(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct HubPlayer {
    process: Child,
    messages: Receiver<Message>,
    limits: Limits,
    /// Replaces the default timeout for a move.
    timeout: Option<Duration>,
    cancel: Cancel,
    failure: Option<String>,
    /// The variant names that the engine declared in its `param` line.
    variants: Option<String>,
}

impl HubPlayer {
    /// Runs `command`, and waits until its engine is ready to play `variant`. It is asked to keep to
    /// `limits` for each move, or to 100 ms if there are none.
    ///
    /// # Errors
    /// If it cannot be run, does not answer as the protocol says, or does not declare `variant`.
    pub fn start(
        command: &mut Command,
        variant: Variant,
        limits: Limits,
    ) -> Result<Self, HubError> {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = piped.spawn().map_err(|cause| HubError::Start { cause })?;
        let mut output = BufReader::new(process.stdout.take().expect("it was piped"));
        let (sender, messages) = mpsc::sync_channel(BUFFERED_MESSAGES);
        let limits = if limits.is_unlimited() { limits.time(DEFAULT_MOVE_TIME) } else { limits };
        let mut player = Self {
            process,
            messages,
            limits,
            timeout: None,
            cancel: Cancel::new(),
            failure: None,
            variants: None,
        };
        // A pipe cannot be read with a time limit. The thread ends when the process does.
        let listen = move || {
            while let Ok(Some(message)) = Message::read(&mut output)
                && sender.send(message).is_ok()
            {}
        };
        thread::Builder::new().spawn(listen).map_err(|cause| HubError::Start { cause })?;
        player.request("hub", "wait", GRACE)?;
        let name = name_for(variant, player.variants.as_deref())?;
        let setup = format!("set-param name=variant value={name}\ninit");
        player.request(&setup, "ready", LONG_TIMEOUT)?;
        Ok(player)
    }

    /// How long the engine may take over a move before it counts as failed. The default is its time limit
    /// plus ten seconds. An engine with no time limit gets ten minutes, as long as it sends some line, or
    /// answers `ping`, every twenty seconds.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Fails at once, instead of waiting for a move, when `cancel` is set.
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.cancel = cancel.clone();
        self
    }

    fn send(&mut self, lines: &str) -> Option<()> {
        self.process.stdin.as_mut()?.write_all(format!("{lines}\n").as_bytes()).ok()
    }

    /// Sends `lines`, and skips answers until the `expected` one or an error.
    fn request(
        &mut self,
        lines: &str,
        expected: &'static str,
        timeout: Duration,
    ) -> Result<Message, HubError> {
        self.send(lines).ok_or(HubError::Ended { expected })?;
        let pings = expected == "done" && self.timeout.or(self.limits.time_target()).is_none();
        let (sent, mut heard, mut pinged) = (Instant::now(), Instant::now(), false);
        loop {
            let is_hung = pinged && heard.elapsed() > SILENCE_BEFORE_PING + GRACE;
            if is_hung || sent.elapsed() > timeout || self.cancel.is_cancelled() {
                return Err(HubError::Silent { expected });
            }
            if pings && !pinged && heard.elapsed() > SILENCE_BEFORE_PING {
                pinged = self.send("ping").is_some();
            }
            match self.messages.recv_timeout(CANCEL_INTERVAL) {
                Ok(message) if message.command == expected => return Ok(message),
                Ok(message) if message.command == "error" => {
                    let message = excerpt(message.get("message").unwrap_or(""));
                    return Err(HubError::Reported { message });
                }
                Ok(message) => {
                    if message.command == "param" && message.get("name") == Some("variant") {
                        self.variants =
                            message.get("values").or(message.get("value")).map(Into::into);
                    }
                    (heard, pinged) = (Instant::now(), false);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(HubError::Ended { expected }),
            }
        }
    }

    fn request_move(&mut self, turn: &Turn<'_, Draughts>) -> Result<Move, String> {
        let time = self.limits.time_target();
        let limits = [
            self.limits.depth_limit().map(|depth| format!(" depth={depth}")),
            self.limits.node_limit().map(|nodes| format!(" nodes={nodes}")),
            time.map(|time| format!(" move-time={}", time.as_secs_f64())),
        ];
        let limits: String = limits.into_iter().flatten().collect();
        let request = format!("{}\nlevel{limits}\ngo think", position_line(turn));
        let timeout =
            self.timeout.unwrap_or(time.map_or(LONG_TIMEOUT, |time| time.saturating_add(GRACE)));
        let done = self.request(&request, "done", timeout).map_err(|error| error.to_string())?;
        notation::read_move(turn.state().position(), done.get("move").unwrap_or(""))
    }
}

/// The engine's name for `variant`, among those that it has `declared`. Engines ignore a name that they
/// do not know, and would play on by other rules.
fn name_for(variant: Variant, declared: Option<&str>) -> Result<&str, HubError> {
    let named = |wanted| {
        declared?.split_whitespace().find(|name| notation::read_variant(name) == Ok(wanted))
    };
    let name = match variant {
        // An engine with no choice plays the usual game of its board.
        Variant::International | Variant::English if declared.is_none() => {
            Some(notation::variant_name(variant))
        }
        // Frysk! has Frisian's rules.
        Variant::Frysk => named(variant).or(named(Variant::Frisian)),
        _ => named(variant),
    };
    name.ok_or_else(|| HubError::OtherVariant {
        variant,
        declared: declared.map_or("not declared".into(), excerpt),
    })
}

/// The `pos` command. Hub cannot write draw or king-move counters, so this sends the latest position in
/// which no counter was running, and the moves played since.
fn position_line(turn: &Turn<'_, Draughts>) -> String {
    let needs_no_history = |state: &&GameState| {
        state.quiet_plies() == 0
            && Color::ALL.into_iter().all(|color| state.position().king_run(color).is_none())
    };
    let states: Vec<&GameState> = turn.history().iter().chain([turn.state()]).collect();
    let states = &states[states.iter().rposition(needs_no_history).unwrap_or(0)..];
    let moves = states.windows(2).filter_map(|pair| {
        pair[0].position().legal_moves().into_iter().find(|&mv| pair[0].after(mv) == *pair[1])
    });
    let (position, moves) =
        (notation::write_position(states[0].position()), notation::write_moves(moves));
    if moves.is_empty() {
        format!("pos pos={position}")
    } else {
        format!("pos pos={position} moves=\"{moves}\"")
    }
}

impl Player<Draughts> for HubPlayer {
    fn choose(&mut self, turn: &Turn<'_, Draughts>) -> Result<Option<Move>, SearchError> {
        let result = match (&self.failure, turn.moves()) {
            (Some(reason), _) => Err(reason.clone()),
            (None, [only]) => Ok(*only),
            (None, _) => self.request_move(turn),
        };
        self.failure = result.clone().err();
        result.map(Some).map_err(SearchError::External)
    }

    fn new_game(&mut self) {
        // Waits for `pong`, so that clearing its hash table does not count against its first move.
        if self.failure.is_none() {
            self.failure =
                self.request("new-game\nping", "pong", GRACE).err().map(|error| error.to_string());
        }
    }
}

impl Drop for HubPlayer {
    fn drop(&mut self) {
        self.send("quit");
        self.process.stdin.take();
        let sent = Instant::now();
        while sent.elapsed() < QUIT_TIMEOUT && matches!(self.process.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(2));
        }
        // These fail only if it has ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
