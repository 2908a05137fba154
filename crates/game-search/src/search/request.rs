use super::Handicap;
use crate::shared::{Path, chance, opaque_debug, plausible_first};
use crate::{Game, Limits, Random, Report, SearchError, Side, Skill};

type MoveFilter<'a, M> = Box<dyn Fn(&M) -> bool + 'a>;
/// The path at the root, and the moves to search there.
type RootPath<G> = (Path<G>, Vec<<G as Game>::Move>);
type OnDepth<'a, M> = Box<dyn FnMut(&Report<M>) + 'a>;

/// Everything that one search is asked: the state, the game so far, the limits and what to report.
/// Its closures need not be `Send`, so make it on the thread that searches.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Limits, Request, Score, Search, Searcher, Side};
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
    lines: usize,
    is_open_handed: bool,
    pub(super) skill: Option<(Skill, u64)>,
    pub(crate) seed: Option<u64>,
    filter: Option<MoveFilter<'a, G::Move>>,
    pub(super) on_depth: Option<OnDepth<'a, G::Move>>,
}

impl<'a, G: Game> Request<'a, G> {
    /// Asks for the best move in `state`.
    pub fn new(state: &'a G::State, limits: Limits) -> Self {
        let (skill, seed, filter, on_depth) = Default::default();
        Self {
            state,
            history: &[],
            limits,
            lines: 1,
            is_open_handed: false,
            skill,
            seed,
            filter,
            on_depth,
        }
    }

    /// The states that came before this one, oldest first, for the repetition rule.
    pub fn history(mut self, earlier: &'a [G::State]) -> Self {
        self.history = earlier;
        self
    }

    /// `MultiPV`: asks for the best `count` lines, each with its own first move and a true score.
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

    /// Plays only as well as `skill` allows, in any search. The report has the one line that was chosen. The same
    /// `seed` gives the same mistakes in the same circumstances.
    pub fn skill(mut self, skill: Skill, seed: u64) -> Self {
        self.skill = Some((skill, seed));
        self
    }

    /// Gives a search that is random this seed, in place of its own.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Searches a game with [hidden information](Game::information_key) as if all its cards lay open. That suits
    /// the analysis of a finished deal, or of a state that you have [drawn](Game::determinize). What it
    /// proves holds only for that open game.
    #[doc(alias("double_dummy", "perfect_information"))]
    pub fn open_handed(mut self) -> Self {
        self.is_open_handed = true;
        self
    }

    /// Calls `listener` on the calling thread after each completed depth. `MonteCarlo` calls it whenever its
    /// playouts have doubled, and `Solver` whenever its bounds have narrowed.
    ///
    /// A state does not tell the compiler its game, so name the game if the listener looks at a move.
    ///
    /// ```
    /// # use example_games::sticks::*;
    /// use game_search::{Limits, Request, Search, Searcher, Side};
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

