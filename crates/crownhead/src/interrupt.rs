//! Ctrl-C, for the commands that can stop early with their answer so far.

use std::sync::LazyLock;

use game_search::Cancel;

const SIGINT_EXIT_STATUS: i32 = 130;

static INTERRUPT: LazyLock<Cancel> = LazyLock::new(|| {
    let cancel = Cancel::new();
    let set = cancel.clone();
    // If the handler cannot be set, Ctrl-C ends the program as usual.
    _ = ctrlc::set_handler(move || {
        if set.is_cancelled() {
            std::process::exit(SIGINT_EXIT_STATUS);
        }
        set.cancel();
    });
    cancel
});

/// From the first call on, one Ctrl-C sets this and a second exits.
pub(crate) fn cancel() -> &'static Cancel {
    &INTERRUPT
}
