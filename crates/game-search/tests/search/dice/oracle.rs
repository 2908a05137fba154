//! Backward induction on the vertices of a `DiceGame`, with no code of the searches.

use game_search::{Line, Report, Score, Side, Verdict};

use super::random_game::{DiceGame, Vertex};
use crate::soundness::oracle::one_ply_earlier;

impl Vertex {
    /// The vertices that can follow, with their probabilities where chance moves.
    fn successors(&self) -> Vec<(usize, f64)> {
        let total: f64 = self.weights.iter().map(|&weight| f64::from(weight)).sum();
        let probability =
            |edge| self.weights.get(edge).map_or(1.0, |&weight| f64::from(weight) / total);
        let all = self.edges.iter().enumerate().map(|(edge, &to)| (to, probability(edge)));
        all.filter(|&(_, probability)| probability > 0.0).collect()
    }

    fn is_chance(&self) -> bool {
        !self.weights.is_empty()
    }
}

impl DiceGame {
    /// Applies `update` to every vertex at once, `rounds` times.
    fn induce<T>(
        &self,
        rounds: u32,
        start: impl Fn(&Vertex) -> T,
        update: impl Fn(&Vertex, &[T]) -> T,
    ) -> Vec<T> {
        let step = |values: Vec<T>, _| {
            let next = |vertex: &Vertex| {
                if vertex.edges.is_empty() { start(vertex) } else { update(vertex, &values) }
            };
            self.vertices.iter().map(next).collect()
        };
        (0..rounds).fold(self.vertices.iter().map(&start).collect(), step)
    }

    fn static_value(&self, vertex: &Vertex, side: usize, max: i32) -> f64 {
        f64::from(if vertex.edges.is_empty() && !self.has_margins {
            max * (vertex.outcome.verdict(Side::new(side)) as i32 - 1)
        } else {
            vertex.values[side]
        })
    }

    /// By vertex: the expected value for `side` at `depth`, with all others against it.
    pub(crate) fn expected(&self, side: usize, depth: u32, max: i32) -> Vec<f64> {
        self.induce(
            depth,
            |vertex| self.static_value(vertex, side, max),
            |vertex, values| {
                let options = vertex
                    .successors()
                    .into_iter()
                    .map(|(to, probability)| probability * values[to]);
                match vertex {
                    _ if vertex.is_chance() => options.sum(),
                    _ if vertex.mover == side => options.fold(f64::MIN, f64::max),
                    _ => options.fold(f64::MAX, f64::min),
                }
            },
        )
    }

    /// The same where, between turns of `side`, only one opponent may leave its move of highest priority.
    pub(crate) fn best_reply(&self, side: usize, depth: u32, max: i32) -> Vec<f64> {
        // By the opponent that has done so, or by `side` while none has.
        let update = |vertex: &Vertex, values: &[[f64; 4]]| {
            let next = vertex.successors();
            let greedy =
                (0..next.len()).min_by_key(|&edge| -self.vertices[next[edge].0].priority).unwrap();
            std::array::from_fn(|replier| {
                let after = |edge: usize, replier: usize| values[next[edge].0][replier];
                let edges = 0..next.len();
                if vertex.is_chance() {
                    edges.map(|edge| next[edge].1 * after(edge, replier)).sum()
                } else if vertex.mover == side {
                    edges.map(|edge| after(edge, side)).fold(f64::MIN, f64::max)
                } else if replier == side || replier == vertex.mover {
                    let others =
                        edges.filter(|&edge| edge != greedy).map(|edge| after(edge, vertex.mover));
                    others.fold(after(greedy, replier), f64::min)
                } else {
                    after(greedy, replier)
                }
            })
        };
        let values = self.induce(depth, |vertex| [self.static_value(vertex, side, max); 4], update);
        values.into_iter().map(|values| values[side]).collect()
    }

    /// By vertex and side: the max^n value at `depth`. `None` where it depends on how a tie is broken.
    pub(crate) fn max_n(&self, depth: u32, max: i32) -> Vec<Option<Vec<f64>>> {
        let start = |vertex: &Vertex| {
            Some((0..self.sides).map(|side| self.static_value(vertex, side, max)).collect())
        };
        self.induce(depth, start, |vertex, values: &[Option<Vec<f64>>]| {
            let next = vertex.successors();
            let options: Vec<&Vec<f64>> =
                next.iter().map(|&(to, _)| values[to].as_ref()).collect::<Option<_>>()?;
            if vertex.is_chance() {
                let mean =
                    |side| options.iter().zip(&next).map(|(option, (_, p))| p * option[side]).sum();
                return Some((0..self.sides).map(|side: usize| mean(side)).collect());
            }
            let best =
                *options.iter().max_by(|a, b| a[vertex.mover].total_cmp(&b[vertex.mover]))?;
            let is_near = |other: &[f64], side: usize| (other[side] - best[side]).abs() < 1e-6;
            let differs = |other: &[f64]| (0..self.sides).any(|side| !is_near(other, side));
            let is_tied =
                options.iter().any(|other| is_near(other, vertex.mover) && differs(other));
            (!is_tied).then(|| best.clone())
        })
    }

    /// By vertex: the result for `side` against all others, if the dice are always kind, or never.
    fn guarantee(&self, side: usize, dice_are_kind: bool) -> Vec<Score> {
        let start = |vertex: &Vertex| match vertex.outcome.verdict(Side::new(side)) {
            Verdict::Win if vertex.edges.is_empty() => Score::WinIn(0),
            Verdict::Loss if vertex.edges.is_empty() => Score::LossIn(0),
            _ => Score::Draw,
        };
        self.induce(self.vertices.len() as u32, start, |vertex, scores| {
            let options =
                vertex.successors().into_iter().map(|(to, _)| one_ply_earlier(scores[to]));
            let maximises = if vertex.is_chance() { dice_are_kind } else { vertex.mover == side };
            if maximises { options.max() } else { options.min() }.unwrap()
        })
    }