    /// Hands `search` the same request in terms of another game, for a [`Search`](crate::Search) that wraps one
    /// of that game. `state` converts the states, and `original` converts a move back. The listener is left out.
    pub fn translate<H: Game, T>(
        self,
        state: impl Fn(&G::State) -> H::State,
        original: impl Fn(&H::Move) -> G::Move,
        search: impl FnOnce(Request<'_, H>) -> T,
    ) -> T {
        let Self { limits, lines, is_open_handed, skill, seed, filter, .. } = self;
        let history: Vec<_> = self.history.iter().map(&state).collect();
        let filter = filter.map(|allowed| Box::new(move |mv: &_| allowed(&original(mv))) as _);
        let (state, history, on_depth) = (&state(self.state), &history[..], None);
        search(Request {
            state,
            history,
            limits,
            lines,
            is_open_handed,
            skill,
            seed,
            filter,
            on_depth,
        })
    }

    /// The lines to search for. A skill level needs a few to choose from.
    pub(crate) fn lines_wanted(&self) -> usize {
        self.skill.map_or(self.lines, |(skill, _)| skill.lines())
    }

    /// The nodes that a skill allows. A search may go past them to finish its first depth.
    pub(crate) fn nodes_for_skill(&self, game: &G) -> Option<u64> {
        self.skill.map(|(skill, _)| skill.nodes_at(game, self.state))
    }

    /// Whether wide states are to be narrowed, so that a level reaches its usual depth.
    pub(crate) fn narrows(&self) -> bool {
        self.skill.is_some_and(|(skill, _)| skill.is_level())
    }

    pub(crate) fn handicap(&self, game: &G) -> Handicap {
        let key = own_information(game, self.state).or_else(|| game.key(self.state));
        let mistakes = |seed| Random::new(seed).fork(key.unwrap_or(0));
        Handicap(self.skill.map(|(skill, seed)| (skill, mistakes(seed))))
    }

    /// Like [`root`](Self::root), for a search that cannot handle chance.
    pub(crate) fn root_without_chance(&self, game: &G) -> Result<RootPath<G>, SearchError> {
        use SearchError::{ChanceToMove, HasChance, WeightsOverflow, ZeroWeights};
        self.root(game).map_err(|error| match error {
            ChanceToMove | ZeroWeights | WeightsOverflow => HasChance,
            other => other,
        })
    }

    /// Whether the request lets `mv` be searched at the root.
    pub(crate) fn allows(&self, mv: &G::Move) -> bool {
        self.filter.as_ref().is_none_or(|allowed| allowed(mv))
    }

    /// The path at the root, and the moves to search there, of which there is at least one. The plausible come first.
    pub(crate) fn root(&self, game: &G) -> Result<RootPath<G>, SearchError> {
        match self.checked_root(game)? {
            (_, true) => Err(SearchError::HiddenInformation),
            (root, false) => Ok(root),
        }
    }

    /// The same for a game that may hide something from the mover, and whether it does.
    pub(crate) fn checked_root(&self, game: &G) -> Result<(RootPath<G>, bool), SearchError> {
        if !game.accepts(self.state) {
            return Err(SearchError::OtherRules);
        }
        if !(1..=Side::MAX_COUNT).contains(&game.sides()) {
            return Err(SearchError::SideCount(game.sides()));
        }
        let is_unfinished = game.outcome(self.state).is_none();
        let is_chance = is_unfinished && chance::moves_next(game, self.state);
        let may_hide = is_unfinished && !is_chance && !self.is_open_handed;
        let is_hidden = may_hide && own_information(game, self.state).is_some();
        // A side cannot know whether the hidden parts of two states were the same.
        let mut path = Path::new(game, self.state, if is_hidden { &[] } else { self.history });
        if game.repetition_limit().is_some() && path.key().is_none() {
            return Err(SearchError::NoKey);
        }
        if let Some(outcome) = path.outcome(game) {
            return Err(SearchError::GameOver(outcome));
        }
        if is_chance {
            // Reports any fault in the weights.
            Random::new(0).roll(game, self.state)?;
            return Err(SearchError::ChanceToMove);
        }
        let mut moves = Vec::new();
        list_choices(game, self.state, &mut moves)?;
        let legal = moves.len();
        // Both the hint and the look for blunders may depend on what is hidden.
        if !is_hidden {
            plausible_first(game, self.state, &mut moves);
        }
        moves.retain(|mv| self.allows(mv));
        if !is_hidden && let Some((skill, _)) = self.skill {
            skill.drop_blunders(game, &mut path, &mut moves);
        }
        path.repetitions.root_is_restricted = moves.len() < legal;
        if moves.is_empty() {
            Err(SearchError::NoMoveAllowed)
        } else {
            Ok(((path, moves), is_hidden))
        }
    }
}

/// The mover's information key, in a state in which a side chooses.
#[inline]
pub(crate) fn own_information<G: Game>(game: &G, state: &G::State) -> Option<u64> {
    game.information_key(state, game.side_to_move(state))
}

/// Replaces `moves` with the legal moves of a state in which a side chooses, and gives that side.
///
/// # Errors
/// If the game gives no move, or a side that it does not have.
pub fn list_choices<G: Game>(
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

opaque_debug!(Request<'_, G>: limits lines);
