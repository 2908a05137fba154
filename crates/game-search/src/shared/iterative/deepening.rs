//! Iterative deepening, for one best line or several.

use std::cmp::Reverse;

use super::worker::{Worker, Workspace};
use super::{Algorithm, Ranked, Summary};
use crate::shared::{Doubts, MaxValue, Stop, widening};
use crate::{Evaluator, Game, Line, Report, Score};

/// How a call of [`Deepening::deepen`] has ended.
pub(crate) enum Progress {
    Deepened,
    /// A value was beyond the range, so the depth must begin again.
    Widened,
    /// The search is paused or finished.
    Stopped,
}

/// A root move that the depth under way has searched.
#[derive(Clone)]
struct Searched<M, F> {
    finding: F,
    doubt: u32,
    /// The move and the play that follows it.
    moves: Vec<M>,
}

/// The progress at the root. It outlasts a pause.
#[derive(Clone)]
pub(crate) struct Deepening<M, F> {
    /// With their doubts. Best first, by the last complete depth.
    moves: Vec<(M, u32)>,
    lines_wanted: usize,
    /// The answer so far. Never empty.
    lines: Vec<Line<M>>,
    completed_depth: u32,
    /// Best first. Beyond the lines that are wanted, the findings are only bounds.
    searched: Vec<Searched<M, F>>,
    /// The moves that the depth under way has left out for their doubts.
    skipped: Vec<(M, u32)>,
    /// Whether the current move has done well at a reduced depth, and now gets the full one.
    is_promoted: bool,
    pub(crate) is_finished: bool,
}

impl<M: Clone, F: Ranked> Deepening<M, F> {
    /// Starts with an answer already: the most promising move and the root's `estimate`.
    pub(super) fn new<G: Game<Move = M>>(
        rater: (&G, &mut impl Evaluator<G>, bool),
        root: &G::State,
        mut moves: Vec<M>,
        lines_wanted: usize,
        estimate: i32,
    ) -> Self {
        let (game, mut doubts) = (rater.0, Doubts::default());
        doubts.begin(game, root, &mut moves);
        doubts.rate(rater, root, &moves);
        let mut moves = Vec::from_iter(moves.into_iter().zip((0..).map(|index| doubts.of(index))));
        moves.sort_by_cached_key(|(mv, doubt)| (*doubt, Reverse(game.move_priority(root, mv))));
        Self {
            lines: vec![Line::new(vec![moves[0].0.clone()], Score::Estimate(estimate), false)],
            lines_wanted: lines_wanted.min(moves.len()),
            moves,
            completed_depth: 0,
            searched: Vec::new(),
            skipped: Vec::new(),
            is_promoted: false,
            is_finished: false,
        }
    }

    fn current(&self) -> Option<&(M, u32)> {
        self.moves.get(self.searched.len() + self.skipped.len())
    }

    /// Searches one depth more.
    pub(crate) fn deepen<G: Game<Move = M>, E: Evaluator<G>, A: Algorithm<G, Finding = F>>(
        &mut self,
        worker: &mut Worker<'_, G, E, A>,
    ) -> Progress {
        let (depth, max) = (self.completed_depth + 1, worker.max_value());
        if self.is_finished {
            return Progress::Stopped;
        }
        while let Some((mv, doubt)) = self.current().cloned() {
            let to_beat = self.searched.get(self.lines_wanted - 1).map(|last| last.finding);
            if doubt > widening::max_doubt(depth, to_beat.is_none_or(|last| last.is_loss())) {
                self.skipped.push((mv, doubt));
                continue;
            }
            let reduction =
                if to_beat.is_none() || self.is_promoted { 0 } else { doubt.min(depth - 1) };
            match worker.after(&mv, |worker| A::search(worker, depth - 1 - reduction, to_beat)) {
                Ok(_) if worker.workspace.range.widen() => {
                    self.update_provisional(depth, max);
                    (self.searched, self.skipped, self.is_promoted) = Default::default();
                    return Progress::Widened;
                }
                Ok(finding)
                    if reduction > 0
                        && to_beat.is_some_and(|last| finding.compare(&last).is_gt()) =>
                {
                    self.is_promoted = true;
                }
                Ok(finding) => {
                    let finding = if reduction > 0 { finding.reduced() } else { finding };
                    let rest = worker.workspace.lines[1].drain(..).rev();
                    let moves = std::iter::once(mv).chain(rest).collect();
                    // Of equal moves the earlier stays ahead, since the later may only have a bound.
                    let place =
                        self.searched.partition_point(|old| old.finding.compare(&finding).is_ge());
                    self.searched.insert(place, Searched { finding, doubt, moves });
                    self.is_promoted = false;
                }
                Err(stop) => {
                    self.is_finished = stop == Stop::Finished;
                    self.update_provisional(depth, max);
                    return Progress::Stopped;
                }
            }
        }
        let is_final = self.complete(depth, worker.max_value());
        let budget = &mut worker.workspace.budget;
        budget.apply_soft_node_limit();
        self.is_finished =
            is_final || depth >= budget.limits().max_depth() || budget.is_past_soft_time_limit();
        Progress::Deepened
    }

    /// Takes the answer of a complete depth. True if no deeper search could change it.
    fn complete(&mut self, depth: u32, max: MaxValue) -> bool {
        let mut searched = std::mem::take(&mut self.searched);
        // The best line's score speaks of the state, so it rests on every move.
        let findings = searched.iter().map(|line| line.finding);
        searched[0].finding = findings.fold(searched[0].finding, F::or);
        if !self.skipped.is_empty() {
            searched[0].finding = searched[0].finding.or_unsearched();
        }
        let first_moves = searched.iter().map(|line| (line.moves[0].clone(), line.doubt));
        self.moves = first_moves.chain(self.skipped.drain(..)).collect();
        self.completed_depth = depth;
        self.lines.clear();
        let mut are_final = true;
        for Searched { finding, moves, .. } in searched.into_iter().take(self.lines_wanted) {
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
        let (Some(best), Some((current, _))) = (self.searched.first(), self.current()) else {
            return;
        };
        if self.lines_wanted > 1 || previous.estimate().is_none() {
            return;
        }
        self.lines[0] = match best.finding.summary(depth, max).score {
            score if score.is_loss() => Line::new(vec![current.clone()], previous, false),
            Score::Draw => Line::new(best.moves.clone(), Score::Estimate(0), false),
            score => Line::new(best.moves.clone(), score, false),
        };
    }

    pub(super) fn report<G: Game>(&self, workspace: &Workspace<G>) -> Report<M> {
        let depths = (self.completed_depth, workspace.selective_depth);
        Report::new(self.lines.clone(), depths, &workspace.budget, self.is_finished)
    }
}
