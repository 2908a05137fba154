//! Move ordering. The sooner the best move comes, the more alpha-beta skips.

use super::history::{History, MAX_SCORE, MoveKey};
use crate::Game;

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

/// The moves of one state, handed out in stages: the table's move first, and the rest ranked
/// only if that one fails to cut the search off.
#[derive(Clone)]
pub(super) struct MovePicker<M> {
    pub(super) moves: Vec<M>,
    /// Sorted ascending and taken from the back.
    queue: Vec<Rank>,
    /// The last one taken from the queue.
    current: Rank,
    median_priority: i32,
    /// The indices of the moves handed out so far.
    tried: Vec<u32>,
    stage: Stage,
    /// The last two moves that cut off a search at this ply.
    killers: [Option<MoveKey>; 2],
}

#[derive(Clone, Copy)]
enum Stage {
    TableMove(usize),
    Unranked,
    Ranked,
}

impl<M> MovePicker<M> {
    pub(super) fn new() -> Self {
        Self {
            moves: Vec::new(),
            queue: Vec::new(),
            current: Rank::default(),
            median_priority: 0,
            tried: Vec::new(),
            stage: Stage::Ranked,
            killers: [None; 2],
        }
    }

    /// Begins to hand out `self.moves`, starting with `table_move`.
    #[inline]
    pub(super) fn begin(&mut self, table_move: Option<u16>) {
        self.tried.clear();
        self.queue.clear();
        self.stage = match table_move.map(usize::from) {
            _ if self.moves.len() == 1 => Stage::TableMove(0),
            Some(index) if index < self.moves.len() => Stage::TableMove(index),
            _ => Stage::Unranked,
        };
    }

    /// Begins to hand out the moves at `indices`, in that order.
    pub(super) fn begin_in_order(&mut self, indices: &[usize]) {
        self.tried.clear();
        self.queue.clear();
        self.queue.extend(indices.iter().rev().map(|&index| Rank::new(0, 0, index as u32)));
        (self.stage, self.median_priority) = (Stage::Ranked, 0);
    }

    /// How many moves have been handed out.
    #[inline]
    pub(super) fn tried(&self) -> usize {
        self.tried.len()
    }

    #[inline]
    pub(super) fn next<G: Game<Move = M>>(
        &mut self,
        game: &G,
        state: &G::State,
        history: &History,
    ) -> Option<usize> {
        let index = if let Stage::TableMove(index) = self.stage {
            self.stage = Stage::Unranked;
            index as u32
        } else {
            if let Stage::Unranked = self.stage {
                self.rank(game, state, history);
            }
            self.current = self.queue.pop()?;
            self.current.index()
        };
        self.tried.push(index);
        Some(index as usize)
    }

    fn rank<G: Game<Move = M>>(&mut self, game: &G, state: &G::State, history: &History) {
        self.stage = Stage::Ranked;
        let done = self.tried.first().copied();
        for (index, mv) in (0u32..).zip(&self.moves).filter(|&(index, _)| Some(index) != done) {
            let score = match MoveKey::of(game, state, mv) {
                None => 0,
                key if key == self.killers[0] => MAX_SCORE + 2,
                key if key == self.killers[1] => MAX_SCORE + 1,
                Some(key) => history.score(key),
            };
            self.queue.push(Rank::new(game.move_priority(state, mv), score, index));
        }
        self.queue.sort_unstable();
        self.median_priority =
            self.queue.get(self.queue.len() / 2).map_or(0, |rank| rank.priority());
    }

    /// Whether the last move handed out, which must not be the first, has no more priority than
    /// most. This is how a quiet move is known in any game.
    #[inline]
    pub(super) fn is_quiet(&self) -> bool {
        self.current.priority() <= self.median_priority
    }

    /// The history score of the same move. A killer's is the highest.
    #[inline]
    pub(super) fn history_score(&self) -> i32 {
        self.current.history()
    }

    /// Of the ranked moves that are still to come, hands out only those for which `keep` holds.
    #[inline]
    pub(super) fn retain(&mut self, keep: impl Fn(&M) -> bool) {
        self.queue.retain(|rank| self.moves.get(rank.index() as usize).is_some_and(&keep));
    }

    /// The last move handed out cut the search off, and those before it did not.
    #[inline]
    pub(super) fn reward_last<G: Game<Move = M>>(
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
