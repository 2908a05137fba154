//! Finds the next root in the last search's tree.

use std::collections::BinaryHeap;

use super::node::{Kind, MAX_PLAYOUTS, Node};
use super::task::Task;
use super::tree::Child;
use super::worker::Workspace;
use crate::Game;
use crate::shared::{Distribution, combine, list_moves};

/// The most nodes that are compared with the new root. The most visited come first, so one that is
/// left out had little to give.
const MAX_NODES: usize = 2048;

pub(super) type StateEquality<G> = fn(&<G as Game>::State, &<G as Game>::State) -> bool;

/// A key for the game up to and including `state`, from that of the game before it. It is 0 unless
/// there is a repetition rule, under which a tree holds for one past only.
pub(super) fn extend_history<G: Game>(game: &G, history: u64, state: &G::State) -> u64 {
    game.repetition_limit().and(game.key(state)).map_or(0, |key| combine(history, key))
}

/// A node of the earlier tree, and the way to it. It keeps no state, since states may be large.
struct Way<'a, M> {
    node: Node<'a>,
    /// The parent's place in the list of ways, and the move from there. The root has none.
    last_step: Option<(usize, M)>,
}

impl<G: Game> Task<G> {
    /// The node of the `next` task's root. It gives up after a quarter of that task's time.
    pub(super) fn find(
        &self,
        game: &G,
        next: &Self,
        is_same: StateEquality<G>,
    ) -> Option<Node<'_>> {
        let (budget, Workspace { root, root_moves, path, .. }) =
            (&next.workspace.budget, &self.workspace);
        let mut ways = vec![Way { node: self.tree.root(), last_step: None }];
        // By visits, the places of the ways that have not been looked at.
        let mut waiting = BinaryHeap::from([(0, 0)]);
        let (mut state, mut moves, mut rolls) =
            (root.clone(), root_moves.clone(), Distribution::new());
        for _ in 0..MAX_NODES {
            let (_, place) = waiting.pop()?;
            state.clone_from(root);
            let (node, history) = (ways[place].node, self.replay(game, &ways, place, &mut state));
            let has_every_move = place > 0 || !path.repetitions.root_is_restricted;
            if has_every_move && history == next.history && is_same(&state, &next.workspace.root) {
                let visits: u64 = node.edges().map(|edge| edge.visits()).sum();
                return (visits < MAX_PLAYOUTS / 2).then_some(node);
            }
            if budget.limits().time_limit().is_some_and(|limit| budget.elapsed() > limit / 4) {
                break;
            }
            if node.header().kind == Kind::Chance {
                rolls.fill(game, &state).ok()?;
                moves.extend(rolls.moves.drain(..).map(|(roll, _)| roll));
            } else if place > 0 {
                list_moves(game, &state, &mut moves);
            }
            for (edge, mv) in node.edges().zip(moves.drain(..)) {
                if let Child::Node(node) = self.tree.child(edge) {
                    waiting.push((edge.visits(), ways.len()));
                    ways.push(Way { node, last_step: Some((place, mv)) });
                }
            }
        }
        None
    }

    /// Plays from the root to the way at `place`, and gives the key of the game so far.
    fn replay(
        &self,
        game: &G,
        ways: &[Way<'_, G::Move>],
        place: usize,
        state: &mut G::State,
    ) -> u64 {
        let Some((parent, mv)) = &ways[place].last_step else { return self.history };
        let history = self.replay(game, ways, *parent, state);
        game.play(state, mv);
        extend_history(game, history, state)
    }
}
