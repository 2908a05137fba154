//! The stored forms that need checking as they are read.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::Side;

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

#[derive(Deserialize)]
pub(crate) struct Tally {
    games: [u64; 3],
    pairs: [u64; 5],
    forfeits: u64,
}

impl TryFrom<Tally> for crate::Tally {
    type Error = &'static str;

    fn try_from(Tally { games, pairs, forfeits }: Tally) -> Result<Self, Self::Error> {
        /// Far below where sums of tallies would overflow.
        const MOST: u64 = 1 << 48;
        if games.iter().chain(&pairs).any(|&count| count > MOST) {
            return Err("a tally has at most 2^48 games of a kind");
        }
        let ([losses, draws, wins], [none, half, one, most, both]) = (games, pairs);
        // A pair that gave one point is two draws, or a win and a loss.
        let spare = || {
            let decided =
                losses.checked_sub(2 * none + half)?.min(wins.checked_sub(2 * both + most)?);
            Some(decided + draws.checked_sub(half + most)? / 2)
        };
        let adds_up = spare().is_some_and(|spare| one <= spare) && forfeits <= wins + losses;
        adds_up
            .then_some(Self { games, pairs, forfeits })
            .ok_or("a tally's pairs and forfeits must be among its games")
    }
}
