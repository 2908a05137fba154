//! One question: is the value above a bar? As in `alpha_beta`, large steps are inlined only without
//! debug assertions, which spares the stack of an unoptimised build.

use super::table::{Known, Table};
use crate::budget::{Budget, Stop};
use crate::mix::{combine, mix};
use crate::path::Path;
use crate::repetition::Repetition;
use crate::value::{Value, Window};
use crate::{Game, Outcome, Side};

/// The buffers of one ply.
pub(super) struct Ply<M> {
    moves: Vec<M>,
    children: Vec<Child>,
}

impl<M> Ply<M> {
    pub(super) fn new() -> Self {
        Self { moves: Vec::new(), children: Vec::new() }
    }
}

/// A move whose result the rules alone do not settle.
#[derive(Clone, Copy)]
struct Child {
    index: u32,
    priority: i32,
    address: Option<Address>,
    turn_passes: bool,
}

/// Where the table keeps a state.
#[derive(Clone, Copy)]
struct Address {
    key: u64,
    /// A stored win or loss that is longer may not hold on this path.
    longest_result: u32,
}

/// Every answer is a bound: the value is at least that, if it is above the bar, and otherwise at
/// most that.
pub(super) struct Probe<'a, G: Game> {
    game: &'a G,
    table: &'a mut Table,
    path: Path<G>,
    pub(super) budget: Budget,
    root_side: Side,
    history_key: Option<u64>,
    /// How many states have been met whose value depends on the path or on the root's side. An
    /// answer that met one is not stored.
    dependent_states: u64,
}

/// The same question from the other side, if the turn has passed.
#[inline(always)]
fn bar_for(turn_passes: bool, bar: Value) -> Value {
    if turn_passes { Value(-bar.0 - 1) } else { bar }
}

#[inline(always)]
fn value_for(turn_passes: bool, value: Value) -> Value {
    if turn_passes { -value } else { value }
}

impl<'a, G: Game> Probe<'a, G> {
    pub(super) fn new(game: &'a G, table: &'a mut Table, path: Path<G>, budget: Budget) -> Self {
        let (root_side, history_key) =
            (game.side_to_move(path.state()), path.repetitions.history_key());
        Self { game, table, path, budget, root_side, history_key, dependent_states: 0 }
    }

    /// Answers for the current state. There is a buffer in `plies` for each ply that it may look.
    pub(super) fn exceeds(
        &mut self,
        bar: Value,
        plies: &mut [Ply<G::Move>],
    ) -> Result<Value, Stop> {
        match self.by_rules(bar) {
            Some(value) => Ok(value),
            None => self.by_table_or_search(bar, self.address(), plies),
        }
    }

