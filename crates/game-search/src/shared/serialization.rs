//! The stored forms that differ from the types in memory, or need checking as they are read.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Side;
use crate::matches::{POINT, Sums};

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

/// A tally by itself. `rest` is written only where the first fields do not imply it.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Self")]
pub(crate) struct Tally {
    games: [u64; 3],
    pairs: [u64; 5],
    forfeits: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    rest: Option<(Standing, u64)>,
}

/// A tally within standings.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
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

#[derive(Serialize, Deserialize)]
pub(crate) struct Standings {
    players: Vec<Standing>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl From<crate::Tally> for Standing {
    fn from(tally: crate::Tally) -> Self {
        let crate::Tally { games, forfeits, rounds, points, margins, has_margins, .. } = tally;
        let (met_forfeit, cut_off) = (tally.met_forfeit, tally.cut_off);
        Self { games, forfeits, rounds, points, margins, has_margins, met_forfeit, cut_off }
    }
}

impl Standing {
    fn into_tally(self, pairs: [u64; 5], further_sides: u64) -> crate::Tally {
        let Self { games, forfeits, rounds, points, margins, has_margins, met_forfeit, cut_off } =
            self;
        crate::Tally {
            games,
            pairs,
            forfeits,
            cut_off,
            rounds,
            points,
            margins,
            has_margins,
            met_forfeit,
            further_sides,
        }
    }
}

impl From<crate::Standings> for Standings {
    fn from(standings: crate::Standings) -> Self {
        Self { players: standings.players.into_iter().map(Standing::from).collect() }
    }
}

impl From<Standings> for crate::Standings {
    fn from(Standings { players }: Standings) -> Self {
        // In each round, a player has every seat once.
        let seats =
            |it: &Standing| it.games.into_iter().fold(0, u64::saturating_add) / it.rounds.max(1);
        let tally = |it: Standing| it.into_tally([0; 5], seats(&it).saturating_sub(2));
        Self { players: players.into_iter().map(tally).collect() }
    }
}

impl From<crate::Tally> for Tally {
    fn from(tally: crate::Tally) -> Self {
        let short = || Self {
            games: tally.games,
            pairs: tally.pairs,
            forfeits: tally.forfeits,
            rest: None,
        };
        let rest = (short().try_into() != Ok(tally)).then(|| (tally.into(), tally.further_sides));
        Self { rest, ..short() }
    }
}

impl TryFrom<Tally> for crate::Tally {
    type Error = &'static str;

    fn try_from(Tally { games, pairs, forfeits, rest }: Tally) -> Result<Self, Self::Error> {
        if games.iter().chain(&pairs).any(|&count| count > 1 << 48) {
            return Err("a tally has at most 2^48 games of a kind");
        }
        let ([losses, draws, wins], [none, half, one, most, both]) = (games, pairs);
        // Each game that is in no pair was a round by itself. A pair that gave one point is two draws, or a win and a loss.
        let singles = || {
            let (lost, won) =
                (losses.checked_sub(2 * none + half)?, wins.checked_sub(2 * both + most)?);
            let drawn = draws.checked_sub(half + most)?;
            let split = one - one.min(drawn / 2);
            Some([lost.checked_sub(split)?, drawn - 2 * (one - split), won.checked_sub(split)?])
        };
        let [lost, drawn, won] = singles()
            .filter(|_| forfeits <= wins + losses)
            .ok_or("a tally's pairs and forfeits must be among its games")?;
        if let Some((standing, further_sides)) = rest {
            return Ok(standing.into_tally(pairs, further_sides));
        }
        let by_halves = [none + lost, half + drawn, one + won, most, both];
        let points = |halves: i128| halves * i128::from(POINT / 2);
        let sum = |power| {
            (0..)
                .zip(by_halves)
                .map(|(halves, count)| points(halves).pow(power) * i128::from(count))
                .sum()
        };
        let (rounds, points) = (by_halves.iter().sum(), Sums { values: sum(1), squares: sum(2) });
        Ok(Self {
            games,
            pairs,
            forfeits,
            rounds,
            points,
            met_forfeit: forfeits > 0,
            ..Self::default()
        })
    }
}

/// Formats such as postcard do not say where a struct ends. There, this bit of `forfeits` says that the
/// optional last field follows.
const HAS_LAST_FIELD: u64 = 1 << 63;

/// Implements the traits for a form whose `$last` field is newer than the others, and so optional.
macro_rules! grown_form {
    ($form:ident { $($field:ident)* ; $last:ident }) => {
        impl Serialize for $form {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let is_marked = !is_default(&self.$last) && !serializer.is_human_readable();
                let forfeits = self.forfeits | if is_marked { HAS_LAST_FIELD } else { 0 };
                Self::serialize(&Self { forfeits, ..*self }, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $form {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                const FIELDS: &[&str] = &[$(stringify!($field),)* stringify!($last)];
                struct Fields;
                impl<'de> Visitor<'de> for Fields {
                    type Value = $form;

                    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                        f.write_str(concat!("struct ", stringify!($form)))
                    }

                    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<$form, A::Error> {
                        $form::deserialize(MapAccessDeserializer::new(map))
                    }

                    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<$form, A::Error> {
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
                Ok(Self { forfeits: value.forfeits & !HAS_LAST_FIELD, ..value })
            }
        }
    };
}

grown_form!(Tally { games pairs forfeits; rest });
grown_form!(Standing { games forfeits rounds points margins has_margins met_forfeit; cut_off });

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
