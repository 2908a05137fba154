//! The line of play that a search is on, and the repetition rule over it.

use crate::{Game, Outcome};

/// Copies or undoes, as the game prefers, so that no search needs to know which.
pub(crate) struct Path<G: Game> {
    /// One state for each ply, or a single one if the game can undo. Kept for reuse when popped.
    states: Vec<G::State>,
    top: usize,
    /// The key at each ply, the root first.
    keys: Vec<Option<u64>>,
    /// The keys of the game before the root, sorted, so that a long game costs little.
    earlier: Vec<u64>,
}

impl<G: Game> Path<G> {
    pub(crate) fn new(game: &G, root: &G::State, history: &[G::State]) -> Self {
        let mut earlier: Vec<u64> = history.iter().filter_map(|state| game.key(state)).collect();
        earlier.sort_unstable();
        Self { states: vec![root.clone()], top: 0, keys: vec![game.key(root)], earlier }
    }

    #[inline(always)]
    pub(crate) fn state(&self) -> &G::State {
        &self.states[self.top]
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
    pub(crate) fn push(&mut self, game: &G, mv: &G::Move) {
        if !game.can_undo() {
            if size_of::<G::State>() <= 256 { self.copy_top() } else { self.copy_large_top() }
        }
        self.advance(game, mv);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self, game: &G, mv: &G::Move) {
        self.keys.pop();
        if game.can_undo() { game.undo(&mut self.states[0], mv) } else { self.top -= 1 }
    }

    /// Plays a move that will not be taken back, so nothing is copied.
    #[inline(always)]
    pub(crate) fn advance(&mut self, game: &G, mv: &G::Move) {
        let state = &mut self.states[self.top];
        game.play(state, mv);
        self.keys.push(game.key(state));
    }

    /// Goes back to `root`, which must be the state that the path began with.
    pub(crate) fn restart(&mut self, root: &G::State) {
        self.top = 0;
        self.states[0].clone_from(root);
        self.keys.truncate(1);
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

    /// Whether states before the root can bring about a repetition.
    pub(crate) fn has_history(&self, game: &G) -> bool {
        game.repetition_limit().is_some() && !self.earlier.is_empty()
    }

    /// How the game has ended, by the game's own word or by its repetition rule.
    #[inline]
    pub(crate) fn outcome(&self, game: &G) -> Option<Outcome> {
        game.outcome(self.state()).or_else(|| self.is_repeated(game, 1).then_some(Outcome::DRAW))
    }

    /// Whether a search may call this state drawn by repetition. One return to a state of the
    /// search's own line is enough: whoever chose the cycle can choose it again.
    #[inline]
    pub(crate) fn is_cycle(&self, game: &G) -> bool {
        self.is_repeated(game, u64::from(u32::MAX))
    }

    #[inline]
    fn is_repeated(&self, game: &G, weight_since_root: u64) -> bool {
        let (Some(limit), Some(key)) = (game.repetition_limit(), self.key()) else { return false };
        let (ply, reversible) = (self.ply(), game.reversible_plies(self.state()));
        let recent = &self.keys[ply.saturating_sub(reversible)..ply];
        let mut seen =
            recent.iter().filter(|&&k| k == Some(key)).count() as u64 * weight_since_root;
        if reversible > ply {
            let first = self.earlier.partition_point(|&k| k < key);
            seen += self.earlier[first..].iter().take_while(|&&k| k == key).count() as u64;
        }
        seen > 0 && seen + 1 >= u64::from(limit)
    }
}

impl<G: Game> Clone for Path<G> {
    fn clone(&self) -> Self {
        Self {
            states: self.states.clone(),
            top: self.top,
            keys: self.keys.clone(),
            earlier: self.earlier.clone(),
        }
    }
}
