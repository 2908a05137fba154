//! The recursion. A node leaves its values, one for each side, in the frame of its ply.

use std::ops::ControlFlow::{self, Break, Continue};

use super::finding::{Finding, Knowledge};
use crate::shared::iterative::{Algorithm, Ranked, Settings, Table, Worker, Workspace};
use crate::shared::{ByPly, Distribution, Doubts, Stop, proof, widening};
use crate::{Evaluator, Game, Outcome, Side, TableHits};

struct Frame<M> {
    moves: Vec<M>,
    doubts: Doubts,
    rolls: Distribution<M>,
    /// By side.
    values: Vec<f64>,
    /// One for each move that has been searched.
    proofs: Vec<Option<Outcome>>,
}

/// A node's local variables, which are saved when the search pauses.
#[derive(Clone, Copy)]
struct Node {
    key: Option<u64>,
    /// `None` where chance moves.
    mover: Option<Side>,
    best: Option<Finding>,
    knowledge: Knowledge,
}

pub(crate) struct MaxNSearch<M> {
    settings: Settings,
    sides: usize,
    table: Table,
    /// A buffer for the table's words: the proof, and then the values by side.
    entry: Vec<u64>,
    frames: ByPly<Frame<M>>,
    /// The nodes that were open when the search paused, the deepest first.
    paused: Vec<Node>,
}

