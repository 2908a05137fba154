//! Dutch columns put Black's moves in brackets, as in `1. 32-28 (18-23) 2. 38-32`, where PDN has
//! variations.

use super::context::Context;
use super::fit::fit;
use super::variant;
use crate::diagnostic::DiagnosticSink;
use crate::item::{plies, plies_before_set_up};
use crate::{Item, Ply, Tag};

/// Moves the bracketed replies into the main line, if more of it is legal that way.
pub(super) fn unbracket(
    tags: &[Tag],
    items: &mut Vec<Item>,
    context: &Context,
    diagnostics: &mut DiagnosticSink<'_>,
) {
    let replies =
        Vec::from_iter((0..items.len()).filter_map(|index| Some((index, reply_at(items, index)?))));
    let Some(&(first, reply)) = replies.first() else { return };
    let mut joined = Vec::new();
    for (index, item) in items.iter().enumerate() {
        match item {
            Item::Variation(inner)
                if replies.binary_search_by_key(&index, |reply| reply.0).is_ok() =>
            {
                joined.extend_from_slice(inner)
            }
            item => joined.push(item.clone()),
        }
    }
    let legal_plies = |items: &[Item]| {
        let unheard = &mut DiagnosticSink { list: &mut Vec::new(), game: 0 };
        let game_type = variant::choose(&mut tags.to_vec(), items, context, unheard);
        game_type.map_or(0, |game_type| fit(game_type, tags, items).valid_plies)
    };
    if legal_plies(&joined) <= legal_plies(items) {
        return;
    }
    // Where all the other replies are bare, an annotator may be showing what could have followed.
    if plies(&items[first..]).next().is_none() && plies(items).count() > 1 {
        let message = format!(
            "({}) is a reply in brackets, and is kept as a variation; remove the brackets if it was played",
            reply.written
        );
        return diagnostics.error("variation", reply.place, message);
    }
    let message = "the replies are in brackets, and are read as the main line".into();
    diagnostics.repair(context.strict, "variation", reply.place, message);
    *items = joined;
}

/// The ply of the variation at `index`, if that is its only one and it stands where a reply is missing.
#[inline]
fn reply_at(items: &[Item], index: usize) -> Option<&Ply> {
    let Item::Variation(inner) = &items[index] else { return None };
    let is_play = |item: &&Item| !matches!(item, Item::Comment(_) | Item::Nag(_));
    let mut inner = inner.iter().filter(is_play);
    let before = items[..index].iter().rfind(is_play);
    let (Some(Item::Ply(before)), Some(Item::Ply(reply)), None) =
        (before, inner.next(), inner.next())
    else {
        return None;
    };
    let next = plies_before_set_up(&items[index..]).next().and_then(|next| next.number);
    let is_missing = match (before.number, reply.number) {
        (None, None) => true,
        (number, None) => next != number,
        // We write a continuation with its number too, but then no move is missing.
        (number, of_reply) => of_reply == number && next > number,
    };
    is_missing.then_some(reply)
}
