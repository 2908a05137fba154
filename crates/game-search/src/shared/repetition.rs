//! The repetition rule, and what it does to results that are found on one path and used on another
//! (the graph history interaction problem).
//!
//! A fastest win never returns to a state, since it could have left out the cycle. So a search may
//! score the first return as a draw, and a win holds on any path. There are two exceptions:
//!
//! - The game so far can leave a key one occurrence short of the limit. Such *drawing keys* end
//!   the game for the whole search, so what is proved holds only for the same set of them.
//! - A cycle that resets a draw count gains plies, so a fastest win may need it.

use crate::Game;
use crate::shared::{ByPly, combine};

/// Why a state counts as drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repetition {
    /// It has a drawing key, so it is drawn on every path of this search.
    History,
    /// It is drawn on this path.
    Cycle,
}

#[derive(Clone, Copy)]
struct Count {
    plies_to_draw: u32,
    /// The latest ply at which `plies_to_draw` rose, or 0.
    last_reset: u32,
}

/// The keys of the game so far and of the path from the root.
#[derive(Clone)]
pub(crate) struct Repetitions {
    /// One for each ply, the root first.
    keys: Vec<Option<u64>>,
    /// Kept only in a game that has a repetition rule.
    counts: ByPly<Count>,
    /// The keys before the root, sorted, so that a long game costs little.
    earlier: Vec<u64>,
    /// Sorted.
    drawing_keys: Vec<u64>,
    /// Whether some moves are left out at the root. A return to it then opens new choices.
    pub(crate) root_is_restricted: bool,
    /// How many plies of the path are null moves, after which `reversible_plies` means nothing.
    pub(crate) passes: u32,
}

impl Repetitions {
    pub(crate) fn new<G: Game>(game: &G, root: &G::State, history: &[G::State]) -> Self {
        // Without the rule, a long game should not slow each of its searches.
        let history = if game.repetition_limit().is_some() { history } else { &[] };
        let recent = history.len().saturating_sub(game.reversible_plies(root));
        let earlier: Vec<_> = history.iter().map(|state| game.key(state)).collect();
        let plies_to_draw = game.plies_to_draw(root).unwrap_or(u32::MAX);
        Self::of_keys(game.key(root), &earlier, recent, game.repetition_limit(), plies_to_draw)
    }

