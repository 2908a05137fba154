/// Less work than this is not worth a thread.
const LEAST_SHARED: usize = 512;

pub(super) fn threads_for(states: usize, threads: usize) -> usize {
    (states / LEAST_SHARED).clamp(1, threads)
}

/// Does `work` on each part at once, the first on this thread.
pub(super) fn side_by_side<T: Send, R: Send>(
    mut parts: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let first = parts.next();
    std::thread::scope(|scope| {
        let others: Vec<_> = parts.map(|part| scope.spawn(|| work(part))).collect();
        let joined = others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        first.map(&work).into_iter().chain(joined).collect()
    })
}
