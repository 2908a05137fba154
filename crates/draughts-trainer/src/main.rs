//! Runs `game-learning` on a variant of draughts. See `docs/engine.md`.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use draughts_engine::Evaluation;
use draughts_rules::{Draughts, Position, Rules, Variant, VariantVisitor};
use game_learning::game_search::{Game, Options};
use game_learning::{Progress, Trainer, Weights};

/// Learns a variant's evaluation from self-play.
#[derive(Parser)]
struct Arguments {
    /// Where games and each generation's weights are kept, so that a stopped run can resume
    folder: PathBuf,
    /// Where to write the last weights
    #[arg(required_unless_present = "shard")]
    weights: Option<PathBuf>,
    /// The variant
    #[arg(long, value_name = "NAME", default_value = "english")]
    variant: Variant,
    /// The random seed for self-play
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Stop after this generation
    #[arg(long, value_name = "N", default_value_t = 10)]
    generations: u32,
    /// Play only this shard of the last generation, from 0 to 15, for a job runner
    #[arg(long, value_name = "N")]
    shard: Option<u32>,
    /// How many plies a shard has, from the fifth generation on
    #[arg(long, value_name = "N", default_value_t = 50_000)]
    shard_positions: u32,
    /// Learn online from this many plies a generation, with no shards
    #[arg(long, value_name = "PLIES", conflicts_with_all = ["shard", "shard_positions"])]
    online: Option<u64>,
    /// The neurons of the hidden layer [default: 16]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// The nodes for each move
    #[arg(long, value_name = "N", default_value_t = 80)]
    nodes: u64,
    /// The games of each generation's match against the champion
    #[arg(long, value_name = "N", default_value_t = 400)]
    match_games: u64,
    /// Go on from these weights, which only a proved gain replaces
    #[arg(long, value_name = "FILE")]
    start_from: Option<PathBuf>,
    /// How many shards are played at once; it does not change the result
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
}

const SHARDS: u32 = 16;
/// They take about 2 GiB.
const REPLAY_SAMPLES: usize = 40_000_000;

impl VariantVisitor for Arguments {
    type Output = Result<(), Box<dyn Error>>;

    fn visit<V: Rules>(self, rules: V) -> Self::Output {
        let (game, start) = (Draughts::new(rules), Position::start(rules));
        let pieces = start.occupied().len();
        // The search settings are not the engine's, so that tuning those leaves the weights as they are.
        let options = Options::new().late_move_reductions(true).extensions(true);
        let mut trainer = Trainer::new(game, start.into(), Evaluation::features(rules))
            .folder(self.folder)
            .seed(self.seed)
            .generations(self.generations)
            .nodes(self.nodes)
            .match_games(self.match_games)
            .random_plies(pieces / 2)
            // A man matters less on a larger board.
            .scale(pieces as u32 * 7 / 2)
            // Without a draw by repetition, an ending of kings would run to the usual limit.
            .max_plies(if game.repetition_limit().is_some() { 1_000 } else { 250 })
            .replay_samples(REPLAY_SAMPLES)
            .search_options(options.forward_pruning(6).static_pruning(25));
        trainer = match self.online {
            Some(plies) => trainer.positions(plies),
            None => trainer
                .shards(SHARDS)
                .positions(u64::from(SHARDS) * u64::from(self.shard_positions)),
        };
        if let Some(width) = self.width {
            trainer = trainer.width(width);
        }
        let given = self.start_from.map(Weights::open).transpose()?;
        if let Some(weights) = &given {
            trainer = trainer.start_from(weights.clone());
        }
        match (self.shard, self.weights) {
            (Some(shard), _) => trainer.play_shard(self.generations, shard)?,
            (None, Some(path)) => {
                let weights = trainer.threads(self.threads).run(report)?;
                weights.save(&path)?;
                if given == Some(weights) {
                    println!("no gain was proved, so {} has the given weights", path.display());
                }
            }
            (None, None) => unreachable!("clap asks for one"),
        }
        Ok(())
    }
}

fn report(progress: &Progress) {
    if let Progress::Finished(_) = progress {
        println!("{progress}")
    } else {
        eprintln!("{progress}")
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    match arguments.variant.dispatch_shared(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
