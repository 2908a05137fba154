//! One thread's iterations: selection, expansion, a value for the leaf, and backpropagation.

use std::cmp::Reverse;

use super::amaf::{Amaf, PlayedMoves};
use super::deferred::Deferred;
use super::node::{Edge, Header, Kind, Node};
use super::playout::PlayoutLengths;
use super::selection::{self, Span};
use super::settings::Settings;
use super::tree::{Child, Tree};
use super::{Guides, Model, PlayoutPolicy};
use crate::shared::{Budget, Distribution, Doubts, MaxValue, Path, Stop, list_moves, proof};
use crate::{Evaluator, Game, Outcome, Random, SearchError, Side, Verdict};

/// Once an edge has this many visits, its node's AMAF values hardly move, and only one playout in
/// `AMAF_SAMPLE` through it updates them. That saves time, and threads' writes to shared cache lines.
const AMAF_SAMPLED_FROM: u64 = 1024;
const AMAF_SAMPLE: u64 = 8;
/// Progressive widening: the visits that a node needs for each implausible move that it adds.
const VISITS_PER_IMPLAUSIBLE_MOVE: u64 = 256;

/// The part of a search that belongs to one thread and outlasts a pause.
pub(super) struct Workspace<G: Game> {
    pub(super) root: G::State,
    pub(super) root_moves: Vec<G::Move>,
    pub(super) plausible_root_moves: usize,
    /// The root's visits from an earlier search.
    pub(super) kept_visits: u64,
    pub(super) path: Path<G>,
    pub(super) budget: Budget,
    pub(super) random: Random,
    pub(super) span: Span,
    pub(super) win_value: MaxValue,
    pub(super) lengths: PlayoutLengths,
    /// The most plies that the tree has been followed.
    pub(super) depth: u32,
    pub(super) played: PlayedMoves,
}

/// An edge that an iteration has followed.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) node: Node<'a>,
    pub(super) edge: Edge<'a>,
    /// What the visit is worth until its result is in, so that other threads and the rest of a batch
    /// look elsewhere. `None` if the visit has not been counted yet.
    pub(super) virtual_loss: Option<i32>,
}

/// Where selection ended.
pub(super) enum Leaf {
    /// The worker's `values` are known.
    Valued,
    /// The state needs a value.
    Open,
}

pub(super) struct Worker<'a, G: Game, P, E, M> {
    pub(super) game: &'a G,
    pub(super) settings: &'a Settings,
    pub(super) guides: &'a mut Guides<P, E, M>,
    pub(super) tree: &'a Tree,
    pub(super) deferred: Deferred<'a>,
    pub(super) workspace: &'a mut Workspace<G>,
    pub(super) steps: Vec<Step<'a>>,
    pub(super) moves: Vec<G::Move>,
    /// Of `moves`. Without a policy there are no priors.
    pub(super) doubts: Doubts,
    pub(super) priors: Vec<f32>,
    /// What the game's own playout has played.
    pub(super) own_playout: Vec<(Side, usize)>,
    pub(super) rolls: Distribution<G::Move>,
    /// What the iteration is worth, by side.
    pub(super) values: [i32; Side::MAX_COUNT],
}

impl<'a, G: Game, P: PlayoutPolicy<G>, E: Evaluator<G>, M: Model<G>> Worker<'a, G, P, E, M> {
    pub(super) fn new(
        game: &'a G,
        settings: &'a Settings,
        guides: &'a mut Guides<P, E, M>,
        tree: &'a Tree,
        workspace: &'a mut Workspace<G>,
    ) -> Self {
        let ((deferred, steps, moves, values), rolls) = (Default::default(), Distribution::new());
        let (doubts, priors, own_playout) = Default::default();
        Self {
            game,
            settings,
            guides,
            tree,
            deferred,
            workspace,
            steps,
            moves,
            doubts,
            priors,
            own_playout,
            rolls,
            values,
        }
    }

    /// Searches until the root is proved, or the budget pauses or ends.
    pub(super) fn run(&mut self) -> Stop {
        while self.tree.root().proof().is_none() {
            if let Err(stop) = self.workspace.budget.visit_or_pause() {
                return stop;
            }
            let result = if self.settings.has_model { self.search_batch() } else { self.iterate() };
            if let Err(error) = result {
                return self.workspace.budget.fail(error);
            }
        }
        Stop::Finished
    }

    #[inline(always)]
    fn iterate(&mut self) -> Result<(), SearchError> {
        if let Leaf::Open = self.descend()? {
            self.play_out()?;
        }
        self.backpropagate();
        Ok(())
    }

    #[inline(always)]
    pub(super) fn sides(&self) -> usize {
        self.game.sides()
    }

