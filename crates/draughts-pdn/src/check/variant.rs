//! Which variant a game is: as the user says, as its tags say, or as its moves show.

use draughts_rules::{Position, Rules, Variant, VariantVisitor};

use super::resolve::resolve;
use super::{Findings, Guidance, fen};
use crate::diagnostic::excerpt;
use crate::game_type::{GameType, variant_named};
use crate::{Game, Item, Severity};

const COMMONEST: [Variant; 3] = [Variant::English, Variant::International, Variant::Russian];

/// These begin with the same square numbers as English draughts, and so fit many a short English
/// game that has a slip in it. To be believed, they must explain this many plies more.
const LOOKALIKES: [Variant; 2] = [Variant::Spanish, Variant::EnglishRegicide];
const LOOKALIKE_MARGIN: usize = 6;

/// `None` for a type of game that has no rules here. The tags are made to name the variant,
/// since the moves are rewritten under it, unless nothing at all speaks for it.
pub(super) fn choose(game: &mut Game, guidance: &Guidance) -> Option<GameType> {
    let find =
        |name| game.tags.iter().find(|tag| tag.is(name) && !matches!(tag.value.trim(), "" | "?"));
    let (type_tag, name_tag) = (find("GameType"), find("Variant"));
    let by_name = name_tag.and_then(|tag| variant_named(&tag.value));
    let tagged = match type_tag.map(|tag| GameType::parse(&tag.value)) {
        Some(Some(english))
            if english.variant == Variant::English && by_name == Some(Variant::EnglishRegicide) =>
        {
            Some(GameType { variant: Variant::EnglishRegicide, ..english })
        }
        Some(by_number) => by_number,
        None => by_name.map(GameType::from),
    };
    let is_numbered = type_tag
        .is_some_and(|tag| tag.value.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    let mut found = Vec::new();
    let mut findings = Findings { diagnostics: &mut found, game: game.number };
    let (chosen, is_sure) = match (guidance.variant, tagged, type_tag.or(name_tag)) {
        (Some(wanted), tagged, tag) if tagged.is_none_or(|tagged| tagged.variant != wanted) => {
            if let Some(tag) = tag {
                let message = format!(
                    "the {} tag says {}, but the game is read as {wanted}",
                    tag.name,
                    excerpt(&tag.value)
                );
                findings.add(Severity::Warning, "variant", tag.place, message);
            }
            (Some(wanted.into()), true)
        }
        (_, Some(tagged), _) if is_numbered => {
            if let (Some(tag), true) =
                (name_tag, by_name.is_some_and(|named| named != tagged.variant))
            {
                let message = format!(
                    "the Variant tag says {}, but the GameType tag says {}, and stands",
                    excerpt(&tag.value),
                    tagged.variant
                );
                findings.add(Severity::Warning, "variant", tag.place, message);
            }
            (Some(tagged), false)
        }
        (_, Some(tagged), _) => (Some(tagged), true),
        (_, None, Some(tag)) if tag.is("GameType") => {
            let message = format!(
                "there are no rules here for GameType {}, so its moves are kept unchecked",
                excerpt(&tag.value)
            );
            findings.add(Severity::Error, "variant", tag.place, message);
            (None, false)
        }
        (_, None, unknown_name) => {
            let (variant, fit) = infer(game, guidance.previous);
            let is_empty = fit.is_whole && fit.explained == 0;
            if !is_empty && (guidance.previous != Some(variant) || unknown_name.is_some()) {
                let how = if fit.is_whole { "fits" } else { "comes nearest" };
                let message = format!(
                    "no known variant is named, so the game is read as {variant}, which {how}"
                );
                findings.add(Severity::Warning, "variant", guidance.place, message);
            }
            (Some(variant.into()), fit.explained > 0)
        }
    };
    game.diagnostics.append(&mut found);
    if let Some(chosen) = chosen.filter(|_| is_sure) {
        if by_name.is_some_and(|named| named != chosen.variant) {
            game.tags.retain(|tag| !tag.is("Variant"));
        }
        for tag in GameType::tags(chosen.variant) {
            // An unknown name is the user's text, and stays.
            if tag.is("GameType") || game.tag("Variant").is_none_or(|name| name.trim().len() < 2) {
                game.put_tag(tag);
            }
        }
    }
    chosen
}

/// How well a variant explains a game's main line.
#[derive(Clone, Copy)]
struct Fit {
    /// The positions and moves that make sense before the first that does not.
    explained: usize,
    is_whole: bool,
}

fn infer(game: &Game, previous: Option<Variant>) -> (Variant, Fit) {
    let first = previous.unwrap_or(COMMONEST[0]);
    let mut best = (first, first.dispatch(Trial(game)));
    // Nor should one slip in a file of numbered problems turn it, and all after it, into Russian.
    let is_in_context = previous.is_some()
        && best.1.explained > 0
        && game.plies().all(|ply| ply.written.is_all_in(false));
    let rare = Variant::ALL.iter().copied().filter(|variant| !COMMONEST.contains(variant));
    for variant in COMMONEST.into_iter().chain(rare).filter(|&variant| variant != first) {
        if best.1.is_whole {
            break;
        }
        let fit = variant.dispatch(Trial(game));
        let is_lookalike =
            LOOKALIKES.contains(&variant) || (is_in_context && !COMMONEST[..2].contains(&variant));
        let margin = if is_lookalike { LOOKALIKE_MARGIN } else { 1 };
        if fit.explained >= best.1.explained + margin {
            best = (variant, fit);
        }
    }
    best
}

struct Trial<'a>(&'a Game);

impl VariantVisitor for Trial<'_> {
    type Output = Fit;

    fn visit<V: Rules>(self, rules: V) -> Fit {
        let mut explained = 0;
        let is_whole = play_through(rules, self.0, &mut explained).is_some();
        Fit { explained, is_whole }
    }
}

fn play_through<V: Rules>(rules: V, game: &Game, explained: &mut usize) -> Option<()> {
    let set_up = |text: &str, current: Option<Position>, following| {
        fen::read(rules.variant().into(), text, current, following).ok()?.position.with_rules(rules)
    };
    let mut position = match game.tag("FEN").filter(|fen| !fen.trim().is_empty()) {
        Some(fen) => set_up(fen, None, &game.items).inspect(|_| *explained += 1)?,
        None => Position::start(rules),
    };
    for (index, item) in game.items.iter().enumerate() {
        let following = &game.items[index + 1..];
        match item {
            Item::Ply(ply) => {
                position.play_unchecked(resolve(&position, &ply.written, following)?.0)
            }
            Item::SetUp(new) => {
                position = set_up(&new.text, Some(position.to_dynamic()), following)?
            }
            _ => continue,
        }
        *explained += 1;
    }
    Some(())
}
