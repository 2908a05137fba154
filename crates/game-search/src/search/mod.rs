//! What every search is asked, and what it answers.

mod cancel;
mod error;
mod limit_tracker;
mod limits;
mod report;
mod request;
mod root;
mod score;
mod skill;

pub use cancel::Cancel;
pub use error::SearchError;
pub use limit_tracker::LimitTracker;
pub use limits::Limits;
pub use report::{Line, Report};
pub use request::Request;
pub use request::list_choices;
pub(crate) use request::own_information;
pub use root::Root;
pub use score::Score;
pub(crate) use skill::Handicap;
pub use skill::Skill;

use crate::Game;

pub(crate) type Listener<'a, M> = Option<&'a mut dyn FnMut(&Report<M>)>;
pub(crate) type Answer<G> = Result<Report<<G as Game>::Move>, SearchError>;

/// Finds moves. Every search but [`Retrograde`](crate::Retrograde) implements it, so a `Box<dyn Search<G>>`
/// holds whichever one is chosen at run time.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Limits, MonteCarlo, Request, Search, Searcher, Side, Skill};
///
/// let mut search: Box<dyn Search<Sticks>> = match "mcts" {
///     "mcts" => Box::new(MonteCarlo::new(Sticks, 1)),
///     _ => Box::new(Searcher::new(Sticks, even)),
/// };
/// search.start(Request::new(&(10, Side::FIRST), Limits::new()).skill(Skill::level(6, 100), 7))?;
/// let mut report = search.resume(100)?;
/// while !report.is_finished() {
///     // Draw a frame.
///     report = search.resume(100)?;
/// }
/// assert_eq!(*report.best(), 2);
/// # Ok::<(), game_search::SearchError>(())
/// ```
pub trait Search<G: Game> {
    /// Finds the best move. There is always one, however early the search is stopped.
    ///
    /// # Errors
    /// If the game is over, chance moves next or the request allows no move; if this search cannot handle
    /// the game; or if it meets a fault in the game or the model.
    fn run(&mut self, mut request: Request<'_, G>) -> Answer<G> {
        let mut on_depth = request.on_depth.take();
        self.start(request)?;
        self.resume_with(u64::MAX, on_depth.as_mut().map(|listener| listener as _))
    }

    /// Sets up a search that [`resume`](Self::resume) carries out a slice at a time, as a frame loop needs,
    /// and abandons any earlier one. A time limit counts from now. The request's listener is not called.
    ///
    /// # Errors
    /// As for [`run`](Self::run), for what can be seen at the root.
    fn start(&mut self, request: Request<'_, G>) -> Result<(), SearchError>;

    /// Searches about `nodes` more nodes, and reports the best move so far. [`Report::is_finished`] marks the
    /// last slice. On one thread, the slices add up to exactly the search that [`run`](Self::run) makes.
    ///
    /// # Errors
    /// As for `run`, or if no search is under way. An error ends the search.
    fn resume(&mut self, nodes: u64) -> Answer<G> {
        self.resume_with(nodes, None)
    }

    /// Like [`resume`](Self::resume), with a listener as for [`Request::on_depth`].
    ///
    /// # Errors
    /// As for `resume`.
    fn resume_with(&mut self, nodes: u64, on_depth: Listener<'_, G::Move>) -> Answer<G>;

    /// Forgets what earlier searches have found, as for a new game.
    fn clear(&mut self);

    /// The rules.
    fn game(&self) -> &G;
}
