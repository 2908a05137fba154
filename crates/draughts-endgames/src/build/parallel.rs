//! A parallel map over independent jobs.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use super::BuildError;

/// Does `work` for each of `jobs`, and returns the results in the order of the jobs. Each of
/// `workers` is the state of one thread. The calling thread works too, and is the only one to call
/// `on_finished`, whose first error stops the rest.
pub(super) fn map<Job: Sync, Worker: Send, Output: Send>(
    jobs: &[Job],
    workers: &mut [Worker],
    work: impl Fn(&mut Worker, &Job) -> Output + Sync,
    mut on_finished: impl FnMut(&Job) -> Result<(), BuildError>,
) -> Result<Vec<Output>, BuildError> {
    let next = AtomicUsize::new(0);
    let do_next = |worker: &mut Worker| {
        let number = next.fetch_add(1, Relaxed);
        jobs.get(number).map(|job| (number, work(worker, job)))
    };
    let mut results = Vec::with_capacity(jobs.len());
    let mut collect = |(number, output): (usize, Output)| {
        results.push((number, output));
        on_finished(&jobs[number]).inspect_err(|_| next.store(jobs.len(), Relaxed))
    };
    let threads = workers.len().min(jobs.len());
    match &mut workers[..threads] {
        [] => {}
        [own] => std::iter::from_fn(|| do_next(own)).try_for_each(collect)?,
        [own, helpers @ ..] => thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for worker in helpers {
                let (sender, do_next) = (sender.clone(), &do_next);
                let help =
                    move || std::iter::from_fn(|| do_next(worker)).all(|d| sender.send(d).is_ok());
                // If a thread cannot start, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, help);
            }
            drop(sender);
            while let Some(output) = do_next(own) {
                receiver.try_iter().chain([output]).try_for_each(&mut collect)?;
            }
            receiver.into_iter().try_for_each(collect)
        })?,
    }
    results.sort_unstable_by_key(|&(number, _)| number);
    Ok(results.into_iter().map(|(_, output)| output).collect())
}
