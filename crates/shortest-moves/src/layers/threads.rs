use std::sync::Mutex;
use std::thread;

/// Less work than this is not worth a thread.
const LEAST_SHARED: usize = 512;

pub(super) fn threads_for(states: usize, threads: usize) -> usize {
    (states / LEAST_SHARED).clamp(1, threads)
}

/// Does `work` on each part at once. This thread takes the first, and any that gets no thread.
pub(super) fn side_by_side<T: Send, R: Send>(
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
