//! Iterative deepening, for one best line or several.

use std::cmp::Reverse;

use super::worker::{Worker, Workspace};
use super::{Algorithm, Ranked, Summary};
use crate::shared::{MaxValue, Stop};
use crate::{Evaluator, Game, Line, Report, Score};

/// A root move that the depth under way has searched.
struct Searched<M, F> {
    finding: F,
    /// The move and the play that follows it.
    moves: Vec<M>,
}

/// The progress at the root. It outlasts a pause.
pub(super) struct Deepening<M, F> {
    /// Best first, by the last complete depth.
    moves: Vec<M>,
    lines_wanted: usize,
    /// The answer so far. Never empty.
    lines: Vec<Line<M>>,
    completed_depth: u32,
    /// Best first. Beyond the lines that are wanted, the findings are only bounds.
    searched: Vec<Searched<M, F>>,
    is_finished: bool,
}

impl<M: Clone, F: Ranked> Deepening<M, F> {
    /// Starts with an answer already: the most promising move and the root's `estimate`.
    pub(super) fn new<G: Game<Move = M>>(
        game: &G,
        root: &G::State,
        mut moves: Vec<M>,
        lines_wanted: usize,
        estimate: i32,
    ) -> Self {
        moves.sort_by_cached_key(|mv| Reverse(game.move_priority(root, mv)));
        Self {
            lines: vec![Line::new(vec![moves[0].clone()], Score::Estimate(estimate), false)],
            lines_wanted: lines_wanted.min(moves.len()),
            moves,
            completed_depth: 0,
            searched: Vec::new(),
            is_finished: false,
        }
    }

    /// Searches one depth more, unless the search is finished or pauses first. True if it did.
    pub(super) fn deepen<G: Game<Move = M>, E: Evaluator<G>, A: Algorithm<G, Finding = F>>(
        &mut self,
        worker: &mut Worker<'_, G, E, A>,
    ) -> bool {
        let depth = self.completed_depth + 1;
        if self.is_finished {
            return false;
        }
        while let Some(mv) = self.moves.get(self.searched.len()) {
            let max = worker.max_value();
            let to_beat = self.searched.get(self.lines_wanted - 1).map(|last| last.finding);
            match worker.after(mv, |worker| A::search(worker, depth - 1, to_beat)) {
                Ok(_) if worker.workspace.range.widen() => {
                    self.update_provisional(depth, max);
                    self.searched.clear();
                }
                Ok(finding) => {
                    let rest = worker.workspace.lines[1].drain(..).rev();
                    let moves = std::iter::once(mv.clone()).chain(rest).collect();
                    // Of equal moves the earlier stays ahead, since the later may only have a bound.
                    let place =
                        self.searched.partition_point(|old| old.finding.compare(&finding).is_ge());
                    self.searched.insert(place, Searched { finding, moves });
                }
                Err(stop) => {
                    self.is_finished = stop == Stop::Finished;
                    self.update_provisional(depth, max);
                    return false;
                }
            }
        }
        let is_final = self.complete(depth, worker.max_value());
        let budget = &mut worker.workspace.budget;
        budget.apply_soft_node_limit();
        self.is_finished =
            is_final || depth >= budget.limits().max_depth() || budget.is_past_soft_time_limit();
        true
    }

    /// Takes the answer of a complete depth. True if no deeper search could change it.
    fn complete(&mut self, depth: u32, max: MaxValue) -> bool {
        let mut searched = std::mem::take(&mut self.searched);
        // The best line's score speaks of the state, so it rests on every move.
        let findings = searched.iter().map(|line| line.finding);
        searched[0].finding = findings.fold(searched[0].finding, F::or);
        self.moves = searched.iter().map(|line| line.moves[0].clone()).collect();
        self.completed_depth = depth;
        self.lines.clear();
        let mut are_final = true;
        for Searched { finding, moves } in searched.into_iter().take(self.lines_wanted) {
            let Summary { score, is_exact, is_final } = finding.summary(depth, max);
            self.lines.push(Line::new(moves, score, is_exact));
            are_final &= is_final;
        }
        are_final
    }

    /// Even in an unfinished depth, a move that has come out on top is the best known. A draw or a
    /// loss in the moves so far says nothing of the others.
    fn update_provisional(&mut self, depth: u32, max: MaxValue) {
        let previous = self.lines[0].score;
        let Some(best) = self.searched.first() else { return };
        if self.lines_wanted > 1 || previous.estimate().is_none() {
            return;
        }
        self.lines[0] = match best.finding.summary(depth, max).score {
            score if score.is_loss() => {
                Line::new(vec![self.moves[self.searched.len()].clone()], previous, false)
            }
            Score::Draw => Line::new(best.moves.clone(), Score::Estimate(0), false),
            score => Line::new(best.moves.clone(), score, false),
        };
    }

    pub(super) fn report<G: Game>(&self, workspace: &Workspace<G>) -> Report<M> {
        let depths = (self.completed_depth, workspace.selective_depth);
        Report::new(self.lines.clone(), depths, &workspace.budget, self.is_finished)
    }
}
