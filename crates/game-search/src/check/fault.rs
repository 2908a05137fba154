use std::fmt::{self, Debug};

/// A way in which a [`Game`](crate::Game) breaks the trait's promises. It prints, with `Debug`
/// too, as an explanation.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{explanation}")]
pub struct Fault {
    kind: FaultKind,
    explanation: String,
}

/// Which promise is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// There is no legal move, and yet no outcome.
    Stuck,
    /// The game has no side or too many, or the side to move is not one of them.
    Side,
    /// The same question gets two answers.
    Unrepeatable,
    /// States with one key differ in their mover, moves, weights, outcome or margins.
    Key,
    /// States with one symmetric key differ in value.
    SymmetricKey,
    /// Undoing a move does not restore the state.
    Undo,
    /// A tactical or candidate move is not legal.
    IllegalMove,
    /// The candidate moves leave out every best move.
    Candidates,
    /// The true score is outside the bounds.
    Bounds,
    /// The rules for repetition or for a draw by count contradict the play.
    Draws,
    /// A pass does not hand the turn over, or leaves the key as it was.
    Pass,
    /// The weights of chance are all 0, or their sum overflows.
    Weights,
    /// Chance never stops moving.
    EndlessChance,
    /// Some finished states or sides have a margin and others do not, or a loser's is above a winner's.
    Margin,
}

impl Fault {
    pub(super) fn new(
        kind: FaultKind,
        what: &str,
        state: &impl Debug,
        played: &[impl Debug],
    ) -> Self {
        Self {
            kind,
            explanation: format!("{what}\n  in the state {state:?}\n  after the moves {played:?}"),
        }
    }

    /// Which promise is broken.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }
}

impl Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.explanation)
    }
}
