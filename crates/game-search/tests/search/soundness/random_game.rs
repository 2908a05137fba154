//! A random game with cycles, a draw count, extra turns, one to four sides and a lying evaluator.

use std::ops::RangeInclusive;

use game_search::{Evaluator, Game, Outcome, Score, Side, Verdict};

use super::oracle::Oracle;

/// Turns bytes into choices, so that proptest and a fuzzer can both drive the tests.
pub(crate) struct Choices<'a>(pub(crate) &'a [u8]);

impl Choices<'_> {
    /// Below `bound`, and 0 once the bytes have run out.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0.split_off_first().map_or(0, |&byte| usize::from(byte) % bound)
    }

    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub(crate) to: usize,
    resets_count: bool,
}

#[derive(Clone, Debug)]
struct Vertex {
    mover: Side,
    /// Empty where the game is over.
    edges: Vec<Edge>,
    outcome: Outcome,
    /// Has nothing to do with the true value.
    estimate: i32,
    /// Chooses what the optional methods say.
    traits: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) vertex: usize,
    quiet_plies: u32,
    plies_in_block: usize,
}

/// The positions so far, so that undoing has something to restore.
pub(crate) type Trail = Vec<Position>;

pub(crate) fn now(trail: &Trail) -> Position {
    trail[trail.len() - 1]
}

/// The vertices come in blocks. Cycles stay within a block, and no edge leads to an earlier one.
#[derive(Clone, Debug)]
pub(crate) struct RandomGame {
    vertices: Vec<Vertex>,
    block_size: usize,
    /// Whether vertices 2n and 2n + 1 are mirror images.
    is_symmetric: bool,
    sides: usize,
    pub(crate) is_zero_sum: bool,
    count_limit: Option<u32>,
    repetition_limit: Option<u32>,
    /// Whether an edge of a cycle can reset the count.
    pub(crate) resets_are_reversible: bool,
    gives_reversible_plies: bool,
    has_keys: bool,
    undoes: bool,
    /// Whether it calls moves implausible, and its evaluator has a policy. Neither knows anything.
    doubts: bool,
    has_policy: bool,
    /// The first side's true score by vertex and count, if the game is to tell what it knows.
    knowledge: Vec<Vec<Score>>,
}

impl RandomGame {
    pub(crate) fn new(choices: &mut Choices<'_>) -> Self {
        let is_symmetric = choices.one_in(4);
        let copies = 1 + usize::from(is_symmetric);
        let repetition_limit = choices.pick(&[Some(3), None, Some(2), Some(3)]);
        let mut game = Self {
            vertices: Vec::new(),
            block_size: copies * (1 + choices.below(6 / copies)),
            is_symmetric,
            sides: choices.pick(&[2, 1, 2, 3, 2, 4, 2]),
            is_zero_sum: false,
            count_limit: choices.pick(&[None, Some(2), Some(3), None, Some(5), Some(9)]),
            repetition_limit,
            resets_are_reversible: choices.one_in(4),
            gives_reversible_plies: choices.one_in(2),
            has_keys: repetition_limit.is_some() || !choices.one_in(8),
            undoes: choices.one_in(2),
            doubts: choices.one_in(2),
            has_policy: choices.one_in(3),
            knowledge: Vec::new(),
        };
        let is_zero_sum = game.sides <= 2 && !choices.one_in(8);
        game.is_zero_sum = is_zero_sum;
        let count = copies * (3 + choices.below(20 / copies));
        for index in (0..count).step_by(copies) {
            let vertex = game.random_vertex(index, count, is_zero_sum, choices);
            let edges = vertex.edges.iter().map(|&edge| Edge { to: edge.to ^ 1, ..edge });
            let mirrored = Vertex { edges: edges.collect(), ..vertex.clone() };
            game.vertices.extend([vertex, mirrored].into_iter().take(copies));
        }
        if is_zero_sum && !game.resets_are_reversible && choices.one_in(3) {
            game.knowledge = (0..count).map(|vertex| game.scores_by_count(vertex)).collect();
        }
        game
    }

    fn random_vertex(
        &self,
        index: usize,
        count: usize,
        is_zero_sum: bool,
        choices: &mut Choices<'_>,
    ) -> Vertex {
        let block = self.block(index);
        let reach = (self.block_size + 4).min(count - block.start);
        let is_over = index + 2 >= count || (index > 1 && choices.one_in(5));
        // Now and then there are enough moves for late move pruning.
        let edges =
            (0..if is_over { 0 } else { choices.pick(&[1, 2, 3, 1, 2, 3, 2, 7]) }).map(|_| {
                let to = block.start + choices.below(reach);
                let may_reset = self.resets_are_reversible || !block.contains(&to);
                Edge { to, resets_count: may_reset && choices.one_in(2) }
            });
        let edges = edges.collect();
        let mut verdict = || choices.pick(&[Verdict::Win, Verdict::Loss, Verdict::Draw]);
        let mut outcome = (0..self.sides)
            .fold(Outcome::DRAW, |outcome, side| outcome.with(Side::new(side), verdict()));
        if is_zero_sum {
            outcome = outcome.with(Side::SECOND, outcome.verdict(Side::FIRST).for_opponent());
        }
        Vertex {
            mover: Side::new(choices.below(self.sides)),
            edges,
            outcome,
            estimate: choices.pick(&[0, 1, -1, 7, -30, 50, 1000, -1000, i32::MAX, i32::MIN]),
            traits: choices.below(256),
        }
    }

