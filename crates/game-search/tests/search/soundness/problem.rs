//! A state to search, with the game so far and the true score of each move.

use game_search::{Game, Limits, Line, Report, Request, Score, Solution, Verdict};

use super::oracle::Oracle;
use super::random_game::{Choices, Edge, RandomGame, Trail, now};

pub(crate) struct Problem<'a> {
    game: &'a RandomGame,
    pub(crate) root: Trail,
    history: Vec<Trail>,
    /// The first moves to search.
    allowed: Vec<Edge>,
    oracle: Oracle,
    move_scores: Vec<Score>,
}

impl<'a> Problem<'a> {
    /// The states of a few random games, in the order of play.
    pub(crate) fn series(game: &'a RandomGame, choices: &mut Choices<'_>) -> Vec<Self> {
        let (mut problems, mut root) = (Vec::new(), game.random_start(choices));
        for _ in 0..10 {
            let oracle = Oracle::new(game, &root);
            if oracle.is_over() {
                root = game.random_start(choices);
                continue;
            }
            let edges = game.edges(now(&root));
            let played = choices.pick(edges);
            let allowed = if choices.one_in(6) { vec![played] } else { edges.to_vec() };
            let history = (1..root.len()).map(|plies| root[..plies].to_vec()).collect();
            let move_scores = oracle.move_scores();
            problems.push(Self { game, root: root.clone(), history, allowed, oracle, move_scores });
            game.play(&mut root, &played);
        }
        problems
    }

    pub(crate) fn request(&self, limits: Limits) -> Request<'_, RandomGame> {
        let request = Request::new(&self.root, limits).history(&self.history);
        request.only(|edge| self.allowed.contains(edge))
    }

    /// Whether the state alone asks the same as the request.
    pub(crate) fn is_plain(&self) -> bool {
        self.history.is_empty() && self.allowed == self.game.edges(now(&self.root))
    }

    fn index(&self, edge: &Edge) -> usize {
        assert!(self.allowed.contains(edge));
        self.game.edges(now(&self.root)).iter().position(|other| other == edge).unwrap()
    }

    fn move_score(&self, edge: &Edge) -> Score {
        self.move_scores[self.index(edge)]
    }

    pub(crate) fn score(&self) -> Score {
        self.allowed.iter().map(|edge| self.move_score(edge)).max().unwrap()
    }

    /// Each line must be true of its first move, and the best one of the state too.
    #[track_caller]
    pub(crate) fn assert_true(&self, report: &Report<Edge>) {
        let claims = report.lines().iter().map(|line| (line, self.move_score(line.first())));
        for (line, truth) in claims.chain([(report.best_line(), self.score())]) {
            let holds = match line.score() {
                score if line.is_exact() => truth == score,
                Score::WinIn(_) | Score::Win => truth >= line.score(),
                Score::LossIn(_) | Score::Loss => truth <= line.score(),
                Score::Draw => truth == Score::Draw,
                Score::Estimate(_) => true,
            };
            assert!(holds, "it is a {truth} at {:?}, but got {report:?}", self.root);
            self.assert_legal(line);
        }
    }

    /// The same where each side plays for itself.
    #[track_caller]
    pub(crate) fn assert_true_of_max_n(&self, report: &Report<Edge>) {
        let verdicts = self.oracle.max_n_verdicts();
        let verdict = |edge| verdicts[self.index(edge)];
        let options: Vec<_> = self.allowed.iter().map(verdict).collect();
        let is_open = options.contains(&None) && !options.contains(&Some(Verdict::Win));
        let best = options.into_iter().max().flatten().filter(|_| !is_open);
        let claims = report.lines().iter().map(|line| (line, verdict(line.first())));
        for (line, truth) in claims.chain([(report.best_line(), best)]) {
            let claim = match line.score() {
                Score::Estimate(_) => truth,
                Score::Draw => Some(Verdict::Draw),
                score => Some(if score.is_win() { Verdict::Win } else { Verdict::Loss }),
            };
            assert_eq!(claim, truth, "at {:?}: {report:?}", self.root);
            self.assert_legal(line);
        }
    }

    #[track_caller]
    pub(crate) fn assert_bounded_by(&self, solution: &Solution<Edge>) {
        let (bounds, truth) = (solution.bounds(), self.score());
        let is_kept = solution.best().is_none_or(|edge| self.move_score(edge) >= *bounds.start());
        assert!(
            bounds.contains(&truth) && is_kept,
            "it is a {truth} at {:?}, but got {solution:?}",
            self.root
        );
    }

    /// The game refuses an illegal move.
    fn assert_legal(&self, line: &Line<Edge>) {
        let mut trail = self.root.clone();
        line.moves().iter().for_each(|edge| self.game.play(&mut trail, edge));
    }
}
