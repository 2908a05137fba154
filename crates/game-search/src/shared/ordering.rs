//! Move ordering. The sooner the best move comes, the more alpha-beta skips.

use std::ops::Range;

use crate::Game;
use crate::shared::widening::MAX_DOUBT;
use crate::shared::{Doubts, History, MAX_SCORE, MoveKey};

/// With a policy, a move's priority falls by this for each unit of its logit.
const PRIORITY_PER_LOGIT: f32 = 256.0;
/// What a killer, or the best history score, then adds to it.
const HISTORY_WEIGHT: i32 = 400;

/// A move's place in the order. From the high bits down: its priority, its history score and its
/// index, inverted so that the first generated wins a tie.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u64);

impl Rank {
    /// Keeps a number in 16 bits without a sign.
    const BIAS: i32 = 0x8000;

    #[inline]
    fn new(priority: i32, history: i32, index: u32) -> Self {
        let priority = priority.clamp(1 - Self::BIAS, Self::BIAS - 1) + Self::BIAS;
        Self((priority as u64) << 48 | ((history + Self::BIAS) as u64) << 32 | u64::from(!index))
    }

    #[inline]
    fn priority(self) -> i32 {
        (self.0 >> 48) as i32 - Self::BIAS
    }

    #[inline]
    fn history(self) -> i32 {
        i32::from((self.0 >> 32) as u16) - Self::BIAS
    }

    #[inline]
    fn index(self) -> u32 {
        !(self.0 as u32)
    }
}

/// The moves of one state, handed out in stages, since most searches are cut off by their first
/// move. The rest are ranked only after the table's move, and sorted only after the first. The
/// implausible ones are ranked last of all.
#[derive(Clone)]
pub(crate) struct MovePicker<M> {
    pub(crate) moves: Vec<M>,
    pub(crate) doubts: Doubts,
    /// Whether a move has been left out for its doubt.
    pub(crate) has_skipped: bool,
    /// Taken from the back.
    queue: Vec<Rank>,
    /// The last one taken from the queue.
    current: Rank,
    median_priority: i32,
    /// The indices of the moves handed out so far.
    tried: Vec<u32>,
    stage: Stage,
    /// The last two moves that cut off a search at this ply.
    killers: [Option<MoveKey>; 2],
    /// Whether it has handed out a move in this search.
    pub(crate) has_been_used: bool,
}

#[derive(Clone, Copy)]
enum Stage {
    TableMove(usize),
    Unranked,
    Unsorted,
    /// The implausible moves are still to be ranked.
    PlausibleSorted,
    Sorted,
}

impl<M> MovePicker<M> {
    pub(crate) fn new() -> Self {
        Self {
            moves: Vec::new(),
            doubts: Doubts::default(),
            has_skipped: false,
            queue: Vec::new(),
            current: Rank::default(),
            median_priority: 0,
            tried: Vec::new(),
            stage: Stage::Sorted,
            killers: [None; 2],
            has_been_used: false,
        }
    }

    /// Makes it as new for another search, but keeps its buffers.
    pub(crate) fn reset(&mut self) {
        (self.killers, self.has_been_used) = ([None; 2], false);
    }

    /// Begins to hand out `self.moves`, starting with `table_move`.
    #[inline(always)]
    pub(crate) fn begin<G: Game<Move = M>>(
        &mut self,
        game: &G,
        state: &G::State,
        table_move: Option<u16>,
    ) {
        self.doubts.begin(game, state, &mut self.moves);
        self.has_skipped = false;
        self.tried.clear();
        self.queue.clear();
        self.stage = match table_move.map(usize::from) {
            _ if self.moves.len() == 1 => Stage::TableMove(0),
            Some(index) if index < self.moves.len() => Stage::TableMove(index),
            _ => Stage::Unranked,
        };
    }

    /// Begins to hand out the moves at `indices`, in that order. They keep their doubts.
    pub(crate) fn begin_in_order(&mut self, indices: &[usize]) {
        self.has_skipped = false;
        self.tried.clear();
        self.queue.clear();
        self.queue.extend(indices.iter().rev().map(|&index| Rank::new(0, 0, index as u32)));
        (self.stage, self.median_priority) = (Stage::Sorted, 0);
    }

    /// How many moves have been handed out.
    #[inline]
    pub(crate) fn tried(&self) -> usize {
        self.tried.len()
    }

