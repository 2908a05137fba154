//! Shared by the anytime searches (relay, transfer and shortest game), which can stop early with the best answer
//! so far: their budget, Ctrl-C, and how their answers are printed.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::ProgressBar;
use serde_json::{Value, json};
use shortest_moves::{Answer, Budget, Stop};

use super::threads::Threads;
use crate::interrupt;
use crate::output::pluralize;

#[derive(Args)]
pub(super) struct AnytimeOptions {
    #[command(flatten)]
    threads: Threads,
    /// Stop with the best answer so far when this much memory is used, in MiB
    #[arg(long, value_name = "N", default_value_t = 1024)]
    memory_mb: usize,
    /// Stop with the best answer so far after this many milliseconds, as Ctrl-C does; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 60_000)]
    time_ms: u64,
}

impl AnytimeOptions {
    pub(super) fn run<P>(&self, solve: impl FnOnce(Budget<'_>) -> Answer<P>) -> Answer<P> {
        let interrupt = interrupt::cancel();
        let (spinner, started) = (ProgressBar::new_spinner(), Instant::now());
        let budget = Budget::new().memory_mb(self.memory_mb).threads(self.threads.count());
        let answer = solve(budget.on_progress(|progress| {
            let best = progress.best().map_or(String::new(), |best| format!(", at most {best}"));
            let (seconds, least) = (started.elapsed().as_secs(), progress.lower_bound());
            spinner.set_message(format!(
                "{seconds} s: at least {least} moves{best}; Ctrl-C takes that answer"
            ));
            spinner.tick();
            let is_late =
                self.time_ms > 0 && started.elapsed() >= Duration::from_millis(self.time_ms);
            if is_late || interrupt.is_cancelled() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        }));
        spinner.finish_and_clear();
        answer
    }
}

/// The JSON fields and the sentence for an answer in moves.
pub(super) fn verdict(answer: &Answer<usize>) -> (Value, String) {
    match *answer {
        Answer::Shortest(moves) => (
            json!({ "moves": moves, "optimal": true, "lower_bound": moves, "stopped": null }),
            format!("{}, and it is proved that no fewer will do.", pluralize(moves, "move")),
        ),
        Answer::Unreachable => (
            json!({ "moves": -1, "optimal": true, "lower_bound": null, "stopped": null }),
            "It is proved that there is no way (-1).".into(),
        ),
        Answer::Stopped { best, lower_bound, cause, .. } => {
            let (code, advice) = match cause {
                Stop::Memory => (
                    "memory",
                    "The memory ran out; --memory-mb gives it more, if the system has more.",
                ),
                Stop::NoProofAsked => ("fast", "Leave out --fast for a proof."),
                _ if interrupt::cancel().is_cancelled() => {
                    ("interrupted", "The search was interrupted.")
                }
                _ => ("time", "The time ran out; --time-ms gives it more."),
            };
            let found = best.map_or("No way was found".into(), |moves| {
                format!("{}, not proved shortest", pluralize(moves, "move"))
            });
            (
                json!({ "moves": best, "optimal": false, "lower_bound": lower_bound, "stopped": code }),
                format!("{found}: any way needs at least {lower_bound}. {advice}"),
            )
        }
    }
}
