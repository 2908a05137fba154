//! One search on a thread of its own, and what it says.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

use draughts_rules::{GameState, Move};
use game_search::{Cancel, Limits, Report, Score, SearchError};

use super::notation::{write_move, write_moves};
use crate::Engine;

/// The output, which the search shares with the thread that answers `ping`.
pub(super) struct Voice<W>(pub(super) Mutex<W>);

impl<W: Write> Voice<W> {
    pub(super) fn say(&self, line: &str) -> io::Result<()> {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        output.write_all(format!("{line}\n").as_bytes())?;
        output.flush()
    }
}

/// The position to search and those that led to it.
#[derive(Clone)]
pub(super) struct Game {
    pub(super) state: GameState,
    pub(super) earlier: Vec<GameState>,
}

pub(super) struct Thinking<'scope> {
    cancel: Cancel,
    /// Cleared by whoever is first: the search as it answers, or [`withdraw`](Self::withdraw).
    owes_answer: Arc<AtomicBool>,
    thread: ScopedJoinHandle<'scope, ()>,
}

impl<'scope> Thinking<'scope> {
    pub(super) fn start(
        scope: &'scope Scope<'scope, '_>,
        engine: &'scope Mutex<Engine>,
        voice: &'scope Voice<impl Write + Send>,
        game: Game,
        limits: Limits,
    ) -> io::Result<Self> {
        let (cancel, owes_answer) = (Cancel::new(), Arc::new(AtomicBool::new(true)));
        let (limits, owes, deaf) = (limits.cancel(&cancel), owes_answer.clone(), cancel.clone());
        let thread = thread::Builder::new().spawn_scoped(scope, move || {
            let say = |line: &str| voice.say(line).unwrap_or_else(|_| deaf.cancel());
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            let report = search(&mut engine, &game, &limits, &mut |report| say(&info(report)));
            if owes.swap(false, SeqCst) {
                say(&match report {
                    Ok(report) => format!("{}\n{}", info(&report), done(&report)),
                    Err(_) => "error message=\"the side to move has no move\"\ndone".into(),
                });
            }
        })?;
        Ok(Self { cancel, owes_answer, thread })
    }

    /// Until the search has ended by itself, or for `most`.
    pub(super) fn wait(&self, most: Duration) {
        let began = Instant::now();
        while !self.thread.is_finished() && began.elapsed() < most {
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Ends the search, which answers with the best that it has.
    pub(super) fn stop(self) {
        self.cancel.cancel();
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }

    /// Ends the search without an answer, or returns `false` if it has answered already.
    pub(super) fn withdraw(self) -> bool {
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
    // The interface is the referee: if it plays on past a draw, the counts start again.
    engine.search(&game.state, &game.earlier, None, limits.clone(), on_depth).or_else(|_| {
        engine.search(&GameState::new(*game.state.position()), &[], None, limits.clone(), on_depth)
    })
}

fn info(report: &Report<Move>) -> String {
    let (depth, nodes, seconds) = (report.depth(), report.nodes(), report.elapsed().as_secs_f64());
    let men = f64::from(hundredths(report.score())) / 100.0;
    let speed = nodes as f64 / seconds.max(1e-6) / 1e6;
    let line = write_moves(report.best_line().moves().iter().copied());
    format!(
        "info depth={depth} score={men:.2} nodes={nodes} time={seconds:.3} nps={speed:.1} pv=\"{line}\""
    )
}

/// Hub has no word for a win. Clients read a score above 90 men as 100 less a hundredth a ply.
fn hundredths(score: Score) -> i32 {
    const UNKNOWN_DISTANCE: i32 = 9_000;
    match score {
        Score::Estimate(estimate) => estimate.clamp(1 - UNKNOWN_DISTANCE, UNKNOWN_DISTANCE - 1),
        Score::Draw => 0,
        Score::WinIn(plies) => 10_000 - plies.min(999) as i32,
        Score::Win => UNKNOWN_DISTANCE,
        Score::LossIn(_) | Score::Loss => -hundredths(-score),
    }
}

fn done(report: &Report<Move>) -> String {
    let expected =
        report.best_line().moves().get(1).map(|&reply| format!(" ponder={}", write_move(reply)));
    format!("done move={}{}", write_move(*report.best()), expected.unwrap_or_default())
}
