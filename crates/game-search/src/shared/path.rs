//! The line of play that a search is on.

use crate::shared::{Repetition, Repetitions, combine};
use crate::{Game, Outcome};

/// Copies or undoes, as the game prefers, so that no search needs to know which.
pub(crate) struct Path<G: Game> {
    /// One state for each ply, or, if the game can undo, one and another for each pass.
    /// Kept for reuse when popped.
    states: Vec<G::State>,
    top: usize,
    pub(crate) repetitions: Repetitions,
}

impl<G: Game> Path<G> {
    pub(crate) fn new(game: &G, root: &G::State, history: &[G::State]) -> Self {
        let repetitions = Repetitions::new(game, root, history);
        Self { states: vec![root.clone()], top: 0, repetitions }
    }

    #[inline(always)]
    pub(crate) fn state(&self) -> &G::State {
        &self.states[self.top]
    }

    #[inline(always)]
    pub(crate) fn key(&self) -> Option<u64> {
        self.repetitions.key()
    }

    #[inline(always)]
    pub(crate) fn ply(&self) -> usize {
        self.repetitions.ply()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn push(&mut self, game: &G, mv: &G::Move) {
        if !game.can_undo() {
            self.push_copy();
        }
        let state = &mut self.states[self.top];
        game.play(state, mv);
        self.repetitions.push(game, state);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self, game: &G, mv: &G::Move) {
        self.repetitions.pop();
        if game.can_undo() { game.undo(&mut self.states[self.top], mv) } else { self.top -= 1 }
    }

    /// Hands the turn over in a copy of the state, if the game allows. `before` is then called with
    /// the state as it was.
    #[inline(always)]
    pub(crate) fn push_pass(&mut self, game: &G, before: impl FnOnce(&G::State)) -> bool {
        self.push_copy();
        if !game.pass(&mut self.states[self.top]) {
            self.top -= 1;
            return false;
        }
        before(&self.states[self.top - 1]);
        self.repetitions.push(game, &self.states[self.top]);
        self.repetitions.passes += 1;
        true
    }

    #[inline(always)]
    pub(crate) fn pop_pass(&mut self) {
        self.repetitions.passes -= 1;
        self.repetitions.pop();
        self.top -= 1;
    }

    /// Plays a move that will not be taken back, so nothing is copied. It is for playouts, which
    /// need only the [`outcome`](Self::outcome).
    #[inline(always)]
    pub(crate) fn advance(&mut self, game: &G, mv: &G::Move) {
        let state = &mut self.states[self.top];
        game.play(state, mv);
        self.repetitions.push_key(game.key(state));
    }

    /// For a playout, which does not keep the path whole, and so must be followed by a restart.
    #[inline(always)]
    pub(crate) fn parts_mut(&mut self) -> (&mut G::State, &mut Repetitions) {
        (&mut self.states[self.top], &mut self.repetitions)
    }

    /// Begins again at `root`. Repetitions are right only if it is the state that the path began with.
    pub(crate) fn restart(&mut self, root: &G::State) {
        self.top = 0;
        self.states[0].clone_from(root);
        self.repetitions.restart();
    }

    #[inline(always)]
    fn push_copy(&mut self) {
        if size_of::<G::State>() <= 256 { self.copy_top() } else { self.copy_large_top() }
    }

    #[inline(always)]
    fn copy_top(&mut self) {
        match &mut self.states[self.top..] {
            [top, next, ..] => next.clone_from(top),
            _ => self.grow(),
        }
        self.top += 1;
    }

    /// Inlined, a large temporary would sit in every frame of the recursion.
    #[inline(never)]
    fn copy_large_top(&mut self) {
        self.copy_top();
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        self.states.push(self.state().clone());
    }

    /// How the game has ended, by the game's `outcome` or by its repetition rule.
    #[inline]
    pub(crate) fn outcome(&self, game: &G) -> Option<Outcome> {
        let is_repeated = || self.repetitions.is_at_limit(game, self.state());
        game.outcome(self.state()).or_else(|| is_repeated().then_some(Outcome::DRAW))
    }

    /// Why a search may call this state drawn by repetition, if it may.
    #[inline(always)]
    pub(crate) fn repetition(&self, game: &G) -> Option<Repetition> {
        self.repetitions.find(game, self.state())
    }

    /// Whether a repetition could spoil a win or loss that the game or the evaluator knows of.
    /// They see the state alone.
    #[inline(always)]
    pub(crate) fn repetition_may_matter(&self, game: &G) -> bool {
        self.repetitions.may_matter(game, self.state())
    }

    /// The game's candidate moves where they can be relied on, and else all legal moves.
    #[inline(always)]
    pub(crate) fn moves_worth_trying(&self, game: &G, moves: &mut Vec<G::Move>) {
        if game.sides() > 2 || self.repetition_may_matter(game) {
            game.legal_moves(self.state(), moves);
        } else {
            game.candidate_moves(self.state(), moves);
        }
    }

    /// `key` mixed with the state's draw counts: the nearest `count`, and any others, which the symmetric key holds.
    #[inline]
    pub(crate) fn with_counts(&self, game: &G, key: u64, count: u32) -> u64 {
        combine(combine(key, count.into()), game.symmetric_key(self.state()).unwrap_or(0))
    }

    /// The longest win or loss that holds here if it was proved on another path. `u32::MAX` if
    /// any does.
    #[inline(always)]
    pub(crate) fn longest_reusable_result(&self, game: &G) -> u32 {
        if self.repetitions.count_was_reset(game, self.state()) {
            return 0;
        }
        game.plies_to_draw(self.state()).unwrap_or(u32::MAX)
    }
}

impl<G: Game> Clone for Path<G> {
    fn clone(&self) -> Self {
        Self { states: self.states.clone(), top: self.top, repetitions: self.repetitions.clone() }
    }
}
