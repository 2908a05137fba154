//! A node for each information set that has been reached, and the two ways to choose among its moves.

use std::collections::hash_map::Entry;
use std::ops::Range;

use game_search::Random;
use rustc_hash::FxHashMap;

use crate::rules::SetKey;

/// The share of regret matching's choices that are uniform, so that every move keeps being tried.
const UNIFORM_SHARE: f32 = 0.2;
/// With the slack of a table that grows by doubling.
const BYTES_PER_NODE: usize = 64;

#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub(super) visits: u32,
    /// Of the mover's payoffs.
    pub(super) mean: f32,
    regret: f32,
    /// The sum of the probabilities that regret matching has given it, which is the average strategy.
    pub(super) weight: f32,
}

pub(super) struct Tree {
    /// Each node's first edge, and how many it has.
    nodes: FxHashMap<SetKey, (u32, u32)>,
    edges: Vec<Edge>,
    root_edges: usize,
    bytes_left: usize,
}

impl Tree {
    pub(super) fn new(root: SetKey, moves: usize, bytes: usize) -> Self {
        let nodes = [(root, (0, moves as u32))].into_iter().collect();
        Self {
            nodes,
            edges: vec![Edge::default(); moves],
            root_edges: moves,
            bytes_left: bytes.min(u32::MAX as usize),
        }
    }

    pub(super) fn root(&self) -> &[Edge] {
        &self.edges[..self.root_edges]
    }

    #[inline]
    pub(super) fn edges(&mut self, node: Range<usize>) -> &mut [Edge] {
        &mut self.edges[node]
    }

    /// The edges of a node with so many moves, and whether it is new. `None` if there is no room for it, or if
    /// another set has the same key.
    #[inline]
    pub(super) fn node(&mut self, key: SetKey, moves: usize) -> Option<(Range<usize>, bool)> {
        match self.nodes.entry(key) {
            Entry::Occupied(entry) => {
                let (first, count) = (entry.get().0 as usize, entry.get().1 as usize);
                (count == moves).then_some((first..first + count, false))
            }
            Entry::Vacant(entry) => {
                self.bytes_left =
                    self.bytes_left.checked_sub(BYTES_PER_NODE + 2 * moves * size_of::<Edge>())?;
                let first = self.edges.len();
                entry.insert((first as u32, moves as u32));
                self.edges.resize(first + moves, Edge::default());
                Some((first..first + moves, true))
            }
        }
    }
}

/// UCB1, where `exploration` is in the payoffs' unit. Untried moves come first, from a random one on.
#[inline]
pub(super) fn upper_confidence(edges: &[Edge], exploration: f32, random: &mut Random) -> usize {
    let (visits, untried) = edges.iter().fold((0u64, 0), |(all, untried), edge| {
        (all + u64::from(edge.visits), untried + u64::from(edge.visits == 0))
    });
    if untried > 0 {
        let mut indices = (0..edges.len()).filter(|&index| edges[index].visits == 0);
        return indices.nth(random.below(untried) as usize).unwrap_or(0);
    }
    let (bonus, mut best) = (exploration * libm::logf(visits as f32).sqrt(), (0, f32::MIN));
    for (index, edge) in edges.iter().enumerate() {
        let bound = edge.mean + bonus / (edge.visits as f32).sqrt();
        if bound > best.1 {
            best = (index, bound);
        }
    }
    best.0
}

/// The probability of each move under regret matching, before any exploration.
#[inline]
fn matching(edges: &[Edge]) -> impl Fn(&Edge) -> f32 + use<> {
    let total: f32 = edges.iter().map(|edge| edge.regret.max(0.0)).sum();
    let (factor, uniform) =
        if total > 0.0 { (1.0 / total, 0.0) } else { (0.0, 1.0 / edges.len() as f32) };
    move |edge| edge.regret.max(0.0) * factor + uniform
}

/// Draws a move by regret matching.
#[inline]
pub(super) fn match_regrets(edges: &[Edge], random: &mut Random) -> usize {
    const STEPS: u64 = 1 << 24;
    let (probability, uniform) = (matching(edges), UNIFORM_SHARE / edges.len() as f32);
    let mut ticket = random.below(STEPS) as f32 / STEPS as f32;
    let is_drawn = |edge| {
        ticket -= (1.0 - UNIFORM_SHARE) * probability(edge) + uniform;
        ticket < 0.0
    };
    edges.iter().position(is_drawn).unwrap_or(0)
}

impl Edge {
    #[inline]
    pub(super) fn add(&mut self, payoff: f32) {
        self.visits = self.visits.saturating_add(1);
        self.mean += (payoff - self.mean) / self.visits as f32;
    }
}

/// Adds what each move would have gained over the strategy. Only the `chosen` move's payoff is known, so the
/// others get their means, and its surprise is weighted by how seldom it is drawn. That is unbiased, and has little variance.
#[inline]
pub(super) fn add_regrets(edges: &mut [Edge], chosen: usize, payoff: f32) {
    let (probability, uniform) = (matching(edges), UNIFORM_SHARE / edges.len() as f32);
    let own = probability(&edges[chosen]);
    let surprise = (payoff - edges[chosen].mean) / ((1.0 - UNIFORM_SHARE) * own + uniform);
    let expected =
        edges.iter().map(|edge| probability(edge) * edge.mean).sum::<f32>() + own * surprise;
    for edge in &mut *edges {
        edge.weight += probability(edge);
        edge.regret += edge.mean - expected;
    }
    edges[chosen].regret += surprise;
}