    fn scores_by_count(&self, vertex: usize) -> Vec<Score> {
        let score = |quiet_plies| {
            let trail = vec![Position { vertex, quiet_plies, plies_in_block: 0 }];
            Oracle::new(self, &trail).score(Side::FIRST)
        };
        (0..=self.count_limit.unwrap_or(0)).map(score).collect()
    }

    pub(crate) fn block(&self, vertex: usize) -> std::ops::Range<usize> {
        let start = vertex - vertex % self.block_size;
        start..start + self.block_size
    }

    pub(crate) fn random_start(&self, choices: &mut Choices<'_>) -> Trail {
        let vertex = choices.below(self.vertices.len().min(8));
        vec![Position { vertex, quiet_plies: 0, plies_in_block: 0 }]
    }

    pub(crate) fn after(&self, position: Position, edge: Edge) -> Position {
        let counts = self.count_limit.is_some() && !edge.resets_count;
        let stays = self.block(position.vertex).contains(&edge.to);
        Position {
            vertex: edge.to,
            quiet_plies: if counts { position.quiet_plies + 1 } else { 0 },
            plies_in_block: if stays { position.plies_in_block + 1 } else { 0 },
        }
    }

    pub(crate) fn edges(&self, position: Position) -> &[Edge] {
        &self.vertices[position.vertex].edges
    }

    fn vertex(&self, trail: &Trail) -> &Vertex {
        &self.vertices[now(trail).vertex]
    }

    /// Tactics must run out, so they lead to later vertices only.
    fn is_tactic(&self, trail: &Trail, edge: &Edge) -> bool {
        edge.to > now(trail).vertex | usize::from(self.is_symmetric)
    }

    /// The true score for `side` if the game began at `position`.
    fn known(&self, position: Position, side: Side) -> Option<Score> {
        let score = self.knowledge.get(position.vertex)?[position.quiet_plies as usize];
        Some(if side == Side::FIRST { score } else { -score })
    }
}

impl Position {
    /// Without what only `reversible_plies` needs, which would make the positions endless.
    pub(crate) fn essentials(self) -> Self {
        Self { plies_in_block: 0, ..self }
    }
}

impl Game for RandomGame {
    type State = Trail;
    type Move = Edge;