    /// The next move whose doubt is at most `max_doubt`, which must not rise from call to call. `rate` may
    /// give the moves their policy, and is called when they are ranked.
    #[inline(always)]
    pub(crate) fn next<G: Game<Move = M>>(
        &mut self,
        (game, state, history): (&G, &G::State, &History),
        max_doubt: u32,
        mut rate: impl FnMut(&mut Doubts, &[M]),
    ) -> Option<usize> {
        let index = if let Stage::TableMove(index) = self.stage {
            self.stage = Stage::Unranked;
            index as u32
        } else {
            loop {
                if !matches!(self.stage, Stage::Sorted) {
                    self.order((game, state, history), max_doubt, &mut rate);
                }
                self.current = self.queue.pop()?;
                let index = self.current.index();
                if self.doubts.of(index as usize) <= max_doubt
                    || game.is_forcing(state, &self.moves[index as usize])
                {
                    break index;
                }
                self.has_skipped = true;
            }
        };
        self.tried.push(index);
        self.has_been_used = true;
        Some(index as usize)
    }

    /// Puts the best of the moves that are left at the back of the queue.
    #[inline(never)]
    fn order<G: Game<Move = M>>(
        &mut self,
        context: (&G, &G::State, &History),
        max_doubt: u32,
        rate: &mut impl FnMut(&mut Doubts, &[M]),
    ) {
        let (plausible, all) = (self.doubts.plausible, self.moves.len());
        if let Stage::Unranked = self.stage {
            if plausible > 1 {
                rate(&mut self.doubts, &self.moves);
            }
            self.rank(context, 0..plausible);
        }
        if self.tried.is_empty() {
            self.stage = Stage::Unsorted;
            if let Some((best, _)) = self.queue.iter().enumerate().max_by_key(|&(_, &rank)| rank) {
                let last = self.queue.len() - 1;
                self.queue.swap(best, last);
            }
        } else if !matches!(self.stage, Stage::PlausibleSorted) {
            self.stage = if plausible < all { Stage::PlausibleSorted } else { Stage::Sorted };
            self.queue.sort_unstable();
            let median = self.queue.get(self.queue.len() / 2);
            self.median_priority = median.map_or(0, |rank| rank.priority());
        }
        if self.queue.is_empty() && plausible < all {
            self.stage = Stage::Sorted;
            if max_doubt < MAX_DOUBT {
                self.has_skipped = true;
            } else {
                self.rank(context, plausible..all);
                self.queue.sort_unstable();
                self.median_priority = i32::MAX;
            }
        }
    }

    #[inline(always)]
    fn rank<G: Game<Move = M>>(
        &mut self,
        (game, state, history): (&G, &G::State, &History),
        indices: Range<usize>,
    ) {
        let done = self.tried.first().copied();
        let moves = (indices.start as u32..).zip(&self.moves[indices]);
        for (index, mv) in moves.filter(|&(index, _)| Some(index) != done) {
            let score = match MoveKey::of(game, state, mv) {
                None => 0,
                key if key == self.killers[0] => MAX_SCORE + 2,
                key if key == self.killers[1] => MAX_SCORE + 1,
                Some(key) => history.score(key),
            };
            let priority = match self.doubts.gaps.get(index as usize) {
                Some(gap) => score * HISTORY_WEIGHT / MAX_SCORE - (gap * PRIORITY_PER_LOGIT) as i32,
                None => game.move_priority(state, mv),
            };
            self.queue.push(Rank::new(priority, score, index));
        }
    }

    /// Whether the last move handed out, which must not be the first, has at most the median priority. The
    /// library knows nothing of captures, so this is its definition of a quiet move.
    #[inline]
    pub(crate) fn is_quiet(&self) -> bool {
        self.current.priority() <= self.median_priority
    }

    /// The history score of the same move. A killer's is the highest.
    #[inline]
    pub(crate) fn history_score(&self) -> i32 {
        self.current.history()
    }

    /// Of the ranked moves that are still to come, hands out only those for which `keep` holds.
    #[inline]
    pub(crate) fn retain(&mut self, keep: impl Fn(&M) -> bool) {
        self.queue.retain(|rank| self.moves.get(rank.index() as usize).is_some_and(&keep));
        self.stage = Stage::Sorted;
    }

    /// The last move handed out cut the search off, and those before it did not.
    #[inline]
    pub(crate) fn reward_last<G: Game<Move = M>>(
        &mut self,
        game: &G,
        state: &G::State,
        history: &mut History,
        bonus: i32,
    ) {
        let key = |index: u32| MoveKey::of(game, state, &self.moves[index as usize]);
        let Some((&last, failures)) = self.tried.split_last() else { return };
        let Some(success) = key(last).filter(|_| self.moves.len() > 1) else { return };
        history.adjust(success, bonus);
        for failure in failures.iter().filter_map(|&index| key(index)) {
            history.adjust(failure, -bonus);
        }
        if self.killers[0] != Some(success) {
            self.killers = [Some(success), self.killers[0]];
        }
    }
}
