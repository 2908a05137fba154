//! Fork-join over scoped threads.

use std::sync::Mutex;
use std::thread;

/// Fewer states than this are not worth starting a thread for.
const MIN_STATES_PER_THREAD: usize = 512;

pub(super) fn threads_for(states: usize, threads: usize) -> usize {
    (states / MIN_STATES_PER_THREAD).clamp(1, threads)
}

/// Runs `work` on all parts in parallel, and returns the results in order. The calling thread takes
/// the first part, and any part whose thread cannot start.
pub(super) fn parallel_map<T: Send, R: Send>(
    mut parts: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let first = parts.next();
    // A thread that cannot start drops what it was given, so the parts wait here.
    let waiting: Vec<_> = parts.map(|part| Mutex::new(Some(part))).collect();
    let work_on = |part: &Mutex<Option<T>>| part.lock().ok()?.take().map(&work);
    thread::scope(|scope| {
        let start = |part| thread::Builder::new().spawn_scoped(scope, move || work_on(part));
        let others: Vec<_> = waiting.iter().map(start).collect();
        let finished = others.into_iter().zip(&waiting).filter_map(|(other, part)| match other {
            Ok(other) => other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => work_on(part),
        });
        first.map(&work).into_iter().chain(finished).collect()
    })
}
