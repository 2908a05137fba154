use std::fmt;

use crate::chance::Distribution;
use crate::path::Path;
use crate::stopwatch::Stopwatch;
use crate::{Game, Limits, Report, SearchError, Side};

type MoveFilter<'a, M> = Box<dyn Fn(&M) -> bool + 'a>;
pub(crate) type Listener<'a, M> = Box<dyn FnMut(&Report<M>) + 'a>;

/// Everything that one search is asked: the state, the game so far, the limits and what to report.
/// Its closures need not be `Send`, so make it on the thread that searches.
///
/// ```
/// # mod sticks { include!("../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Limits, Request, Score, Searcher, Side};
///
/// let request = Request::new(&(10, Side::FIRST), Limits::new()).only(|&take| take != 2);
/// assert_eq!(Searcher::new(Sticks, even).run(request)?.score(), Score::LossIn(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Request<'a, G: Game> {
    pub(crate) state: &'a G::State,
    pub(crate) history: &'a [G::State],
    pub(crate) limits: Limits,
    pub(crate) lines: usize,
    filter: Option<MoveFilter<'a, G::Move>>,
    pub(crate) on_depth: Option<Listener<'a, G::Move>>,
}

impl<'a, G: Game> Request<'a, G> {
    /// Asks for the best move in `state`.
    pub fn new(state: &'a G::State, limits: Limits) -> Self {
        Self { state, history: &[], limits, lines: 1, filter: None, on_depth: None }
    }

    /// The states that came before this one, oldest first, for the repetition rule.
    pub fn history(mut self, earlier: &'a [G::State]) -> Self {
        self.history = earlier;
        self
    }

    /// `MultiPV`: asks for the best `count` lines, each with its own first move and a true score.
    ///
    /// ```
    /// # mod sticks { include!("../tests/search/sticks.rs"); } use sticks::*;
    /// use game_search::{Limits, Request, Score, Searcher, Side};
    ///
    /// let request = Request::new(&(3, Side::FIRST), Limits::new()).lines(2);
    /// let report = Searcher::new(Sticks, even).run(request)?;
    /// let scores: Vec<Score> = report.lines().iter().map(|line| line.score()).collect();
    /// assert_eq!(scores, [Score::WinIn(1), Score::LossIn(2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "multipv")]
    pub fn lines(mut self, count: usize) -> Self {
        self.lines = count.max(1);
        self
    }

    /// Searches only the first moves for which `allowed` holds.
    #[doc(alias = "searchmoves")]
    pub fn only(mut self, allowed: impl Fn(&G::Move) -> bool + 'a) -> Self {
        self.filter = Some(Box::new(allowed));
        self
    }

    /// Calls `listener` after each completed depth, on the calling thread.
    ///
    /// A state does not tell the compiler its game, so name the game if the listener looks at a move.
    ///
    /// ```
    /// # mod sticks { include!("../tests/search/sticks.rs"); } use sticks::*;
    /// use game_search::{Limits, Request, Searcher, Side};
    ///
    /// let mut log = Vec::new();
    /// let request = Request::<Sticks>::new(&(6, Side::FIRST), Limits::new().depth(3))
    ///     .on_depth(|report| log.push((report.depth(), report.best().to_string())));
    /// Searcher::new(Sticks, even).run(request)?;
    /// assert_eq!(log.last(), Some(&(3, "2".to_string())));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn on_depth(mut self, listener: impl FnMut(&Report<G::Move>) + 'a) -> Self {
        self.on_depth = Some(Box::new(listener));
        self
    }

    /// Like [`root`](Self::root), for a search that cannot handle chance.
    pub(crate) fn root_without_chance(
        &self,
        game: &G,
    ) -> Result<(Path<G>, Vec<G::Move>), SearchError> {
        self.root(game).map_err(|error| match error {
            SearchError::ChanceToMove | SearchError::ZeroWeights | SearchError::WeightsOverflow => {
                SearchError::HasChance
            }
            other => other,
        })
    }

    /// Whether the request lets `mv` be searched at the root.
    pub(crate) fn allows(&self, mv: &G::Move) -> bool {
        self.filter.as_ref().is_none_or(|allowed| allowed(mv))
    }

    /// The path at the root, and the moves to search there, of which there is at least one.
    pub(crate) fn root(&self, game: &G) -> Result<(Path<G>, Vec<G::Move>), SearchError> {
        if !game.accepts(self.state) {
            return Err(SearchError::OtherRules);
        }
        if !Stopwatch::RUNS && self.limits.time_limit().is_some() {
            return Err(SearchError::NoClock);
        }
        if !(1..=Side::MAX_COUNT).contains(&game.sides()) {
            return Err(SearchError::SideCount(game.sides()));
        }
        let mut path = Path::new(game, self.state, self.history);
        if game.repetition_limit().is_some() && path.key().is_none() {
            return Err(SearchError::NoKey);
        }
        if let Some(outcome) = path.outcome(game) {
            return Err(SearchError::GameOver(outcome));
        }
        if Distribution::new().fill(game, self.state)? {
            return Err(SearchError::ChanceToMove);
        }
        let mut moves = Vec::new();
        list_choices(game, self.state, &mut moves)?;
        if let Some(allowed) = &self.filter {
            let legal = moves.len();
            moves.retain(|mv| allowed(mv));
            path.repetitions.root_is_restricted = moves.len() < legal;
        }
        if moves.is_empty() { Err(SearchError::NoMoveAllowed) } else { Ok((path, moves)) }
    }
}

/// Replaces `moves` with the legal moves of a state in which a side chooses, and gives that side.
pub(crate) fn list_choices<G: Game>(
    game: &G,
    state: &G::State,
    moves: &mut Vec<G::Move>,
) -> Result<Side, SearchError> {
    moves.clear();
    game.legal_moves(state, moves);
    match game.side_to_move(state) {
        side if side.index() >= game.sides() => Err(SearchError::UnknownSide(side)),
        _ if moves.is_empty() => Err(SearchError::Stuck),
        side => Ok(side),
    }
}

impl<G: Game> fmt::Debug for Request<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Request")
            .field("limits", &self.limits)
            .field("lines", &self.lines)
            .finish_non_exhaustive()
    }
}
