//! How a step or a chain of hops is printed.

use serde_json::{Value, json};
use shortest_moves::{Hex, HoleMove};

pub(super) fn to_json(mv: &HoleMove) -> Value {
    route_to_json(mv.holes(), mv.hops())
}

/// `holes` has the start and each landing, or for a pass only the piece's hole.
pub(super) fn route_to_json(holes: &[Hex], hops: usize) -> Value {
    let pairs: Vec<[i32; 2]> = holes.iter().map(|hole| [hole.x(), hole.y()]).collect();
    json!({ "from": pairs.first(), "to": pairs.last(), "hops": hops, "holes": pairs })
}

pub(super) fn to_text(mv: &HoleMove) -> String {
    format!("{} {mv}", if mv.hops() == 0 { "step" } else { "hop " })
}

pub(super) fn numbered_list(moves: &[HoleMove]) -> String {
    (1..).zip(moves).map(|(number, mv)| format!("{number:>4}. {}\n", to_text(mv))).collect()
}
