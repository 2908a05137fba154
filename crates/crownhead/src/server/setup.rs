//! What the page needs to know once: the boards, their rules, and how it was started.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use draughts_engine::Level;
use draughts_rules::{RuleSection, Square, Variant};
use serde::Serialize;
use serde_json::{Value, json};

use super::{GameRecord, Server};
use crate::position::Side;

/// The game that the command line describes.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Launch {
    pub(crate) game: GameRecord,
    pub(crate) side: Side,
    pub(crate) level: u32,
    /// What was asked for outright, and so comes before what the browser has saved.
    pub(crate) replaces_game: bool,
    pub(crate) replaces_level: bool,
}

pub(super) async fn setup(State(server): State<Arc<Server>>) -> Json<Value> {
    let square = |square: Square| json!({ "name": square.to_string(), "row": square.row(), "column": square.column() });
    let section = |section: &RuleSection| json!({ "heading": section.heading(), "sentences": section.sentences() });
    let variant = |variant: &Variant| {
        json!({
            "name": variant.name(),
            "title": variant.title(),
            "size": variant.layout().size(),
            "firstMover": Side::from(variant.first_mover()),
            "squares": Vec::from_iter(variant.squares().iter().map(square)),
            "rules": Vec::from_iter(variant.rules_in_words().iter().map(section)),
        })
    };
    let variants = Vec::from_iter(Variant::ALL.iter().map(variant));
    Json(
        json!({ "variants": variants, "levels": Level::STRONGEST.number(), "launch": server.launch }),
    )
}