    /// Like [`exceeds`](Self::exceeds) over the given moves, and says which is above the bar.
    pub(super) fn best_above(
        &mut self,
        bar: Value,
        moves: &[G::Move],
        plies: &mut [Ply<G::Move>],
        best: &mut G::Move,
    ) -> Result<Value, Stop> {
        let (mover, mut most) = (self.game.side_to_move(self.path.state()), Window::FULL.alpha);
        for mv in moves {
            self.path.push(self.game, mv);
            let turn_passes = self.game.side_to_move(self.path.state()) != mover;
            let value =
                value_for(turn_passes, self.exceeds(bar_for(turn_passes, bar), &mut plies[1..])?);
            self.path.pop(self.game, mv);
            if value > bar {
                best.clone_from(mv);
                return Ok(value);
            }
            most = most.max(value);
        }
        Ok(most)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn address(&self) -> Option<Address> {
        let (game, state) = (self.game, self.path.state());
        let key = game.symmetric_key(state)?;
        let mut key =
            game.plies_to_draw(state).map_or(mix(key), |count| combine(key, count.into()));
        if game.repetition_limit().is_none() {
            return Some(Address { key, longest_result: u32::MAX });
        }
        if let Some(history_key) = self.history_key {
            // The game so far tells mirror images apart.
            key = combine(key, combine(history_key, self.path.key()?));
        }
        Some(Address { key, longest_result: self.path.longest_reusable_result(game) })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn by_rules(&mut self, bar: Value) -> Option<Value> {
        let (game, state, ply) = (self.game, self.path.state(), self.path.ply());
        if let Some(outcome) = game.outcome(state) {
            return Some(self.final_value(outcome));
        }
        if let Some(repetition) = self.path.repetition(game) {
            self.dependent_states += u64::from(repetition == Repetition::Cycle);
            return Some(Value::DRAW);
        }
        let (mut lowest, mut highest) = Value::of_bounds(game.bounds(state), ply);
        if self.path.repetition_may_matter(game) {
            (lowest, highest) = (lowest.min(Value::DRAW), highest.max(Value::DRAW));
        }
        if lowest > bar { Some(lowest) } else { (highest <= bar).then_some(highest) }
    }

    /// Where both sides can win or both can lose, the other side plays against the root's.
    #[inline(always)]
    fn final_value(&mut self, outcome: Outcome) -> Value {
        let verdict = outcome.verdict(self.root_side);
        let is_zero_sum = self.game.sides() < 2
            || outcome.verdict(self.root_side.opponent()) == verdict.for_opponent();
        self.dependent_states += u64::from(!is_zero_sum);
        let turn_passed = self.game.side_to_move(self.path.state()) != self.root_side;
        value_for(turn_passed, Value::of_verdict(verdict, self.path.ply()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn by_table(&self, bar: Value, address: Option<Address>, ply: usize) -> Option<Value> {
        let Address { key, longest_result } = address?;
        let known = self.table.get(key)?;
        let (Known::AtLeast(stored) | Known::AtMost(stored)) = known;
        let value = stored.rebased(-(ply as i32));
        let may_be_spoilt = self.game.repetition_limit().is_some()
            && Window::above(bar).shows_result(value)
            && stored.plies() > Some(longest_result);
        ((value > bar) == matches!(known, Known::AtLeast(_)) && !may_be_spoilt).then_some(value)
    }

    #[inline(always)]
    fn by_table_or_search(
        &mut self,
        bar: Value,
        address: Option<Address>,
        plies: &mut [Ply<G::Move>],
    ) -> Result<Value, Stop> {
        self.by_table(bar, address, self.path.ply())
            .map_or_else(|| self.search_and_store(bar, address, plies), Ok)
    }

    fn search_and_store(
        &mut self,
        bar: Value,
        address: Option<Address>,
        plies: &mut [Ply<G::Move>],
    ) -> Result<Value, Stop> {
        let (nodes, dependent_states) = (self.budget.own_nodes(), self.dependent_states);
        let value = self.search(bar, plies)?;
        if let Some(Address { key, .. }) = address
            && self.dependent_states == dependent_states
        {
            let own = value.rebased(self.path.ply() as i32);
            let known = if value > bar { Known::AtLeast(own) } else { Known::AtMost(own) };
            self.table.put(key, known, self.budget.own_nodes() - nodes);
        }
        Ok(value)
    }

    /// Looks at every move before it goes deep into any: the rules or the table may settle one
    /// at once, and the table's entries are all fetched together.
    #[inline(always)]
    fn search(&mut self, bar: Value, plies: &mut [Ply<G::Move>]) -> Result<Value, Stop> {
        self.budget.visit()?;
        let (Ply { moves, children }, deeper) = plies.split_first_mut().ok_or(Stop::Finished)?;
        let (game, ply) = (self.game, self.path.ply());
        let mover = game.side_to_move(self.path.state());
        moves.clear();
        children.clear();
        self.path.moves_worth_trying(game, moves);
        if moves.is_empty() {
            // The game gave neither a move nor an outcome, so nothing can be proved.
            return Err(Stop::Finished);
        }

        let mut most = Window::FULL.alpha;
        for (index, mv) in (0..).zip(&*moves) {
            self.path.push(game, mv);
            let turn_passes = game.side_to_move(self.path.state()) != mover;
            match self.by_rules(bar_for(turn_passes, bar)) {
                Some(value) => most = most.max(value_for(turn_passes, value)),
                None => {
                    let address = self.address().inspect(|at| self.table.prefetch(at.key));
                    children.push(Child { index, priority: 0, address, turn_passes });
                }
            }
            self.path.pop(game, mv);
            if most > bar {
                return Ok(most);
            }
        }

        if children.len() > 1 {
            // Ranking gives the entries time to arrive.
            for child in &mut *children {
                child.priority =
                    game.move_priority(self.path.state(), &moves[child.index as usize]);
            }
        }
        children.retain(|&Child { address, turn_passes, .. }| {
            let known = self.by_table(bar_for(turn_passes, bar), address, ply + 1);
            known.inspect(|&value| most = most.max(value_for(turn_passes, value))).is_none()
        });

        while most <= bar
            && let Some(Child { index, address, turn_passes, .. }) = take_best(children)
        {
            let mv = &moves[index as usize];
            self.path.push(game, mv);
            most = most.max(value_for(
                turn_passes,
                self.by_table_or_search(bar_for(turn_passes, bar), address, deeper)?,
            ));
            self.path.pop(game, mv);
        }
        Ok(most)
    }
}

/// The child of the highest priority, and of those the first generated.
#[inline(always)]
fn take_best(children: &mut Vec<Child>) -> Option<Child> {
    let rank = |child: &Child| i64::from(child.priority) << 32 | i64::from(!child.index);
    let (place, _) = children.iter().enumerate().max_by_key(|(_, child)| rank(child))?;
    Some(children.swap_remove(place))
}
