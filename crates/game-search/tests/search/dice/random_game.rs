//! A random game with chance, one to four sides, and perhaps margins or cycles.

use game_search::{Evaluator, Game, Outcome, Side, Verdict};

use crate::soundness::random_game::{Choices, LOGITS};

#[derive(Clone, Debug)]
pub(crate) struct Vertex {
    pub(crate) mover: usize,
    /// Empty where the game is over.
    pub(crate) edges: Vec<usize>,
    /// One for each edge where chance moves, and else empty.
    pub(crate) weights: Vec<u32>,
    pub(crate) outcome: Outcome,
    /// By side: the margin if the game is over, and else an estimate that has nothing to do with the truth.
    pub(crate) values: [i32; 4],
    pub(crate) priority: i32,
}

/// A state is a vertex, and a move is the index of an edge.
#[derive(Clone, Debug)]
pub(crate) struct DiceGame {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) sides: usize,
    pub(crate) has_margins: bool,
    pub(crate) has_keys: bool,
    /// Whether it calls moves implausible, and its evaluator has a policy. Neither knows anything.
    pub(crate) doubts: bool,
    pub(crate) has_policy: bool,
}

impl DiceGame {
    /// A side chooses at vertex 0.
    pub(crate) fn new(choices: &mut Choices<'_>, has_cycles: bool) -> Self {
        let (sides, count) = (choices.pick(&[2, 1, 3, 4, 2]), 4 + choices.below(36));
        let (has_margins, has_keys) = (choices.one_in(4), !choices.one_in(6));
        // Where most games end alike, there is much to prove.
        let (chance_odds, variety) = (choices.pick(&[2, 3, 6]), choices.pick(&[1, 2, 5]));
        let mut outcome = Outcome::DRAW;
        let vertex = |index: usize| {
            let is_over = index + 1 == count || (index > 2 && choices.one_in(5));
            let first = if has_cycles && choices.one_in(4) { 0 } else { index + 1 };
            let edges = if is_over { 0 } else { 1 + choices.below(4) };
            let edges: Vec<_> =
                (0..edges).map(|_| first + choices.below((count - first).min(7))).collect();
            let rolls = if index > 0 && choices.one_in(chance_odds) { edges.len() } else { 0 };
            let weight = |edge| choices.pick(&[1, 2, 5, 1_000_000_000, u32::from(edge == 0)]);
            let weights = (0..rolls).map(weight).collect();
            if choices.one_in(variety) {
                let mut verdict = || choices.pick(&[Verdict::Win, Verdict::Loss, Verdict::Draw]);
                outcome = (0..sides)
                    .fold(outcome, |outcome, side| outcome.with(Side::new(side), verdict()));
            }
            let values = [0; 4]
                .map(|_| (choices.below(256) as i32 - 128) * choices.pick(&[1, 1, 9, 1 << 23]));
            let (mover, priority) = (choices.below(sides), choices.below(3) as i32);
            Vertex { mover, edges, weights, outcome, values, priority }
        };
        let vertices = (0..count).map(vertex).collect();
        Self { vertices, sides, has_margins, has_keys, doubts: false, has_policy: false }
    }

    /// Perhaps with hints that narrow a search, so that a depth no longer gives the value of plain expectimax.
    pub(crate) fn with_hints(self, choices: &mut Choices<'_>) -> Self {
        Self { doubts: choices.one_in(2), has_policy: choices.one_in(2), ..self }
    }

    /// With no evaluation or margin beyond `max`, so that a search keeps that as the value of a win.
    pub(crate) fn within(mut self, max: i32) -> Self {
        let values = self.vertices.iter_mut().flat_map(|vertex| &mut vertex.values);
        values.for_each(|value| *value = (*value).clamp(-max, max));
        self
    }

    /// The unfinished states in which a side chooses.
    pub(crate) fn roots(&self) -> impl Iterator<Item = usize> {
        let is_root = |&index: &usize| {
            !self.vertices[index].edges.is_empty() && self.vertices[index].weights.is_empty()
        };
        (0..self.vertices.len()).filter(is_root)
    }
}

impl Game for DiceGame {
    type State = usize;
    type Move = usize;

    fn legal_moves(&self, &at: &usize, moves: &mut Vec<usize>) {
        assert!(
            moves.is_empty() && self.outcome(&at).is_none() && self.vertices[at].weights.is_empty()
        );
        moves.extend(0..self.vertices[at].edges.len());
    }
    fn chance_moves(&self, &at: &usize, moves: &mut Vec<(usize, u32)>) {
        assert!(moves.is_empty() && self.outcome(&at).is_none());
        moves.extend(self.vertices[at].weights.iter().copied().enumerate());
    }
    fn play(&self, at: &mut usize, &edge: &usize) {
        assert_ne!(self.vertices[*at].weights.get(edge), Some(&0));
        *at = self.vertices[*at].edges[edge];
    }
    fn side_to_move(&self, &at: &usize) -> Side {
        Side::new(self.vertices[at].mover)
    }
    fn outcome(&self, &at: &usize) -> Option<Outcome> {
        self.vertices[at].edges.is_empty().then_some(self.vertices[at].outcome)
    }
    fn margin(&self, &at: &usize, side: Side) -> Option<i32> {
        assert!(self.outcome(&at).is_some());
        self.has_margins.then(|| self.vertices[at].values[side.index()])
    }
    fn sides(&self) -> usize {
        self.sides
    }
    fn key(&self, &at: &usize) -> Option<u64> {
        self.has_keys.then_some(at as u64)
    }
    fn move_priority(&self, &at: &usize, &edge: &usize) -> i32 {
        self.vertices[self.vertices[at].edges[edge]].priority
    }
    fn is_plausible(&self, &at: &usize, &edge: &usize) -> bool {
        !self.doubts || (at + self.vertices[at].edges[edge]) % 5 < 2
    }
    fn move_id(&self, &at: &usize, &edge: &usize) -> Option<usize> {
        Some(self.vertices[at].edges[edge] % 5).filter(|&id| id > 0)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Estimates;

impl Evaluator<&DiceGame> for Estimates {
    fn evaluate(&mut self, game: &&DiceGame, at: &usize) -> i32 {
        self.evaluate_for(game, at, game.side_to_move(at))
    }
    fn evaluate_for(&mut self, game: &&DiceGame, &at: &usize, side: Side) -> i32 {
        game.vertices[at].values[side.index()]
    }
    fn policy(&mut self, game: &&DiceGame, &at: &usize, edges: &[usize], logits: &mut Vec<f32>) {
        logits.extend(
            edges
                .iter()
                .filter(|_| game.has_policy)
                .map(|edge| LOGITS[(at + 5 * edge) % LOGITS.len()]),
        );
    }
}
