//! A search on a thread of its own, so that the server can answer commands meanwhile.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

use draughts_rules::{GameState, Move};
use game_search::{Cancel, Limits, Report, SearchError};

use super::message::quoted;
use super::output::SharedOutput;
use super::report::{done, info};
use crate::Engine;

/// The position to search and those that led to it.
#[derive(Clone)]
pub(super) struct Game {
    pub(super) state: GameState,
    pub(super) earlier: Vec<GameState>,
}

/// A running search. It sends an `info` line for each depth, and answers with `done`.
pub(super) struct SearchThread<'scope> {
    cancel: Cancel,
    /// Cleared by the search when it answers, or by [`abort`](Self::abort), whichever comes first.
    owes_answer: Arc<AtomicBool>,
    thread: ScopedJoinHandle<'scope, ()>,
}

impl<'scope> SearchThread<'scope> {
    pub(super) fn start(
        scope: &'scope Scope<'scope, '_>,
        engine: &'scope Mutex<Engine>,
        output: &'scope SharedOutput<impl Write + Send>,
        game: Game,
        limits: Limits,
    ) -> io::Result<Self> {
        let (cancel, owes_answer) = (Cancel::new(), Arc::new(AtomicBool::new(true)));
        let limits = limits.cancel(&cancel);
        let (thread_cancel, thread_owes_answer) = (cancel.clone(), owes_answer.clone());
        let thread = thread::Builder::new().spawn_scoped(scope, move || {
            // If the client no longer reads, there is no point in searching on.
            let send = |line: &str| output.send(line).unwrap_or_else(|_| thread_cancel.cancel());
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            let report = search(&mut engine, &game, &limits, &mut |report| send(&info(report)));
            if thread_owes_answer.swap(false, SeqCst) {
                send(&match report {
                    Ok(report) => format!("{}\n{}", info(&report), done(&report)),
                    Err(SearchError::External(damage)) => {
                        format!("error message={}\ndone", quoted(&damage))
                    }
                    Err(_) => "error message=\"the side to move has no move\"\ndone".into(),
                });
            }
        })?;
        Ok(Self { cancel, owes_answer, thread })
    }

    /// Blocks until the search has ended by itself, or for at most `timeout`.
    pub(super) fn wait(&self, timeout: Duration) {
        let began = Instant::now();
        while !self.thread.is_finished() && began.elapsed() < timeout {
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Ends the search, which answers with its best move so far.
    pub(super) fn stop(self) {
        self.cancel.cancel();
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }

    /// Ends the search without an answer, or returns `false` if it has answered already.
    pub(super) fn abort(self) -> bool {
        let was_owed = self.owes_answer.swap(false, SeqCst);
        self.stop();
        was_owed
    }
}

fn search(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    on_depth: &mut dyn FnMut(&Report<Move>),
) -> Result<Report<Move>, SearchError> {
    let mut search =
        |state: &GameState, earlier| engine.search(state, earlier, limits.clone(), on_depth);
    // The client decides when the game is over: if it plays on past a draw, the history is dropped.
    search(&game.state, &game.earlier).or_else(|_| search(&game.state.without_counts(), &[]))
}
