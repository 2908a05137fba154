//! A node for each information set that has been reached, with an edge for each move that has been legal there.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::bandits::Edge;
use crate::rules::SetKey;

/// With the slack of a table that grows by doubling.
const BYTES_PER_NODE: usize = 64;

pub(super) struct Tree<M> {
    /// The places of each node's edges. The root's come first, and need no entry.
    nodes: FxHashMap<SetKey, Range<u32>>,
    pub(super) edges: Vec<Edge>,
    /// By edge.
    moves: Vec<M>,
    root_edges: usize,
    bytes_left: usize,
}

impl<M: Clone + PartialEq> Tree<M> {
    /// With the slack of lists that grow by doubling.
    const BYTES_PER_EDGE: usize = 2 * (size_of::<Edge>() + size_of::<M>());

    pub(super) fn new(moves: &[M], bytes: usize) -> Self {
        Self {
            nodes: FxHashMap::default(),
            edges: vec![Edge::default(); moves.len()],
            moves: moves.to_vec(),
            root_edges: moves.len(),
            bytes_left: bytes.min(u32::MAX as usize),
        }
    }

    pub(super) fn root(&self) -> &[Edge] {
        &self.edges[..self.root_edges]
    }

    /// Adds the place of an edge to `places` for each of `moves`. It makes the node and the edges that it lacks,
    /// or gives false if there is no room for them.
    #[inline]
    pub(super) fn find(&mut self, key: SetKey, moves: &[M], places: &mut Vec<u32>) -> bool {
        if self.bytes_left == 0 && !self.nodes.contains_key(&key) {
            return false;
        }
        let (old_edges, first_place) = (self.edges.len(), places.len());
        let node = self.nodes.entry(key).or_insert_with(|| {
            self.bytes_left = self.bytes_left.saturating_sub(BYTES_PER_NODE);
            old_edges as u32..old_edges as u32
        });
        let (old, mut next) = (node.start as usize..node.end as usize, 0);
        for mv in moves {
            // Moves mostly come in the same order, so the look begins after the last one found.
            let known = &self.moves[old.clone()];
            if let Some(index) = (next..known.len()).chain(0..next).find(|&at| known[at] == *mv) {
                places.push(node.start + index as u32);
                next = index + 1;
                continue;
            }
            if self.bytes_left == 0 && !old.is_empty() {
                return false;
            }
            // A node's edges stay together, so one that grows moves to the end.
            if node.end as usize != self.edges.len() {
                let shift = self.edges.len() as u32 - node.start;
                self.edges.extend_from_within(old.clone());
                self.moves.extend_from_within(old.clone());
                places[first_place..].iter_mut().for_each(|place| *place += shift);
                *node = node.start + shift..node.end + shift;
            }
            places.push(node.end);
            node.end += 1;
            self.edges.push(Edge::default());
            self.moves.push(mv.clone());
        }
        let bytes = (self.edges.len() - old_edges) * Self::BYTES_PER_EDGE;
        self.bytes_left = self.bytes_left.saturating_sub(bytes);
        true
    }
}
