//! The arguments that give a draughts position, and how colours, moves and results are printed.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use draughts_rules::{Color, History, Move, Position, Route, Variant};
use serde::{Deserialize, Serialize};

use crate::error::CommandError;

#[derive(Args, Default)]
pub(crate) struct PositionArguments {
    /// The variant [default: english; english-regicide for play]
    #[arg(long, value_name = "NAME", value_parser = variant_parser(), ignore_case = true)]
    variant: Option<Variant>,
    /// The position to start from, as a FEN such as "B:W18,K24:B1-12" [default: the start]
    #[arg(long, value_parser = crate::input::text)]
    fen: Option<String>,
    /// Moves to play first, such as "11-15 23-19"
    #[arg(long)]
    moves: Option<String>,
}

/// A colour as arguments and JSON spell it.
#[derive(Clone, Copy, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    Black,
    White,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        match color {
            Color::Black => Self::Black,
            Color::White => Self::White,
        }
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        match side {
            Side::Black => Self::Black,
            Side::White => Self::White,
        }
    }
}

pub(crate) fn variant_parser() -> impl TypedValueParser<Value = Variant> {
    PossibleValuesParser::new(Variant::ALL.iter().map(|variant| variant.name()))
        .try_map(|name| name.parse::<Variant>())
}

impl PositionArguments {
    #[cfg(feature = "page")]
    pub(crate) fn is_given(&self) -> bool {
        self.variant.is_some() || self.fen.is_some() || self.moves.is_some()
    }

    pub(crate) fn game(&self) -> Result<History, CommandError> {
        self.game_with_default_variant(Variant::English)
    }

    pub(crate) fn game_with_default_variant(
        &self,
        default: Variant,
    ) -> Result<History, CommandError> {
        let variant = self.variant.unwrap_or(default);
        let mut game = History::new(match &self.fen {
            Some(fen) => Position::from_fen(variant, fen)?,
            None => Position::start(variant),
        });
        game.play_line(self.moves.as_deref().unwrap_or_default())?;
        Ok(game)
    }
}

/// Each route in long notation.
pub(crate) fn route_names(routes: &[Route]) -> Vec<String> {
    routes.iter().map(ToString::to_string).collect()
}

/// Each move of a line, with its whole route.
pub(crate) fn notation(position: &Position, moves: &[Move]) -> Vec<String> {
    route_names(&position.routes_of_line(moves))
}

/// The moves so far.
pub(crate) fn played_moves(game: &History) -> Vec<String> {
    route_names(&game.played_routes())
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
