//! The recursion. It is fail-soft, and every value is for the root's side.
//!
//! So that it can pause, a node's local variables are a struct. A stopped search unwinds and saves
//! each, and to go on it descends by the same moves and finds them again.

use std::ops::ControlFlow::{self, Break, Continue};

use super::choice::ChoiceNode;
use super::finding::{Finding, Window};
use super::star::ChanceNode;
use crate::shared::iterative::{Algorithm, Settings, Table, Worker, Workspace};
use crate::shared::{ByPly, Distribution, History, MovePicker, Stop, chance};
use crate::{Evaluator, Game, Side};

/// What is asked of a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Call {
    pub(super) depth: u32,
    pub(super) window: Window,
    /// Star2's probe: only the first move is searched, which bounds the value from one side.
    pub(super) is_probe: bool,
    /// Whether chance has moved since the root, so that no principal variation is wanted.
    pub(super) follows_chance: bool,
    /// In Best-Reply Search, the opponent that has chosen freely since the root's side moved.
    pub(super) replier: Option<Side>,
}

impl Call {
    #[inline]
    pub(super) fn child(self, window: Window) -> Self {
        Self { depth: self.depth.saturating_sub(1), window, is_probe: false, ..self }
    }
}

#[derive(Clone, Copy)]
enum Open {
    Choice(ChoiceNode),
    Chance(ChanceNode),
}

/// A node whose moves are being searched.
#[derive(Clone, Copy)]
struct Node {
    key: Option<u64>,
    open: Open,
}

/// The buffers of one ply, which are reused so that a warm search allocates nothing.
pub(super) struct Frame<M> {
    pub(super) picker: MovePicker<M>,
    pub(super) rolls: Distribution<M>,
    /// For each roll that has been probed: the least and the greatest that it can be worth.
    pub(super) probed: Vec<(f64, f64)>,
}

pub(crate) struct StarMinimax<M> {
    pub(super) settings: Settings,
    pub(super) is_best_reply: bool,
    pub(super) table: Table,
    pub(super) history: History,
    /// Which thread this is, and how many there are.
    pub(super) thread: (usize, usize),
    pub(super) frames: ByPly<Frame<M>>,
    /// The nodes that were open when the search paused, the deepest first.
    paused: Vec<Node>,
}

impl<M: Clone> StarMinimax<M> {
    pub(super) fn new(is_best_reply: bool) -> Self {
        Self {
            settings: Settings::default(),
            is_best_reply,
            table: Table::default(),
            history: History::new(),
            thread: (0, 1),
            frames: ByPly::filled_with(|| Frame {
                picker: MovePicker::new(),
                rolls: Distribution::new(),
                probed: Vec::new(),
            }),
            paused: Vec::new(),
        }
    }

    /// For the thread of this `number`, of so many `threads`, in a search that has had so many `nodes`.
    #[cfg(feature = "threads")]
    pub(super) fn fork(&mut self, (number, threads): (usize, usize), nodes: u64) -> Self {
        let (table, history) = (self.table.share(nodes), self.history.clone());
        Self {
            settings: self.settings,
            table,
            history,
            thread: (number, threads),
            ..Self::new(self.is_best_reply)
        }
    }
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E, StarMinimax<G::Move>> {
    /// The value of the current state if it lies inside the window, or else a bound beyond it.
    #[inline(always)]
    pub(super) fn value(&mut self, call: Call) -> Result<Finding, Stop> {
        if self.memory.paused.is_empty() {
            self.visit()?;
            if let Some(finding) = self.leaf_value(call.depth) {
                return Ok(finding);
            }
        }
        self.inner_value(call)
    }

    /// The answer for a state that takes no search. At the depth limit, it leaves any tactical
    /// moves in the picker.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn leaf_value(&mut self, depth: u32) -> Option<Finding> {
        let (game, ply) = (self.game, self.ply());
        let Workspace { path, root_side, range, .. } = self.workspace;
        let (state, root_side) = (path.state(), *root_side);
        if let Some(outcome) = game.outcome(state) {
            return Some(Finding::of_end(game, (state, outcome), root_side, ply, range));
        }
        if path.repetitions.is_at_limit(game, state) {
            return Some(Finding::DRAW);
        }
        if game.sides() <= 2
            && let Some(score) = self.evaluator.known_score(game, state)
            && (score.estimate().is_some() || game.repetition_limit().is_none())
        {
            let score = if game.side_to_move(state) == root_side { score } else { -score };
            return Some(Finding::of_score(score, ply, range));
        }
        let is_quiet = depth == 0 && !game.is_forced(state) && {
            let tactics = &mut self.memory.frames[ply].picker.moves;
            tactics.clear();
            game.tactical_moves(state, tactics);
            tactics.is_empty() || chance::moves_next(game, state)
        };
        (is_quiet || self.is_at_ply_limit()).then(|| self.evaluate())
    }

    fn inner_value(&mut self, call: Call) -> Result<Finding, Stop> {
        let mut node = match self.memory.paused.pop() {
            Some(node) => node,
            None => match self.open(call)? {
                Break(finding) => return Ok(finding),
                Continue(node) => node,
            },
        };
        let (result, best_move) = match &mut node.open {
            Open::Choice(choice) => (self.search_choice(call, choice), choice.best_move),
            Open::Chance(chance) => (self.search_chance(call, chance), None),
        };
        match (result, node.key) {
            (Err(_), _) => self.memory.paused.push(node),
            (Ok(finding), Some(key)) => self.store(key, call, finding, best_move),
            (Ok(_), None) => {}
        }
        result
    }

    /// Lists the moves, unless the table has the answer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self, call: Call) -> Result<ControlFlow<Finding, Node>, Stop> {
        let key = self.table_key(call);
        let table_move = match key.map_or(Continue(None), |key| self.probe_table(key, call)) {
            Break(finding) => return Ok(Break(finding)),
            Continue(table_move) => table_move,
        };
        let frame = &mut self.memory.frames[self.workspace.path.ply()];
        let open = if self.workspace.list_rolls(self.game, &mut frame.rolls)? {
            Open::Chance(self.open_chance(call))
        } else {
            Open::Choice(self.open_choice(call, table_move))
        };
        Ok(Continue(Node { key: key.filter(|_| !call.is_probe), open }))
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self) -> Finding {
        let Workspace { path, root_side, range, .. } = self.workspace;
        Finding::estimate(range.admit(self.evaluator.evaluate_for(
            self.game,
            path.state(),
            *root_side,
        )))
    }
}

impl<G: Game> Algorithm<G> for StarMinimax<G::Move> {
    type Finding = Finding;

    fn begin(&mut self, _: &G, settings: Settings) {
        self.settings = settings;
        self.table.begin(settings.table_mb, 1);
        self.paused.clear();
    }

    fn search<E: Evaluator<G>>(
        worker: &mut Worker<'_, G, E, Self>,
        depth: u32,
        to_beat: Option<Finding>,
    ) -> Result<Finding, Stop> {
        let window =
            to_beat.map_or(Window::FULL, |floor| Window { alpha: floor.value, ..Window::FULL });
        let call = Call { depth, window, is_probe: false, follows_chance: false, replier: None };
        worker.value(call)
    }

    fn clear(&mut self) {
        self.table.clear();
        self.history.clear();
        self.frames.0.iter_mut().for_each(|frame| frame.picker.reset());
    }
}
