//! Runs one search on several threads. It is not generic, so it is compiled once for all games.

use std::thread;

use crate::budget::Budget;

pub(crate) const MAX_THREADS: usize = 256;

pub(crate) type Helper<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Stops the other threads when one returns or panics, so that none outlives the call.
struct FinishOnDrop<'a>(&'a Budget);

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        self.0.finish();
    }
}

/// Runs each helper on a thread of its own and `main` on this one, until one of them returns and
/// the others notice that `budget` is finished. If the system has no more threads, it uses fewer.
pub(crate) fn run(budget: &Budget, helpers: Vec<Helper<'_>>, main: &mut dyn FnMut()) {
    thread::scope(|scope| {
        let finish = FinishOnDrop(budget);
        let mut handles = Vec::new();
        for helper in helpers {
            let work = move || {
                let _finish = FinishOnDrop(budget);
                helper();
            };
            let Ok(handle) = thread::Builder::new().spawn_scoped(scope, work) else { break };
            handles.push(handle);
        }
        main();
        drop(finish);
        for handle in handles {
            handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}

/// Runs `help` on `count` threads and `main` on this one, and waits for them all. Only a panic
/// finishes `budget`.
pub(crate) fn run_to_end(
    budget: &Budget,
    count: usize,
    help: &(dyn Fn() + Sync),
    main: &mut dyn FnMut(),
) {
    let guarded = |work: &mut dyn FnMut()| {
        let finish = FinishOnDrop(budget);
        work();
        std::mem::forget(finish);
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, || guarded(&mut &help)).ok();
        let handles: Vec<_> = (0..count).map_while(spawn).collect();
        guarded(main);
        for handle in handles {
            handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}
