use std::fmt;

use game_search::{
    DEFAULT_MAX_VALUE, Game, LimitTracker, Limits, Random, Report, Request, Root, Score, Search,
    SearchError,
};

/// Determinized search, or perfect-information Monte Carlo (PIMC): draws the hidden cards many times, searches each
/// *world* with all its cards open, and plays the move with the best mean value.
///
/// Each world is played as if everyone knew it (strategy fusion), so it never pays to learn or to hide anything, and
/// the search does not bluff or mix its moves. It expects even an unobserved move to be answered, so [`Ismcts`](crate::Ismcts) suits simultaneous moves better.
///
/// A limit on depth holds in each world. One on nodes or time is shared among them, and what they leave goes to more
/// worlds. The first world has at least a node for each move. A report has estimates only. A win that is proved in a world counts as the greatest estimate in any, or at least 1,000.
///
/// ```
/// use example_games::hearts::{Action, Hearts, Table};
/// use game_search::{Game, Limits, MonteCarlo};
/// use imperfect_information::Determinized;
///
/// let mut table = Table::default();
/// [Action::Deal(7), Action::Play(0)].iter().for_each(|action| Hearts.play(&mut table, action));
/// let report = Determinized::new(MonteCarlo::new(Hearts, 1), 1).search(&table, Limits::new().nodes(2_000))?;
/// assert!(report.score().estimate().is_some_and(|margin| margin < 0));
/// # Ok::<(), game_search::SearchError>(())
/// ```
#[doc(alias("pimc", "perfect_information_monte_carlo"))]
#[must_use]
pub struct Determinized<G: Game, S> {
    search: S,
    seed: u64,
    worlds: u32,
    task: Option<Task<G>>,
}

struct Task<G: Game> {
    root: Root<G>,
    tracker: LimitTracker,
    random: Random,
    /// By move.
    totals: Vec<Total>,
    greatest_estimate: i32,
    worlds: u32,
    depth: u32,
}

/// Of a move's scores in the worlds so far.
#[derive(Clone, Copy, Default)]
struct Total {
    estimates: i64,
    /// Less the losses.
    wins: i64,
}

impl<G: Game<Move: PartialEq>, S: Search<G>> Determinized<G, S> {
    /// Searches the worlds with `search`. All the randomness comes from `seed`.
    pub fn new(search: S, seed: u64) -> Self {
        Self { search, seed, worlds: 32, task: None }
    }

    /// The worlds among which the limits are shared: 32 by default, and at least 1.
    pub fn worlds(self, count: u32) -> Self {
        Self { worlds: count.max(1), ..self }
    }

    /// Finds the best move in `state`. It is short for [`Search::run`] with a plain [`Request`].
    ///
    /// # Errors
    /// As for `run`.
    pub fn search(
        &mut self,
        state: &G::State,
        limits: Limits,
    ) -> Result<Report<G::Move>, SearchError> {
        self.run(Request::new(state, limits))
    }

    /// One world's share of the limits.
    fn share(&self, Task { root, tracker, .. }: &Task<G>) -> Limits {
        let mut limits = root.limits().clone();
        if let Some(nodes) = limits.node_limit() {
            let share = (nodes / u64::from(self.worlds)).min(nodes.saturating_sub(tracker.nodes()));
            limits = limits.nodes(share.max(root.moves().len() as u64));
        }
        #[cfg(feature = "clock")]
        if let Some(time) = limits.time_target() {
            limits = limits.time((time / self.worlds).min(time.saturating_sub(tracker.elapsed())));
        }
        limits
    }

