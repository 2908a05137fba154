use crate::SearchError;

/// Why a [`Retrograde`](crate::Retrograde) analysis has no tablebase to give.
///
/// ```
/// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Limits, Retrograde, RetrogradeError, Side};
///
/// let result = Retrograde::new(Sticks).memory_mb(1).solve(&(1_000_000, Side::FIRST), Limits::new());
/// assert!(matches!(result, Err(RetrogradeError::OverBudget { .. })));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum RetrogradeError {
    #[error("the analysis was cancelled, or reached its limit on time or nodes")]
    Stopped,
    #[error("the analysis needs at least {needed_mb} MiB, and its budget is {budget_mb} MiB")]
    #[non_exhaustive]
    OverBudget { needed_mb: u64, budget_mb: u64 },
    #[error("the analysis needs at least {needed_mb} MiB, and the system refuses that much")]
    #[non_exhaustive]
    OutOfMemory { needed_mb: u64 },
    #[error("the game has more than 2^31 states; implement NumberedGame and use solve_numbered")]
    TooManyStates,
    #[error("a win takes more than 16,382 plies; solve with distances(false), or by keys")]
    TooLong,
    #[error(
        "states with different values have the same key, {key:#x}; the key must cover all that \
         decides the play, and a hash needs all 64 bits"
    )]
    #[non_exhaustive]
    SharedKey { key: u64 },
    #[error("the game can end with a win or a loss that is not the reverse for the other side")]
    NotZeroSum,
    #[error(
        "the game has a repetition rule and a draw count that does not end every cycle, so results \
         depend on the path; leave one of the two rules out"
    )]
    PathDependent,
    #[error("a numbered state has a draw count; leave that rule out, or solve by keys")]
    DrawCount,
    #[error("a move from state {from} leads to an unfinished state that has no number")]
    #[non_exhaustive]
    Unnumbered { from: u64 },
    #[error("a state has the number {number}, but state_count is {count}")]
    #[non_exhaustive]
    NumberOutOfRange { number: u64, count: u64 },
    #[error("a state has the number {number}, but state({number}) gives none with that number")]
    #[non_exhaustive]
    NumberMismatch { number: u64 },
    #[error(
        "states with different results for their side_to_move share the number {number}; a \
         finished state needs no number"
    )]
    #[non_exhaustive]
    SharedNumber { number: u64 },
    #[error(
        "the result of a state with the number {number} does not follow from its moves; each \
         predecessor needs a move to its state, and states that share a number need the same result"
    )]
    #[non_exhaustive]
    Contradiction { number: u64 },
    /// The game has chance, more than two sides or a fault, or does not accept the start.
    #[error(transparent)]
    Search(#[from] SearchError),
}
