//! Which move to try next. The sooner the best one comes, the more alpha-beta skips.

use crate::Game;

const MOVE_IDS: usize = 1 << 14;
const HISTORY_LIMIT: i32 = 1 << 14;
const NO_KILLER: u16 = u16::MAX;

/// The moves of one state, handed out in stages: the table's move first, and the rest ranked
/// only if that one fails to cut the search off.
#[derive(Clone)]
pub(super) struct MovePicker<M> {
    pub(super) moves: Vec<M>,
    /// Priority, then what was learnt, then the index (inverted), packed so that the greatest
    /// is the next. Sorted ascending and taken from the back.
    queue: Vec<u64>,
    /// The moves handed out so far.
    tried: Vec<u32>,
    stage: Stage,
    /// The last two moves that cut off a search at this ply.
    killers: [u16; 2],
}

#[derive(Clone, Copy)]
enum Stage {
    Hint(usize),
    Rank,
    Queue,
}

impl<M> MovePicker<M> {
    pub(super) fn new() -> Self {
        Self {
            moves: Vec::new(),
            queue: Vec::new(),
            tried: Vec::new(),
            stage: Stage::Queue,
            killers: [NO_KILLER; 2],
        }
    }

    /// Begins to hand out `self.moves`, starting with `hint`.
    #[inline]
    pub(super) fn begin(&mut self, hint: Option<u16>) {
        self.tried.clear();
        self.queue.clear();
        self.stage = match hint.map(usize::from) {
            _ if self.moves.len() == 1 => Stage::Hint(0),
            Some(index) if index < self.moves.len() => Stage::Hint(index),
            _ => Stage::Rank,
        };
    }

    /// Begins to hand out the moves at `indices`, in that order.
    pub(super) fn begin_in_order(&mut self, indices: &[usize]) {
        self.tried.clear();
        self.queue.clear();
        self.queue.extend(indices.iter().rev().map(|&index| u64::from(!(index as u32))));
        self.stage = Stage::Queue;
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
        let index = match self.stage {
            Stage::Hint(index) => {
                self.stage = Stage::Rank;
                index as u32
            }
            Stage::Rank => {
                self.rank(game, state, history);
                !(self.queue.pop()? as u32)
            }
            Stage::Queue => !(self.queue.pop()? as u32),
        };
        self.tried.push(index);
        Some(index as usize)
    }

    fn rank<G: Game<Move = M>>(&mut self, game: &G, state: &G::State, history: &History) {
        self.stage = Stage::Queue;
        let hinted = self.tried.first().copied();
        for (index, mv) in (0u32..).zip(&self.moves).filter(|&(index, _)| Some(index) != hinted) {
            let priority = game.move_priority(state, mv).clamp(-0x7fff, 0x7fff) + 0x8000;
            let learnt = match History::slot(game, state, mv) {
                Some(slot) if slot == self.killers[0] => u16::MAX,
                Some(slot) if slot == self.killers[1] => u16::MAX - 1,
                Some(slot) => history.rank(slot),
                None => 0,
            };
            self.queue.push((priority as u64) << 48 | u64::from(learnt) << 32 | u64::from(!index));
        }
        self.queue.sort_unstable();
    }

    /// The last move handed out cut the search off, and those before it did not.
    #[inline]
    pub(super) fn reward_last<G: Game<Move = M>>(
        &mut self,
        game: &G,
        state: &G::State,
        history: &mut History,
        depth: i32,
    ) {
        let slot = |index: u32| History::slot(game, state, &self.moves[index as usize]);
        let Some((&last, failures)) = self.tried.split_last() else { return };
        let Some(success) = slot(last).filter(|_| self.moves.len() > 1) else { return };
        let bonus = (8 * depth * depth).min(HISTORY_LIMIT / 8);
        history.adjust(success, bonus);
        for failure in failures.iter().filter_map(|&index| slot(index)) {
            history.adjust(failure, -bonus);
        }
        if self.killers[0] != success {
            self.killers = [success, self.killers[0]];
        }
    }
}

/// How often each move has cut searches off, anywhere in the tree.
#[derive(Clone)]
pub(super) struct History(Box<[i16]>);

impl History {
    pub(super) fn new() -> Self {
        Self(vec![0; 2 * MOVE_IDS].into())
    }

    #[inline]
    fn slot<G: Game>(game: &G, state: &G::State, mv: &G::Move) -> Option<u16> {
        let id = game.move_id(state, mv)? % MOVE_IDS;
        Some((2 * id + game.side_to_move(state).index() % 2) as u16)
    }

    #[inline]
    fn rank(&self, slot: u16) -> u16 {
        (i32::from(self.0[usize::from(slot)]) + HISTORY_LIMIT) as u16
    }

    /// Moves a tally part of the way towards its limit, so that old news fades.
    #[inline]
    fn adjust(&mut self, slot: u16, bonus: i32) {
        let tally = &mut self.0[usize::from(slot)];
        *tally += (bonus - i32::from(*tally) * bonus.abs() / HISTORY_LIMIT) as i16;
    }
}
