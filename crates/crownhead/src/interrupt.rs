//! Ctrl-C, for the commands that can stop early with their answer so far.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use game_search::Cancel;

const SIGINT_EXIT_STATUS: i32 = 130;
/// `timeout` signals both the process and its group, so one interrupt can arrive twice.
const DEBOUNCE: Duration = Duration::from_millis(500);

static INTERRUPT: LazyLock<Cancel> = LazyLock::new(|| {
    let cancel = Cancel::new();
    let set = cancel.clone();
    let mut first = None;
    // If the handler cannot be set, Ctrl-C ends the program as usual.
    _ = ctrlc::set_handler(move || {
        if first.get_or_insert_with(Instant::now).elapsed() > DEBOUNCE {
            std::process::exit(SIGINT_EXIT_STATUS);
        }
        set.cancel();
    });
    cancel
});

/// From the first call on, one Ctrl-C sets this and a later one exits.
pub(crate) fn cancel() -> &'static Cancel {
    &INTERRUPT
}
