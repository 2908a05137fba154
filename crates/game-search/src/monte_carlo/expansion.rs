//! Expansion: gives a leaf its node.

use super::amaf::{Amaf, short_id};
use super::node::{Edge, Header, Kind, Node};
use super::priors;
use super::selection::Span;
use super::tree::Child;
use super::worker::Worker;
use crate::shared::chance;
use crate::{Evaluator, Game, SearchError};

/// With RAVE a node costs as much as several playouts, so a leaf is expanded only after `siblings / RAVE_EDGES_PER_VISIT`
/// visits.
const RAVE_EDGES_PER_VISIT: u64 = 16;

impl<'a, G: Game, P, E: Evaluator<G>, M> Worker<'a, G, P, E, M> {
    /// Whether the depth limit and the memory allow a node for the state `plies` from the root.
    #[inline(always)]
    pub(super) fn may_expand(&self, plies: usize) -> bool {
        plies < self.workspace.budget.limits().max_depth() as usize && !self.tree.is_full()
    }

    /// For a leaf of `parent` that had `visits` before this one. With a model, a state where a side chooses must wait for its priors.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        parent: Node<'_>,
        edge: Edge<'a>,
        visits: u64,
    ) -> Result<Child<'a>, SearchError> {
        let (game, state, Header { kind, edges, .. }) =
            (self.game, self.workspace.path.state(), parent.header());
        let is_due = visits > if kind.has_amaf() { edges as u64 / RAVE_EDGES_PER_VISIT } else { 0 };
        if !(is_due || self.settings.has_model)
            || !self.may_expand(self.steps.len())
            || chance::is_sampled(game, state)
        {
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
        let header = self.describe_choice(self.tree.root().header().kind.has_priors());
        Ok(self.tree.expand(edge, header, |node| {
            start_amaf(node, game, self.workspace.path.state(), &self.moves, self.workspace.span);
            priors::write(node, &self.priors);
        }))
    }

    /// The header for the current state, where a side chooses among `self.moves`. It puts those in the order of the edges,
    /// and sets their priors if it `asks_policy`. RAVE needs ids, so a state without any does not use it.
    #[inline(always)]
    pub(super) fn describe_choice(&mut self, asks_policy: bool) -> Header {
        let (game, state) = (self.game, self.workspace.path.state());
        self.doubts.begin(game, state, &mut self.moves);
        if asks_policy {
            self.guides.evaluator.start(game, state);
            self.doubts.rate((game, &mut self.guides.evaluator, false), state, &self.moves);
            priors::of_policy(&self.doubts, self.moves.len(), &mut self.priors);
        }
        let has_amaf = self.settings.uses_rave()
            && self.moves.iter().any(|mv| game.move_id(state, mv).is_some());
        let kind = match (has_amaf, self.settings.has_model || !self.priors.is_empty()) {
            (false, false) => Kind::Uct,
            (false, true) => Kind::Puct,
            (true, false) => Kind::Rave,
            (true, true) => Kind::RaveWithPriors,
        };
        let value = self.workspace.span.at(0.5) as i32;
        Header { kind, mover: game.side_to_move(state), edges: self.moves.len(), value }
    }
}

/// Gives the edges of a new RAVE node their ids, and a head start by their priorities.
pub(super) fn start_amaf<G: Game>(
    node: Node<'_>,
    game: &G,
    state: &G::State,
    moves: &[G::Move],
    span: Span,
) {
    if !node.header().kind.has_amaf() {
        return;
    }
    let priorities = moves.iter().map(|mv| game.move_priority(state, mv) as f32);
    let (lowest, highest) =
        priorities.clone().fold((f32::MAX, f32::MIN), |(low, high), priority| {
            (low.min(priority), high.max(priority))
        });
    let per_priority = Amaf::PRIORITY_PLAYOUTS * span.width() / (highest - lowest).max(1.0);
    for ((edge, mv), priority) in node.edges().zip(moves).zip(priorities) {
        let total = (priority - highest) * per_priority;
        edge.set_third_word(Amaf::new(short_id(game.move_id(state, mv)), 0, total).0);
    }
}
