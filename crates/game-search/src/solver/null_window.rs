//! A null-window search: is the value above a threshold? As in `alpha_beta`, large steps are
//! inlined only without debug assertions, which spares the stack of an unoptimised build.

use super::busy::Busy;
use super::table::{Bound, Table};
use crate::shared::{Budget, Path, Repetition, Stop, Value, Window, chance, combine, mix};
use crate::{Game, Outcome, SearchError, Side};

/// To mark a state as busy writes to memory that threads share, which pays only for a large subtree. The elder siblings' nodes tell the size.
const MIN_NODES_TO_MARK: u64 = 16;

/// The buffers of one ply.
pub(super) struct Frame<M> {
    moves: Vec<M>,
    children: Vec<Child>,
}

impl<M> Frame<M> {
    pub(super) fn new() -> Self {
        Self { moves: Vec::new(), children: Vec::new() }
    }
}

/// A move whose result the rules alone do not settle.
#[derive(Clone, Copy)]
struct Child {
    index: u32,
    priority: i32,
    table_key: Option<TableKey>,
    turn_passes: bool,
    /// Whether it has been put off, because another thread was searching it.
    is_deferred: bool,
}

/// Where the table keeps a state.
#[derive(Clone, Copy)]
struct TableKey {
    key: u64,
    /// A stored win or loss that is longer may not hold on this path.
    longest_result: u32,
}

/// The local variables of a node whose children are being searched, which are saved when the search pauses.
struct Node {
    best: Value,
    /// A child of this priority or more may be the eldest, which all threads search together.
    eldest: i32,
    /// The key of the child that it has marked as busy, or 0.
    busy_key: u64,
    /// The counts from before the node was entered.
    nodes: u64,
    dependent_states: u64,
}

/// The root's moves, and how far the present question has come through them.
#[derive(Clone)]
pub(super) struct Root<M> {
    moves: Vec<M>,
    /// Until some move is shown to beat the lowest value, any will do.
    pub(super) best: usize,
    current: usize,
    best_value: Value,
}

impl<M> Root<M> {
    pub(super) fn new(moves: Vec<M>) -> Self {
        Self { moves, best: 0, current: 0, best_value: Window::FULL.alpha }
    }

    pub(super) fn best(&self) -> &M {
        &self.moves[self.best]
    }

    /// Gets ready for the next question, and gives the answer to this one.
    pub(super) fn restart(&mut self) -> Value {
        self.current = 0;
        std::mem::replace(&mut self.best_value, Window::FULL.alpha)
    }
}

/// It is fail-soft: an answer above the threshold is a lower bound, and any other an upper bound.
pub(super) struct NullWindowSearch<G: Game> {
    pub(super) table: Table,
    path: Path<G>,
    pub(super) budget: Budget,
    root_side: Side,
    history_key: Option<u64>,
    /// How many states have been met whose value depends on the path or on the root's side. An
    /// answer that met one is not stored.
    dependent_states: u64,
    /// The nodes that were open when the search paused, the deepest first.
    paused: Vec<Node>,
    /// `Some` while other threads search too.
    pub(super) busy: Option<Busy>,
}

