//! The history heuristic: how often each move has cut searches off, anywhere in the tree.

use crate::Game;

const MOVE_IDS: usize = 1 << 14;
/// No score goes beyond this, in either direction.
pub(crate) const MAX_SCORE: i32 = 1 << 13;
const BONUS_PER_PLY: i32 = 120;
const MAX_BONUS: i32 = 1200;

/// A move's id together with the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveKey(u16);

impl MoveKey {
    #[inline]
    pub(crate) fn of<G: Game>(game: &G, state: &G::State, mv: &G::Move) -> Option<Self> {
        let id = game.move_id(state, mv)? % MOVE_IDS;
        Some(Self((2 * id + game.side_to_move(state).index() % 2) as u16))
    }
}

#[derive(Clone)]
pub(crate) struct History(Box<[i16]>);

impl History {
    pub(crate) fn new() -> Self {
        Self(vec![0; 2 * MOVE_IDS].into())
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill(0);
    }

    /// What a cutoff at `depth` is worth.
    #[inline]
    pub(crate) fn bonus(depth: i32) -> i32 {
        (BONUS_PER_PLY * depth).min(MAX_BONUS)
    }

    #[inline]
    pub(crate) fn score(&self, mv: MoveKey) -> i32 {
        self.0[usize::from(mv.0)].into()
    }

    /// History gravity: moves a score part of the way towards its limit, so that old results fade.
    #[inline]
    pub(crate) fn adjust(&mut self, mv: MoveKey, bonus: i32) {
        let score = &mut self.0[usize::from(mv.0)];
        *score += (bonus - i32::from(*score) * bonus.abs() / MAX_SCORE) as i16;
    }
}
