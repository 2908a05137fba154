//! A hash map from the states of a game, known only by their keys.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use super::Result;
use super::allowance::Allowance;
use crate::Game;
use crate::shared::KeyHasher;

const NO_DRAW_COUNT: u32 = u32::MAX;
const MIN_CAPACITY: usize = 112;

/// A symmetric key, low half first, and the plies to a draw. In words of 32 bits it needs no padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct StateKey(pub(super) [u32; 3]);

impl StateKey {
    #[inline]
    pub(super) fn of<G: Game>(game: &G, state: &G::State) -> Option<Self> {
        let key = game.symmetric_key(state)?;
        let plies_to_draw = game.plies_to_draw(state).unwrap_or(NO_DRAW_COUNT);
        Some(Self([key as u32, (key >> 32) as u32, plies_to_draw]))
    }

    pub(super) fn symmetric_key(self) -> u64 {
        u64::from(self.0[1]) << 32 | u64::from(self.0[0])
    }

    pub(super) fn has_draw_count(self) -> bool {
        self.0[2] != NO_DRAW_COUNT
    }
}

impl Hash for StateKey {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.symmetric_key());
        hasher.write_u64(self.0[2].into());
    }
}

pub(super) type KeyMap = HashMap<StateKey, u32, BuildHasherDefault<KeyHasher>>;

/// Doubles the map if it is full. While it grows, both tables exist.
#[inline]
pub(super) fn make_room(map: &mut KeyMap, allowance: &mut Allowance) -> Result<()> {
    // The standard map has eight slots for every seven entries, and a control byte for each.
    let bytes =
        |capacity: usize| capacity as u64 * 8 / 7 * (size_of::<(StateKey, u32)>() as u64 + 1);
    let capacity = map.capacity();
    if map.len() == capacity {
        let more = capacity.max(MIN_CAPACITY);
        allowance.take(bytes(capacity + more), || map.try_reserve(more).is_ok())?;
        allowance.give_back(bytes(capacity));
    }
    Ok(())
}
