//! Finds the next root in the last search's tree.

use std::collections::BinaryHeap;

use super::node::{Kind, MAX_PLAYOUTS, Node};
use super::task::Task;
use super::tree::Child;
use crate::Game;
use crate::shared::{Distribution, combine};

/// The most nodes that are compared with the new root. The most visited come first, so one that is
/// left out had little to give.
const MAX_NODES: usize = 2048;

pub(super) type StateEquality<G> = fn(&<G as Game>::State, &<G as Game>::State) -> bool;

/// A key for the game up to and including `state`, from that of the game before it. It is 0 unless
/// there is a repetition rule, under which a tree holds for one past only.
pub(super) fn extend_history<G: Game>(game: &G, history: u64, state: &G::State) -> u64 {
    game.repetition_limit().and(game.key(state)).map_or(0, |key| combine(history, key))
}

impl<G: Game> Task<G> {
    /// The node of `wanted`, reached by the game that has the key `history`.
    pub(super) fn find(
        &self,
        game: &G,
        wanted: &G::State,
        history: u64,
        is_same: StateEquality<G>,
    ) -> Option<Node<'_>> {
        // Nodes with their states and histories, and by visits the edges to children not yet looked at.
        let mut seen = vec![(self.tree.root(), self.workspace.root.clone(), self.history)];
        let (mut unseen, mut waiting) = (Vec::new(), BinaryHeap::new());
        let (mut moves, mut rolls) = (self.workspace.root_moves.clone(), Distribution::new());
        while seen.len() <= MAX_NODES {
            let (node, state, its_history) = &seen[seen.len() - 1];
            let has_every_move =
                seen.len() > 1 || !self.workspace.path.repetitions.root_is_restricted;
            if has_every_move && *its_history == history && is_same(state, wanted) {
                let visits: u64 = node.edges().map(|edge| edge.visits()).sum();
                return (visits < MAX_PLAYOUTS / 2).then_some(*node);
            }
            if node.header().kind == Kind::Chance {
                rolls.fill(game, state).ok()?;
                moves.extend(rolls.moves.drain(..).map(|(roll, _)| roll));
            } else if seen.len() > 1 {
                game.legal_moves(state, &mut moves);
            }
            for (edge, mv) in node.edges().zip(moves.drain(..)) {
                if let Child::Node(child) = self.tree.child(edge) {
                    waiting.push((edge.visits(), unseen.len()));
                    unseen.push((seen.len() - 1, mv, child));
                }
            }
            let (parent, mv, child) = &unseen[waiting.pop()?.1];
            let (_, mut state, before) = seen[*parent].clone();
            game.play(&mut state, mv);
            let its_history = extend_history(game, before, &state);
            seen.push((*child, state, its_history));
        }
        None
    }
}
