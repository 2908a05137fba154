//! One test program, so that the tables are built once.

mod placements;
mod published;
mod successors;

use std::sync::LazyLock;

use draughts_endgames::{Builder, Tables};
use draughts_rules::Variant;

static FOUR: LazyLock<Tables> = LazyLock::new(|| build(4));
static FIVE: LazyLock<Tables> = LazyLock::new(|| build(5));

/// Six pieces, in the folder that `ENDGAME_TABLES` names, or else in memory.
static SIX: LazyLock<Tables> = LazyLock::new(|| {
    let Some(folder) = std::env::var_os("ENDGAME_TABLES") else { return build(6) };
    Builder::new(Variant::English, 6).build_into(&folder).unwrap();
    Tables::open(folder).unwrap()
});

fn build(pieces: usize) -> Tables {
    Builder::new(Variant::English, pieces).build().unwrap()
}
