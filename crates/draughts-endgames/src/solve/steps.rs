//! The graph of a chunk's quiet moves.

use super::generator::Step;
use super::threats::Victims;
use super::{Chunk, Generator};
use crate::army::{Army, Squares};
use crate::material::Force;

/// A quiet move. It is legal against the armies that leave its path clear.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The place of the army that it leads to, in its source.
    pub(super) row: u32,
    /// A place in [`Generator::paths`].
    pub(super) path: u16,
    /// For a move that leaves the chunk: 0 if it crowns, and otherwise 1 more than a place in [`Steps::successors`].
    pub(super) source: u16,
}

/// Adjacency lists, by army.
#[derive(Default)]
pub(super) struct Edges {
    ends: Vec<usize>,
    edges: Vec<Edge>,
}

impl Edges {
    #[inline(always)]
    pub(super) fn of(&self, row: usize) -> &[Edge] {
        &self.edges[row.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[row]]
    }
}

pub(crate) struct Steps {
    pub(super) within: Edges,
    pub(super) leaving: Edges,
    /// The other chunks that a man's step leads to.
    pub(crate) successors: Vec<usize>,
    /// The armies that crowning leads to, by rising number.
    pub(crate) crowned: Victims,
    pub(crate) crowned_numbers: Vec<u32>,
}

impl Steps {
    pub(super) fn new(chunk: &Chunk<'_>) -> Self {
        let (generator, shape) = (chunk.generator, chunk.generator.index.shape(chunk.force));
        let successors = successor_chunks(generator, chunk.force, chunk.number);
        let (mut within, mut leaving, mut crowned) =
            (Edges::default(), Edges::default(), Vec::new());
        let own = shape.range(chunk.number);
        for army in chunk.armies() {
            if let &Some(army) = army {
                generator.moves.steps(generator.index, army, &mut |Step { from, to, after }| {
                    let path = generator.path_numbers[usize::from(from)][usize::from(to)];
                    if after.force != chunk.force {
                        let [from, to] = [from, to].map(|bit| Squares::single(bit.into()));
                        let army = Army { men: army.men - from, kings: army.kings | to, run: None };
                        crowned.push((after.number, army));
                        leaving.edges.push(Edge { row: after.number, path, source: 0 });
                    } else if own.contains(&(after.number as usize)) {
                        within.edges.push(Edge {
                            row: after.number - own.start as u32,
                            path,
                            source: 0,
                        });
                    } else {
                        let (target, row) = shape.split(after.number);
                        let source = 1 + successors.partition_point(|&other| other < target) as u16;
                        leaving.edges.push(Edge { row: row as u32, path, source });
                    }
                });
            }
            within.ends.push(within.edges.len());
            leaving.ends.push(leaving.edges.len());
        }
        crowned.sort_unstable_by_key(|army| army.0);
        crowned.dedup_by_key(|army| army.0);
        for edge in leaving.edges.iter_mut().filter(|edge| edge.source == 0) {
            edge.row = crowned.partition_point(|army| army.0 < edge.row) as u32;
        }
        let (crowned_numbers, armies) =
            crowned.into_iter().map(|(n, army)| (n, Some(army))).unzip();
        let crowned = Victims::new(chunk.force.crowned().unwrap_or(chunk.force), armies);
        Self { within, leaving, successors, crowned, crowned_numbers }
    }
}

/// The other chunks that a man's step can lead to from `chunk`, in rising order. All are greater than it.
pub(crate) fn successor_chunks(generator: &Generator, force: Force, chunk: usize) -> Vec<usize> {
    let (shape, mut successors) = (generator.index.shape(force), Vec::new());
    for men in generator.index.men_of(force, chunk) {
        generator.moves.steps(generator.index, Army { men, ..Army::default() }, &mut |step| {
            if step.after.force.kings == 0 {
                successors.push(shape.split(step.after.number * shape.stride).0);
            }
        });
    }
    successors.retain(|&other| other != chunk);
    successors.sort_unstable();
    successors.dedup();
    successors
}
