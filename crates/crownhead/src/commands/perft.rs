use std::ops::ControlFlow;
use std::time::Instant;

use clap::{Args, ValueEnum, value_parser};
use draughts_rules::Routes;
use serde::Serialize;

use crate::error::CommandError;
use crate::output::{Output, pluralize, progress_bar};
use crate::position::PositionArguments;

#[derive(Args)]
pub(crate) struct Perft {
    #[command(flatten)]
    position: PositionArguments,
    /// The depth, in plies (at most 100)
    #[arg(long, value_name = "N")]
    depth: u32,
    /// Whether capture routes with the same result count separately or as one move
    #[arg(long, value_enum, default_value = "distinct")]
    routes: RoutesName,
    /// Turn off bulk counting: play the last ply's moves instead of only counting them
    #[arg(long)]
    no_bulk: bool,
    /// How many threads count (at most 256)
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// The size of the hash table, in MiB, or 0 for none
    #[arg(long, value_name = "N", default_value_t = 0)]
    hash_mb: usize,
}

#[derive(Clone, Copy, ValueEnum)]
enum RoutesName {
    Distinct,
    Merged,
}

#[derive(Serialize)]
struct Count {
    nodes: u128,
    seconds: f64,
}

impl Perft {
    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        let game = self.position.game()?;
        let perft = draughts_rules::Perft::new(self.depth)
            .routes(match self.routes {
                RoutesName::Distinct => Routes::Distinct,
                RoutesName::Merged => Routes::Merged,
            })
            .bulk(!self.no_bulk)
            .threads(self.threads.into())
            .table_mb(self.hash_mb);
        let (bar, started) = (progress_bar(), Instant::now());
        let perft = perft.on_progress(|progress| {
            bar.set_length(progress.total() as u64);
            bar.set_position(progress.done() as u64);
            ControlFlow::Continue(())
        });
        let nodes = perft.count(game.position())?;
        let seconds = started.elapsed().as_secs_f64();
        bar.finish_and_clear();
        output.answer(&Count { nodes, seconds }, || {
            let rate = nodes as f64 / seconds.max(1e-9) / 1e6;
            format!(
                "{} at depth {}, in {seconds:.3} s ({rate:.0} million a second)",
                pluralize(nodes, "sequence"),
                self.depth
            )
        })
    }
}
