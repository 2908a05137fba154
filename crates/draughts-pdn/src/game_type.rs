//! The tags that name a game's variant.

use draughts_rules::{Color, Variant};

use crate::Tag;

/// The standard's `GameType` numbers. Portuguese draughts (28) is played as Spanish is. Those from
/// [`FIRST_UNOFFICIAL`] on are lidraughts', whose 99 is a game from a FEN.
const NUMBERS: [(u32, Variant); 18] = [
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
    (96, Variant::Breakthrough),
    (97, Variant::Frysk),
    (98, Variant::Antidraughts),
    (99, Variant::International),
];
const FIRST_UNOFFICIAL: u32 = 96;
/// The standard's whole tag, which says that Black starts.
pub(crate) const THAI_IN_FULL: &str = "31,B,8,8,N2,0";

/// A variant, and the details of it that a `GameType` tag may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameType {
    pub(crate) variant: Variant,
    pub(crate) first_mover: Color,
    pub(crate) algebraic: bool,
    /// Whether `a1` is said to be on the side of Black, who starts, as in Jamaican draughts.
    pub(crate) black_has_a1: bool,
    /// Whether FENs call each side by the other's colour, as the standard does in Thai draughts.
    pub(crate) swaps_colours: bool,
}

impl From<Variant> for GameType {
    fn from(variant: Variant) -> Self {
        Self {
            variant,
            first_mover: variant.first_mover(),
            algebraic: variant.is_algebraic(),
            black_has_a1: false,
            swaps_colours: false,
        }
    }
}

impl GameType {
    /// Reads `20`, `23,W,8,8,A0,0` or a variant's name. The corner that a tag gives for the first
    /// square is only a hint, since sites write it wrongly.
    pub(crate) fn parse(value: &str) -> Option<Self> {
        let mut fields = value.split(',').map(str::trim);
        let Ok(number) = fields.next()?.parse() else {
            return variant_named(value).map(Self::from);
        };
        let mut found = Self::from(NUMBERS.iter().find(|entry| entry.0 == number)?.1);
        let size = found.variant.layout().size();
        match (found.variant, fields.next()) {
            (Variant::Pool, Some("W")) => found.first_mover = Color::White,
            (Variant::Thai, Some("B")) => found.swaps_colours = true,
            _ => {}
        }
        // The board's width and height.
        if fields.by_ref().take(2).any(|side| side.parse() != Ok(size)) {
            return None;
        }
        match fields.next().unwrap_or_default().as_bytes() {
            [b'A', corner @ ..] => {
                found.algebraic = size == 8;
                found.black_has_a1 =
                    found.first_mover == Color::Black && matches!(corner, b"0" | b"1");
            }
            [b'N', ..] => found.algebraic = false,
            _ => {}
        }
        Some(found)
    }

    /// The tags that name `variant`. One that has no number of its own in the standard also gets a
    /// `Variant` tag.
    pub(crate) fn tags(variant: Variant) -> impl Iterator<Item = Tag> {
        let number = NUMBERS.iter().find(|entry| entry.1 == variant).map(|entry| entry.0);
        let is_standard =
            number.is_some_and(|number| number < FIRST_UNOFFICIAL) && parent(variant).is_none();
        let name = (!is_standard).then(|| Tag::standard("Variant", variant.name()));
        number.map(|number| Tag::standard("GameType", number.to_string())).into_iter().chain(name)
    }
}

/// The variant whose number a file may give for `variant`, with its name beside it.
pub(crate) fn parent(variant: Variant) -> Option<Variant> {
    match variant {
        Variant::EnglishRegicide => Some(Variant::English),
        Variant::Antidraughts | Variant::Breakthrough => Some(Variant::International),
        Variant::Frysk => Some(Variant::Frisian),
        _ => None,
    }
}

/// The variant that a `Variant` tag names, as sites and programs spell them.
pub(crate) fn variant_named(name: &str) -> Option<Variant> {
    let name = name.trim().to_lowercase();
    let short = name.trim_end_matches(" draughts").trim_end_matches(" checkers");
    match short {
        "standard" | "normal" | "polish" | "from position" | "fromposition" => {
            Some(Variant::International)
        }
        "american" | "american/english" | "english/american" | "checkers" => Some(Variant::English),
        "american pool" => Some(Variant::Pool),
        "anti" | "losing" => Some(Variant::Antidraughts),
        "bt" => Some(Variant::Breakthrough),
        "frysk!" => Some(Variant::Frysk),
        "shashki" => Some(Variant::Russian),
        "portuguese" => Some(Variant::Spanish),
        _ => short.parse().ok(),
    }
}
