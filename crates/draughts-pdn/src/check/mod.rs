//! Semantic checks: which variant a game is, where it starts, and which legal move each ply is.
//!
//! `replies` finds the main line, `variant` chooses the rules, `orientation` and `colours` find which way round
//! the board and the sides are, and `replay` plays every line. They read positions with `fen` and moves with
//! `resolve`. They work on tags and items, and know nothing of `Game`.

mod colours;
mod context;
mod fen;
mod fit;
mod infer;
mod orientation;
mod replay;
mod replies;
mod resolve;
mod variant;

use draughts_rules::{Position, Variant};

pub(crate) use context::Context;
pub(crate) use fen::swap_colours;
pub(crate) use infer::{infer_from_games, needs_inference};

use crate::diagnostic::DiagnosticSink;
use crate::game_type::GameType;
use crate::{Item, Tag};

/// What a check learns about a game as a whole.
pub(crate) struct Checked {
    pub(crate) game_type: GameType,
    /// `None` if the FEN is bad, or there are no rules to check by.
    pub(crate) start: Option<Position>,
}

/// Checks and numbers every move, and puts the moves and positions into standard form.
pub(crate) fn check(
    tags: &mut Vec<Tag>,
    items: &mut Vec<Item>,
    context: &Context,
    mut diagnostics: DiagnosticSink<'_>,
) -> Checked {
    let (is_just_read, mut is_upside_down) = (context.place_in_file.is_some(), false);
    let chosen = if context.syntax_only {
        None
    } else {
        let is_from_playstrategy = orientation::is_from_playstrategy(tags);
        if is_just_read {
            replies::unbracket(tags, items, context, &mut diagnostics);
        }
        let mut chosen = variant::choose(tags, items, context, &mut diagnostics);
        if let (Some(game_type), true) = (&mut chosen, is_just_read) {
            orientation::correct(game_type, tags, items, is_from_playstrategy, &mut diagnostics);
            is_upside_down = colours::correct(*game_type, tags, items, &mut diagnostics).is_err();
        }
        chosen.map(|game_type| colours::of_thai(game_type, tags, items, &mut diagnostics))
    };
    let game_type =
        chosen.unwrap_or_else(|| context.forced_variant.unwrap_or(Variant::English).into());
    let mut replay = replay::Replay {
        game_type,
        has_rules: chosen.is_some(),
        strict: context.strict,
        is_just_read,
        diagnostics,
    };
    let start = if is_upside_down { None } else { replay.start_position(tags, items) };
    replay.main_line(items, start);
    if chosen.is_some() {
        variant::tag_after_rewriting(tags, items, game_type.variant, context);
    }
    Checked { game_type, start }
}
