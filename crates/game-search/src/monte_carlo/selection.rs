//! The rules that choose which edge to follow: UCT, UCT with RAVE, and PUCT.

use super::amaf::Amaf;
use super::node::{Edge, Kind, Node};
use super::priors::RANKED;
use crate::shared::MaxValue;

/// How many playouts of a move count for as much as any number of its AMAF playouts.
const RAVE_EQUIVALENCE: f32 = 1000.0;
/// With RAVE, what a prior of 1 adds to the mean of an untried move, as a share of the span.
const PROGRESSIVE_BIAS: f32 = 1.0;
/// How far below its parent's mean PUCT values a move that it has not tried, as a share of the span.
const FIRST_PLAY_REDUCTION: f32 = 0.1;

/// The least and the greatest value that a playout has had. The exploration constants are for a
/// span of 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) low: i32,
    pub(super) high: i32,
}

impl Span {
    pub(super) const EMPTY: Self = Self { low: i32::MAX, high: i32::MIN };

    /// From a loss to a win.
    #[inline]
    pub(super) fn of(max: MaxValue) -> Self {
        Self { low: -max.get(), high: max.get() }
    }

    #[inline]
    pub(super) fn include_all(&mut self, max: MaxValue) {
        self.include(-max.get());
        self.include(max.get());
    }

    #[inline]
    pub(super) fn include(&mut self, value: i32) {
        (self.low, self.high) = (self.low.min(value), self.high.max(value));
    }

    /// The value `share` of the way up.
    #[inline]
    pub(super) fn at(self, share: f32) -> f32 {
        self.loss() as f32 + share * self.width()
    }

    #[inline]
    pub(super) fn loss(self) -> i32 {
        if self.low <= self.high { self.low } else { 0 }
    }

    #[inline]
    pub(super) fn width(self) -> f32 {
        (self.high as f32 - self.low as f32).max(1.0)
    }
}

/// The edge with the greatest upper confidence bound, or `None` if some edge has not been tried.
pub(super) fn uct(node: Node<'_>, visits: u64, exploration: f32, span: Span) -> Option<usize> {
    let scale = exploration * span.width() * logarithm(visits).sqrt();
    let mut best = Best::NONE;
    for (index, edge) in node.edges_of(Kind::Uct).enumerate() {
        let visits = edge.visits();
        if visits == 0 {
            return None;
        }
        let root = inverse_square_root(visits);
        best.offer(index, root * (edge.total() as f32 * root + scale));
    }
    Some(best.index)
}

/// Blends each edge's mean with its AMAF mean, which counts for less as the edge's own playouts
/// grow (Gelly and Silver's minimum-error schedule, 2011). A prior is a progressive bias (Chaslot and others, 2008).
#[inline(always)]
pub(super) fn rave(node: Node<'_>, kind: Kind, visits: u64, exploration: f32, span: Span) -> usize {
    let scale = exploration * span.width() * logarithm(visits).sqrt();
    let (optimism, mut best) = (Amaf::PRIOR_PLAYOUTS * span.at(Amaf::PRIOR_SHARE), Best::NONE);
    for (index, edge) in node.edges_of(kind).enumerate() {
        let (amaf, visits) = (Amaf(edge.third_word()), edge.visits());
        let amaf_playouts = amaf.playouts() + Amaf::PRIOR_PLAYOUTS;
        let own_weight = 1.0 + amaf_playouts * (1.0 / RAVE_EQUIVALENCE);
        let mean = (amaf.total() + optimism + own_weight * edge.total() as f32)
            / (amaf_playouts + own_weight * visits as i64 as f32);
        let bias =
            if kind.has_priors() { PROGRESSIVE_BIAS * span.width() * edge.prior() } else { 0.0 };
        best.offer(index, mean + (scale + bias) * inverse_square_root(visits + 1));
    }
    best.index
}

/// Explores each edge in proportion to its prior, as `AlphaZero` does.
pub(super) fn puct(node: Node<'_>, exploration: f32, span: Span) -> usize {
    let (edges, value) = (node.edges_of(Kind::Puct), node.header().value);
    let ranked = edges
        .clone()
        .take(RANKED)
        .map_while(Edge::ranked_index)
        .map(|index| (index, node.edge(index)));
    match ranked.clone().position(|(_, edge)| edge.visits() == 0) {
        Some(first_untried) => puct_among(ranked.take(first_untried + 1), value, exploration, span),
        None => puct_among(edges.enumerate(), value, exploration, span),
    }
}

#[inline(always)]
fn puct_among<'a>(
    edges: impl Iterator<Item = (usize, Edge<'a>)> + Clone,
    value: i32,
    exploration: f32,
    span: Span,
) -> usize {
    // The node's own value counts as one playout.
    let (mut total, mut open_visits, mut visits) = (value as f32, 1, 1);
    for (_, edge) in edges.clone() {
        visits += edge.visits();
        if !edge.is_lost() {
            (total, open_visits) = (total + edge.total() as f32, open_visits + edge.visits());
        }
    }
    let untried = total / open_visits as f32 - FIRST_PLAY_REDUCTION * span.width();
    let (scale, mut best) = (exploration * span.width() * (visits as f32).sqrt(), Best::NONE);
    for (index, edge) in edges {
        let visits = edge.visits() as i64 as f32;
        let mean = if visits == 0.0 { untried } else { edge.total() as f32 / visits };
        best.offer(index, mean + scale * edge.prior() / (1.0 + visits));
    }
    best.index
}

/// The first of the greatest scores.
struct Best {
    index: usize,
    score: f32,
}

impl Best {
    const NONE: Self = Self { index: 0, score: f32::NEG_INFINITY };

    #[inline(always)]
    fn offer(&mut self, index: usize, score: f32) {
        if score > self.score {
            *self = Self { index, score };
        }
    }
}

/// The natural logarithm to within 0.06, interpolated linearly between the powers of two.
#[inline]
pub fn logarithm(number: u64) -> f32 {
    let power = number.max(1).ilog2();
    (power as f32 + number.max(1) as f32 / (1u64 << power) as f32 - 1.0) * std::f32::consts::LN_2
}

/// Most edges have few visits, and a table is faster than a root and a division.
#[inline(always)]
fn inverse_square_root(number: u64) -> f32 {
    static TABLE: [f32; 1024] = {
        const FRACTION_BITS: u32 = 24;
        let (mut table, mut number) = ([0.0; 1024], 1);
        while number < table.len() {
            let root = ((number as u64) << (2 * FRACTION_BITS)).isqrt();
            table[number] = (1 << FRACTION_BITS) as f32 / root as f32;
            number += 1;
        }
        table
    };
    TABLE.get(number as usize).copied().unwrap_or_else(|| 1.0 / (number as i64 as f32).sqrt())
}
