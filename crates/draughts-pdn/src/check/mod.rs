//! From syntax to sense: which variant a game is, where it starts, and what each move means.

mod fen;
mod lines;
mod resolve;
mod variant;

use draughts_rules::Variant;

use crate::game_type::GameType;
use crate::{Diagnostic, Game, Place, Severity};

/// What the reader knows beyond the game itself.
#[derive(Default)]
pub(crate) struct Guidance {
    /// Overrides the tags.
    pub(crate) variant: Option<Variant>,
    pub(crate) previous: Option<Variant>,
    pub(crate) strict: bool,
    pub(crate) syntax_only: bool,
    /// The games read, this one included, and where this one begins.
    pub(crate) games: u64,
    pub(crate) place: Place,
}

/// Where a check's findings go.
struct Findings<'a> {
    diagnostics: &'a mut Vec<Diagnostic>,
    game: u64,
}

impl Findings<'_> {
    #[cold]
    fn add(&mut self, severity: Severity, code: &'static str, place: Place, message: String) {
        self.diagnostics.push(Diagnostic { severity, code, game: self.game, place, message });
    }
}

/// Checks and numbers every move, and puts the moves and positions into standard form.
pub(crate) fn check(game: &mut Game, guidance: &Guidance) {
    let game_type = if guidance.syntax_only { None } else { variant::choose(game, guidance) };
    game.game_type =
        game_type.unwrap_or_else(|| GameType::from(guidance.variant.unwrap_or(Variant::English)));
    let findings = Findings { diagnostics: &mut game.diagnostics, game: game.number };
    let mut checker = lines::Checker {
        game_type: game.game_type,
        has_rules: game_type.is_some(),
        strict: guidance.strict,
        is_reading: guidance.games > 0,
        findings,
    };
    game.start = checker.start(&mut game.tags, &game.items);
    checker.main_line(&mut game.items, game.start);
}
