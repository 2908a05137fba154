//! Retrograde analysis of an explicit graph, with a count of each state's undecided moves. It is not
//! generic, so it is compiled once for all games.

use super::Result;
use super::allowance::Allowance;
use super::entry::Entry;
use super::job::Job;
use crate::Verdict;

/// One end of a move, and whether the turn passes.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge(u32);

impl Edge {
    pub(super) const MAX_STATES: usize = (1 << 31) - 1;

    #[inline]
    pub(super) fn new(state: u32, turn_passes: bool) -> Self {
        Self(state << 1 | u32::from(turn_passes))
    }

    fn state(self) -> usize {
        (self.0 >> 1) as usize
    }

    fn turn_passes(self) -> bool {
        self.0 & 1 == 1
    }
}

#[derive(Default)]
pub(super) struct Graph {
    /// By state. Only finished states are decided at first.
    pub(super) entries: Vec<Entry>,
    /// By state.
    pub(super) move_counts: Vec<u32>,
    /// Each state's moves in turn.
    pub(super) moves: Vec<Edge>,
}

/// A graph with its moves listed by where they lead.
pub(super) struct Predecessors {
    entries: Vec<Entry>,
    move_counts: Vec<u32>,
    /// By state: where its predecessors start in `edges`. One more marks the end.
    starts: Vec<usize>,
    edges: Vec<Edge>,
}

impl Graph {
    /// A counting sort of the moves.
    pub(super) fn reversed(self, allowance: &mut Allowance) -> Result<Predecessors> {
        let Self { entries, move_counts, moves } = self;
        let mut starts: Vec<usize> = allowance.table(entries.len() as u64 + 1)?;
        moves.iter().for_each(|mv| starts[mv.state()] += 1);
        (1..starts.len()).for_each(|state| starts[state] += starts[state - 1]);

        let mut edges = allowance.table(moves.len() as u64)?;
        let mut rest = moves.iter();
        for (from, &count) in (0..).zip(&move_counts) {
            for mv in rest.by_ref().take(count as usize) {
                starts[mv.state()] -= 1;
                edges[starts[mv.state()]] = Edge::new(from, mv.turn_passes());
            }
        }
        allowance.free(moves);
        Ok(Predecessors { entries, move_counts, starts, edges })
    }
}

impl Predecessors {
    /// Decides the states in the order of their distance. So the first winning move that a state
    /// hears of is its fastest, and the last losing one its slowest.
    pub(super) fn decide(self, pass: u32, job: &mut Job<'_>) -> Result<Vec<Entry>> {
        let Self { mut entries, move_counts: mut undecided_moves, starts, edges } = self;
        let mut queue = Vec::new();
        for (state, _) in (0u32..).zip(&entries).filter(|&(_, &entry)| entry != Entry::DRAW) {
            job.allowance.push(&mut queue, state)?;
        }
        let mut done = 0;
        while let Some(child) = queue.get(done).map(|&state| state as usize) {
            job.visit(pass, done as u64, entries.len() as u64)?;
            done += 1;
            for edge in &edges[starts[child]..starts[child + 1]] {
                let parent = edge.state();
                if entries[parent] == Entry::DRAW {
                    let entry = entries[child].one_ply_earlier(edge.turn_passes());
                    undecided_moves[parent] -= 1;
                    if entry.verdict() == Verdict::Win || undecided_moves[parent] == 0 {
                        entries[parent] = entry;
                        job.allowance.push(&mut queue, parent as u32)?;
                    }
                }
            }
        }
        Ok(entries)
    }

    /// Whether play from any of `states` can go on for ever. A topological sort from the finished
    /// states leaves over exactly those from which it can.
    pub(super) fn any_reaches_cycle(
        &self,
        states: &mut dyn Iterator<Item = u32>,
        allowance: &mut Allowance,
    ) -> Result<bool> {
        let (mut moves_left, mut ready) = (allowance.table(self.entries.len() as u64)?, Vec::new());
        moves_left.copy_from_slice(&self.move_counts);
        for (state, _) in moves_left.iter().enumerate().filter(|&(_, &count)| count == 0) {
            allowance.push(&mut ready, state)?;
        }
        while let Some(child) = ready.pop() {
            for edge in &self.edges[self.starts[child]..self.starts[child + 1]] {
                moves_left[edge.state()] -= 1;
                if moves_left[edge.state()] == 0 {
                    allowance.push(&mut ready, edge.state())?;
                }
            }
        }
        let reaches_cycle = states.map(|state| moves_left[state as usize]).any(|count| count > 0);
        allowance.free(moves_left);
        allowance.free(ready);
        Ok(reaches_cycle)
    }
}
