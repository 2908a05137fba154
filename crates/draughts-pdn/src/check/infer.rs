//! Infers the variant of a game that names none.

use draughts_rules::Variant;

use super::fen;
use super::fit::{Fit, fit};
use crate::item::plies;
use crate::{Item, Tag, tag};

/// Inference tries these first, in this order.
const COMMONEST: [Variant; 3] = [Variant::English, Variant::International, Variant::Russian];

/// The variants that a game with numbered squares most likely is.
const USUALLY_NUMBERED: [Variant; 2] = [Variant::English, Variant::International];

/// These begin with the same square numbers as a commoner variant, and so fit many a short game of that
/// one with a typo in it.
const LOOKALIKES: [Variant; 3] = [Variant::Spanish, Variant::EnglishRegicide, Variant::Frysk];

/// How many plies further than the best so far an unlikely variant must fit, to be chosen.
const UNLIKELY_MARGIN: usize = 6;

pub(crate) fn needs_inference(tags: &[Tag]) -> bool {
    ["GameType", "Variant"].iter().all(|name| tag::known(tags, name).is_none())
}

/// The variant that a run of games settles on, if every one of them fits it.
pub(crate) fn infer_from_games(games: &[(&[Tag], &[Item])]) -> Option<Variant> {
    let after = |previous, &(tags, items): &(&[Tag], &[Item])| Some(infer(tags, items, previous).0);
    let fits_all = |variant: &Variant| {
        games.iter().all(|(tags, items)| fit((*variant).into(), tags, items).is_complete)
    };
    games.iter().fold(None, after).filter(fits_all)
}

/// The first variant that fits the whole main line, or else the one that fits furthest.
pub(super) fn infer(tags: &[Tag], items: &[Item], previous: Option<Variant>) -> (Variant, Fit) {
    // So that a lone FEN keeps its notation.
    let is_algebraic = plies(items).next().is_none()
        && tag::value_of(tags, "FEN").and_then(fen::is_algebraic) == Some(true);
    let first = previous.unwrap_or(if is_algebraic { Variant::Russian } else { COMMONEST[0] });
    let (mut best, mut best_fit) = (first, fit(first.into(), tags, items));
    // One typo in a file of numbered problems must not turn that game, and all after it, Russian.
    let continues_numbered_file = previous.is_some()
        && best_fit.valid_items > 0
        && plies(items).all(|ply| ply.written.is_in_notation(false));
    let rare = Variant::ALL.iter().copied().filter(|variant| !COMMONEST.contains(variant));
    for variant in COMMONEST.into_iter().chain(rare).filter(|&variant| variant != first) {
        if best_fit.is_complete {
            break;
        }
        let fit = fit(variant.into(), tags, items);
        let is_unlikely = LOOKALIKES.contains(&variant)
            || (continues_numbered_file && !USUALLY_NUMBERED.contains(&variant));
        let margin = if is_unlikely { UNLIKELY_MARGIN } else { 1 };
        if fit.valid_items >= best_fit.valid_items + margin {
            (best, best_fit) = (variant, fit);
        }
    }
    (best, best_fit)
}
