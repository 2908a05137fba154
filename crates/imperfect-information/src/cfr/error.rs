use game_search::{SearchError, Side};

/// Why a game cannot be solved or a strategy assessed, or why bytes are not a strategy.
///
/// ```
/// use example_games::liars_dice::{Cups, LiarsDice};
/// use imperfect_information::{Cfr, CfrError};
///
/// let result = Cfr::new(LiarsDice::new(3)).memory_mb(1).solve(&Cups::START, 1);
/// assert!(matches!(result, Err(CfrError::OverBudget { budget_mb: 1 })));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum CfrError {
    #[error("it was cancelled before it had a result")]
    Cancelled,
    #[error(
        "the game needs more than the budget of {budget_mb} MiB; raise memory_mb, or use sampling or Ismcts"
    )]
    OverBudget { budget_mb: usize },
    #[error("a game goes on for more than {max_plies} plies; CFR needs every game to end")]
    TooLong { max_plies: usize },
    #[error("the game gives no information_key; with nothing hidden, use Solver or Expectimax")]
    NothingHidden,
    #[error(
        "the game has a repetition_limit; CFR needs every end of a game to follow from its state"
    )]
    Repetition,
    #[error(
        "the start has hidden parts, which CFR would take as known to all; start before the deal"
    )]
    AfterTheDeal,
    #[error("the game's chance is only sampled, so its tree cannot be listed; use sampling")]
    SampledChance,
    #[error(
        "{side} has the information key {key:#x} after seeing or playing different things; CFR needs \
         perfect recall, and Checker::perfect_recall shows the moves"
    )]
    Forgets { side: Side, key: u64 },
    #[error("{side} has different numbers of moves under the information key {key:#x}")]
    MovesDiffer { side: Side, key: u64 },
    #[error("a strategy's weights must be finite and not negative, with one for each move")]
    BadWeights,
    /// The game has a fault.
    #[error(transparent)]
    Unplayable(#[from] SearchError),
    #[error("this is not a strategy file")]
    NotAStrategy,
    #[error("the strategy file is damaged or cut short")]
    Damaged,
    #[error("the strategy file has format version {found}, which needs a later release")]
    UnknownVersion { found: u32 },
    #[error(
        "the strategy was made for another start, or for other rules, information keys or order of moves"
    )]
    OtherRules,
}

impl CfrError {
    /// A stable string for programs to act on, such as `beyond-limit`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Cancelled => "cancelled",
            Self::OverBudget { .. } => "beyond-limit",
            Self::TooLong { .. }
            | Self::NothingHidden
            | Self::Repetition
            | Self::SampledChance
            | Self::Forgets { .. } => "unsupported-game",
            Self::MovesDiffer { .. } => "faulty-game",
            Self::AfterTheDeal | Self::BadWeights => "bad-setting",
            Self::Unplayable(error) => error.code(),
            Self::NotAStrategy | Self::Damaged => "bad-file",
            Self::UnknownVersion { .. } => "unknown-version",
            Self::OtherRules => "other-rules",
        }
    }
}
