//! One question: is the value above a bar?

use super::table::{Known, Table};
use crate::Game;
use crate::budget::{Budget, Stop};
use crate::mix::mix;
use crate::path::Path;
use crate::value::{Value, Window};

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
    key: Option<u64>,
    turn_passes: bool,
}

/// Every answer is a bound: the value is at least that, if it is above the bar, and otherwise at
/// most that.
pub(super) struct Probe<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) table: &'a mut Table,
    pub(super) path: Path<G>,
    pub(super) budget: Budget,
    /// How many repetitions have been met. An answer that met one holds on its own path only.
    pub(super) cycles: u64,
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

impl<G: Game> Probe<'_, G> {
    /// Answers for the current state. There is a buffer in `plies` for each ply that it may look.
    pub(super) fn exceeds(
        &mut self,
        bar: Value,
        plies: &mut [Ply<G::Move>],
    ) -> Result<Value, Stop> {
        match self.by_rules(bar) {
            Some(value) => Ok(value),
            None => self.by_table_or_search(bar, self.key(), plies),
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

    #[inline(always)]
    fn key(&self) -> Option<u64> {
        let state = self.path.state();
        let count = self.game.plies_to_draw(state).map_or(0, |plies| mix(plies.into()));
        Some(mix(self.game.symmetric_key(state)?) ^ count)
    }

    #[inline(always)]
    fn by_rules(&mut self, bar: Value) -> Option<Value> {
        let (game, state, ply) = (self.game, self.path.state(), self.path.ply());
        if let Some(outcome) = game.outcome(state) {
            return Some(Value::of_verdict(outcome.verdict(game.side_to_move(state)), ply));
        }
        if self.path.is_cycle(game) {
            self.cycles += 1;
            return Some(Value::DRAW);
        }
        let (lowest, highest) = Value::of_bounds(game.bounds(state), ply);
        if lowest > bar { Some(lowest) } else { (highest <= bar).then_some(highest) }
    }

    #[inline(always)]
    fn by_table(&self, bar: Value, key: Option<u64>, ply: usize) -> Option<Value> {
        match self.table.get(key?)? {
            Known::AtLeast(value) => {
                Some(value.rebased(-(ply as i32))).filter(|&value| value > bar)
            }
            Known::AtMost(value) => {
                Some(value.rebased(-(ply as i32))).filter(|&value| value <= bar)
            }
        }
    }

    #[inline(always)]
    fn by_table_or_search(
        &mut self,
        bar: Value,
        key: Option<u64>,
        plies: &mut [Ply<G::Move>],
    ) -> Result<Value, Stop> {
        self.by_table(bar, key, self.path.ply())
            .map_or_else(|| self.search_and_store(bar, key, plies), Ok)
    }

    fn search_and_store(
        &mut self,
        bar: Value,
        key: Option<u64>,
        plies: &mut [Ply<G::Move>],
    ) -> Result<Value, Stop> {
        let (nodes, cycles) = (self.budget.own_nodes(), self.cycles);
        let value = self.search(bar, plies)?;
        if let Some(key) = key.filter(|_| self.cycles == cycles) {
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
        game.candidate_moves(self.path.state(), moves);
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
                    let key = self.key().inspect(|&key| self.table.prefetch(key));
                    children.push(Child { index, priority: 0, key, turn_passes });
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
        children.retain(|&Child { key, turn_passes, .. }| {
            let known = self.by_table(bar_for(turn_passes, bar), key, ply + 1);
            known.inspect(|&value| most = most.max(value_for(turn_passes, value))).is_none()
        });

        while most <= bar
            && let Some(Child { index, key, turn_passes, .. }) = take_best(children)
        {
            let mv = &moves[index as usize];
            self.path.push(game, mv);
            most = most.max(value_for(
                turn_passes,
                self.by_table_or_search(bar_for(turn_passes, bar), key, deeper)?,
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
