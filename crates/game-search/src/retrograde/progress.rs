/// How far a [`Retrograde`](crate::Retrograde) analysis has come.
///
/// By keys there are two passes: one lists the states, and one decides them. By numbers, passes
/// go on until one changes nothing, and the later ones are mostly short.
///
/// ```
/// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Cancel, Limits, Retrograde, RetrogradeError, Side};
///
/// let cancel = Cancel::new();
/// let analysis = Retrograde::new(Sticks).on_progress(|progress| {
///     if progress.done() > 100_000 { cancel.cancel() }
/// });
/// let result = analysis.solve(&(u32::MAX, Side::FIRST), Limits::new().cancel(&cancel));
/// assert_eq!(result.err(), Some(RetrogradeError::Stopped));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RetrogradeProgress {
    pub(super) pass: u32,
    pub(super) done: u64,
    pub(super) total: u64,
}

impl RetrogradeProgress {
    /// The pass over the states that is under way, from 1.
    pub fn pass(self) -> u32 {
        self.pass
    }

    /// How many states or numbers this pass has been through.
    pub fn done(self) -> u64 {
        self.done
    }

    /// The most that it will go through. While states are being listed, it is those found so far.
    pub fn total(self) -> u64 {
        self.total
    }
}
