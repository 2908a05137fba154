//! Expansion: gives a leaf its node.

use super::amaf::{Amaf, short_id};
use super::node::{Edge, Header, Kind, Node};
use super::selection::Span;
use super::settings::Settings;
use super::tree::Child;
use super::worker::Worker;
use crate::{Game, SearchError};

impl<'a, G: Game, P, E, M> Worker<'a, G, P, E, M> {
    /// Whether the depth limit and the memory allow a node for the state `plies` from the root.
    #[inline(always)]
    pub(super) fn may_expand(&self, plies: usize) -> bool {
        plies < self.workspace.budget.limits().max_depth() as usize && !self.tree.is_full()
    }

    /// For a leaf that had `visits` before this one. With a model, a state where a side chooses must wait for its priors.
    #[inline(always)]
    pub(super) fn expand(&mut self, edge: Edge<'a>, visits: u64) -> Result<Child<'a>, SearchError> {
        let (game, state) = (self.game, self.workspace.path.state());
        if (visits == 0 && !self.settings.has_model) || !self.may_expand(self.steps.len()) {
            return Ok(Child::Leaf);
        }
        if self.rolls.fill(game, state)? {
            let (mover, edges) = (game.side_to_move(state), self.rolls.moves.len());
            let header = Header { kind: Kind::Chance, mover, edges, value: 0 };
            return Ok(self.tree.expand(edge, header, |_| {}));
        }
        if self.settings.has_model {
            return Ok(Child::Leaf);
        }
        self.moves.clear();
        game.legal_moves(state, &mut self.moves);
        if self.moves.is_empty() {
            return Ok(Child::Leaf);
        }
        let header = choice_header(game, state, &self.moves, self.settings);
        Ok(self.tree.expand(edge, header, |node| {
            start_amaf(node, game, state, &self.moves, self.workspace.span)
        }))
    }
}

/// For a state where a side chooses among `moves`. RAVE needs ids, so without any it is plain UCT.
pub(super) fn choice_header<G: Game>(
    game: &G,
    state: &G::State,
    moves: &[G::Move],
    settings: &Settings,
) -> Header {
    let kind = if settings.has_model {
        Kind::Puct
    } else if settings.rave && moves.iter().any(|mv| game.move_id(state, mv).is_some()) {
        Kind::Rave
    } else {
        Kind::Uct
    };
    Header { kind, mover: game.side_to_move(state), edges: moves.len(), value: 0 }
}

/// Gives the edges of a new RAVE node their ids, and a head start by their priorities.
pub(super) fn start_amaf<G: Game>(
    node: Node<'_>,
    game: &G,
    state: &G::State,
    moves: &[G::Move],
    span: Span,
) {
    if node.header().kind != Kind::Rave {
        return;
    }
    let priorities = moves.iter().map(|mv| game.move_priority(state, mv) as f32);
    let (lowest, highest) =
        priorities.clone().fold((f32::MAX, f32::MIN), |(low, high), priority| {
            (low.min(priority), high.max(priority))
        });
    let per_priority = Amaf::PRIORITY_PLAYOUTS * span.width() / (highest - lowest).max(1.0);
    for ((edge, mv), priority) in node.edges_of(Kind::Rave).zip(moves).zip(priorities) {
        let total = (priority - highest) * per_priority;
        edge.set_third_word(Amaf::new(short_id(game.move_id(state, mv)), 0, total).0);
    }
}