    fn search_world(&mut self, task: &mut Task<G>) -> Result<(), SearchError> {
        let (limits, moves) = (self.share(task), task.root.moves());
        let (game, mut world) = (self.search.game(), task.root.state().clone());
        game.determinize(&mut world, game.side_to_move(task.root.state()), &mut task.random);
        let (mut scores, seed) = (vec![None; moves.len()], task.random.below(u64::MAX));
        // Some searches give only their best line, and are asked again for the rest.
        while scores.contains(&None) {
            let index_of = |mv: &G::Move| moves.iter().position(|other| other == mv);
            let request = Request::new(&world, limits.clone())
                .history(task.root.repeatable_history())
                .seed(seed);
            let is_wanted = |mv: &_| index_of(mv).is_some_and(|index| scores[index].is_none());
            let report =
                self.search.run(request.open_handed().lines(moves.len()).only(is_wanted))?;
            for line in report.lines() {
                let index = index_of(line.first()).ok_or(SearchError::NoMoveAllowed)?;
                scores[index] = Some(line.score());
            }
            task.tracker.add(report.nodes().max(1));
            task.depth = task.depth.max(report.depth());
        }
        for (total, score) in task.totals.iter_mut().zip(scores.into_iter().flatten()) {
            total.wins += i64::from(score.is_win()) - i64::from(score.is_loss());
            if let Score::Estimate(estimate) = score {
                total.estimates += i64::from(estimate);
                task.greatest_estimate = task.greatest_estimate.max(estimate.saturating_abs());
            }
        }
        task.worlds += 1;
        Ok(())
    }
}

impl<G: Game> Task<G> {
    fn report(&self, is_finished: bool) -> Report<G::Move> {
        let mean = |total: &Total| {
            let sum = total.estimates + total.wins * i64::from(self.greatest_estimate);
            (sum as f64 / f64::from(self.worlds)).round() as i32
        };
        let means: Vec<_> = self.totals.iter().map(mean).collect();
        self.root.report(&means, &self.tracker, self.depth, is_finished)
    }
}

/// A slice ends only between worlds. A listener is called whenever the worlds have doubled.
impl<G: Game<Move: PartialEq>, S: Search<G>> Search<G> for Determinized<G, S> {
    fn start(&mut self, request: Request<'_, G>) -> Result<(), SearchError> {
        self.task = None;
        let root = Root::new(self.search.game(), request, self.seed)?;
        self.task = Some(Task {
            tracker: LimitTracker::start(root.limits().clone()),
            random: root.random(0),
            totals: vec![Total::default(); root.moves().len()],
            root,
            greatest_estimate: DEFAULT_MAX_VALUE.cast_signed(),
            worlds: 0,
            depth: 0,
        });
        Ok(())
    }

    fn resume_with(
        &mut self,
        nodes: u64,
        mut on_depth: Option<&mut dyn FnMut(&Report<G::Move>)>,
    ) -> Result<Report<G::Move>, SearchError> {
        let mut task = self.task.take().ok_or(SearchError::NotStarted)?;
        let (limits, end) = (task.root.limits(), task.tracker.nodes().saturating_add(nodes));
        let is_shared = limits.node_limit().is_some() || limits.time_limit().is_some();
        let most_worlds = if is_shared { u32::MAX } else { self.worlds };
        loop {
            self.search_world(&mut task)?;
            let next_nodes = task.tracker.nodes() + task.root.moves().len() as u64;
            let has_room = task.root.limits().node_limit().is_none_or(|limit| next_nodes <= limit);
            let is_finished = task.worlds >= most_worlds || !has_room || !task.tracker.may_go_on();
            if let Some(listener) =
                on_depth.as_mut().filter(|_| is_finished || task.worlds.is_power_of_two())
            {
                listener(&task.report(is_finished));
            }
            if is_finished || task.tracker.nodes() >= end {
                let report = task.report(is_finished);
                self.task = (!is_finished).then_some(task);
                return Ok(report);
            }
        }
    }

    fn clear(&mut self) {
        self.task = None;
        self.search.clear();
    }

    fn game(&self) -> &G {
        self.search.game()
    }
}

impl<G: Game, S> fmt::Debug for Determinized<G, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Determinized")
            .field("seed", &self.seed)
            .field("worlds", &self.worlds)
            .finish_non_exhaustive()
    }
}