    /// By vertex and side: the verdict, where it holds for every roll and every way to break ties.
    fn max_n_verdicts(&self) -> Vec<Option<Vec<Verdict>>> {
        let start = |vertex: &Vertex| {
            let verdicts = (0..self.sides).map(|side| vertex.outcome.verdict(Side::new(side)));
            vertex.edges.is_empty().then(|| verdicts.collect())
        };
        self.induce(self.vertices.len() as u32, start, |vertex, known: &[Option<Vec<Verdict>>]| {
            let (next, mover) = (vertex.successors(), vertex.mover);
            let sole_win: Vec<_> = (0..self.sides)
                .map(|side| if side == mover { Verdict::Win } else { Verdict::Loss })
                .collect();
            if !vertex.is_chance()
                && next.iter().any(|&(to, _)| known[to].as_ref() == Some(&sole_win))
            {
                return Some(sole_win);
            }
            let options: Vec<_> =
                next.iter().map(|&(to, _)| known[to].as_ref()).collect::<Option<_>>()?;
            let best = *options.iter().max_by_key(|verdicts| verdicts[mover])?;
            let is_possible = |other: &[Verdict]| vertex.is_chance() || other[mover] == best[mover];
            options.iter().all(|&other| other == best || !is_possible(other)).then(|| best.clone())
        })
    }
}

/// What may be claimed at one root.
pub(crate) struct Truth<'a> {
    game: &'a DiceGame,
    root: usize,
    /// By move: the results with the worst dice and with the best, and the mover's verdict in max^n.
    moves: Vec<(Score, Score, Option<Verdict>)>,
}

impl<'a> Truth<'a> {
    pub(crate) fn new(game: &'a DiceGame, root: usize) -> Self {
        let Vertex { mover, edges, .. } = &game.vertices[root];
        let ([worst, best], verdicts) =
            ([false, true].map(|kind| game.guarantee(*mover, kind)), game.max_n_verdicts());
        let of = |&to: &usize| {
            let verdict = verdicts[to].as_ref().map(|verdicts| verdicts[*mover]);
            (one_ply_earlier(worst[to]), one_ply_earlier(best[to]), verdict)
        };
        Self { game, root, moves: edges.iter().map(of).collect() }
    }

    /// The win or loss that holds for every roll, if there is one.
    pub(crate) fn certain_result(&self) -> Option<Score> {
        let (worst, best) = self.range(0..self.moves.len());
        let result =
            if worst.is_win() { Some(worst) } else { Some(best).filter(|best| best.is_loss()) };
        result.filter(|_| !self.game.has_margins)
    }

    /// The mover's verdict in max^n, where it is certain.
    pub(crate) fn certain_verdict(&self) -> Option<Verdict> {
        let verdicts = self.moves.iter().map(|mv| mv.2);
        let best = verdicts.clone().max().flatten();
        best.filter(|&best| {
            !self.game.has_margins
                && (best == Verdict::Win || verdicts.flatten().count() == self.moves.len())
        })
    }

    fn range(&self, moves: std::ops::Range<usize>) -> (Score, Score) {
        let moves = &self.moves[moves];
        (moves.iter().map(|mv| mv.0).max().unwrap(), moves.iter().map(|mv| mv.1).max().unwrap())
    }

    /// Each line must be true of its first move, and the best one of the state too.
    #[track_caller]
    pub(crate) fn assert_paranoid(&self, report: &Report<usize>) {
        let claims = report.lines().iter().map(|line| (line, *line.first()..line.first() + 1));
        for (line, moves) in claims.chain([(report.best_line(), 0..self.moves.len())]) {
            let ((worst, best), score) = (self.range(moves), line.score());
            let holds = match score {
                Score::Estimate(_) => true,
                _ if self.game.has_margins => false,
                Score::Draw => worst == Score::Draw && best == Score::Draw,
                _ if score.is_win() => worst == score || (worst > score && !line.is_exact()),
                _ => best == score || (best < score && !line.is_exact()),
            };
            assert!(holds, "it is from a {worst} to a {best} at {}, but got {report:?}", self.root);
            self.assert_legal(line);
        }
    }

    #[track_caller]
    pub(crate) fn assert_max_n(&self, report: &Report<usize>) {
        let claims = report.lines().iter().map(|line| (line, self.moves[*line.first()].2));
        for (line, truth) in claims.chain([(report.best_line(), self.certain_verdict())]) {
            let claim = verdict_of(line.score());
            assert!(
                claim.is_none() || (claim == truth && !self.game.has_margins),
                "{truth:?} at {}: {report:?}",
                self.root
            );
            self.assert_legal(line);
        }
    }

    /// A line has no move of chance.
    fn assert_legal(&self, line: &Line<usize>) {
        line.moves().iter().fold(self.root, |at, &edge| {
            assert!(!self.game.vertices[at].is_chance());
            self.game.vertices[at].edges[edge]
        });
    }
}

pub(crate) fn verdict_of(score: Score) -> Option<Verdict> {
    match score {
        Score::Estimate(_) => None,
        Score::Draw => Some(Verdict::Draw),
        _ => Some(if score.is_win() { Verdict::Win } else { Verdict::Loss }),
    }
}
