//! A random game: a graph with transpositions, extra turns, and forced and optional tactics.

use std::ops::RangeInclusive;

use game_search::{Evaluator, Game, Outcome, Score, Side, Verdict};
use proptest::prelude::*;

pub(crate) use crate::soundness::oracle::one_ply_earlier;
use proptest::sample::Index;

#[derive(Clone, Debug)]
pub(crate) struct Vertex {
    pub(crate) mover: Side,
    /// Later vertices only, so every game ends. Empty where it has.
    pub(crate) moves: Vec<usize>,
    /// How many of the first moves are optional tactics.
    pub(crate) tactical: usize,
    pub(crate) forced: bool,
    pub(crate) estimate: i32,
    pub(crate) outcome: Outcome,
}

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) sides: usize,
    pub(crate) undoes: bool,
    /// The true score of each vertex, if the game is to give bounds and skip losing moves.
    pub(crate) knowledge: Option<Vec<Score>>,
}

/// The vertices visited, so that undoing has something to restore.
pub(crate) type Trail = Vec<usize>;

pub(crate) fn at(trail: &Trail) -> usize {
    *trail.last().unwrap()
}

pub(crate) fn graphs(sides: RangeInclusive<usize>) -> impl Strategy<Value = Graph> {
    let vertex = (any::<[u8; 5]>(), -60..60, prop::collection::vec(any::<Index>(), 1..5));
    (sides, any::<bool>(), prop::collection::vec(vertex, 2..70)).prop_map(|(sides, undoes, raw)| {
        let count = raw.len();
        let vertices = raw.into_iter().enumerate().map(
            |(index, ([mover, ends, tactics, forced, winner], estimate, moves))| {
                let reach = (count - index - 1).min(12);
                let is_over = reach == 0 || (index > 0 && ends < 25);
                let moves: Vec<_> = if is_over {
                    Vec::new()
                } else {
                    moves.iter().map(|mv| index + 1 + mv.index(reach)).collect()
                };
                let winner = usize::from(winner) % (sides + 2);
                Vertex {
                    mover: Side::new(usize::from(mover) % sides),
                    tactical: usize::from(tactics < 80).min(moves.len()),
                    moves,
                    forced: forced < 40,
                    estimate,
                    outcome: if winner < sides {
                        Outcome::win(Side::new(winner))
                    } else {
                        Outcome::DRAW
                    },
                }
            },
        );
        Graph { vertices: vertices.collect(), sides, undoes, knowledge: None }
    })
}

impl Graph {
    /// Each vertex's score for `side` with all others against it, by backward induction.
    pub(crate) fn true_scores(&self, side: Side) -> Vec<Score> {
        let mut scores = vec![Score::Draw; self.vertices.len()];
        for (index, vertex) in self.vertices.iter().enumerate().rev() {
            let options = vertex.moves.iter().map(|&next| one_ply_earlier(scores[next]));
            let best = if vertex.mover == side { options.max() } else { options.min() };
            scores[index] = best.unwrap_or(match vertex.outcome.verdict(side) {
                Verdict::Win => Score::WinIn(0),
                Verdict::Draw => Score::Draw,
                Verdict::Loss => Score::LossIn(0),
            });
        }
        scores
    }

    pub(crate) fn with_knowledge(self) -> Self {
        Self { knowledge: Some(self.true_scores(Side::FIRST)), ..self }
    }

    fn vertex(&self, trail: &Trail) -> &Vertex {
        &self.vertices[at(trail)]
    }

    fn known(&self, vertex: usize, side: Side) -> Option<Score> {
        self.knowledge
            .as_ref()
            .map(|scores| if side == Side::FIRST { scores[vertex] } else { -scores[vertex] })
    }
}

impl Game for Graph {
    type State = Trail;
    type Move = usize;

    fn legal_moves(&self, trail: &Trail, moves: &mut Vec<usize>) {
        assert!(moves.is_empty());
        moves.extend(&self.vertex(trail).moves);
    }
    fn play(&self, trail: &mut Trail, mv: &usize) {
        assert!(self.vertex(trail).moves.contains(mv));
        trail.push(*mv);
    }
    fn side_to_move(&self, trail: &Trail) -> Side {
        self.vertex(trail).mover
    }
    fn outcome(&self, trail: &Trail) -> Option<Outcome> {
        self.vertex(trail).moves.is_empty().then_some(self.vertex(trail).outcome)
    }
    fn sides(&self) -> usize {
        self.sides
    }
    /// Unique, and nothing like random.
    fn key(&self, trail: &Trail) -> Option<u64> {
        Some(at(trail) as u64)
    }
    fn move_priority(&self, _: &Trail, mv: &usize) -> i32 {
        (mv % 3) as i32 * 100_000 - 100_000
    }
    fn move_id(&self, trail: &Trail, mv: &usize) -> Option<usize> {
        Some(mv - at(trail))
    }
    fn tactical_moves(&self, trail: &Trail, moves: &mut Vec<usize>) {
        moves.extend(&self.vertex(trail).moves[..self.vertex(trail).tactical]);
    }
    fn is_forced(&self, trail: &Trail) -> bool {
        self.vertex(trail).forced
    }
    fn is_forcing(&self, _: &Trail, mv: &usize) -> bool {
        mv.is_multiple_of(7)
    }
    fn is_threatened(&self, trail: &Trail) -> bool {
        at(trail).is_multiple_of(3)
    }
    fn bounds(&self, trail: &Trail) -> RangeInclusive<Score> {
        let (lowest, highest) = (Score::LossIn(1), Score::WinIn(1));
        match (self.known(at(trail), self.side_to_move(trail)), at(trail) % 7) {
            (Some(score), 0) => score..=score,
            (Some(score), 1) => score..=highest,
            (Some(score), 2) => lowest..=score,
            (Some(score), 3) => score.min(Score::Draw)..=score.max(Score::Draw),
            _ => lowest..=highest,
        }
    }
    fn candidate_moves(&self, trail: &Trail, moves: &mut Vec<usize>) {
        self.legal_moves(trail, moves);
        let score = |&mv: &usize| self.known(mv, self.side_to_move(trail));
        let floor = moves.iter().map(score).max().flatten().min(Some(Score::Draw));
        moves.retain(|mv| score(mv) >= floor || mv % 2 == 0);
    }
    fn can_undo(&self) -> bool {
        self.undoes
    }
    fn undo(&self, trail: &mut Trail, mv: &usize) {
        assert_eq!(trail.pop(), Some(*mv));
    }
}

/// Follows the search by its hooks alone, and so checks that they are called rightly.
#[derive(Clone, Default)]
pub(crate) struct Follower(Trail);

impl Evaluator<Graph> for Follower {
    fn evaluate(&mut self, game: &Graph, trail: &Trail) -> i32 {
        assert_eq!(&self.0, trail);
        game.vertex(trail).estimate
    }
    fn start(&mut self, _: &Graph, root: &Trail) {
        self.0.clone_from(root);
    }
    fn push(&mut self, _: &Graph, trail: &Trail, mv: &usize) {
        assert_eq!(&self.0, trail);
        self.0.push(*mv);
    }
    fn pop(&mut self) {
        self.0.pop();
    }
}