    /// Only the `earlier` keys from `recent` on can be repeated. Not generic, so it is compiled once.
    fn of_keys(
        key: Option<u64>,
        earlier: &[Option<u64>],
        recent: usize,
        limit: Option<u32>,
        plies_to_draw: u32,
    ) -> Self {
        let sorted_keys = |keys: &[Option<u64>], last: Option<u64>| {
            let mut keys: Vec<_> = keys.iter().flatten().copied().chain(last).collect();
            keys.sort_unstable();
            keys
        };
        let limit = limit.map_or(usize::MAX, |limit| limit as usize);
        let drawing_keys = sorted_keys(&earlier[recent..], key)
            .chunk_by(u64::eq)
            .filter(|occurrences| occurrences.len() + 1 >= limit)
            .map(|occurrences| occurrences[0])
            .collect();
        Self {
            keys: vec![key],
            counts: ByPly::filled_with(|| Count { plies_to_draw, last_reset: 0 }),
            earlier: sorted_keys(earlier, None),
            drawing_keys,
            root_is_restricted: false,
            passes: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn key(&self) -> Option<u64> {
        self.keys[self.ply()]
    }

    #[inline(always)]
    pub(crate) fn ply(&self) -> usize {
        self.keys.len() - 1
    }

    #[inline(always)]
    pub(crate) fn push<G: Game>(&mut self, game: &G, state: &G::State) {
        if game.repetition_limit().is_some() {
            let (before, ply) = (self.counts[self.ply()], self.ply() + 1);
            let plies_to_draw = game.plies_to_draw(state).unwrap_or(u32::MAX);
            let rose = plies_to_draw > before.plies_to_draw;
            let last_reset = if rose { ply as u32 } else { before.last_reset };
            self.counts[ply] = Count { plies_to_draw, last_reset };
        }
        self.push_key(game.key(state));
    }

    /// Enough for [`is_at_limit`](Self::is_at_limit) alone.
    #[inline(always)]
    pub(crate) fn push_key(&mut self, key: Option<u64>) {
        self.keys.push(key);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.keys.pop();
    }

    pub(crate) fn restart(&mut self) {
        self.keys.truncate(1);
    }

    /// The same from a root with another key. Enough for [`is_at_limit`](Self::is_at_limit) alone.
    pub(crate) fn restart_at(&mut self, key: Option<u64>) {
        self.restart();
        self.keys[0] = key;
    }

    /// A key for the set of drawing keys. `None` if it is empty.
    pub(crate) fn history_key(&self) -> Option<u64> {
        let keys = self.drawing_keys.iter().copied();
        (!self.drawing_keys.is_empty()).then(|| keys.fold(0, combine))
    }

    /// Whether the rule itself draws the game in `state`, the last one pushed.
    #[inline]
    pub(crate) fn is_at_limit<G: Game>(&self, game: &G, state: &G::State) -> bool {
        self.is_repeated(game, state, |_| false)
    }

    #[inline(always)]
    pub(crate) fn find<G: Game>(&self, game: &G, state: &G::State) -> Option<Repetition> {
        let key = game.repetition_limit().and(self.key())?;
        if !self.drawing_keys.is_empty() && self.is_drawing_key(key) {
            return Some(Repetition::History);
        }
        let gains_nothing = |earlier: usize| {
            self.counts[earlier].plies_to_draw >= self.counts[self.ply()].plies_to_draw
                && (earlier > 0 || !self.root_is_restricted)
        };
        self.is_repeated(game, state, gains_nothing).then_some(Repetition::Cycle)
    }

    #[cold]
    fn is_drawing_key(&self, key: u64) -> bool {
        self.ply() > 0 && self.drawing_keys.binary_search(&key).is_ok()
    }

    /// Whether the key has reached the limit, or returns to a ply for which `is_enough` holds.
    #[inline(always)]
    fn is_repeated<G: Game>(
        &self,
        game: &G,
        state: &G::State,
        is_enough: impl Fn(usize) -> bool,
    ) -> bool {
        let (Some(limit), Some(key)) = (game.repetition_limit(), self.key()) else { return false };
        let (ply, reversible) = (self.ply(), game.reversible_plies(state));
        let (first, mut seen) = (ply.saturating_sub(reversible), 0);
        for (earlier, &other) in (first..).zip(&self.keys[first..ply]) {
            if other == Some(key) {
                if is_enough(earlier) {
                    return true;
                }
                seen += 1;
            }
        }
        if reversible > ply {
            let first = self.earlier.partition_point(|&k| k < key);
            seen += self.earlier[first..].iter().take_while(|&&k| k == key).count();
        }
        seen > 0 && seen + 1 >= limit as usize
    }

    /// Whether either exception can apply to play from `state`.
    #[inline(always)]
    pub(crate) fn may_matter<G: Game>(&self, game: &G, state: &G::State) -> bool {
        game.repetition_limit().is_some()
            && (!self.drawing_keys.is_empty()
                && (self.passes > 0 || game.reversible_plies(state) >= self.ply())
                || self.count_was_reset(game, state))
    }

    /// Whether play from `state` can return to a state of the path that had fewer plies left.
    #[inline(always)]
    pub(crate) fn count_was_reset<G: Game>(&self, game: &G, state: &G::State) -> bool {
        game.repetition_limit().is_some()
            && self.counts[self.ply()].last_reset as usize
                > self.ply().saturating_sub(game.reversible_plies(state))
    }
}
