//! Building one matchup: the order in which its materials are solved, encoded and freed.

use super::BuildError;
use super::encoding::FileEncoder;
use super::progress::{ProgressCallback, ProgressTracker};
use super::solving::MaterialSolver;
use super::thread_pool::ThreadPool;
use crate::format::FileId;
use crate::material::Matchup;
use crate::score::Precision;

/// Everything that a build keeps from one matchup to the next.
pub(super) struct BuildState<'a> {
    solver: MaterialSolver,
    pool: ThreadPool,
    progress: ProgressTracker<'a>,
}

impl<'a> BuildState<'a> {
    pub(super) fn new(threads: usize, positions: u64, callback: ProgressCallback<'a>) -> Self {
        let progress = ProgressTracker::new(positions, callback);
        Self { solver: MaterialSolver::new(threads), pool: ThreadPool::new(threads), progress }
    }

    /// Solves `matchup`, and returns the bytes of `files`. Unless it `is_needed_later`, each of its
    /// uncompressed tables is freed as soon as nothing depends on it.
    pub(super) fn build_matchup(
        &mut self,
        matchup: Matchup,
        precision: Precision,
        files: impl Iterator<Item = FileId>,
        is_needed_later: bool,
    ) -> Result<Vec<(FileId, Vec<u8>)>, BuildError> {
        self.progress.begin(matchup.pieces())?;
        let mut files: Vec<_> = files.map(FileEncoder::new).collect();
        // Crowning leads to a material with one man fewer, and no further.
        for men in 0..=matchup.pieces() {
            let layer = matchup.materials().filter(|material| material.men() == men);
            // A material is solved together with its swap, so only one of the two is taken.
            for material in layer.filter(|material| material.id() >= material.swapped().id()) {
                let tables =
                    self.solver.solve(material, precision, &self.pool, &mut self.progress)?;
                for (material, scores) in tables {
                    for file in &mut files {
                        file.add_table(material, scores, &self.pool, &mut self.progress)?;
                    }
                }
            }
            if !is_needed_later {
                let is_last_layer = men == matchup.pieces();
                for material in matchup.materials().filter(|m| is_last_layer || m.men() < men) {
                    self.solver.free(material);
                }
            }
        }
        files.into_iter().map(FileEncoder::finish).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::format::Content;

    /// Six pieces are solved for results alone, with no distances to show that a win is not
    /// circular. So that method is compared with solving for distances, where both can be used.
    fn compare_precisions(pieces: usize) {
        let mut never_cancel = |_| ControlFlow::Continue(());
        let mut state = BuildState::new(1, 0, &mut never_cancel);
        for matchup in Matchup::up_to(pieces) {
            let id = FileId { matchup, content: Content::Results };
            let [quick, exact] = [Precision::Results, Precision::Distances].map(|precision| {
                state.build_matchup(matchup, precision, [id].into_iter(), true).unwrap()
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
