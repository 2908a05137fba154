//! The information sets that have been met, and the numbering of their moves.

use std::ops::Range;

use game_search::{Cancel, Game, Side, list_choices};
use rustc_hash::FxHashMap;

use super::fingerprint::fingerprint;
use super::{CfrError, Result, deal};
use crate::rules::{SetKey, set_key};

/// With the slack of tables that grow by doubling.
const BYTES_PER_SET: usize = 128;
/// A solver keeps up to six numbers for each.
const BYTES_PER_SEQUENCE: usize = 48;

/// A *sequence* is all of one side's moves so far. With perfect recall its last move tells it, so the moves of all the
/// sets are numbered as sequences. The first numbers are the sides' empty sequences.
pub(super) struct Sets {
    /// A set comes after those that lead to it.
    pub(super) list: Vec<Set>,
    pub(super) sequences: usize,
    places: FxHashMap<SetKey, usize>,
    pub(super) allowance: Allowance,
    pub(super) fingerprint: u64,
}

#[derive(Clone)]
pub(super) struct Set {
    pub(super) key: SetKey,
    /// The mover's sequence that leads here.
    pub(super) parent: usize,
    /// The sequences that its moves make.
    pub(super) moves: Range<usize>,
}

/// The memory that is left, and whether to go on at all.
#[derive(Clone, Debug)]
pub(super) struct Allowance {
    pub(super) budget_mb: usize,
    pub(super) used: usize,
    pub(super) cancel: Cancel,
}

impl Allowance {
    pub(super) fn take(&mut self, bytes: usize) -> Result<()> {
        self.used = self.used.saturating_add(bytes);
        // Sequences are stored in 32 bits, which this many bytes cannot exceed.
        let most = (self.budget_mb as u64)
            .saturating_mul(1 << 20)
            .min(BYTES_PER_SEQUENCE as u64 * u64::from(u32::MAX));
        if self.used as u64 > most {
            Err(CfrError::OverBudget { budget_mb: self.budget_mb })
        } else {
            Ok(())
        }
    }
}

impl Sets {
    pub(super) fn new<G: Game>(game: &G, start: &G::State, allowance: Allowance) -> Result<Self> {
        if !(1..=Side::MAX_COUNT).contains(&game.sides()) {
            return Err(game_search::SearchError::SideCount(game.sides()).into());
        }
        if !game.accepts(start) {
            return Err(game_search::SearchError::OtherRules.into());
        }
        if game.repetition_limit().is_some() {
            return Err(CfrError::Repetition);
        }
        if deal::has_begun(game, start)? {
            return Err(CfrError::AfterTheDeal);
        }
        Ok(Self {
            list: Vec::new(),
            sequences: game.sides(),
            places: FxHashMap::default(),
            allowance,
            fingerprint: fingerprint(game, start)?,
        })
    }

    /// The set of a state in which a side chooses, and whether it is new. `sequences` are the sides' so far. It
    /// lists the `moves` too.
    #[inline]
    pub(super) fn enter<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        sequences: &[u32],
        moves: &mut Vec<G::Move>,
    ) -> Result<(Set, bool)> {
        game.information_key(state, game.side_to_move(state)).ok_or(CfrError::NothingHidden)?;
        let (side, key) = set_key(game, state)?;
        list_choices(game, state, moves)?;
        let (parent, count) = (sequences[side.index()] as usize, self.list.len());
        let place = *self.places.entry((side, key)).or_insert(count);
        if place == count {
            self.allowance.take(BYTES_PER_SET + BYTES_PER_SEQUENCE * moves.len())?;
            let first = self.sequences;
            self.sequences = first + moves.len();
            self.list.push(Set { key: (side, key), parent, moves: first..self.sequences });
        }
        match &self.list[place] {
            set if set.moves.len() != moves.len() => Err(CfrError::MovesDiffer { side, key }),
            set if set.parent != parent => Err(CfrError::Forgets { side, key }),
            set => Ok((set.clone(), place == count)),
        }
    }
}
