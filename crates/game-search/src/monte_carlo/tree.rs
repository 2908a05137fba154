//! The tree of a Monte Carlo search, in one vector.

use std::cmp::Reverse;
use std::ops::Range;

use crate::{Game, Line, Outcome, Score, Side, Verdict};

pub(super) const ROOT: usize = 0;

struct Node<M> {
    /// The move that leads here, and who makes it. The root has none.
    mv: Option<M>,
    side: Side,
    children: Range<u32>,
    playouts: u64,
    /// What those playouts gave `side`: 2 for a win and 1 for a draw.
    points: u64,
    proved: Option<Outcome>,
}

impl<M> Node<M> {
    fn new(mv: Option<M>, side: Side) -> Self {
        Self { mv, side, children: 0..0, playouts: 0, points: 0, proved: None }
    }

    fn verdict(&self) -> Option<Verdict> {
        self.proved.map(|outcome| outcome.verdict(self.side))
    }

    fn mean(&self) -> f32 {
        if self.playouts == 0 { 0.5 } else { self.points as f32 / (2 * self.playouts) as f32 }
    }

    /// The best move is a proved win, or else the most tried one that is not a proved loss.
    fn rank(&self) -> (Verdict, u64) {
        (self.verdict().unwrap_or(Verdict::Draw), self.playouts)
    }

    fn score(&self) -> Score {
        match self.verdict() {
            Some(Verdict::Win) => Score::Win,
            Some(Verdict::Draw) => Score::Draw,
            Some(Verdict::Loss) => Score::Loss,
            None => Score::Estimate((2000.0 * self.mean()) as i32 - 1000),
        }
    }
}

pub(super) struct Tree<M> {
    nodes: Vec<Node<M>>,
    max_nodes: usize,
}

impl<M: Clone> Tree<M> {
    pub(super) fn new(mebibytes: usize) -> Self {
        let max_nodes = (mebibytes.saturating_mul(1 << 20) / size_of::<Node<M>>()).min(1 << 31);
        Self { nodes: vec![Node::new(None, Side::FIRST)], max_nodes }
    }

    fn children(&self, node: usize) -> &[Node<M>] {
        let Range { start, end } = self.nodes[node].children;
        &self.nodes[start as usize..end as usize]
    }

    pub(super) fn proved(&self, node: usize) -> Option<Outcome> {
        self.nodes[node].proved
    }

    pub(super) fn prove(&mut self, node: usize, outcome: Outcome) {
        self.nodes[node].proved = Some(outcome);
    }

    /// Whether a leaf has been played from, and there is room for its children.
    pub(super) fn can_expand(&self, node: usize) -> bool {
        self.nodes[node].playouts > 0
            && self.nodes[node].children.is_empty()
            && self.nodes.len() < self.max_nodes
    }

    /// Gives `node` a child for each of `moves`, the most promising first.
    pub(super) fn expand<G: Game<Move = M>>(
        &mut self,
        node: usize,
        game: &G,
        state: &G::State,
        moves: &mut Vec<M>,
    ) {
        moves.sort_by_key(|mv| Reverse(game.move_priority(state, mv)));
        let (start, side) = (self.nodes.len() as u32, game.side_to_move(state));
        self.nodes.extend(moves.drain(..).map(|mv| Node::new(Some(mv), side)));
        self.nodes[node].children = start..self.nodes.len() as u32;
    }

    /// The child to descend to, by the UCT rule. `None` at a leaf or a proved node.
    pub(super) fn select(&self, node: usize, exploration: f32) -> Option<(usize, &M)> {
        let parent = Some(&self.nodes[node]).filter(|parent| parent.proved.is_none())?;
        let exploration_scale = exploration * logarithm(parent.playouts).sqrt();
        let upper_confidence_bound = |child: &Node<M>| match child.verdict() {
            Some(Verdict::Loss) => -(child.playouts as f32),
            _ if child.playouts == 0 => f32::INFINITY,
            _ => child.mean() + exploration_scale / (child.playouts as f32).sqrt(),
        };
        let bounds = self.children(node).iter().map(upper_confidence_bound).enumerate();
        let (index, _) = bounds.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        let child = parent.children.start as usize + index;
        Some((child, self.nodes[child].mv.as_ref()?))
    }

    /// Counts a playout in each node that it passed, and carries any new proof upwards
    /// (MCTS-Solver).
    pub(super) fn backpropagate(&mut self, visited: &[usize], outcome: Outcome, sides: usize) {
        let mut child_is_proved = false;
        for &index in visited.iter().rev() {
            if child_is_proved {
                self.nodes[index].proved = self.proof_from_children(index, sides);
            }
            let node = &mut self.nodes[index];
            node.playouts += 1;
            node.points += outcome.verdict(node.side) as u64;
            child_is_proved = node.proved.is_some();
        }
    }

    /// A side takes a win of its own alone. Short of that, it may be indifferent between outcomes
    /// that others are not, so every child must be proved and the best ones must agree.
    fn proof_from_children(&self, node: usize, sides: usize) -> Option<Outcome> {
        let children = self.children(node);
        let mover = children.first()?.side;
        let agree = |a: Outcome, b: Outcome| {
            (0..sides).map(Side::new).all(|side| a.verdict(side) == b.verdict(side))
        };
        let proofs = || children.iter().filter_map(|child| child.proved);
        if let Some(sole_win) = proofs().find(|&outcome| agree(outcome, Outcome::win(mover))) {
            return Some(sole_win);
        }
        let best = proofs().max_by_key(|outcome| outcome.verdict(mover))?;
        let is_settled = |child: &Node<M>| {
            child.proved.is_some_and(|outcome| {
                outcome.verdict(mover) < best.verdict(mover) || agree(outcome, best)
            })
        };
        children.iter().all(is_settled).then_some(best)
    }

    /// The best `count` moves from the root, each followed by the best replies that were tried.
    pub(super) fn lines(&self, count: usize) -> Vec<Line<M>> {
        let mut root_children: Vec<&Node<M>> = self.children(ROOT).iter().collect();
        root_children.sort_by_key(|node| Reverse(node.rank()));
        let reply = |node: &&Node<M>| {
            let replies = &self.nodes[node.children.start as usize..node.children.end as usize];
            replies
                .iter()
                .filter(|reply| reply.playouts > 0)
                .min_by_key(|reply| Reverse(reply.rank()))
        };
        let line = |first| {
            let nodes = std::iter::successors(Some(first), reply);
            Line::new(nodes.filter_map(|node| node.mv.clone()).collect(), first.score(), false)
        };
        let is_open = root_children.iter().any(|first| first.proved.is_none());
        let mut lines: Vec<_> = root_children.into_iter().take(count).map(line).collect();
        // The best line's score speaks of the state, which a move that is not proved may win.
        if is_open && lines[0].score == Score::Draw {
            lines[0].score = Score::Estimate(0);
        }
        lines
    }
}

/// The natural logarithm to within 0.06, interpolated linearly between the powers of two. The
/// standard one differs from machine to machine.
fn logarithm(number: u64) -> f32 {
    let power = number.max(1).ilog2();
    (power as f32 + number.max(1) as f32 / (1u64 << power) as f32 - 1.0) * std::f32::consts::LN_2
}
