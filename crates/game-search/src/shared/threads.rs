//! Runs one search on several threads. It is not generic, so it is compiled once for all games.

use std::thread;

use crate::shared::Budget;

pub(crate) const MAX_THREADS: usize = 256;

pub(crate) type Helper<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Stops the other threads when it is dropped, as by a panic, so that none outlives the call.
struct FinishOnDrop<'a>(&'a Budget);

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        self.0.finish();
    }
}

/// Runs each helper on a thread of its own and `main` on this one, and waits for them all. In a race, the first
/// to return finishes `budget`, which stops the others. If the system has no more threads, it uses fewer.
pub(crate) fn run(
    budget: &Budget,
    is_race: bool,
    helpers: Vec<Helper<'_>>,
    main: &mut dyn FnMut(),
) {
    let guarded = |work: Box<dyn FnOnce() + '_>| {
        let finish = FinishOnDrop(budget);
        work();
        if !is_race {
            std::mem::forget(finish);
        }
    };
    thread::scope(|scope| {
        let spawn = |helper| {
            thread::Builder::new().spawn_scoped(scope, move || guarded(helper as Helper<'_>)).ok()
        };
        let handles: Vec<_> = helpers.into_iter().map_while(spawn).collect();
        guarded(Box::new(main));
        for handle in handles {
            handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}
