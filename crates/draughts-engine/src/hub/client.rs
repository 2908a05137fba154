//! The interface's side of the protocol: another program's engine as a player.

use std::io::{BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use draughts_rules::{Color, Draughts, GameState, Move, Variant};
use game_search::{Limits, Player, Turn};

use super::message::{Message, excerpt};
use super::{HubError, notation};

const USUAL_TIME: Duration = Duration::from_millis(100);
/// How much longer than it was given an engine may take.
const GRACE: Duration = Duration::from_secs(10);
/// For loading tables, and for a search that no time limits.
const LONG_WAIT: Duration = Duration::from_secs(600);
const TIME_TO_QUIT: Duration = Duration::from_millis(500);

/// An engine in another process that speaks the Hub protocol, as a player for a
/// `game_search::Match`. If it ends, hangs or moves illegally, the match stops with the reason.
/// It is ended when dropped.
#[derive(Debug)]
#[must_use]
pub struct HubPlayer {
    process: Child,
    messages: Receiver<Message>,
    limits: Limits,
    failure: Option<String>,
}

impl HubPlayer {
    /// Runs `command`, and waits until its engine is ready to play `variant`. It is asked to keep to
    /// `limits` for each move, or to 100 ms if there are none.
    ///
    /// # Errors
    /// If it cannot be run, or does not answer as the protocol says.
    pub fn start(
        command: &mut Command,
        variant: Variant,
        limits: Limits,
    ) -> Result<Self, HubError> {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = piped.spawn().map_err(|cause| HubError::Start { cause })?;
        let mut output = BufReader::new(process.stdout.take().expect("it was piped"));
        let (sender, messages) = mpsc::sync_channel(64);
        let limits = if limits.is_unlimited() { limits.time(USUAL_TIME) } else { limits };
        let mut player = Self { process, messages, limits, failure: None };
        // A pipe cannot be read with a time limit. The thread ends when the process does.
        let listen = move || {
            while let Ok(Some(message)) = Message::read(&mut output)
                && sender.send(message).is_ok()
            {}
        };
        thread::Builder::new().spawn(listen).map_err(|cause| HubError::Start { cause })?;
        player.ask("hub", "wait", GRACE)?;
        let variant = notation::variant_name(variant);
        player.ask(&format!("set-param name=variant value={variant}\ninit"), "ready", LONG_WAIT)?;
        Ok(player)
    }

    fn say(&mut self, lines: &str) -> Option<()> {
        self.process.stdin.as_mut()?.write_all(format!("{lines}\n").as_bytes()).ok()
    }

    fn ask(
        &mut self,
        lines: &str,
        expected: &'static str,
        wait: Duration,
    ) -> Result<Message, HubError> {
        self.say(lines).ok_or(HubError::Ended { expected })?;
        let asked = Instant::now();
        loop {
            let left = wait.checked_sub(asked.elapsed()).ok_or(HubError::Silent { expected })?;
            match self.messages.recv_timeout(left) {
                Ok(message) if message.command == expected => return Ok(message),
                Ok(message) if message.command == "error" => {
                    let message = excerpt(message.get("message").unwrap_or(""));
                    return Err(HubError::Reported { message });
                }
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(HubError::Ended { expected }),
            }
        }
    }

    fn think(&mut self, turn: &Turn<'_, Draughts>) -> Result<Move, String> {
        let time = self.limits.time_target();
        let limits = [
            self.limits.depth_limit().map(|depth| format!(" depth={depth}")),
            self.limits.node_limit().map(|nodes| format!(" nodes={nodes}")),
            time.map(|time| format!(" move-time={}", time.as_secs_f64())),
        ];
        let limits: String = limits.into_iter().flatten().collect();
        let request = format!("{}\nlevel{limits}\ngo think", position_line(turn));
        let wait = time.map_or(LONG_WAIT, |time| time.saturating_add(GRACE));
        let done = self.ask(&request, "done", wait).map_err(|error| error.to_string())?;
        notation::read_move(turn.state().position(), done.get("move").unwrap_or(""))
    }
}

/// The latest position that Hub can write with nothing lost, and the moves since.
fn position_line(turn: &Turn<'_, Draughts>) -> String {
    let has_no_past = |state: &&GameState| {
        state.quiet_plies() == 0
            && Color::ALL.into_iter().all(|color| state.position().king_run(color).is_none())
    };
    let states: Vec<&GameState> = turn.history().iter().chain([turn.state()]).collect();
    let states = &states[states.iter().rposition(has_no_past).unwrap_or(0)..];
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
    fn choose(&mut self, turn: &Turn<'_, Draughts>) -> Option<Move> {
        match turn.moves() {
            _ if self.failure.is_some() => None,
            [only] => Some(*only),
            _ => self.think(turn).map_err(|error| self.failure = Some(error)).ok(),
        }
    }

    fn new_game(&mut self) {
        // Waiting keeps the clearing of its table off the first move's time.
        if self.failure.is_none() {
            self.failure =
                self.ask("new-game\nping", "pong", GRACE).err().map(|error| error.to_string());
        }
    }

    fn failure(&self) -> Option<String> {
        self.failure.clone()
    }
}

impl Drop for HubPlayer {
    fn drop(&mut self) {
        self.say("quit");
        self.process.stdin.take();
        let asked = Instant::now();
        while asked.elapsed() < TIME_TO_QUIT && matches!(self.process.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(2));
        }
        // These fail only if it has ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
