use std::time::Instant;

use chinese_checkers::{Rhombus, RhombusCounts};
use clap::Args;
use game_search::{Limits, Retrograde, RetrogradeError, Score};
use serde_json::json;

use super::threads::Threads;
use crate::error::CommandError;
use crate::output::{Output, progress_bar};

#[derive(Args)]
pub(crate) struct Solve {
    /// Play on a rhombus with this many holes a side, from 2 to 11
    #[arg(long, value_name = "N")]
    side: usize,
    /// The size of each army: 2, a triangle of 1, 3 or 6, or a square of 4
    #[arg(long, value_name = "N")]
    men: usize,
    #[command(flatten)]
    threads: Threads,
    /// Refuse a game whose table takes more than this, in MiB
    #[arg(long, value_name = "N", default_value_t = 1024)]
    memory_mb: usize,
}

impl Solve {
    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        let (game, started) = (Rhombus::new(self.side, self.men)?, Instant::now());
        let (start, bar) = (game.start(), progress_bar());
        let analysis = Retrograde::new(game)
            .distances(false)
            .memory_mb(self.memory_mb)
            .on_progress(|pass, done, total| {
                bar.set_length(total);
                bar.set_position(done);
                bar.set_message(format!("pass {pass}"));
            });
        let table = analysis.threads(self.threads.count()).solve_numbered(Limits::new());
        bar.finish_and_clear();
        let table = table.map_err(|error| match error {
            RetrogradeError::OverBudget { .. } => {
                CommandError::new("beyond-limit", error).at("--memory-mb")
            }
            _ => CommandError::new("beyond-limit", error),
        })?;

        let counts = RhombusCounts::of(&table).expect("it was solved by numbers");
        let (result, sentence) = match table.score(&start).expect("the start is legal") {
            Score::Draw => ("draw", "Neither player can force a win."),
            score if score.is_win() => ("win", "The first player wins."),
            _ => ("loss", "The second player wins."),
        };
        let [positions, wins, draws, illegal] =
            [counts.positions(), counts.wins(), counts.draws(), counts.illegal()];
        let seconds = started.elapsed().as_secs_f64();
        let data = json!({
            "positions": positions, "wins": wins, "draws": draws, "illegal": illegal,
            "result": result, "seconds": seconds,
        });
        output.answer(&data, || {
            format!(
                "{sentence}\nOf {positions} positions, each player wins {wins}, {draws} are drawn and \
                 {illegal} are illegal. That took {seconds:.1} s."
            )
        })
    }
}
