//! The tags that name a game's variant.

use draughts_rules::{Color, Variant};

use crate::Tag;

/// The standard's `GameType` numbers. Portuguese draughts (28) is played as Spanish is.
const NUMBERS: [(u32, Variant); 14] = [
    (20, Variant::International),
    (21, Variant::English),
    (21, Variant::EnglishRegicide),
    (22, Variant::Italian),
    (23, Variant::Pool),
    (24, Variant::Spanish),
    (25, Variant::Russian),
    (26, Variant::Brazilian),
    (27, Variant::Canadian),
    (28, Variant::Spanish),
    (29, Variant::Czech),
    (30, Variant::Turkish),
    (31, Variant::Thai),
    (40, Variant::Frisian),
];

/// A variant, and the details of it that a `GameType` tag may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameType {
    pub(crate) variant: Variant,
    pub(crate) first_mover: Color,
    pub(crate) algebraic: bool,
}

impl From<Variant> for GameType {
    fn from(variant: Variant) -> Self {
        Self { variant, first_mover: variant.first_mover(), algebraic: variant.is_algebraic() }
    }
}

impl GameType {
    /// Reads `20`, `23,W,8,8,A0,0` or a variant's name. The corner that a tag gives for square 1
    /// is ignored, since sites write it wrongly.
    pub(crate) fn parse(value: &str) -> Option<Self> {
        let mut fields = value.split(',').map(str::trim);
        let Ok(number) = fields.next()?.parse() else {
            return variant_named(value).map(Self::from);
        };
        let mut found = Self::from(NUMBERS.iter().find(|entry| entry.0 == number)?.1);
        let size = found.variant.layout().size();
        // Only pool is played with either colour first.
        if fields.next() == Some("W") && found.variant == Variant::Pool {
            found.first_mover = Color::White;
        }
        // The board's width and height.
        if fields.by_ref().take(2).any(|side| side.parse() != Ok(size)) {
            return None;
        }
        match fields.next().and_then(|notation| notation.bytes().next()) {
            Some(b'A') => found.algebraic = size == 8,
            Some(b'N') => found.algebraic = false,
            _ => {}
        }
        Some(found)
    }

    /// The tags that name `variant`. The standard has no number for regicide, so that also gets a
    /// `Variant` tag.
    pub(crate) fn tags(variant: Variant) -> impl Iterator<Item = Tag> {
        let number = NUMBERS.iter().find(|entry| entry.1 == variant).map(|entry| entry.0);
        let number_suffices =
            number.and_then(|number| Self::parse(&number.to_string())) == Some(variant.into());
        let name = (!number_suffices).then(|| Tag::standard("Variant", variant.name()));
        number.map(|number| Tag::standard("GameType", number.to_string())).into_iter().chain(name)
    }
}

/// The variant that a `Variant` tag names, as sites and programs spell them.
pub(crate) fn variant_named(name: &str) -> Option<Variant> {
    let name = name.trim().to_lowercase();
    let short = name.trim_end_matches(" draughts").trim_end_matches(" checkers");
    match short {
        "standard" | "polish" => Some(Variant::International),
        "american" | "checkers" => Some(Variant::English),
        "american pool" => Some(Variant::Pool),
        "shashki" => Some(Variant::Russian),
        "portuguese" => Some(Variant::Spanish),
        _ => short.parse().ok(),
    }
}
