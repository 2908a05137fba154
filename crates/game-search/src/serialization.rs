//! The stored forms that need checking as they are read.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Side;
use crate::matches::Sums;

pub(crate) fn side_index<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    match u8::deserialize(deserializer)? {
        index if usize::from(index) < Side::MAX_COUNT => Ok(index),
        index => {
            Err(D::Error::custom(format_args!("a side is below {}, not {index}", Side::MAX_COUNT)))
        }
    }
}

pub(crate) fn not_empty<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    let items = Vec::deserialize(deserializer)?;
    if items.is_empty() { Err(D::Error::invalid_length(0, &"one at least")) } else { Ok(items) }
}

#[derive(Deserialize)]
pub(crate) struct Outcome {
    winners: u32,
    losers: u32,
}

impl TryFrom<Outcome> for crate::Outcome {
    type Error = &'static str;

    fn try_from(Outcome { winners, losers }: Outcome) -> Result<Self, Self::Error> {
        (winners & losers == 0)
            .then_some(Self { winners, losers })
            .ok_or("a side cannot both win and lose")
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Tally")]
struct Tally {
    games: [u64; 3],
    pairs: [u64; 5],
    forfeits: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    cut_off: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Standing")]
struct Standing {
    games: [u64; 3],
    forfeits: u64,
    rounds: u64,
    points: Sums,
    margins: Sums,
    has_margins: bool,
    met_forfeit: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    cut_off: u64,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn check_tally(tally: crate::Tally) -> Result<crate::Tally, &'static str> {
    /// Far below where sums of tallies would overflow.
    const MOST: u64 = 1 << 48;
    if tally.games.iter().chain(&tally.pairs).any(|&count| count > MOST) {
        return Err("a tally has at most 2^48 games of a kind");
    }
    let ([losses, draws, wins], [none, half, one, most, both]) = (tally.games, tally.pairs);
    // A pair that gave one point is two draws, or a win and a loss.
    let spare = || {
        let decided = losses.checked_sub(2 * none + half)?.min(wins.checked_sub(2 * both + most)?);
        Some(decided + draws.checked_sub(half + most)? / 2)
    };
    let adds_up = spare().is_some_and(|spare| one <= spare)
        && tally.forfeits <= wins + losses
        && tally.cut_off() <= draws;
    adds_up.then_some(tally).ok_or("a tally's pairs and forfeits must be among its games")
}

/// Formats such as postcard do not say where a struct ends. There, this bit of `forfeits` says that the
/// optional last field follows.
const HAS_LAST_FIELD: u64 = 1 << 63;

/// Implements the traits for a form whose `$last` field is newer than the others, and so optional.
macro_rules! grown_form {
    ($form:ident { $($field:ident)* ; $last:ident } $check:expr) => {
        impl Serialize for crate::$form {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let is_marked = !is_default(&self.$last) && !serializer.is_human_readable();
                let forfeits = self.forfeits | if is_marked { HAS_LAST_FIELD } else { 0 };
                $form::serialize(&Self { forfeits, ..*self }, serializer)
            }
        }

        impl<'de> Deserialize<'de> for crate::$form {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                const FIELDS: &[&str] = &[$(stringify!($field),)* stringify!($last)];
                struct Fields;
                impl<'de> Visitor<'de> for Fields {
                    type Value = crate::$form;

                    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                        f.write_str(concat!("struct ", stringify!($form)))
                    }

                    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                        $form::deserialize(MapAccessDeserializer::new(map))
                    }

                    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
                        let older = Take(&mut seq, FIELDS.len() - 1);
                        let mut value = $form::deserialize(SeqAccessDeserializer::new(older))?;
                        if value.forfeits >= HAS_LAST_FIELD {
                            let missing = || A::Error::missing_field(stringify!($last));
                            value.$last = seq.next_element()?.ok_or_else(missing)?;
                        }
                        Ok(value)
                    }
                }
                let value = deserializer.deserialize_struct(stringify!($form), FIELDS, Fields)?;
                $check(Self { forfeits: value.forfeits & !HAS_LAST_FIELD, ..value }).map_err(D::Error::custom)
            }
        }
    };
}

grown_form!(Tally { games pairs forfeits; cut_off } check_tally);
grown_form!(Standing { games forfeits rounds points margins has_margins met_forfeit; cut_off } Ok::<_, &str>);

/// The first so many elements of a sequence.
struct Take<A>(A, usize);

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Take<A> {
    type Error = A::Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, A::Error> {
        let Some(left) = self.1.checked_sub(1) else { return Ok(None) };
        self.1 = left;
        self.0.next_element_seed(seed)
    }
}
