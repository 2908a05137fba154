//! Divides the tiles of two forces into jobs. A *stripe* is one chunk of the *outer* force against every chunk of the *inner*.

use std::sync::OnceLock;

use crate::index::Index;
use crate::material::Force;
use crate::solve::{Chunk, Generator, successor_chunks};

/// The outer force and the inner. All inner chunks stay in memory, so that force is the smaller, unless that would leave one stripe.
pub(super) fn outer_and_inner(index: &Index, mut forces: [Force; 2]) -> [Force; 2] {
    forces.sort_by_key(|&force| {
        std::cmp::Reverse((index.shape(force).chunks() > 1, index.shape(force).armies))
    });
    forces
}

/// The chunks of a force, each made when it is first needed.
pub(super) struct Chunks<'a> {
    generator: &'a Generator,
    force: Force,
    chunks: Vec<OnceLock<Chunk<'a>>>,
}

impl<'a> Chunks<'a> {
    pub(super) fn new(generator: &'a Generator, force: Force) -> Self {
        let chunks = (0..generator.index.shape(force).chunks()).map(|_| OnceLock::new()).collect();
        Self { generator, force, chunks }
    }

    pub(super) fn get(&self, number: usize) -> &Chunk<'a> {
        self.chunks[number].get_or_init(|| Chunk::new(self.generator, self.force, number))
    }
}

/// An order in which a force's chunks can be solved.
pub(super) struct Schedule {
    /// Each comes after all that its men can step into. Neighbours seldom depend on each other.
    pub(super) order: Vec<usize>,
    /// By chunk, how many others have a man's step into it.
    pub(super) predecessors: Vec<usize>,
}

impl Schedule {
    pub(super) fn new(generator: &Generator, force: Force) -> Self {
        let chunks = generator.index.shape(force).chunks();
        let (mut levels, mut predecessors) = (vec![0; chunks], vec![0; chunks]);
        for chunk in (0..chunks - 1).rev() {
            for successor in successor_chunks(generator, force, chunk) {
                levels[chunk] = levels[chunk].max(levels[successor] + 1);
                predecessors[successor] += 1;
            }
        }
        let mut order = Vec::from_iter(0..chunks);
        order.sort_by_key(|&chunk| levels[chunk]);
        Self { order, predecessors }
    }
}
