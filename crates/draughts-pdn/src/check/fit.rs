//! Measures how well a game's main line fits a reading of it.

use draughts_rules::{Position, Rules, VariantVisitor};

use super::fen;
use super::resolve::resolve;
use crate::game_type::GameType;
use crate::{Item, Tag, tag};

#[derive(Clone, Copy, Default)]
pub(super) struct Fit {
    /// The number of FENs and plies before the first that is invalid.
    pub(super) valid_items: usize,
    /// How many of those are plies.
    pub(super) valid_plies: usize,
    /// How many men those FENs have on their crowning rows.
    pub(super) crowned: usize,
    pub(super) is_complete: bool,
}

pub(super) fn fit(game_type: GameType, tags: &[Tag], items: &[Item]) -> Fit {
    let fen = tag::known(tags, "FEN").map(|index| tags[index].value());
    game_type.variant.dispatch_shared(MainLine { game_type, fen, items, fit: Fit::default() })
}

struct MainLine<'a> {
    game_type: GameType,
    fen: Option<&'a str>,
    items: &'a [Item],
    fit: Fit,
}

impl VariantVisitor for MainLine<'_> {
    type Output = Fit;

    fn visit<V: Rules>(mut self, rules: V) -> Fit {
        self.fit.is_complete = self.play(rules).is_some();
        self.fit
    }
}

impl MainLine<'_> {
    /// Counts the valid FENs and plies, and gives `None` at the first that is invalid.
    fn play<V: Rules>(&mut self, rules: V) -> Option<()> {
        let (items, variant) = (self.items, self.game_type.variant);
        let start = match self.fen {
            Some(fen) => self.set_up(fen, None, items)?,
            None => fen::usual_start(self.game_type),
        };
        let mut position = start.with_rules(rules)?;
        for (index, item) in items.iter().enumerate() {
            let following = &items[index + 1..];
            match item {
                Item::Ply(ply) => {
                    position.play_unchecked(resolve(&position, &ply.written, following)?.0);
                    self.fit.valid_items += 1;
                    self.fit.valid_plies += 1;
                }
                Item::SetUp(new) => {
                    let read = || self.set_up(&new.text, Some(position.to_dynamic()), following);
                    position = new.given(variant).or_else(read)?.with_rules(rules)?;
                }
                _ => {}
            }
        }
        Some(())
    }

    fn set_up(
        &mut self,
        text: &str,
        current: Option<Position>,
        following: &[Item],
    ) -> Option<Position> {
        let parsed = fen::parse(self.game_type, text, current, following).ok()?;
        self.fit.valid_items += 1;
        self.fit.crowned += parsed.crowned.len();
        Some(parsed.position)
    }
}
