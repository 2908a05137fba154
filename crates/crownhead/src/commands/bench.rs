//! Fixed searches. Their node count is the same on every machine, and changes with any change to
//! the rules, the search or the evaluation.

use draughts_engine::{Engine, Limits};
use draughts_rules::{History, Position, Variant};
use serde_json::json;

use crate::error::CommandError;
use crate::output::{Output, pluralize};

/// English positions from the opening to the ending, each with its depth.
const ENGLISH: [(&str, u32); 5] = [
    ("B:W21-32:B1-12", 18),
    ("B:W13,17,19,21,22,24,25,27,28,30,31,32:B1,3,5-12,15,18", 18),
    ("W:W14,19,21,23,26,27,30,32:B1,3,5,6,7,12,13,20", 20),
    ("B:WK7,17,21,24,28:B5,12,13,15,K26", 18),
    ("W:WK19,K23:B12,K28", 22),
];
/// The depth for each variant's start position.
const START_POSITION_DEPTH: u32 = 11;
const TABLE_MB: usize = 16;

pub(super) fn run(output: &Output) -> Result<(), CommandError> {
    let mut searches = Vec::new();
    for (fen, depth) in ENGLISH {
        searches.push((Position::from_fen(Variant::English, fen)?, depth));
    }
    searches.extend(
        Variant::ALL.iter().map(|&variant| (Position::start(variant), START_POSITION_DEPTH)),
    );
    let (mut nodes, mut seconds) = (0, 0.0);
    for (position, depth) in searches {
        let report = Engine::new()
            .table_mb(TABLE_MB)
            .analyze(&History::new(position), Limits::new().depth(depth));
        let report = report.map_err(|error| CommandError::new("game-over", error))?;
        nodes += report.nodes();
        seconds += report.elapsed().as_secs_f64();
    }
    output.answer(&json!({ "nodes": nodes, "seconds": seconds }), || {
        let rate = nodes as f64 / seconds.max(1e-9) / 1e6;
        format!("{} in {seconds:.2} s ({rate:.1} million a second)", pluralize(nodes, "node"))
    })
}
