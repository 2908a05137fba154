//! Sharing independent jobs among threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use super::BuildError;

/// Does `work` for each of `jobs`, on a thread for each of `tools`, and returns the results in the
/// order of the jobs. The calling thread works too, and is the only one to call `finished`.
pub(super) fn share<Job: Sync, Tool: Send, Done: Send>(
    jobs: &[Job],
    tools: &mut [Tool],
    work: impl Fn(&mut Tool, &Job) -> Done + Sync,
    mut finished: impl FnMut(&Job) -> Result<(), BuildError>,
) -> Result<Vec<Done>, BuildError> {
    let next = AtomicUsize::new(0);
    let do_next = |tool: &mut Tool| {
        let number = next.fetch_add(1, Relaxed);
        jobs.get(number).map(|job| (number, work(tool, job)))
    };
    let mut results = Vec::with_capacity(jobs.len());
    let mut collect = |(number, done): (usize, Done)| {
        results.push((number, done));
        finished(&jobs[number]).inspect_err(|_| next.store(jobs.len(), Relaxed))
    };
    let threads = tools.len().min(jobs.len());
    match &mut tools[..threads] {
        [] => {}
        [own] => std::iter::from_fn(|| do_next(own)).try_for_each(collect)?,
        [own, helpers @ ..] => thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for tool in helpers {
                let (sender, do_next) = (sender.clone(), &do_next);
                let help =
                    move || std::iter::from_fn(|| do_next(tool)).all(|d| sender.send(d).is_ok());
                // If the system gives no more threads, those that there are do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, help);
            }
            drop(sender);
            while let Some(done) = do_next(own) {
                receiver.try_iter().chain([done]).try_for_each(&mut collect)?;
            }
            receiver.into_iter().try_for_each(collect)
        })?,
    }
    results.sort_unstable_by_key(|&(number, _)| number);
    Ok(results.into_iter().map(|(_, done)| done).collect())
}
