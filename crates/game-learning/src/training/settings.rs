use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use game_search::{Cancel, Game, Options};

use super::TrainingError;
use super::workers::{OneThread, Workers};
use crate::weights::MAX_SCALE;
use crate::{Features, MoveType, Objective, Weights};

/// Learns [`Weights`] for a game's [`Features`] by self-play. It needs no tuning.
///
/// It plays games with the weights so far, and learns from each at once by TD(λ). After each generation it plays a
/// match against the champion: the last generation to have proved a gain. Unless the budget is a time, the same
/// settings give the same weights on every machine, on any number of threads, and however often it is stopped.
///
/// ```
/// # use example_games::sticks::*;
/// use game_learning::{FeatureSet, Features, Trainer};
/// use game_search::Side;
///
/// // Take one to three of 21 sticks, and the last one wins. Each size of pile is a feature.
/// let features = Features::new(FeatureSet::new("sticks", 22), |&(pile, _), _, active| {
///     active.add(pile as usize)
/// });
/// let trainer = Trainer::new(Sticks, (21, Side::FIRST), features.clone());
/// let weights = trainer.generations(3).positions(4_000).run(|progress| println!("{progress}"))?;
///
/// let evaluator = features.evaluator(&weights)?;
/// let is_lost = |&pile: &u32| evaluator.value(&(pile, Side::FIRST), Side::FIRST) < 0;
/// assert_eq!((1..=13).filter(is_lost).collect::<Vec<_>>(), [4, 8, 12]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Trainer<G: Game> {
    pub(super) game: G,
    pub(super) starts: Vec<G::State>,
    pub(super) features: Features<G::State, G::Move>,
    pub(super) settings: Settings,
    pub(super) workers: Box<dyn Workers<G>>,
}

/// `None` leaves the choice to `survey`.
#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) seed: u64,
    pub(super) time: Option<Duration>,
    pub(super) generations: Option<u32>,
    pub(super) positions: Option<u64>,
    pub(super) width: Option<usize>,
    pub(super) shards: Option<u32>,
    pub(super) nodes: Option<u64>,
    pub(super) random_plies: usize,
    pub(super) exploration: Option<f32>,
    pub(super) max_plies: Option<usize>,
    pub(super) lambda: Option<f32>,
    pub(super) epochs: u32,
    pub(super) replay_samples: usize,
    pub(super) match_games: Option<u64>,
    pub(super) objective: Option<Objective>,
    pub(super) scale: u32,
    pub(super) search_options: Option<Options>,
    pub(super) first_weights: Option<Weights>,
    pub(super) folder: Option<PathBuf>,
    pub(super) cancel: Cancel,
}

const MAX_SHARDS: u32 = 1 << 16;

impl Settings {
    pub(super) fn check(&self) -> Result<(), TrainingError> {
        let is_fraction =
            |value: Option<f32>| value.is_none_or(|value| (0.0..=1.0).contains(&value));
        let checks = [
            (self.generations != Some(0), "generations", "at least 1"),
            (self.positions != Some(0), "positions", "at least 1"),
            (self.time != Some(Duration::ZERO), "time", "more than 0"),
            (
                self.shards.is_none_or(|count| (1..=MAX_SHARDS).contains(&count)),
                "shards",
                "from 1 to 65536",
            ),
            (self.max_plies != Some(0), "max_plies", "at least 1"),
            (self.epochs > 0, "epochs", "at least 1"),
            (self.replay_samples > 0, "replay_samples", "at least 1"),
            ((1..=MAX_SCALE).contains(&self.scale), "scale", "from 1 to 2^27"),
            (is_fraction(self.exploration), "exploration", "from 0 to 1"),
            (is_fraction(self.lambda), "lambda", "from 0 to 1"),
        ];
        match checks.into_iter().find(|&(holds, ..)| !holds) {
            Some((_, name, allowed)) => Err(TrainingError::BadSetting { name, allowed }),
            None => Ok(()),
        }
    }
}

