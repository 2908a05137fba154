use std::io;
use std::path::PathBuf;

use game_search::SearchError;

use crate::{FeatureError, Objective, WeightsError};

/// Why training cannot go on. What is in its folder stays there.
///
/// ```
/// # mod sticks { include!("../../tests/learning/sticks.rs"); } use sticks::*;
/// use game_learning::Trainer;
/// use game_search::Side;
///
/// let error = Trainer::new(Sticks, (99, Side::FIRST), features()).run(|_| {}).unwrap_err();
/// assert!(error.to_string().ends_with("was listed, but the feature set's own must be below 22"));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum TrainingError {
    #[error(transparent)]
    Features(#[from] FeatureError),
    #[error(transparent)]
    Weights(#[from] WeightsError),
    #[error("the game cannot be played: {0}")]
    Unplayable(SearchError),
    #[error("the match between generations failed: {0}")]
    Match(SearchError),
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io { path: PathBuf, cause: io::Error },
    #[error("{name} must be {allowed}")]
    #[non_exhaustive]
    BadSetting { name: &'static str, allowed: &'static str },
    #[error("the objective is {objective:?}, but {reason}")]
    #[non_exhaustive]
    BadObjective { objective: Objective, reason: &'static str },
    #[error(
        "{} is from a run with another seed, objective, scale, features or first weights; give this run a folder of its own, or remove that file if it is the only one",
        path.display()
    )]
    #[non_exhaustive]
    OtherRun { path: PathBuf },
    #[error(
        "the run in this folder started from {}, and the given weights are neither those nor its result up to the last generation asked for; use a new folder to start from them",
        path.display()
    )]
    #[non_exhaustive]
    OtherStart { path: PathBuf },
    #[error(
        "nothing shows which run made {}, since the folder has lost its shard and match files; start from those weights in a new folder",
        path.display()
    )]
    #[non_exhaustive]
    UnknownRun { path: PathBuf },
    #[error(
        "{} was made with features that had another meaning; give this run a folder of its own",
        path.display()
    )]
    #[non_exhaustive]
    ChangedFeatures { path: PathBuf },
    #[error("{} has format version {version}, which needs a later release", path.display())]
    #[non_exhaustive]
    UnknownVersion { path: PathBuf, version: u32 },
    #[error("{} is missing or damaged; run generation {generation} to its end first", path.display())]
    #[non_exhaustive]
    NotFitted { path: PathBuf, generation: u32 },
    #[error(
        "the games of {} cannot be replayed: the rules or the openings have changed, or equal states do not list \
         the same moves in the same order; after a change, give the run a new folder",
        path.display()
    )]
    #[non_exhaustive]
    NotReplayable { path: PathBuf },
    #[error(
        "a state listed other moves the second time, or has a move that is not equal to itself"
    )]
    InconsistentMoves,
    #[error("there is not enough memory for {samples} samples; lower replay_samples")]
    #[non_exhaustive]
    OutOfMemory { samples: usize },
    #[error("there is no shard {shard}: the {count} shards are numbered from 0")]
    #[non_exhaustive]
    NoSuchShard { shard: u32, count: u32 },
    #[error(
        "no generation played as well as the untrained weights; give it more generations or positions"
    )]
    AllRejected,
    #[error("it was cancelled before anything was finished")]
    Cancelled,
}

impl From<SearchError> for TrainingError {
    fn from(error: SearchError) -> Self {
        Self::Unplayable(error)
    }
}