impl<M: Clone> MaxNSearch<M> {
    pub(super) fn new() -> Self {
        Self {
            settings: Settings::default(),
            sides: 0,
            table: Table::default(),
            entry: Vec::new(),
            frames: ByPly::filled_with(|| Frame {
                moves: Vec::new(),
                doubts: Doubts::default(),
                rolls: Distribution::new(),
                values: Vec::new(),
                proofs: Vec::new(),
            }),
            paused: Vec::new(),
        }
    }
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E, MaxNSearch<G::Move>> {
    fn value(&mut self, depth: u32) -> Result<Knowledge, Stop> {
        let mut node = match self.memory.paused.pop() {
            Some(node) => node,
            None => match self.open(depth)? {
                Break(knowledge) => return Ok(knowledge),
                Continue(node) => node,
            },
        };
        self.search_moves(depth, &mut node).inspect_err(|_| self.memory.paused.push(node))?;
        Ok(self.close(depth, node))
    }

    /// Lists the moves, unless the rules, the evaluator or the table give the answer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self, depth: u32) -> Result<ControlFlow<Knowledge, Node>, Stop> {
        self.visit()?;
        if let Some(knowledge) = self.final_values() {
            return Ok(Break(knowledge));
        }
        let (game, ply) = (self.game, self.ply());
        if (depth == 0 && !game.is_forced(self.state())) || self.is_at_ply_limit() {
            return Ok(Break(self.evaluate()));
        }
        let key = self.state_key().filter(|_| self.values_are_path_independent());
        if let Some(knowledge) = key.and_then(|key| self.probe_table(key, ply, depth)) {
            return Ok(Break(knowledge));
        }
        let frame = &mut self.memory.frames[ply];
        frame.proofs.clear();
        frame.moves.clear();
        frame.values.fill(0.0);
        let mover = if self.workspace.list_rolls(game, &mut frame.rolls)? {
            frame.moves.extend(frame.rolls.moves.iter().map(|(roll, _)| roll.clone()));
            None
        } else {
            let state = self.workspace.path.state();
            game.legal_moves(state, &mut frame.moves);
            frame.doubts.begin(game, state, &mut frame.moves);
            if frame.doubts.are_worth_rating(depth) && frame.moves.len() > 1 {
                frame.doubts.rate(
                    (game, self.evaluator, self.workspace.narrows),
                    state,
                    &frame.moves,
                );
            }
            Some(game.side_to_move(state))
        };
        if frame.moves.is_empty() {
            // The game gave neither a move nor an outcome.
            return Ok(Break(self.evaluate()));
        }
        Ok(Continue(Node { key, mover, best: None, knowledge: Knowledge::default() }))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn search_moves(&mut self, depth: u32, node: &mut Node) -> Result<(), Stop> {
        let ply = self.ply();
        while let Some(mv) =
            self.memory.frames[ply].moves.get(self.memory.frames[ply].proofs.len()).cloned()
        {
            let frame = &mut self.memory.frames[ply];
            let doubt = node.mover.map_or(0, |_| frame.doubts.of(frame.proofs.len()));
            if doubt > widening::max_doubt(depth, node.best.is_none_or(|best| best.is_loss())) {
                node.knowledge.is_estimate = true;
                frame.proofs.push(None);
                continue;
            }
            let child = self.after(&mv, |this| this.value(depth.saturating_sub(1 + doubt)))?;
            let [frame, after, ..] = &mut self.memory.frames.0[ply..] else { break };
            node.knowledge.is_estimate |= child.is_estimate;
            if let Some(mover) = node.mover {
                let value = after.values.get(mover.index()).copied().unwrap_or(0.0);
                let finding = Finding::new(value, child, mover, self.memory.sides);
                if node.best.is_none_or(|best| finding.compare(&best).is_gt()) {
                    (node.best, node.knowledge.plies) =
                        (Some(finding), child.plies.saturating_add(1));
                    std::mem::swap(&mut frame.values, &mut after.values);
                    self.update_line(mv);
                }
            } else {
                let probability = frame.rolls.probability(frame.proofs.len());
                for (sum, value) in frame.values.iter_mut().zip(&after.values) {
                    *sum += probability * value;
                }
                node.knowledge.plies = node.knowledge.plies.max(child.plies.saturating_add(1));
            }
            self.memory.frames[ply].proofs.push(child.proof);
        }
        Ok(())
    }

    /// Once every move has been searched: finds any proof, and stores the result.
    fn close(&mut self, depth: u32, node: Node) -> Knowledge {
        let (ply, max) = (self.ply(), self.max_value());
        let Frame { values, proofs, .. } = &mut self.memory.frames[ply];
        let proof = match node.mover {
            Some(mover) => proof::of_choice(proofs.iter().copied(), mover, self.memory.sides),
            None => proof::of_chance(proofs.iter().copied(), self.memory.sides),
        };
        // Rounding must not rank an average above a proved win, or a proved win below another.
        for (side, value) in values.iter_mut().enumerate() {
            *value = match proof {
                Some(outcome) => max.of_verdict(outcome.verdict(Side::new(side))).into(),
                None => value.clamp((-max.get()).into(), max.get().into()),
            };
        }
        let knowledge = Knowledge { proof, ..node.knowledge };
        if let Some(key) = node.key {
            let entry = &mut self.memory.entry;
            entry[0] = proof::pack(proof);
            entry[1..].iter_mut().zip(values).for_each(|(word, value)| *word = value.to_bits());
            let tag = u32::from(knowledge.plies) << 1 | u32::from(knowledge.is_estimate);
            self.memory.table.store(key, (depth, tag), entry);
        }
        knowledge
    }

    #[inline(always)]
    fn final_values(&mut self) -> Option<Knowledge> {
        let (game, Workspace { path, range, .. }) = (self.game, &mut *self.workspace);
        let (state, outcome, max) = (path.state(), path.outcome(game)?, range.max);
        let is_repetition = game.repetition_limit().is_some() && game.outcome(state).is_none();
        let mut proof = Some(outcome);
        for (side, value) in (0..).map(Side::new).zip(&mut self.memory.frames[path.ply()].values) {
            let margin = if is_repetition { None } else { game.margin(state, side) };
            proof = proof.filter(|_| margin.is_none());
            *value = margin
                .map_or(max.of_verdict(outcome.verdict(side)), |margin| range.admit(margin))
                .into();
        }
        Some(Knowledge { proof, plies: 0, is_estimate: false })
    }

    #[inline(always)]
    fn evaluate(&mut self) -> Knowledge {
        let Workspace { path, range, .. } = self.workspace;
        for (side, value) in (0..).map(Side::new).zip(&mut self.memory.frames[path.ply()].values) {
            *value = range.admit(self.evaluator.evaluate_for(self.game, path.state(), side)).into();
        }
        Knowledge { is_estimate: true, ..Knowledge::default() }
    }

    #[inline(always)]
    fn probe_table(&mut self, key: u64, ply: usize, depth: u32) -> Option<Knowledge> {
        let entry = &mut self.memory.entry;
        let (stored_depth, tag) = self.memory.table.probe(key, entry)?;
        let knowledge = Knowledge {
            proof: proof::unpack(entry[0]),
            plies: (tag >> 1) as u16,
            is_estimate: tag % 2 == 1,
        };
        let is_deep_enough = match self.memory.settings.table_hits {
            TableHits::Deeper => stored_depth >= depth || !knowledge.is_estimate,
            TableHits::EqualDepth => stored_depth == depth,
        };
        is_deep_enough.then(|| {
            let values = self.memory.frames[ply].values.iter_mut();
            values.zip(&entry[1..]).for_each(|(value, &word)| *value = f64::from_bits(word));
            knowledge
        })
    }
}

impl<G: Game> Algorithm<G> for MaxNSearch<G::Move> {
    type Finding = Finding;

    fn begin(&mut self, game: &G, settings: Settings) {
        (self.settings, self.sides) = (settings, game.sides());
        self.entry.resize(1 + self.sides, 0);
        self.table.begin(settings.table_mb, self.entry.len());
        self.frames.0.iter_mut().for_each(|frame| frame.values.resize(self.sides, 0.0));
        self.paused.clear();
    }

    fn search<E: Evaluator<G>>(
        worker: &mut Worker<'_, G, E, Self>,
        depth: u32,
        _: Option<Finding>,
    ) -> Result<Finding, Stop> {
        let (knowledge, side) = (worker.value(depth)?, worker.workspace.root_side);
        let value =
            worker.memory.frames[worker.ply()].values.get(side.index()).copied().unwrap_or(0.0);
        Ok(Finding::new(value, knowledge, side, worker.memory.sides))
    }

    fn clear(&mut self) {
        self.table.clear();
    }
}
