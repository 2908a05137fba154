use crate::Stop;

/// What a search for the fewest moves has established.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer<P> {
    /// This path is proved to be as short as any.
    Shortest(P),
    /// It is proved that there is no path.
    Unreachable,
    /// The search was stopped before it had a proof.
    #[non_exhaustive]
    Stopped {
        /// The shortest path found, if any.
        best: Option<P>,
        /// No path has fewer moves than this.
        lower_bound: usize,
        /// What stopped it.
        cause: Stop,
    },
}

impl<P> Answer<P> {
    /// The best path known, proved shortest or not.
    pub fn path(&self) -> Option<&P> {
        match self {
            Self::Shortest(path) => Some(path),
            Self::Unreachable => None,
            Self::Stopped { best, .. } => best.as_ref(),
        }
    }

    /// Like [`path`](Self::path), but gives it away.
    pub fn into_path(self) -> Option<P> {
        match self {
            Self::Shortest(path) => Some(path),
            Self::Unreachable => None,
            Self::Stopped { best, .. } => best,
        }
    }

    /// Whether the answer is final.
    pub fn is_proved(&self) -> bool {
        !matches!(self, Self::Stopped { .. })
    }

    /// The same answer, with its path changed by `change`.
    pub fn map<Q>(self, change: impl FnOnce(P) -> Q) -> Answer<Q> {
        match self {
            Self::Shortest(path) => Answer::Shortest(change(path)),
            Self::Unreachable => Answer::Unreachable,
            Self::Stopped { best, lower_bound, cause } => {
                Answer::Stopped { best: best.map(change), lower_bound, cause }
            }
        }
    }
}
