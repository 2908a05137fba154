//! One thread's place in the game tree.

use super::Options;
use super::finding::Finding;
use super::node::Node;
use super::table::Table;
use crate::shared::{
    Budget, ByPly, Doubts, History, MovePicker, Path, Stop, Value, Window, combine, widening,
};
use crate::{Evaluator, Game, Side};

/// The buffers of one ply, which are reused so that a warm search allocates nothing.
#[derive(Clone)]
pub(super) struct Frame<M> {
    pub(super) picker: MovePicker<M>,
    /// The principal variation from here, last move first.
    pub(super) line: Vec<M>,
    /// The index of the move that begins it.
    pub(super) first_move: usize,
    /// Whether the move being searched is a null move.
    pub(super) is_passing: bool,
}

/// The stack of one recursion.
#[derive(Clone)]
pub(super) struct Stack<M> {
    pub(super) frames: ByPly<Frame<M>>,
    /// The nodes that were open when the search paused, the root last.
    pub(super) paused: Vec<Node>,
}

impl<M: Clone> Stack<M> {
    /// It reuses the buffers of a `spare` one, since to allocate them takes as long as to search some
    /// dozens of nodes.
    pub(super) fn new((moves, doubts): (Vec<M>, Doubts), spare: Option<Self>) -> Self {
        let frame = || Frame {
            picker: MovePicker::new(),
            line: Vec::new(),
            first_move: 0,
            is_passing: false,
        };
        let mut frames = spare.map_or_else(|| ByPly::filled_with(frame), |spare| spare.frames);
        frames.0.iter_mut().for_each(|frame| frame.picker.reset());
        (frames[0].picker.moves, frames[0].picker.doubts) = (moves, doubts);
        Self { frames, paused: Vec::new() }
    }

    /// The most plies that a line has had. It is read off the frames, so it costs little per node.
    pub(super) fn selective_depth(&self) -> u32 {
        let last_used = self.frames.0.iter().rposition(|frame| frame.picker.has_been_used);
        last_used.map_or(0, |ply| ply as u32 + 1)
    }

    /// The root's moves and their doubts, for another stack.
    pub(super) fn root(&self) -> (Vec<M>, Doubts) {
        (self.frames[0].picker.moves.clone(), self.frames[0].picker.doubts.clone())
    }
}

/// What the recursion is being used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// To find the best move, with all the guesses that the options allow.
    Normal,
    /// To prove the distance of a win or loss. The window ends every line before the depth does
    /// (mate distance pruning), so nothing is evaluated, and nothing is guessed.
    DistanceProof,
    /// The same for a win or loss that may not exist. It leaves the table's estimates alone.
    MateSearch,
}

/// The part of a search that belongs to one thread and outlasts a pause.
pub(super) struct Workspace<G: Game> {
    pub(super) path: Path<G>,
    pub(super) stack: Stack<G::Move>,
    /// The mate search's own, so that it can pause while the main search goes on.
    pub(super) mate_stack: Option<Stack<G::Move>>,
    pub(super) history: History,
    pub(super) budget: Budget,
    pub(super) mode: Mode,
    pub(super) root_side: Side,
    /// Whether wide states get a policy even if the evaluator has none.
    pub(super) narrows: bool,
    /// A key for what a proof depends on besides the state: the root's side and the game so far.
    pub(super) context: u64,
}

impl<G: Game> Workspace<G> {
    pub(super) fn new(
        game: &G,
        path: Path<G>,
        stack: Stack<G::Move>,
        budget: Budget,
        history: History,
        narrows: bool,
    ) -> Self {
        let root_side = game.side_to_move(path.state());
        let history_key = path.repetitions.history_key().unwrap_or(0);
        Self {
            path,
            stack,
            mate_stack: None,
            history,
            budget,
            mode: Mode::Normal,
            root_side,
            narrows,
            context: combine(history_key, root_side.index() as u64),
        }
    }
}

