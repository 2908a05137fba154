//! The search's settings. `docs/engine.md` has the matches behind them.

use draughts_rules::Variant;
use game_search::Options;

use crate::evaluation::is_learned;

pub(crate) fn options(variant: Variant) -> Options {
    let options = Options::new().late_move_reductions(true).extensions(true);
    if is_learned(variant) {
        options.forward_pruning(5).static_pruning(20).aspiration(12)
    } else {
        options.forward_pruning(10)
    }
}
