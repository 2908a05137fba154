//! Chooses a game's variant: the user's, or else the tags', or else one inferred from the moves.

use draughts_rules::{Position, Rules, Variant, VariantVisitor};

use super::context::Context;
use super::fen;
use super::resolve::resolve;
use crate::Item;
use crate::diagnostic::{DiagnosticSink, excerpt};
use crate::game_type::{GameType, variant_named};
use crate::item::plies;
use crate::tag::{self, Tag};

/// Inference tries these first, in this order.
const COMMONEST: [Variant; 3] = [Variant::English, Variant::International, Variant::Russian];

/// The variants that a game with numbered squares most likely is.
const USUALLY_NUMBERED: [Variant; 2] = [Variant::English, Variant::International];

/// These begin with the same square numbers as English draughts, and so fit many a short English
/// game that has a typo in it.
const LOOKALIKES: [Variant; 2] = [Variant::Spanish, Variant::EnglishRegicide];

/// How many plies further than the best so far an unlikely variant must fit, to be chosen.
const UNLIKELY_MARGIN: usize = 6;

/// The game's type, or `None` for one that has no rules here.
///
/// The moves are rewritten under the variant, so the tags are made to name it, unless `GameType`
/// already gives its number or there is no evidence for it at all.
pub(super) fn choose(
    tags: &mut Vec<Tag>,
    items: &[Item],
    context: &Context,
    diagnostics: &mut DiagnosticSink<'_>,
) -> Option<GameType> {
    let find = |name| tags.iter().find(|tag| tag.is(name) && !matches!(tag.value.trim(), "" | "?"));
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
                && by_name.is_some_and(|named| named != tagged.variant)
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
        (_, None, Some(tag)) if tag.is("GameType") => {
            let message = format!(
                "there are no rules here for GameType {}, so its moves are kept unchecked",
                excerpt(&tag.value)
            );
            diagnostics.error("variant", tag.place, message);
            return None;
        }
        (_, None, unknown_name) => {
            let (variant, fit) = infer(tags, items, context.previous_variant);
            let is_empty = fit.is_complete && fit.valid_items == 0;
            if !is_empty && (context.previous_variant != Some(variant) || unknown_name.is_some()) {
                let how = if fit.is_complete { "fits" } else { "comes nearest" };
                let message = format!(
                    "no known variant is named, so the game is read as {variant}, which {how}"
                );
                diagnostics.warning("variant", context.place_in_file.unwrap_or_default(), message);
            }
            (variant.into(), fit.valid_items > 0)
        }
    };
    if needs_tags {
        write_tags(tags, chosen.variant, by_name);
    }
    Some(chosen)
}

/// What the tags say. `GameType` overrides `Variant`, except that regicide shares English's number.
fn tagged_type(type_tag: Option<&Tag>, by_name: Option<Variant>) -> Option<GameType> {
    let Some(type_tag) = type_tag else { return by_name.map(GameType::from) };
    let mut game_type = GameType::parse(&type_tag.value)?;
    if game_type.variant == Variant::English && by_name == Some(Variant::EnglishRegicide) {
        game_type.variant = Variant::EnglishRegicide;
    }
    Some(game_type)
}

/// Makes the tags name `variant`. `by_name` is what the `Variant` tag names now.
fn write_tags(tags: &mut Vec<Tag>, variant: Variant, by_name: Option<Variant>) {
    if by_name.is_some_and(|named| named != variant) {
        tags.retain(|tag| !tag.is("Variant"));
    }
    for new in GameType::tags(variant) {
        // A `Variant` tag is kept unless it is a placeholder: even an unknown name is data.
        let has_name = tag::value_of(tags, "Variant").is_some_and(|name| name.trim().len() > 1);
        if new.is("GameType") || !has_name {
            tag::put(tags, new);
        }
    }
}

/// How far a game's main line is valid under a variant.
#[derive(Clone, Copy)]
struct Fit {
    /// The number of FENs and plies before the first that is invalid.
    valid_items: usize,
    is_complete: bool,
}

/// The first variant that fits the whole main line, or else the one that fits furthest.
fn infer(tags: &[Tag], items: &[Item], previous: Option<Variant>) -> (Variant, Fit) {
    let fen = tag::value_of(tags, "FEN").filter(|fen| !fen.trim().is_empty());
    let main_line = MainLine { fen, items };
    let first = previous.unwrap_or(COMMONEST[0]);
    let (mut best, mut best_fit) = (first, first.dispatch(main_line));
    // One typo in a file of numbered problems must not turn that game, and all after it, Russian.
    let continues_numbered_file = previous.is_some()
        && best_fit.valid_items > 0
        && plies(items).all(|ply| ply.written.is_in_notation(false));
    let rare = Variant::ALL.iter().copied().filter(|variant| !COMMONEST.contains(variant));
    for variant in COMMONEST.into_iter().chain(rare).filter(|&variant| variant != first) {
        if best_fit.is_complete {
            break;
        }
        let fit = variant.dispatch(main_line);
        let is_unlikely = LOOKALIKES.contains(&variant)
            || (continues_numbered_file && !USUALLY_NUMBERED.contains(&variant));
        let margin = if is_unlikely { UNLIKELY_MARGIN } else { 1 };
        if fit.valid_items >= best_fit.valid_items + margin {
            (best, best_fit) = (variant, fit);
        }
    }
    (best, best_fit)
}

/// A main line, whose [`Fit`] a variant's `dispatch` measures.
#[derive(Clone, Copy)]
struct MainLine<'a> {
    fen: Option<&'a str>,
    items: &'a [Item],
}

impl VariantVisitor for MainLine<'_> {
    type Output = Fit;

    fn visit<V: Rules>(self, rules: V) -> Fit {
        let mut valid_items = 0;
        let is_complete = self.play(rules, &mut valid_items).is_some();
        Fit { valid_items, is_complete }
    }
}

impl MainLine<'_> {
    /// Counts the valid FENs and plies, and gives `None` at the first that is invalid.
    fn play<V: Rules>(self, rules: V, valid_items: &mut usize) -> Option<()> {
        let set_up = |text: &str, current: Option<Position>, following| {
            let parsed = fen::parse(rules.variant().into(), text, current, following).ok()?;
            parsed.position.with_rules(rules)
        };
        let mut position = match self.fen {
            Some(fen) => set_up(fen, None, self.items)?,
            None => Position::start(rules),
        };
        *valid_items += usize::from(self.fen.is_some());
        for (index, item) in self.items.iter().enumerate() {
            let following = &self.items[index + 1..];
            match item {
                Item::Ply(ply) => {
                    let (mv, _) = resolve(&position, &ply.written, following)?;
                    position.play_unchecked(mv);
                }
                Item::SetUp(new) => {
                    position = set_up(&new.text, Some(position.to_dynamic()), following)?;
                }
                _ => continue,
            }
            *valid_items += 1;
        }
        Some(())
    }
}