    /// Selection: follows the tree from the root, and expands a leaf that has been visited before.
    pub(super) fn descend(&mut self) -> Result<Leaf, SearchError> {
        let Workspace { root, path, budget, kept_visits, .. } = self.workspace;
        path.restart(root);
        self.steps.clear();
        let (mut node, mut visits) = (self.tree.root(), *kept_visits + budget.nodes());
        let (loss, mut is_listed) = (self.workspace.span.loss(), false);
        let leaf = loop {
            let Some(edge) = self.follow_edge(node, visits, is_listed)? else { break Leaf::Open };
            visits = edge.visits();
            // A model is slow enough for contention not to matter, and its batches need every loss.
            let is_deferred = self.deferred.takes(visits) && !self.settings.has_model;
            let virtual_loss = (!is_deferred).then_some(loss);
            if !is_deferred {
                edge.add_visits(1, loss.into(), self.deferred.is_shared());
            }
            self.steps.push(Step { node, edge, virtual_loss });
            let mut child = self.tree.child(edge);
            is_listed = matches!(child, Child::Leaf);
            if is_listed {
                if let Some(outcome) = self.workspace.path.outcome(self.game) {
                    if !self.value_end(outcome) {
                        self.tree.end_game(edge, outcome);
                        self.propagate_proof();
                    }
                    break Leaf::Valued;
                }
                child = self.expand(node, edge, visits)?;
            }
            match (child, child.proof()) {
                (_, Some(outcome)) => {
                    self.value_outcome(outcome);
                    break Leaf::Valued;
                }
                (Child::Node(next), None) => node = next,
                _ => break Leaf::Open,
            }
        };
        self.workspace.depth = self.workspace.depth.max(self.steps.len() as u32);
        Ok(leaf)
    }

    /// Selects an edge and plays its move. `None` if the game's list no longer fits the node.
    #[inline(always)]
    fn follow_edge(
        &mut self,
        node: Node<'a>,
        visits: u64,
        is_listed: bool,
    ) -> Result<Option<Edge<'a>>, SearchError> {
        let (game, Header { kind, edges, .. }) = (self.game, node.header());
        let Workspace { path, root_moves, plausible_root_moves, random, span, .. } = self.workspace;
        let (state, exploration) = (path.state(), self.settings.exploration(kind));
        if kind == Kind::Chance {
            if !self.rolls.fill(game, state)? || self.rolls.moves.len() != edges {
                return Ok(None);
            }
            let index = self.rolls.sample(random);
            path.advance(game, &self.rolls.moves[index].0);
            return Ok(Some(node.edge(index)));
        }
        if !is_listed && !self.steps.is_empty() {
            self.doubts.plausible = list_moves(game, state, &mut self.moves);
        }
        let (moves, plausible) = match self.steps.is_empty() {
            true => (&*root_moves, *plausible_root_moves),
            false => (&self.moves, self.doubts.plausible),
        };
        if moves.len() != edges {
            return Ok(None);
        }
        let most_promising_untried = |node: Node<'_>| {
            let untried = node
                .edges_of(Kind::Uct)
                .zip(moves)
                .enumerate()
                .filter(|(_, (edge, _))| edge.visits() == 0);
            let best = untried.min_by_key(|(_, (_, mv))| Reverse(game.move_priority(state, mv)));
            best.map_or(0, |(index, _)| index)
        };
        let mut width =
            plausible + (visits / VISITS_PER_IMPLAUSIBLE_MOVE).min(edges as u64) as usize;
        let index = loop {
            let open = node.narrowed(width);
            let index = match kind {
                Kind::Rave => selection::rave(open, Kind::Rave, visits, exploration, *span),
                Kind::RaveWithPriors => {
                    selection::rave(open, Kind::RaveWithPriors, visits, exploration, *span)
                }
                // Implausible moves have small priors instead.
                Kind::Puct => selection::puct(node, exploration, *span),
                _ => selection::uct(open, visits, exploration, *span)
                    .unwrap_or_else(|| most_promising_untried(open)),
            };
            // A proved move has no more to tell, so its visit goes to the implausible ones.
            if width >= edges || self.tree.child(node.edge(index)).proof().is_none() {
                break index;
            }
            width = edges;
        };
        path.advance(game, &moves[index]);
        Ok(Some(node.edge(index)))
    }

    /// MCTS-Solver: the last edge has just been proved, which may prove the nodes above it.
    fn propagate_proof(&self) {
        for &Step { node, edge, .. } in self.steps.iter().rev() {
            let Some(outcome) = self.tree.child(edge).proof() else { break };
            if outcome.verdict(node.header().mover) == Verdict::Loss {
                edge.mark_lost();
            }
            prove_from_children(self.tree, node, self.sides());
        }
    }

    /// Backpropagation: replaces each step's virtual loss by the value for its mover.
    #[inline(always)]
    pub(super) fn backpropagate(&mut self) {
        let Workspace { span, played, budget, .. } = self.workspace;
        let is_sampled = budget.own_nodes().is_multiple_of(AMAF_SAMPLE);
        for &Step { node, edge, virtual_loss } in self.steps.iter().rev() {
            let Header { kind, mover, .. } = node.header();
            let value = self.values[mover.index()];
            span.include(value);
            match virtual_loss {
                Some(loss) => {
                    edge.add_to_total(i64::from(value) - i64::from(loss), self.deferred.is_shared())
                }
                None => self.deferred.add(edge, value),
            }
            if kind.has_amaf() {
                played.add(Amaf(edge.third_word()).id(), mover);
                if edge.visits() < AMAF_SAMPLED_FROM || is_sampled {
                    played.update(node, mover, value as f32);
                }
            }
        }
        played.clear();
    }
}

pub(super) fn prove_from_children(tree: &Tree, node: Node<'_>, sides: usize) {
    let (header, proofs) = (node.header(), node.edges().map(|edge| tree.child(edge).proof()));
    let proof: Option<Outcome> = match header.kind {
        Kind::Chance => proof::of_chance(proofs, sides),
        _ => proof::of_choice(proofs, header.mover, sides),
    };
    if let Some(outcome) = proof {
        node.prove(outcome);
    }
}