    fn legal_moves(&self, trail: &Trail, moves: &mut Vec<Edge>) {
        assert!(moves.is_empty() && self.outcome(trail).is_none());
        moves.extend(&self.vertex(trail).edges);
    }
    fn play(&self, trail: &mut Trail, edge: &Edge) {
        assert!(self.vertex(trail).edges.contains(edge) && self.outcome(trail).is_none());
        trail.push(self.after(now(trail), *edge));
    }
    fn side_to_move(&self, trail: &Trail) -> Side {
        self.vertex(trail).mover
    }
    fn outcome(&self, trail: &Trail) -> Option<Outcome> {
        let ended = self.vertex(trail).edges.is_empty().then_some(self.vertex(trail).outcome);
        ended.or((self.plies_to_draw(trail) == Some(0)).then_some(Outcome::DRAW))
    }
    fn sides(&self) -> usize {
        self.sides
    }
    /// Small and consecutive, like the counts and the sides that a search may combine them with.
    fn key(&self, trail: &Trail) -> Option<u64> {
        self.has_keys.then_some(now(trail).vertex as u64)
    }
    fn symmetric_key(&self, trail: &Trail) -> Option<u64> {
        self.key(trail).map(|key| key >> u32::from(self.is_symmetric))
    }
    fn move_priority(&self, _: &Trail, edge: &Edge) -> i32 {
        self.vertices[edge.to].estimate % 3
    }
    fn is_plausible(&self, trail: &Trail, edge: &Edge) -> bool {
        !self.doubts || (self.vertex(trail).traits + self.vertices[edge.to].traits) % 5 < 2
    }
    fn move_id(&self, _: &Trail, edge: &Edge) -> Option<usize> {
        (!edge.resets_count).then_some(edge.to % 5)
    }
    fn tactical_moves(&self, trail: &Trail, moves: &mut Vec<Edge>) {
        let edges = self.vertex(trail).edges.iter();
        moves.extend(edges.filter(|edge| self.is_tactic(trail, edge) && edge.to % 3 == 0));
    }
    fn is_forced(&self, trail: &Trail) -> bool {
        let Vertex { edges, traits, .. } = self.vertex(trail);
        traits % 2 == 1 && edges.iter().all(|edge| self.is_tactic(trail, edge))
    }
    fn is_forcing(&self, trail: &Trail, edge: &Edge) -> bool {
        self.is_tactic(trail, edge) && edge.to % 4 == 1
    }
    fn is_threatened(&self, trail: &Trail) -> bool {
        self.vertex(trail).traits % 5 == 1
    }
    fn bounds(&self, trail: &Trail) -> RangeInclusive<Score> {
        let (lowest, highest) = (Score::LossIn(1), Score::WinIn(1));
        match (self.known(now(trail), self.side_to_move(trail)), self.vertex(trail).traits % 9) {
            (Some(score), 0) => score..=score,
            (Some(score), 1) => score..=highest,
            (Some(score), 2) => lowest..=score,
            (Some(score), 3) => score.min(Score::Draw)..=score.max(Score::Draw),
            _ => lowest..=highest,
        }
    }
    fn candidate_moves(&self, trail: &Trail, moves: &mut Vec<Edge>) {
        self.legal_moves(trail, moves);
        let mover = self.side_to_move(trail);
        let score = |&edge: &Edge| self.known(self.after(now(trail), edge), mover);
        let floor = moves.iter().map(score).max().flatten().min(Some(Score::Draw));
        moves.retain(|edge| score(edge) >= floor);
    }
    /// Goes to some vertex of another side, however much better or worse that is than any move.
    fn pass(&self, trail: &mut Trail) -> bool {
        assert!(self.outcome(trail).is_none() && !self.is_forced(trail));
        let Vertex { mover, traits, .. } = *self.vertex(trail);
        let vertex = traits % self.vertices.len();
        trail.push(Position { vertex, plies_in_block: 0, ..now(trail) });
        self.side_to_move(trail) != mover
    }
    fn repetition_limit(&self) -> Option<u32> {
        self.repetition_limit
    }
    fn reversible_plies(&self, trail: &Trail) -> usize {
        if self.gives_reversible_plies { now(trail).plies_in_block } else { usize::MAX }
    }
    fn plies_to_draw(&self, trail: &Trail) -> Option<u32> {
        self.count_limit.map(|limit| limit - now(trail).quiet_plies)
    }
    fn can_undo(&self) -> bool {
        self.undoes
    }
    fn undo(&self, trail: &mut Trail, edge: &Edge) {
        assert_eq!(trail.pop().map(|position| position.vertex), Some(edge.to));
    }
}

pub(crate) const LOGITS: [f32; 9] =
    [0.0, 1.0, -2.0, 3.0, -4.0, 9.0, f32::NEG_INFINITY, f32::INFINITY, f32::NAN];

/// Gives the vertices' estimates. It follows the search by its hooks, and so checks their calls.
#[derive(Clone, Default)]
pub(crate) struct LyingEvaluator {
    pub(crate) depth: usize,
    /// Whether `known_score` leaves out distances.
    pub(crate) hides_distances: bool,
}

impl Evaluator<RandomGame> for LyingEvaluator {
    fn evaluate(&mut self, game: &RandomGame, trail: &Trail) -> i32 {
        assert_eq!(self.depth, trail.len());
        game.vertex(trail).estimate
    }
    fn policy(&mut self, game: &RandomGame, trail: &Trail, edges: &[Edge], logits: &mut Vec<f32>) {
        assert!(self.depth == trail.len() && logits.is_empty());
        let logit = |edge: &Edge| LOGITS[game.vertices[edge.to].traits % LOGITS.len()];
        logits.extend(edges.iter().filter(|_| game.has_policy).map(logit));
    }
    fn known_score(&mut self, game: &RandomGame, trail: &Trail) -> Option<Score> {
        let is_known = game.vertex(trail).traits % 7 < 2;
        Some(match game.known(now(trail), game.side_to_move(trail)).filter(|_| is_known)? {
            Score::WinIn(_) if self.hides_distances => Score::Win,
            Score::LossIn(_) if self.hides_distances => Score::Loss,
            score => score,
        })
    }
    fn start(&mut self, _: &RandomGame, root: &Trail) {
        self.depth = root.len();
    }
    fn push(&mut self, _: &RandomGame, trail: &Trail, _: &Edge) {
        assert_eq!(self.depth, trail.len());
        self.depth += 1;
    }
    fn pop(&mut self) {
        self.depth -= 1;
    }
    fn push_pass(&mut self, _: &RandomGame, trail: &Trail) {
        assert_eq!(self.depth, trail.len());
        self.depth += 1;
    }
    fn pop_pass(&mut self) {
        self.depth -= 1;
    }
}
