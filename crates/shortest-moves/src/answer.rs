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

    /// Whether the answer is final.
    pub fn is_proved(&self) -> bool {
        !matches!(self, Self::Stopped { .. })
    }
}
