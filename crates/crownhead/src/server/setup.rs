//! The route `setup`, which gives the variants' boards and rules and the command line's options, and
//! `launch`, by which a later command line replaces those options.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use draughts_engine::Level;
use draughts_rules::{RuleSection, Square, Variant};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::error::JsonBody;
use super::{GameRecord, Server};
use crate::position::Side;

/// The game that the command line describes.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct LaunchOptions {
    /// Different for each run, so that the page applies each run's options once.
    pub(crate) id: String,
    pub(crate) game: GameRecord,
    pub(crate) side: Side,
    pub(crate) level: u32,
    /// Whether the command line gave a position or side, which overrides the saved game.
    pub(crate) replaces_game: bool,
    /// Whether it gave a level, which overrides the saved one.
    pub(crate) replaces_level: bool,
    /// Replaces the seed that the page sends.
    pub(crate) seed: Option<u64>,
}

pub(super) async fn launch(
    State(server): State<Arc<Server>>,
    JsonBody(options): JsonBody<LaunchOptions>,
) {
    *server.launch() = options;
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
            "removesAtOnce": variant.removes_at_once(),
            "squares": Vec::from_iter(variant.squares().iter().map(square)),
            "rules": Vec::from_iter(variant.rules_in_words().iter().map(section)),
        })
    };
    let variants = Vec::from_iter(Variant::ALL.iter().map(variant));
    Json(
        json!({ "variants": variants, "levels": Level::STRONGEST.number(), "launch": *server.launch(), "hasTables": server.tables.is_some() }),
    )
}