/// The same question from the other side, if the turn has passed.
#[cfg_attr(not(debug_assertions), inline(always))]
fn threshold_for(turn_passes: bool, threshold: Value) -> Value {
    if turn_passes { Value(-threshold.0 - 1) } else { threshold }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn value_for(turn_passes: bool, value: Value) -> Value {
    if turn_passes { -value } else { value }
}

impl<G: Game> NullWindowSearch<G> {
    pub(super) fn new(game: &G, table: Table, path: Path<G>, budget: Budget) -> Self {
        let (root_side, history_key) =
            (game.side_to_move(path.state()), path.repetitions.history_key());
        let paused = Vec::new();
        Self {
            table,
            path,
            budget,
            root_side,
            history_key,
            dependent_states: 0,
            paused,
            busy: None,
        }
    }

    /// For another thread, with no question under way.
    #[cfg(feature = "threads")]
    pub(super) fn fork(&self, game: &G) -> Self {
        Self {
            busy: self.busy.clone(),
            ..Self::new(game, self.table.clone(), self.path.clone(), self.budget.fork())
        }
    }

    /// Gives up the nodes that were open when the search paused.
    #[cold]
    pub(super) fn abandon(&mut self) {
        for node in self.paused.drain(..) {
            self.busy.iter().for_each(|busy| busy.leave(node.busy_key));
        }
    }

    /// Answers for the current state. It looks as many plies ahead as there are `frames`.
    pub(super) fn exceeds(
        &mut self,
        game: &G,
        threshold: Value,
        frames: &mut [Frame<G::Move>],
    ) -> Result<Value, Stop> {
        match self.terminal_value(game, threshold) {
            Some(value) => Ok(value),
            None => self.table_cutoff_or_search(game, threshold, self.table_key(game), frames),
        }
    }

    /// Like [`exceeds`](Self::exceeds) over the given moves, and says which is above the threshold.
    pub(super) fn best_above(
        &mut self,
        game: &G,
        threshold: Value,
        root: &mut Root<G::Move>,
        frames: &mut [Frame<G::Move>],
    ) -> Result<Value, Stop> {
        let is_roots_turn = self.is_roots_turn(game);
        while let Some(mv) = root.moves.get(root.current) {
            self.path.push(game, mv);
            let turn_passes = self.is_roots_turn(game) != is_roots_turn;
            let value = self.exceeds(game, threshold_for(turn_passes, threshold), &mut frames[1..]);
            self.path.pop(game, mv);
            root.best_value = root.best_value.max(value_for(turn_passes, value?));
            if root.best_value > threshold {
                root.best = root.current;
                break;
            }
            root.current += 1;
        }
        Ok(root.restart())
    }

    /// A finished state may name any side, so sides are compared only with the root's.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_roots_turn(&self, game: &G) -> bool {
        game.side_to_move(self.path.state()) == self.root_side
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn table_key(&self, game: &G) -> Option<TableKey> {
        let state = self.path.state();
        let key = game.symmetric_key(state)?;
        let mut key =
            game.plies_to_draw(state).map_or(mix(key), |count| combine(key, count.into()));
        if game.repetition_limit().is_none() {
            return Some(TableKey { key, longest_result: u32::MAX });
        }
        if let Some(history_key) = self.history_key {
            // The game so far tells mirror images apart.
            key = combine(key, combine(history_key, self.path.key()?));
        }
        Some(TableKey { key, longest_result: self.path.longest_reusable_result(game) })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn terminal_value(&mut self, game: &G, threshold: Value) -> Option<Value> {
        let (state, ply) = (self.path.state(), self.path.ply());
        if let Some(outcome) = game.outcome(state) {
            return Some(self.final_value(game, outcome));
        }
        if chance::moves_next(game, state) {
            // The search stops before it looks at any move here, so nothing rests on the state.
            self.budget.fail(SearchError::HasChance);
            return None;
        }
        if let Some(repetition) = self.path.repetition(game) {
            self.dependent_states += u64::from(repetition == Repetition::Cycle);
            return Some(Value::DRAW);
        }
        let (mut lowest, mut highest) = Value::of_bounds(game.bounds(state), ply);
        if self.path.repetition_may_matter(game) {
            (lowest, highest) = (lowest.min(Value::DRAW), highest.max(Value::DRAW));
        }
        if lowest > threshold { Some(lowest) } else { (highest <= threshold).then_some(highest) }
    }

    /// Where both sides can win or both can lose, the other side plays against the root's.
    #[inline(always)]
    fn final_value(&mut self, game: &G, outcome: Outcome) -> Value {
        let verdict = outcome.verdict(self.root_side);
        let is_zero_sum = game.sides() < 2
            || outcome.verdict(self.root_side.opponent()) == verdict.for_opponent();
        self.dependent_states += u64::from(!is_zero_sum);
        value_for(!self.is_roots_turn(game), Value::of_verdict(verdict, self.path.ply()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn table_cutoff(
        &self,
        game: &G,
        threshold: Value,
        table_key: Option<TableKey>,
        ply: usize,
    ) -> Option<Value> {
        let TableKey { key, longest_result } = table_key?;
        let bound = self.table.get(key)?;
        let (Bound::Lower(stored) | Bound::Upper(stored)) = bound;
        let value = stored.rebased(-(ply as i32));
        let may_be_spoilt = game.repetition_limit().is_some()
            && Window::above(threshold).shows_result(value)
            && stored.plies() > Some(longest_result);
        ((value > threshold) == matches!(bound, Bound::Lower(_)) && !may_be_spoilt).then_some(value)
    }

    #[inline(always)]
    fn table_cutoff_or_search(
        &mut self,
        game: &G,
        threshold: Value,
        table_key: Option<TableKey>,
        frames: &mut [Frame<G::Move>],
    ) -> Result<Value, Stop> {
        // Another thread may have settled a paused node.
        if (self.paused.is_empty() || self.busy.is_some())
            && let Some(value) = self.table_cutoff(game, threshold, table_key, self.path.ply())
        {
            if !self.paused.is_empty() {
                self.abandon();
            }
            return Ok(value);
        }
        self.search_and_store(game, threshold, table_key, frames)
    }

    fn search_and_store(
        &mut self,
        game: &G,
        threshold: Value,
        table_key: Option<TableKey>,
        frames: &mut [Frame<G::Move>],
    ) -> Result<Value, Stop> {
        let mut node = match self.paused.pop() {
            Some(node) => node,
            None => {
                let (nodes, dependent_states) = (self.budget.own_nodes(), self.dependent_states);
                self.budget.visit_or_pause()?;
                let (best, eldest) =
                    self.open(game, threshold, frames.first_mut().ok_or(Stop::Finished)?)?;
                Node { best, eldest, busy_key: 0, nodes, dependent_states }
            }
        };
        let (Frame { moves, children }, deeper) = frames.split_first_mut().ok_or(Stop::Finished)?;
        while node.best <= threshold
            && let Some(child) = take_best(children)
        {
            if self.defers(&mut node, child) {
                children.push(Child { priority: i32::MIN, is_deferred: true, ..child });
                continue;
            }
            let (mv, asked) =
                (&moves[child.index as usize], threshold_for(child.turn_passes, threshold));
            self.path.push(game, mv);
            let answer = self.table_cutoff_or_search(game, asked, child.table_key, deeper);
            self.path.pop(game, mv);
            match answer {
                Ok(value) => {
                    (node.best, node.eldest) =
                        (node.best.max(value_for(child.turn_passes, value)), i32::MAX);
                    self.busy
                        .iter()
                        .for_each(|busy| busy.leave(std::mem::take(&mut node.busy_key)));
                }
                Err(stop) => {
                    // It is still the best of the children, so the search resumes with it.
                    children.push(child);
                    self.paused.push(node);
                    return Err(stop);
                }
            }
        }
        if let Some(TableKey { key, .. }) = table_key
            && self.dependent_states == node.dependent_states
        {
            let own = node.best.rebased(self.path.ply() as i32);
            let bound = if node.best > threshold { Bound::Lower(own) } else { Bound::Upper(own) };
            self.table.put(key, bound, self.budget.own_nodes() - node.nodes);
        }
        Ok(node.best)
    }

    /// Whether to leave `child` to another thread for now. If not, it may mark the child as busy.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn defers(&self, node: &mut Node, child: Child) -> bool {
        let (Some(busy), Some(at)) = (&self.busy, child.table_key) else { return false };
        if child.priority >= node.eldest || child.is_deferred || node.busy_key != 0 {
            return false;
        }
        let is_taken = self.paused.is_empty() && busy.has(at.key);
        if !is_taken && self.budget.own_nodes() - node.nodes >= MIN_NODES_TO_MARK {
            node.busy_key = busy.enter(at.key);
        }
        is_taken
    }

    /// Enhanced transposition cutoffs: looks at every move before any is searched, since the rules or the table
    /// may settle it at once. It leaves the others in the frame. Gives the best value of those that are settled, and the highest priority.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(
        &mut self,
        game: &G,
        threshold: Value,
        Frame { moves, children }: &mut Frame<G::Move>,
    ) -> Result<(Value, i32), Stop> {
        let ply = self.path.ply();
        let is_roots_turn = self.is_roots_turn(game);
        moves.clear();
        children.clear();
        self.path.moves_worth_trying(game, moves);
        if moves.is_empty() {
            // The game gave neither a move nor an outcome, so nothing can be proved.
            return Err(Stop::Finished);
        }

        let mut best_value = Window::FULL.alpha;
        for (index, mv) in (0..).zip(&*moves) {
            self.path.push(game, mv);
            let turn_passes = self.is_roots_turn(game) != is_roots_turn;
            match self.terminal_value(game, threshold_for(turn_passes, threshold)) {
                Some(value) => best_value = best_value.max(value_for(turn_passes, value)),
                None => {
                    let table_key = self.table_key(game).inspect(|at| self.table.prefetch(at.key));
                    children.push(Child {
                        index,
                        priority: 0,
                        table_key,
                        turn_passes,
                        is_deferred: false,
                    });
                }
            }
            self.path.pop(game, mv);
            if best_value > threshold {
                return Ok((best_value, 0));
            }
        }

        let mut eldest = i32::MIN;
        if children.len() > 1 {
            // Ranking gives the entries time to arrive.
            for child in &mut *children {
                child.priority = priority(game, self.path.state(), &moves[child.index as usize]);
                eldest = eldest.max(child.priority);
            }
        }
        children.retain(|&Child { table_key, turn_passes, .. }| {
            let bound =
                self.table_cutoff(game, threshold_for(turn_passes, threshold), table_key, ply + 1);
            if let Some(value) = bound {
                best_value = best_value.max(value_for(turn_passes, value));
            }
            bound.is_none()
        });
        Ok((best_value, eldest))
    }
}

/// A proof needs the implausible moves too, but they come last.
#[inline(always)]
pub(super) fn priority<G: Game>(game: &G, state: &G::State, mv: &G::Move) -> i32 {
    if game.is_plausible(state, mv) { game.move_priority(state, mv) } else { i32::MIN }
}

/// The child of the highest priority, and of those the first generated.
#[cfg_attr(not(debug_assertions), inline(always))]
fn take_best(children: &mut Vec<Child>) -> Option<Child> {
    let rank = |child: &Child| i64::from(child.priority) << 32 | i64::from(!child.index);
    let (position, _) = children.iter().enumerate().max_by_key(|(_, child)| rank(child))?;
    Some(children.swap_remove(position))
}
