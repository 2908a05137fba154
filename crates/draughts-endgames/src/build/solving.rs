//! Solving every block of one material, in parallel.

use std::sync::Mutex;

use super::BuildError;
use super::memory::{allocate, check_working_room};
use super::progress::ProgressTracker;
use super::thread_pool::ThreadPool;
use super::wavefronts::{MenPlacement, wavefronts};
use crate::material::Material;
use crate::score::{Precision, Score};
use crate::solve::{Block, Solution, SolvedTables, Solver};
use crate::subsets::ranked;

/// A job has about this many slots, or one block: enough to be worth handing to a thread.
const SLOTS_PER_JOB: usize = 1 << 14;
/// Threads only read the tables. Each solves about this many slots in a round, and the calling thread
/// then copies the results into the tables.
const SLOTS_PER_THREAD_AND_ROUND: usize = 1 << 21;
/// A placement gives all scores and the quiet scores, for each side to move.
const MATRICES_PER_PLACEMENT: usize = 4;

/// Solves materials one after another, and keeps their tables for those that depend on them.
pub(super) struct MaterialSolver {
    solved: SolvedTables,
    /// One for each thread.
    solvers: Vec<Mutex<Solver>>,
    /// The two tables being solved, with only the quiet positions, which are all that files hold.
    quiet_tables: [Vec<Score>; 2],
}

impl MaterialSolver {
    pub(super) fn new(threads: usize) -> Self {
        let solvers = (0..threads).map(|_| Mutex::default()).collect();
        Self { solved: SolvedTables::new(), solvers, quiet_tables: Default::default() }
    }

    /// Solves `material` with either side to move, and returns the tables to be stored: two, or one
    /// if it is symmetric. All that a capture or a crowning leads to must be solved already.
    pub(super) fn solve(
        &mut self,
        material: Material,
        precision: Precision,
        pool: &ThreadPool,
        progress: &mut ProgressTracker<'_>,
    ) -> Result<impl Iterator<Item = (Material, &[Score])> + use<'_>, BuildError> {
        for (quiet_table, material) in self.quiet_tables.iter_mut().zip(with_swap(material)) {
            allocate(self.solved.table_mut(material), material.slots())?;
            allocate(quiet_table, material.slots())?;
        }
        let slots = material.slots_per_block();
        let per_round = SLOTS_PER_THREAD_AND_ROUND.div_ceil(slots) * self.solvers.len();
        let block =
            |&[men, other_men]: &MenPlacement| Block { material, men, other_men, precision };
        for wavefront in wavefronts(material) {
            for round in wavefront.chunks(per_round) {
                check_working_room(material.slots(), pool.threads())?;
                let jobs: Vec<_> = round.chunks(SLOTS_PER_JOB.div_ceil(slots)).collect();
                let outputs = pool.map(&jobs, |thread, job| {
                    let mut solver = self.solvers[thread].lock().expect("no job has panicked");
                    solve_job(&mut solver, job.iter().map(block), slots, &self.solved)
                });
                progress.advance(positions(material, round))?;
                for (job, output) in jobs.iter().zip(outputs) {
                    self.store_job(material, job, &output);
                }
            }
        }
        Ok(with_swap(material).zip(self.quiet_tables.iter().map(Vec::as_slice)))
    }

    /// Frees the uncompressed table of `material`.
    pub(super) fn free(&mut self, material: Material) {
        *self.solved.table_mut(material) = Vec::new();
    }

    /// Copies what [`solve_job`] returned to the tables.
    fn store_job(&mut self, material: Material, job: &[MenPlacement], output: &[Score]) {
        let (slots, swapped) = (material.slots_per_block(), material.swapped());
        let by_placement = output.chunks_exact(MATRICES_PER_PLACEMENT * slots);
        for (placement, matrices) in job.iter().zip(by_placement) {
            let [men, other_men] = placement.map(|set| ranked(set).rank);
            let targets = [
                (material, 0, material.block(men, other_men)),
                (swapped, usize::from(swapped != material), swapped.block(other_men, men)),
            ];
            let by_side = matrices.chunks(2 * slots);
            for ((material, side, block), scores) in targets.into_iter().zip(by_side) {
                let (all, quiet) = scores.split_at(slots);
                self.solved.table_mut(material)[block * slots..][..slots].copy_from_slice(all);
                self.quiet_tables[side][block * slots..][..slots].copy_from_slice(quiet);
            }
        }
    }
}

/// For each block and then its swap: all its scores, and those of the quiet positions alone.
fn solve_job(
    solver: &mut Solver,
    blocks: impl ExactSizeIterator<Item = Block>,
    slots: usize,
    solved: &SolvedTables,
) -> Vec<Score> {
    let mut output = Vec::with_capacity(MATRICES_PER_PLACEMENT * slots * blocks.len());
    for block in blocks {
        for Solution { scores, quiet } in solver.solve(block, solved) {
            output.extend_from_slice(scores);
            output.extend(scores.iter().zip(quiet).map(|(score, quiet)| score & quiet));
        }
    }
    output
}

/// `material`, and its swap (the same with the other side to move) if that differs.
fn with_swap(material: Material) -> impl Iterator<Item = Material> {
    let swapped = material.swapped();
    std::iter::once(material).chain((swapped != material).then_some(swapped))
}

/// The positions that `placements` give: two blocks for each placement, unless they are the same block.
fn positions(material: Material, placements: &[MenPlacement]) -> u64 {
    let is_symmetric =
        |[men, other_men]: &&MenPlacement| men == other_men && material == material.swapped();
    let blocks = 2 * placements.len() - placements.iter().filter(is_symmetric).count();
    blocks as u64 * material.positions_per_block()
}
