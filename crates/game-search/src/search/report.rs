use std::cmp::Reverse;
use std::time::Duration;

use crate::Score;
use crate::shared::Budget;

/// A principal variation: a move, the play that is expected to follow it, and its score.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(deserialize = "M: serde::Deserialize<'de>"))
)]
pub struct Line<M> {
    /// Never empty.
    #[cfg_attr(
        feature = "serde",
        serde(deserialize_with = "crate::shared::serialization::not_empty")
    )]
    pub(crate) moves: Vec<M>,
    pub(crate) score: Score,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) is_exact: bool,
}

impl<M> Line<M> {
    pub(crate) fn new(moves: Vec<M>, score: Score, is_exact: bool) -> Self {
        Self { moves, score, is_exact }
    }

    /// The move that begins the line.
    pub fn first(&self) -> &M {
        &self.moves[0]
    }

    /// The moves of all sides in order. There is always at least one. They end where chance moves,
    /// and unless a win or loss is [exact](Self::is_exact), they may stop short of it.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// What the line is worth to the side that begins it.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Whether the score is the true one: a draw, or a win or loss in just so many plies. A win or
    /// loss that is not exact is still certain, but may come sooner. An estimate is exact if it is the
    /// expected result or margin of a game that was searched to its end, rounded.
    pub fn is_exact(&self) -> bool {
        match self.score {
            Score::WinIn(_) | Score::LossIn(_) | Score::Estimate(_) => self.is_exact,
            score => score == Score::Draw,
        }
    }
}

/// What a search has found. Its `serde` form leaves out the selective depth, the visits, and whether a
/// distance or an estimate is exact.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Limits, Score, Searcher, Side};
///
/// let report = Searcher::new(Sticks, even).search(&(50, Side::FIRST), Limits::new().depth(4))?;
/// assert_eq!((report.depth(), report.score()), (4, Score::Estimate(0)));
/// assert_eq!(report.map(|take| format!("take {take}")).best(), "take 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(deserialize = "M: serde::Deserialize<'de>"))
)]
pub struct Report<M> {
    /// Never empty.
    #[cfg_attr(
        feature = "serde",
        serde(deserialize_with = "crate::shared::serialization::not_empty")
    )]
    pub(crate) lines: Vec<Line<M>>,
    pub(crate) depth: u32,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) selective_depth: u32,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) finished: bool,
    #[cfg_attr(feature = "serde", serde(skip, default = "Vec::new"))]
    pub(crate) visits: Vec<(M, u64)>,
}

impl<M> Report<M> {
    pub(crate) fn new(
        lines: Vec<Line<M>>,
        depths: (u32, u32),
        budget: &Budget,
        finished: bool,
    ) -> Self {
        let ((depth, selective_depth), nodes, elapsed) = (depths, budget.nodes(), budget.elapsed());
        Self { lines, depth, selective_depth, nodes, elapsed, finished, visits: Vec::new() }
    }

    /// The move to play.
    pub fn best(&self) -> &M {
        self.lines[0].first()
    }

    /// What the state is worth to the side to move.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// The best move, the play that is expected to follow it, and its score.
    pub fn best_line(&self) -> &Line<M> {
        &self.lines[0]
    }

    /// The best lines, best first: one, unless [`Request::lines`](crate::Request::lines) asked
    /// for more.
    pub fn lines(&self) -> &[Line<M>] {
        &self.lines
    }

    /// The greatest depth that was completed. 0 if the search was stopped before any.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The most plies that any line was followed, with extensions and quiescence (`seldepth` in
    /// UCI). It is less than the depth if every line ended sooner.
    #[doc(alias = "seldepth")]
    pub fn selective_depth(&self) -> u32 {
        self.selective_depth
    }

    /// The number of states visited, by all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// From [`MonteCarlo`](crate::MonteCarlo): each move that the request allows, in the order of
    /// [`legal_moves`](crate::Game::legal_moves) unless some are [implausible](crate::Game::is_plausible), and how many playouts began with it, those of a
    /// kept tree included, which may be 0. They are a policy's training target. `Ismcts` gives them too, and the other searches give none.
    ///
    /// ```
    /// # use example_games::sticks::*;
    /// use game_search::{Limits, MonteCarlo, Side};
    ///
    /// let report = MonteCarlo::new(Sticks, 1).search(&(90, Side::FIRST), Limits::new().nodes(500))?;
    /// let (moves, visits): (Vec<u32>, Vec<u64>) = report.visits().iter().copied().unzip();
    /// assert_eq!((moves, visits.iter().sum()), (vec![1, 2, 3], 500));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn visits(&self) -> &[(M, u64)] {
        &self.visits
    }

    /// The time since the search began. Zero without the `clock` feature.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Whether the search has ended, so that this is its final report.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Adds what is known from elsewhere, as from an endgame table. For each line, `amend` gives its
    /// score and any moves that follow its last. The lines stay sorted, best first.
    #[must_use]
    pub fn amended(mut self, mut amend: impl FnMut(&Line<M>) -> (Score, Vec<M>)) -> Self {
        for line in &mut self.lines {
            let (score, more) = amend(line);
            line.is_exact &= score == line.score;
            line.score = score;
            line.moves.extend(more);
        }
        // The search holds a proved draw and a zero equal, so their order is left as it chose.
        self.lines
            .sort_by_key(|line| Reverse(line.score.estimate().map_or(line.score, Score::Estimate)));
        self
    }

    /// The same report with each move converted, as into notation or an application's own type.
    pub fn map<N>(self, mut convert: impl FnMut(M) -> N) -> Report<N> {
        let Self { lines, depth, selective_depth, nodes, elapsed, finished, visits } = self;
        let lines = lines.into_iter().map(|line| Line {
            moves: line.moves.into_iter().map(&mut convert).collect(),
            score: line.score,
            is_exact: line.is_exact,
        });
        let lines = lines.collect();
        let visits = visits.into_iter().map(|(mv, count)| (convert(mv), count)).collect();
        Report { lines, depth, selective_depth, nodes, elapsed, finished, visits }
    }
}
