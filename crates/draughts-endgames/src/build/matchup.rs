//! Solving one matchup and coding its files.

use super::BuildError;
use super::crew::share;
use super::progress::{Listener, Meter};
use super::waves::{Placing, waves};
use crate::format::{Encoded, FileId, TableFile};
use crate::material::{Matchup, Material};
use crate::score::{NONE, Precision, Score};
use crate::solve::{Block, Solved, Solver};
use crate::subsets::ranked;

/// A job has about this many slots, or one block: enough to be worth handing out.
const SLOTS_PER_JOB: usize = 1 << 14;
/// Threads only read the tables. About this many slots are solved before they are copied there.
const SLOTS_PER_THREAD_AND_ROUND: usize = 1 << 21;

/// Everything that a build keeps from one matchup to the next.
pub(super) struct Workshop<'a> {
    solved: Solved,
    /// One for each thread.
    solvers: Vec<Solver>,
    /// The two tables being solved, with only the positions that files hold.
    stored: [Vec<Score>; 2],
    meter: Meter<'a>,
}

impl<'a> Workshop<'a> {
    pub(super) fn new(threads: usize, positions: u64, listener: Listener<'a>) -> Self {
        let solvers = (0..threads).map(|_| Solver::default()).collect();
        let meter = Meter::new(positions, listener);
        Self { solved: Solved::new(), solvers, stored: Default::default(), meter }
    }

    /// Solves `matchup`, and returns the bytes of `files`.
    pub(super) fn make(
        &mut self,
        matchup: Matchup,
        precision: Precision,
        files: impl Iterator<Item = FileId>,
        is_needed_later: bool,
    ) -> Result<Vec<(FileId, Vec<u8>)>, BuildError> {
        self.meter.begin(matchup.pieces())?;
        let no_tables = || (0..Material::IDS).map(|_| Vec::new()).collect::<Vec<_>>();
        let mut files: Vec<_> = files.map(|id| (id, no_tables())).collect();
        // Crowning leads to a material with one man fewer, and no further.
        for men in 0..=matchup.pieces() {
            let layer = matchup.materials().filter(|material| material.men() == men);
            for material in layer.filter(|material| material.id() >= material.swapped().id()) {
                self.solve(material, precision)?;
                for (side, material) in twins(material).enumerate() {
                    for (id, tables) in &mut files {
                        tables[material.id()] = self.encode(*id, side)?;
                    }
                }
            }
            let is_spent = |other: &Material| other.men() < men || men == matchup.pieces();
            for material in matchup.materials().filter(|other| !is_needed_later && is_spent(other))
            {
                *self.solved.table_mut(material) = Vec::new();
            }
        }
        let write = |(id, mut tables): (FileId, Vec<Vec<Encoded>>)| {
            (id, TableFile::write(id, |material| std::mem::take(&mut tables[material.id()])))
        };
        Ok(files.into_iter().map(write).collect())
    }

    fn solve(&mut self, material: Material, precision: Precision) -> Result<(), BuildError> {
        for (stored, material) in self.stored.iter_mut().zip(twins(material)) {
            clear(self.solved.table_mut(material), material.slots())?;
            clear(stored, material.slots())?;
        }
        let slots = material.slots_per_block();
        let per_round = SLOTS_PER_THREAD_AND_ROUND.div_ceil(slots) * self.solvers.len();
        let block = |&[men, other_men]: &Placing| Block { material, men, other_men, precision };
        for wave in waves(material) {
            for round in wave.chunks(per_round) {
                let jobs: Vec<_> = round.chunks(SLOTS_PER_JOB.div_ceil(slots)).collect();
                let work = |solver: &mut Solver, job: &&[Placing]| {
                    solve_job(solver, job.iter().map(block), slots, &self.solved)
                };
                let count = |job: &&[Placing]| self.meter.advance(positions(material, job));
                for (job, done) in jobs.iter().zip(share(&jobs, &mut self.solvers, work, count)?) {
                    self.keep(material, job, &done);
                }
            }
        }
        Ok(())
    }

    /// Copies what [`solve_job`] returned to the tables.
    fn keep(&mut self, material: Material, job: &[Placing], done: &[Score]) {
        let slots = material.slots_per_block();
        for (placing, done) in job.iter().zip(done.chunks_exact(4 * slots)) {
            let [men, other_men] = placing.map(|set| ranked(set).rank);
            let twin = material.swapped();
            let places = [
                (material, 0, material.block(men, other_men)),
                (twin, usize::from(twin != material), twin.block(other_men, men)),
            ];
            for ((material, side, block), done) in places.into_iter().zip(done.chunks(2 * slots)) {
                let (all, quiet) = done.split_at(slots);
                self.solved.table_mut(material)[block * slots..][..slots].copy_from_slice(all);
                self.stored[side][block * slots..][..slots].copy_from_slice(quiet);
            }
        }
    }

    fn encode(&mut self, id: FileId, side: usize) -> Result<Vec<Encoded>, BuildError> {
        let stretches: Vec<_> = self.stored[side].chunks(Encoded::STRETCH).collect();
        let work = |_: &mut Solver, scores: &&[Score]| Encoded::new(id.content, scores);
        share(&stretches, &mut self.solvers, work, |_| self.meter.advance(0))
    }
}

/// For each block and then its twin: all its scores, and those of the quiet positions alone.
fn solve_job(
    solver: &mut Solver,
    blocks: impl ExactSizeIterator<Item = Block>,
    slots: usize,
    solved: &Solved,
) -> Vec<Score> {
    let mut done = Vec::with_capacity(4 * slots * blocks.len());
    for block in blocks {
        for solution in solver.solve(block, solved) {
            done.extend_from_slice(solution.scores);
            done.extend(solution.scores.iter().zip(solution.quiet).map(|(all, quiet)| all & quiet));
        }
    }
    done
}

/// `material`, and the same with the other side to move if that differs.
fn twins(material: Material) -> impl Iterator<Item = Material> {
    [material].into_iter().chain(Some(material.swapped()).filter(|&twin| twin != material))
}

fn positions(material: Material, job: &[Placing]) -> u64 {
    let is_own_twin =
        |[men, other_men]: &&Placing| men == other_men && material == material.swapped();
    (2 * job.len() - job.iter().filter(is_own_twin).count()) as u64 * material.positions_per_block()
}

fn clear(table: &mut Vec<Score>, slots: usize) -> Result<(), BuildError> {
    table.clear();
    let out_of_memory = |_| BuildError::OutOfMemory { mebibytes: slots.div_ceil(1 << 20) };
    table.try_reserve_exact(slots).map_err(out_of_memory)?;
    table.resize(slots, NONE);
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::format::Content;

    /// Six pieces have no distances to show that a win is not circular, so the way in which they
    /// are solved is held to the exact one where both can be used.
    fn compare_precisions(pieces: usize) {
        let mut go_on = |_| ControlFlow::Continue(());
        let mut workshop = Workshop::new(1, 0, &mut go_on);
        for matchup in Matchup::up_to(pieces) {
            let id = FileId { matchup, content: Content::Results };
            let [quick, exact] = [Precision::Results, Precision::Distances].map(|precision| {
                workshop.make(matchup, precision, [id].into_iter(), true).unwrap()
            });
            assert!(quick == exact, "{matchup}");
        }
    }

    #[test]
    fn results_alone_agree_with_distances() {
        compare_precisions(4);
    }

    #[test]
    #[ignore = "builds every five-piece ending twice"]
    fn results_alone_agree_with_distances_for_five_pieces() {
        compare_precisions(5);
    }
}
