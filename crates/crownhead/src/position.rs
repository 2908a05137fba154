//! The arguments that name a draughts game.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use draughts_rules::{Color, History, Position, Variant};

use crate::refusal::Refusal;

#[derive(Args, Default)]
pub(crate) struct PositionArguments {
    /// The rules [default: english, or english-regicide for `play`]
    #[arg(long, value_name = "NAME", value_parser = variant_parser(), ignore_case = true)]
    variant: Option<Variant>,
    /// The position to start from, such as "B:W18,K24:B1-12" [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Moves to play first, such as "11-15 23-19"
    #[arg(long)]
    moves: Option<String>,
}

pub(crate) fn variant_parser() -> impl TypedValueParser<Value = Variant> {
    PossibleValuesParser::new(Variant::ALL.iter().map(|variant| variant.name()))
        .try_map(|name| name.parse::<Variant>())
}

impl PositionArguments {
    pub(crate) fn game(&self) -> Result<History, Refusal> {
        self.game_of(Variant::English)
    }

    pub(crate) fn game_of(&self, default: Variant) -> Result<History, Refusal> {
        let variant = self.variant.unwrap_or(default);
        let mut game = History::new(match &self.fen {
            Some(fen) => Position::from_fen(variant, fen)?,
            None => Position::start(variant),
        });
        game.play_line(self.moves.as_deref().unwrap_or_default())?;
        Ok(game)
    }
}

/// The `status` field of the JSON answers.
pub(crate) fn status(game: &History) -> &'static str {
    match game.outcome().map(|outcome| outcome.winner()) {
        None => "playing",
        Some(Some(Color::White)) => "white-wins",
        Some(Some(Color::Black)) => "black-wins",
        Some(None) => "draw",
    }
}
