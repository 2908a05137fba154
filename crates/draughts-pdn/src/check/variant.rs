//! Chooses a game's variant: the user's, or else the tags', or else one inferred from the moves.

use draughts_rules::Variant;

use super::context::Context;
use super::infer::{infer, needs_inference};
use crate::Item;
use crate::diagnostic::{DiagnosticSink, excerpt};
use crate::game_type::{GameType, parent, variant_named};
use crate::tag::{self, Tag};

/// The game's type, or `None` for one that has no rules here.
///
/// The moves are rewritten under the variant, so the tags are made to name it, unless `GameType`
/// already gives its number or no move speaks for it.
pub(super) fn choose(
    tags: &mut Vec<Tag>,
    items: &[Item],
    context: &Context,
    diagnostics: &mut DiagnosticSink<'_>,
) -> Option<GameType> {
    let find = |name| tag::known(tags, name).map(|index| &tags[index]);
    let (type_tag, name_tag) = (find("GameType"), find("Variant"));
    let by_name = name_tag.and_then(|tag| variant_named(&tag.value));
    let tagged = tagged_type(type_tag, by_name);
    let is_numbered = type_tag
        .is_some_and(|tag| tag.value.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    let (chosen, needs_tags) = match (context.forced_variant, tagged, type_tag.or(name_tag)) {
        (Some(forced), tagged, tag) if tagged.is_none_or(|tagged| tagged.variant != forced) => {
            if let Some(tag) = tag {
                let message = format!(
                    "the {} tag says {}, but the game is read as {forced}",
                    tag.name,
                    excerpt(&tag.value)
                );
                diagnostics.warning("variant", tag.place, message);
            }
            (forced.into(), true)
        }
        (_, Some(tagged), _) if is_numbered => {
            if let Some(tag) = name_tag
                && by_name != Some(tagged.variant)
            {
                let message = format!(
                    "the Variant tag says {}, but the GameType tag says {}, and stands",
                    excerpt(&tag.value),
                    tagged.variant
                );
                diagnostics.warning("variant", tag.place, message);
            }
            (tagged, false)
        }
        (_, Some(tagged), _) => (tagged, true),
        (_, None, Some(tag)) => {
            let message = format!(
                "there are no rules here for {} {}, so its moves are kept unchecked",
                tag.name,
                excerpt(&tag.value)
            );
            diagnostics.error("variant", tag.place, message);
            return None;
        }
        (_, None, None) => {
            let (variant, fit) =
                infer(tags, items, context.previous_variant.or(context.later_variant));
            let is_empty = fit.is_complete && fit.valid_items == 0;
            if !is_empty && context.previous_variant != Some(variant) {
                let how = if fit.is_complete { "fits" } else { "comes nearest" };
                let message =
                    format!("no variant is named, so the game is read as {variant}, which {how}");
                diagnostics.warning("variant", context.place_in_file.unwrap_or_default(), message);
            }
            (variant.into(), fit.valid_plies > 0)
        }
    };
    if by_name.is_some_and(|named| named != chosen.variant) {
        tags.retain(|tag| !tag.is("Variant"));
    }
    if needs_tags {
        write_tags(tags, chosen.variant);
    }
    Some(chosen)
}

/// Tags the variant of a game that is still untagged, if rewriting has made a move legal, as on a turned board, or
/// its positions would now be read as another's. `h10` becomes `4`, for example, which is also an English square.
pub(super) fn tag_after_rewriting(
    tags: &mut Vec<Tag>,
    items: &[Item],
    variant: Variant,
    context: &Context,
) {
    if !needs_inference(tags) {
        return;
    }
    let (inferred, fit) = infer(tags, items, context.previous_variant);
    if inferred != variant || fit.valid_plies > 0 {
        write_tags(tags, variant);
    }
}

/// What the tags say. `GameType` overrides `Variant`, unless that names a variant of its number.
fn tagged_type(type_tag: Option<&Tag>, by_name: Option<Variant>) -> Option<GameType> {
    let Some(type_tag) = type_tag else { return by_name.map(GameType::from) };
    let mut game_type = GameType::parse(&type_tag.value)?;
    if let Some(named) = by_name.filter(|&named| parent(named) == Some(game_type.variant)) {
        game_type.variant = named;
    }
    Some(game_type)
}

/// Makes the tags name `variant`.
fn write_tags(tags: &mut Vec<Tag>, variant: Variant) {
    for new in GameType::tags(variant) {
        // A `Variant` tag is kept unless it is a placeholder: even an unknown name is data.
        let has_name = tag::known(tags, "Variant").is_some();
        if new.is("GameType") || !has_name {
            tag::put(tags, new);
        }
    }
}
