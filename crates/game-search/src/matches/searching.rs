use crate::{
    BestReply, Evaluator, Expectimax, Game, Limits, MaxN, Model, MonteCarlo, Player, PlayoutPolicy,
    Report, SearchError, Searcher, Skill, Turn,
};

/// A search as a [`Player`], with its limits for each move: a [`Searcher`], [`Expectimax`],
/// [`BestReply`], [`MaxN`] or [`MonteCarlo`].
///
/// ```
/// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Limits, Match, MonteCarlo, Searcher, Searching, Side, Skill};
///
/// let weak = Searching::new(Searcher::new(Sticks, even), Limits::new()).skill(Skill::level(1, 100));
/// let playouts = Searching::new(MonteCarlo::new(Sticks, 0), Limits::new().nodes(2_000));
/// let tally = Match::new(&Sticks, (30, Side::FIRST)).games(10).play(playouts, weak, |_| {})?;
/// assert!(tally.share() > 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Searching<S> {
    search: S,
    limits: Limits,
    skill: Option<Skill>,
    failure: Option<SearchError>,
}

/// The searches that have `run_with_skill`. It has no public path, so it is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no skill levels; give `MonteCarlo` fewer nodes or a temperature"
)]
pub trait SearchByDepth {}

impl<S> Searching<S> {
    /// Plays the best move that `search` finds within `limits`.
    pub fn new(search: S, limits: Limits) -> Self {
        Self { search, limits, skill: None, failure: None }
    }

    /// Plays only as well as `skill` allows. Every search but `MonteCarlo` can.
    pub fn skill(self, skill: Skill) -> Self
    where
        S: SearchByDepth,
    {
        Self { skill: Some(skill), ..self }
    }

    /// An error that would recur in every game ends the match, where any other forfeits the game.
    fn best<M: Clone>(&mut self, result: Result<Report<M>, SearchError>) -> Option<M> {
        use SearchError::{BadPrediction, HasChance, ModelFailed, WeightsOverflow, ZeroWeights};
        let error = result.as_ref().err().copied();
        self.failure = error.filter(|error| {
            matches!(error, HasChance | ZeroWeights | WeightsOverflow | BadPrediction | ModelFailed)
        });
        Some(result.ok()?.best().clone())
    }
}

macro_rules! players_by_depth {
    ($($search:ident),*) => {$(
        impl<G: Game, E> SearchByDepth for $search<G, E> {}

        impl<G: Game, E: Evaluator<G>> Player<G> for Searching<$search<G, E>> {
            fn choose(&mut self, turn: &Turn<'_, G>) -> Option<G::Move> {
                let request = turn.request(self.limits.clone());
                let result = match self.skill {
                    Some(skill) => self.search.run_with_skill(request, skill, turn.seed),
                    None => self.search.run(request),
                };
                self.best(result)
            }

            fn new_game(&mut self) {
                self.search.clear();
            }

            fn failure(&self) -> Option<String> {
                self.failure.map(|error| error.to_string())
            }
        }
    )*};
}

players_by_depth!(Searcher, Expectimax, BestReply, MaxN);

impl<G, P, E, M> Player<G> for Searching<MonteCarlo<G, P, E, M>>
where
    G: Game,
    P: PlayoutPolicy<G>,
    E: Evaluator<G>,
    M: Model<G>,
{
    fn choose(&mut self, turn: &Turn<'_, G>) -> Option<G::Move> {
        self.search.reseed(turn.seed);
        let result = self.search.run(turn.request(self.limits.clone()));
        self.best(result)
    }

    fn new_game(&mut self) {
        self.search.clear();
    }

    fn failure(&self) -> Option<String> {
        self.failure.map(|error| error.to_string())
    }
}
