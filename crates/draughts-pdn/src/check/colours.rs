//! Files whose FENs call each side by the other's colour.

use std::cmp::{Ordering, Reverse};

use draughts_rules::{Color, Position, Variant};

use super::fen;
use super::fit::fit;
use crate::diagnostic::DiagnosticSink;
use crate::game_type::{GameType, THAI_IN_FULL};
use crate::{Item, Tag, tag};

/// Published problems leave the `K` off a king or two. This many men on crowning rows are no such slip.
const MANY_CROWNED: usize = 3;
/// A mistyped game can be legal for a ply or two with its colours swapped, but hardly for this many.
const MANY_PLIES: usize = 4;

/// The FEN has each army at the other's end, and no swap of colours explains it.
pub(super) struct UpsideDown;

/// Some programs call the side that starts White in every variant. Where we call it Black, this
/// swaps the colours in the FENs and the players' tags, if the position or the moves show the need.
pub(super) fn correct(
    tagged: GameType,
    tags: &mut [Tag],
    items: &mut [Item],
    diagnostics: &mut DiagnosticSink<'_>,
) -> Result<(), UpsideDown> {
    let index = tag::known(tags, "FEN").filter(|_| tagged.variant != Variant::Thai);
    let Some(Tag { value, place, .. }) = index.map(|index| &tags[index]) else { return Ok(()) };
    let as_tagged = fit(tagged, tags, items);
    if as_tagged.is_complete && as_tagged.crowned < MANY_CROWNED {
        return Ok(());
    }
    let other = GameType { swaps_colours: true, ..tagged };
    let Ok(start) = fen::parse(other, value, None, items) else { return Ok(()) };
    let swapped = fit(other, tags, items);
    let gain = swapped.valid_plies.checked_sub(as_tagged.valid_plies);
    let has_evidence = gain.is_some_and(|gain| {
        let is_hinted = gain > 0 || as_tagged.crowned >= MANY_CROWNED;
        gain >= MANY_PLIES
            || is_hinted && swapped.is_complete && white_lead(&start.position).is_lt()
    });
    if !has_evidence || swapped.crowned > 0 {
        return Ok(());
    }
    if tagged.first_mover == Color::White {
        let message = "each side's men stand at the other's end of the board, so the FEN's colours or squares are reversed";
        diagnostics.error("bad-fen", *place, message.into());
        return Err(UpsideDown);
    }
    let message = "the file calls the side that starts White, so its colours are swapped";
    diagnostics.warning("orientation", *place, message.into());
    tags.iter_mut().for_each(swap_in_tag);
    swap_in_set_ups(items);
    Ok(())
}

fn swap_in_tag(tag: &mut Tag) {
    if tag.is("FEN") {
        tag.value = fen::swap_colours(&tag.value);
    } else if let Some(rest) = tag.name.strip_prefix("White") {
        tag.name = format!("Black{rest}");
    } else if let Some(rest) = tag.name.strip_prefix("Black") {
        tag.name = format!("White{rest}");
    }
}

/// The reader limits the depth of variations.
fn swap_in_set_ups(items: &mut [Item]) {
    for item in items {
        match item {
            Item::SetUp(set_up) => set_up.text = fen::swap_colours(&set_up.text),
            Item::Variation(inner) => swap_in_set_ups(inner),
            _ => {}
        }
    }
}

/// The standard calls the side that starts Thai draughts Black, and we call it White. A game's FENs have
/// the colours under which no man is on its crowning row and more moves are legal. The tag settles a tie.
pub(super) fn of_thai(
    tagged: GameType,
    tags: &[Tag],
    items: &[Item],
    diagnostics: &mut DiagnosticSink<'_>,
) -> GameType {
    let has_fen = || {
        tag::known(tags, "FEN").is_some() || items.iter().any(|item| matches!(item, Item::SetUp(_)))
    };
    if tagged.variant != Variant::Thai || !has_fen() {
        return tagged;
    }
    let other = GameType { swaps_colours: !tagged.swaps_colours, ..tagged };
    let [as_tagged, otherwise] = [tagged, other].map(|game_type| fit(game_type, tags, items));
    let [as_tagged, otherwise] =
        [as_tagged, otherwise].map(|fit| (Reverse(fit.crowned), fit.valid_items));
    if as_tagged == otherwise
        && !tagged.swaps_colours
        && let Some(tag) = tag::known(tags, "FEN").map(|index| &tags[index])
        && fen::parse(tagged, &tag.value, None, items)
            .is_ok_and(|fen| white_lead(&fen.position).is_gt())
    {
        let message = format!(
            "the FEN is read with White's men moving up; if Black's do, give GameType \"{THAI_IN_FULL}\""
        );
        diagnostics.warning("orientation", tag.place, message);
    }
    if otherwise > as_tagged { other } else { tagged }
}

/// How far up the board White's men stand, on average, against Black's. At the start it is less.
fn white_lead(position: &Position) -> Ordering {
    let [white, black] = [Color::White, Color::Black].map(|color| position.men(color));
    let rows = |men: draughts_rules::SquareSet| {
        men.iter().map(|man| usize::from(man.row())).sum::<usize>()
    };
    (rows(black) * white.len()).cmp(&(rows(white) * black.len()))
}
