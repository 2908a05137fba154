use std::fmt;

use super::entry::{Entry, after, final_verdict};
use super::keys::{KeyMap, StateKey};
use super::sweeps::Table;
use crate::{Game, Score, Verdict};

/// The true result of every state that a [`Retrograde`](crate::Retrograde) analysis has covered.
///
/// It takes each state as the start of a game, so it knows nothing of positions that have already
/// been repeated. A search that has it through [`WithTablebase`](crate::WithTablebase) minds those.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Limits, Retrograde, Score, Side};
///
/// let table = Retrograde::new(Sticks).solve(&(100, Side::FIRST), Limits::new())?;
/// let pile = (42, Side::SECOND);
/// assert_eq!((table.score(&pile), table.best(&pile)), (Some(Score::WinIn(21)), Some(2)));
/// assert_eq!(table.score(&(101, Side::FIRST)), None);
/// # Ok::<(), game_search::RetrogradeError>(())
/// ```
#[doc(alias("database", "lookup_table"))]
pub struct Tablebase<G: Game> {
    pub(super) game: G,
    pub(super) entries: Entries<G>,
}

pub(super) enum Entries<G: Game> {
    Keyed(KeyMap),
    /// With `NumberedGame::number`, so that probing needs no more than a [`Game`].
    Numbered(Table, fn(&G, &G::State) -> Option<u64>),
}

impl<G: Game> Tablebase<G> {
    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Whether it was solved by numbers, and so also covers states that cannot be reached.
    pub fn is_numbered(&self) -> bool {
        matches!(self.entries, Entries::Numbered(..))
    }

    /// Whether its wins and losses have distances.
    pub(super) fn has_distances(&self) -> bool {
        !matches!(self.entries, Entries::Numbered(Table::Results(_), _))
    }

    /// What `state` is worth to its mover, or `None` if it is not covered. A distance is exact: the
    /// winner hurries and the loser delays. A finished game is a draw, or a win or loss in 0 plies.
    pub fn score(&self, state: &G::State) -> Option<Score> {
        if !self.game.accepts(state) {
            return None;
        }
        if let Some(verdict) = final_verdict(&self.game, state).ok()? {
            return Some(Entry::ended(verdict).score());
        }
        Some(match &self.entries {
            Entries::Keyed(map) => Entry(*map.get(&StateKey::of(&self.game, state)?)?).score(),
            // A numbered table is solved with no draw count.
            Entries::Numbered(..) if self.game.plies_to_draw(state).is_some() => return None,
            Entries::Numbered(Table::Distances(distances), number) => {
                distances.get(number(&self.game, state)?)?.score()
            }
            Entries::Numbered(Table::Results(results), number) => {
                match results.get(number(&self.game, state)?)? {
                    Verdict::Loss => Score::Loss,
                    Verdict::Draw => Score::Draw,
                    Verdict::Win => Score::Win,
                }
            }
        })
    }

    /// The moves that keep the [score](Self::score), in the game's order. There are none if the game
    /// is over or the state is not covered.
    ///
    /// A table without [distances](crate::Retrograde::distances) cannot tell a move that makes progress from
    /// one that goes round in a cycle. So in a won state it gives only the moves that win at once, if any.
    pub fn best_moves(&self, state: &G::State) -> Vec<G::Move> {
        let mut scored = self.score(state).map_or(Vec::new(), |_| self.move_scores(state));
        let best = scored.iter().map(|&(_, score)| score).max().flatten();
        scored.retain(|&(_, score)| score == best && score != Some(Score::Win));
        scored.into_iter().map(|(mv, _)| mv).collect()
    }

    /// Each legal move, and what the state after it is worth to the side that makes it.
    pub(super) fn move_scores(&self, state: &G::State) -> Vec<(G::Move, Option<Score>)> {
        let mut moves = Vec::new();
        if self.game.outcome(state).is_none() {
            self.game.legal_moves(state, &mut moves);
        }
        let with_score = |mv| {
            let (child, turn_passes) = after(&self.game, state, &mv);
            (mv, self.score(&child).map(|score| if turn_passes { -score } else { score }))
        };
        moves.into_iter().map(with_score).collect()
    }

    /// The first of the [best moves](Self::best_moves).
    pub fn best(&self, state: &G::State) -> Option<G::Move> {
        self.best_moves(state).into_iter().next()
    }

    /// How many states have `verdict` for their mover, finished ones included. Those that share a
    /// key or a number count once. It reads the whole table.
    pub fn count(&self, verdict: Verdict) -> u64 {
        let has_verdict = |entry: &Entry| entry.verdict() == verdict;
        match &self.entries {
            Entries::Keyed(map) => {
                map.values().copied().map(Entry).filter(has_verdict).count() as u64
            }
            Entries::Numbered(Table::Results(results), _) => results.count_of(verdict),
            Entries::Numbered(Table::Distances(distances), _) => {
                let entries = (0..distances.count()).filter_map(|number| distances.get(number));
                entries.filter(has_verdict).count() as u64
            }
        }
    }
}

impl<G: Game> fmt::Debug for Tablebase<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.entries {
            Entries::Keyed(map) => write!(f, "Tablebase({} keys)", map.len()),
            Entries::Numbered(table, _) => write!(f, "Tablebase({} numbers)", table.count()),
        }
    }
}
