use crate::Stop;

/// What a search for the fewest moves has established.
///
/// ```
/// use shortest_moves::{Answer, Bfs};
///
/// let clock = || Bfs::new(0, |&hour| [(hour + 4) % 12]);
/// assert_eq!(clock().path(|&hour| hour == 8), Answer::Shortest(vec![0, 4, 8]));
/// assert_eq!(clock().path(|&hour| hour == 1), Answer::Unreachable);
/// ```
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
        /// No path has fewer moves than this, or where moves have costs, a lower cost.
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

    /// Like [`path`](Self::path), but consumes the answer.
    pub fn into_path(self) -> Option<P> {
        match self {
            Self::Shortest(path) => Some(path),
            Self::Unreachable => None,
            Self::Stopped { best, .. } => best,
        }
    }

    /// Whether the path is proved shortest, or it is proved that there is none.
    pub fn is_proved(&self) -> bool {
        !matches!(self, Self::Stopped { .. })
    }

    /// The same answer, with `change` applied to its path.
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