impl<G: Game<Move: PartialEq>> Trainer<G> {
    /// Games begin in `start`. The defaults take about a minute of one core for a game like Othello.
    pub fn new<M: MoveType<G::Move> + ?Sized>(
        game: G,
        start: G::State,
        features: Features<G::State, M>,
    ) -> Self {
        let Features { set, list, moves } = features;
        let features = Features { set, list, moves: moves.as_ref().and_then(M::for_game).cloned() };
        let settings = Settings {
            seed: 0,
            time: None,
            generations: None,
            positions: None,
            width: None,
            shards: None,
            nodes: None,
            random_plies: 12,
            exploration: None,
            max_plies: None,
            lambda: None,
            epochs: 1,
            replay_samples: 20_000_000,
            match_games: None,
            objective: None,
            scale: 100,
            search_options: None,
            first_weights: None,
            folder: None,
            cancel: Cancel::new(),
        };
        Self { game, starts: vec![start], features, settings, workers: Box::new(OneThread) }
    }

    /// Keeps the games and each generation's weights in `folder`, so that a run that was stopped goes
    /// on where it was. It can also be given more generations, with other settings for those. A folder
    /// is refused if the seed, the objective, the scale, the openings, the rules or the features have changed.
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.settings.folder = Some(folder.into());
        self
    }

    /// The seed of all that is random. 0 by default.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Stops when `cancel` is set, with the result of the generations that are finished.
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.settings.cancel = cancel.clone();
        self
    }

    /// Trains for about this long, by the clock. The generations are sized to fit, so the weights depend on the
    /// machine's speed. A run that goes on from its [`folder`](Self::folder) counts the time that it has had.
    #[cfg(feature = "clock")]
    #[doc(alias("budget", "duration"))]
    pub fn time(mut self, total: Duration) -> Self {
        self.settings.time = Some(total);
        self
    }

    /// The neurons of the hidden layer: 16, 32, 64, 128 or 256, or 1 for a plain n-tuple table with none. By
    /// default it suits the game, the features and the budget. A wider network learns more, but is slower.
    #[doc(alias = "hidden")]
    pub fn width(mut self, neurons: usize) -> Self {
        self.settings.width = Some(neurons);
        self
    }

    /// The generation to stop after, counted from the start of this run. 16 by default, or 100 with
    /// [`shards`](Self::shards) in a game with chance or margins. With a time there is no limit by default.
    ///
    /// Online, the learning rate falls to 0 over the whole budget. So a finished run that is given more
    /// generations learns other weights than one that had them all from the start.
    pub fn generations(mut self, last: u32) -> Self {
        self.settings.generations = Some(last);
        self
    }

    /// About how many plies of self-play a generation has, those of chance included. By default it is 2 million, or
    /// half the number of weights if that is more, and with [`shards`](Self::shards) 300,000. Where shards are replayed, the first
    /// four generations have a sixteenth, an eighth, a quarter and half of it, unless they [start from](Self::start_from) weights.
    pub fn positions(mut self, plies: u64) -> Self {
        self.settings.positions = Some(plies);
        self
    }

    /// Records each generation's self-play in this many parts, which [separate commands](Self::play_shard) can play,
    /// and learns from them afterwards. By default there are none, and learning is online, which is far quicker on one machine.
    ///
    /// In a game with no chance and no margins, the shards are also replayed: each fit shuffles those of several generations.
    pub fn shards(mut self, count: u32) -> Self {
        self.settings.shards = Some(count);
        self
    }

    /// The nodes for each move, or as many as it takes to look at every move once. 1 by default, or 100
    /// where [`shards`](Self::shards) are replayed. More games do more good than better ones, until the gains run out.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.settings.nodes = Some(nodes);
        self
    }

    /// Begins each game in one of `openings`, at random, instead of the start. None changes nothing.
    pub fn openings(mut self, openings: impl IntoIterator<Item = G::State>) -> Self {
        let openings: Vec<_> = openings.into_iter().collect();
        if !openings.is_empty() {
            self.starts = openings;
        }
        self
    }

    /// Up to this many of a game's first moves are the best of one to three drawn at random. 12 by default.
    /// With chance, only a quarter of the games begin so.
    pub fn random_plies(mut self, most: usize) -> Self {
        self.settings.random_plies = most;
        self
    }

    /// The chance that a later move is random, since a search meets many states that good play avoids.
    /// By default it is 1 in 20, or 1 in 60 with [`shards`](Self::shards), or 0 in a game with chance.
    #[doc(alias = "epsilon")]
    pub fn exploration(mut self, probability: f64) -> Self {
        self.settings.exploration = Some(probability as f32);
        self
    }

    /// The plies at which a game is cut off. It is then a draw, and has no margin. By default this is four times
    /// the longest of some random games and at least 1,000, or 100,000 in a game with chance.
    pub fn max_plies(mut self, plies: usize) -> Self {
        self.settings.max_plies = Some(plies);
        self
    }

    /// The λ of TD(λ): how much of a label comes from the next state's, and not from the state's own
    /// search. By default it is 0.5, or 0.3 for a hidden layer in a game with chance or margins. Where shards are
    /// replayed, labels of generation n look ahead about an nth of a game, and at least a sixteenth.
    pub fn lambda(mut self, lambda: f64) -> Self {
        self.settings.lambda = Some(lambda as f32);
        self
    }

    /// How many passes each fit makes over the samples of replayed [`shards`](Self::shards). 1 by default, since later generations
    /// fit the same samples again, and more overfits.
    pub fn epochs(mut self, epochs: u32) -> Self {
        self.settings.epochs = epochs;
        self
    }

    /// A fit to replayed shards uses the later half of the generations, newest first, until it has about this many samples.
    /// Each is a state in memory. 20 million by default.
    #[doc(alias = "replay_buffer")]
    pub fn replay_samples(mut self, most: usize) -> Self {
        self.settings.replay_samples = most;
        self
    }

    /// The games of each generation's match against the champion. More can prove smaller gains. By default
    /// it has a fiftieth of the generation's games, and at least 20, or 200 with [`shards`](Self::shards).
    ///
    /// A generation that loses beyond the noise cannot be the result, and with shards it is rejected. One that wins beyond the noise, and does so
    /// again in a second match, is the new champion. With 0 games, every generation is.
    pub fn match_games(mut self, games: u64) -> Self {
        self.settings.match_games = Some(games);
        self
    }

    /// What to learn. By default some random games tell, which can miss rare chance, or margins where
    /// random play does not finish.
    pub fn objective(mut self, objective: Objective) -> Self {
        self.settings.objective = Some(objective);
        self
    }

    /// The unit of leads and [offsets](crate::Active::offset): a side that is this far ahead expects 85%
    /// of the points, which is an expected result of about 7,000. 100 by default. Give `Options::selective` this number too.
    pub fn scale(mut self, lead: u32) -> Self {
        self.settings.scale = lead;
        self
    }

    /// The options of alpha-beta, which plays where the objective is a [lead](Objective::Lead). By default
    /// they are `selective`. The table's size follows from the nodes.
    pub fn search_options(mut self, options: Options) -> Self {
        self.settings.search_options = Some(options);
        self
    }

    /// Goes on from `weights`, with their objective and scale, instead of from nothing. The run counts its
    /// generations from 1, and [`Weights::generation`] adds them to theirs.
    ///
    /// The result is `weights` themselves, unless a generation proves a gain over them. A
    /// [`folder`](Self::folder) keeps a copy, and goes on when given either them or one of its own results.
    pub fn start_from(mut self, weights: Weights) -> Self {
        self.settings.first_weights = Some(weights);
        self
    }
}

impl<G: Game> fmt::Debug for Trainer<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trainer")
            .field("features", &self.features)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
