//! Carries a plan out, ending by ending.

use std::path::Path;

use super::ending::Solved;
use super::smaller::{Loaded, is_granted};
use super::stored::{Files, Stored};
use super::workers::{ProgressCallback, Workers};
use super::{BuildError, BuildPlan, BuildProgress, BuildReport, Settings, estimate, folder};
use crate::Tables;
use crate::format::{File, Source, Writer};
use crate::load::AnyFile;
use crate::solve::{Distances, Generator, Results};

impl Settings {
    pub(super) fn build(self, callback: ProgressCallback<'_>) -> Result<Tables, BuildError> {
        let (plan, mut files) = BuildPlan::new(self, None)?;
        check_memory(plan.memory_mb().saturating_add(plan.bytes() >> 20))?;
        plan.run(None, &mut files, callback)?;
        Ok(Tables::assemble(
            files.by_id.into_values().map(AnyFile::Current).collect(),
            Path::new(""),
        )?)
    }

    pub(super) fn build_into(
        self,
        folder: &Path,
        callback: ProgressCallback<'_>,
    ) -> Result<BuildReport, BuildError> {
        let (plan, mut files) = BuildPlan::new(self, Some(folder))?;
        check_memory(plan.memory_mb())?;
        folder::create(folder)?;
        folder::check_room(folder, plan.bytes())?;
        let files_kept = files.by_id.len();
        plan.run(Some(folder), &mut files, callback)?;
        let bytes = files.by_id.values().map(|file| file.source.length).sum();
        Ok(BuildReport {
            positions: plan.all_positions,
            bytes,
            files: files.by_id.len(),
            files_kept,
        })
    }
}

/// Gives an error now, where a failed allocation would abort the process later.
fn check_memory(mebibytes: u64) -> Result<(), BuildError> {
    let is_granted = is_granted(mebibytes.saturating_mul(1 << 20));
    if is_granted { Ok(()) } else { Err(BuildError::OutOfMemory { mebibytes: mebibytes as usize }) }
}

impl BuildPlan {
    fn run(
        &self,
        folder: Option<&Path>,
        files: &mut Files,
        callback: ProgressCallback<'_>,
    ) -> Result<(), BuildError> {
        let progress = BuildProgress { done: 0, total: self.positions(), pieces: 0 };
        let workers = &mut Workers { threads: self.settings.threads, progress, callback };
        self.solve::<Distances>(true, folder, files, workers)?;
        self.solve::<Results>(false, folder, files, workers)
    }

    fn solve<C: Stored>(
        &self,
        has_distances: bool,
        folder: Option<&Path>,
        files: &mut Files,
        workers: &mut Workers<'_>,
    ) -> Result<(), BuildError> {
        let (generator, mut loaded, budget) =
            (&Generator::new(self.settings.variant), Loaded::<C>::new(), self.budget());
        for (ending, ids) in
            self.missing.iter().filter(|it| self.settings.has_distances(it.0) == has_distances)
        {
            workers.progress.pieces = ending.pieces();
            workers.report()?;
            let working = estimate::memory(self.settings, *ending).working;
            loaded.make_room(generator.index, *ending, working, budget);
            loaded.load(*ending, generator, files, workers)?;
            let writers = Vec::from_iter(ids.iter().copied().map(Writer::new));
            Solved { generator, files, smaller: &loaded.tables }
                .solve(*ending, &writers, workers)?;
            for writer in writers {
                let (id, bytes) = (writer.id, writer.finish());
                let source = match folder {
                    Some(folder) => {
                        folder::write(folder, id, &bytes)?;
                        Source {
                            path: folder.join(id.to_string()),
                            length: bytes.len() as u64,
                            in_memory: None,
                        }
                    }
                    None => Source::in_memory(id.to_string().into(), bytes.into()),
                };
                files.by_id.insert(id, File::new(id, source)?);
            }
        }
        Ok(())
    }
}