/// A workspace together with what its thread borrows from the searcher.
///
/// Values are for the *team* to move. With more than two sides, all but the root's are one team
/// (paranoid search).
pub(super) struct Worker<'a, G: Game, E> {
    pub(super) game: &'a G,
    pub(super) options: &'a Options,
    pub(super) table: &'a Table,
    pub(super) evaluator: &'a mut E,
    pub(super) workspace: &'a mut Workspace<G>,
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    #[inline(always)]
    pub(super) fn ply(&self) -> usize {
        self.workspace.path.ply()
    }

    #[inline(always)]
    pub(super) fn state(&self) -> &G::State {
        self.workspace.path.state()
    }

    #[inline(always)]
    pub(super) fn picker(&self) -> &MovePicker<G::Move> {
        &self.workspace.stack.frames[self.ply()].picker
    }

    #[inline(always)]
    pub(super) fn has_two_sides_at_most(&self) -> bool {
        self.game.sides() <= 2
    }

    #[inline(always)]
    pub(super) fn may_guess(&self) -> bool {
        self.workspace.mode == Mode::Normal
    }

    #[inline(always)]
    pub(super) fn root_side_moves(&self) -> bool {
        self.game.side_to_move(self.state()) == self.workspace.root_side
    }

    /// Turns a value for the root's side into one for the team to move.
    #[inline(always)]
    pub(super) fn for_mover(&self, value: Value) -> Value {
        if self.root_side_moves() { value } else { -value }
    }

    /// Plays the move at `index`, lets `search` look at the result, and takes the move back.
    #[inline(always)]
    pub(super) fn try_move(
        &mut self,
        index: usize,
        window: Window,
        search: impl FnOnce(&mut Self, Window) -> Result<Finding, Stop>,
    ) -> Result<Finding, Stop> {
        let (ply, team) = (self.ply(), self.root_side_moves());
        let Workspace { path, stack, .. } = self.workspace;
        let mv = &stack.frames[ply].picker.moves[index];
        self.evaluator.push(self.game, path.state(), mv);
        path.push(self.game, mv);
        let finding = self.search_child(team, window, search);
        let Workspace { path, stack, .. } = self.workspace;
        path.pop(self.game, &stack.frames[ply].picker.moves[index]);
        self.evaluator.pop();
        finding
    }

    /// Negamax: the window and the finding change sides, but only if the turn has.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        root_side_moved: bool,
        window: Window,
        search: impl FnOnce(&mut Self, Window) -> Result<Finding, Stop>,
    ) -> Result<Finding, Stop> {
        let turn_passed = root_side_moved != self.root_side_moves();
        let finding = search(self, if turn_passed { -window } else { window })?;
        Ok(if turn_passed { -finding } else { finding })
    }

    /// The next move that is worth a search of `depth`, given the `best` value found so far.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next_move(&mut self, depth: i32, best: Value) -> Option<usize> {
        let (depth, may_guess) = (depth as u32, self.may_guess());
        let max_doubt = widening::max_doubt(depth, !may_guess || best.is_loss());
        let Workspace { stack, path, history, narrows, .. } = self.workspace;
        let (game, state) = (self.game, path.state());
        stack.frames[path.ply()].picker.next((game, state, history), max_doubt, |doubts, moves| {
            if doubts.are_worth_rating(depth) {
                doubts.rate((game, self.evaluator, *narrows && may_guess), state, moves);
            }
        })
    }

    /// What a node has found, now that its picker has no more moves.
    #[inline(always)]
    pub(super) fn after_all_moves(&self, best: Finding) -> Finding {
        if self.picker().has_skipped { best.or(Finding::guess(best.value)) } else { best }
    }

    /// Makes the move at `index`, followed by the line just found after it, the best line.
    pub(super) fn update_line(&mut self, index: usize) {
        let ply = self.ply();
        if let [frame, child, ..] = &mut self.workspace.stack.frames.0[ply..] {
            frame.first_move = index;
            frame.line.clear();
            frame.line.append(&mut child.line);
            frame.line.push(frame.picker.moves[index].clone());
        }
    }

    /// The static evaluation.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn evaluate(&mut self) -> Finding {
        let Workspace { path, root_side, .. } = &*self.workspace;
        Finding::guess(if self.has_two_sides_at_most() {
            Value::estimate(self.evaluator.evaluate(self.game, path.state()))
        } else {
            let estimate = self.evaluator.evaluate_for(self.game, path.state(), *root_side);
            self.for_mover(Value::estimate(estimate))
        })
    }
}
