//! Solves one ending, tile by tile, and encodes each tile at once.

use std::sync::Arc;

use super::BuildError;
use super::frontier::Frontier;
use super::stored::{self, Files, Rows, Stored};
use super::stripes::{Chunks, Schedule, outer_and_inner};
use super::workers::{Tick, Workers};
use crate::format::{Content, Writer};
use crate::material::{Ending, Material};
use crate::solve::{self, Captures, Chunk, Generator, Matrix, SmallerTables};

/// What the endings that are solved already give to the next.
pub(super) struct Solved<'a, C> {
    pub(super) generator: &'a Generator,
    pub(super) files: &'a Files,
    pub(super) smaller: &'a SmallerTables<C>,
}

impl<C: Stored> Solved<'_, C> {
    pub(super) fn solve(
        &self,
        ending: Ending,
        writers: &[Writer],
        workers: &mut Workers<'_>,
    ) -> Result<(), BuildError> {
        let (generator, index) = (self.generator, self.generator.index);
        let [outer, inner] = outer_and_inner(index, ending.forces());
        let schedules = [outer, inner].map(|force| Schedule::new(generator, force));
        let keeps_conversions =
            writers.iter().any(|writer| writer.id.content == Content::Conversions);
        let (inner_chunks, frontier) = (Chunks::new(generator, inner), Frontier::new());
        workers.run(schedules[0].order.len(), &|stripe, tick| {
            let outer_chunk = Chunk::new(generator, outer, schedules[0].order[stripe]);
            // With the same force on both sides, a tile and its mirror image are one.
            let tiles = if outer == inner { stripe + 1 } else { usize::MAX };
            for &number in schedules[1].order.iter().take(tiles) {
                let chunks = [&outer_chunk, inner_chunks.get(number)];
                let sides = if outer == inner && number == outer_chunk.number { 1 } else { 2 };
                let exits = (0..sides)
                    .map(|side| self.exits(chunks[side], chunks[1 - side], &frontier, tick));
                let exits = exits.collect::<Result<Vec<_>, _>>()?;
                let exits =
                    [0, sides - 1].map(|side| exits[side].iter().map(Arc::as_ref).collect());
                let blocks = solve::solve(
                    chunks,
                    exits.each_ref(),
                    self.smaller,
                    keeps_conversions,
                    &mut || tick(0),
                )?;
                for (side, block) in blocks.into_iter().enumerate().take(sides) {
                    let (mover, other) = (chunks[side], chunks[1 - side]);
                    let material = Material { mover: mover.force, other: other.force };
                    for writer in writers {
                        stored::write(writer, material, [other.number, mover.number], &block)?;
                    }
                    let readers = schedules[1 - side].predecessors[other.number];
                    frontier.add(
                        (other.force, other.number, mover.number),
                        Arc::new(block.values),
                        readers,
                    );
                    tick(block.positions)?;
                }
            }
            Ok(())
        })
    }

    /// The opponent's values after the moves that leave the mover's chunk: first crownings, and then men's steps.
    fn exits(
        &self,
        mover: &Chunk<'_>,
        other: &Chunk<'_>,
        frontier: &Frontier<C>,
        tick: Tick<'_>,
    ) -> Result<Vec<Arc<Matrix<C>>>, BuildError> {
        let (steps, index) = (mover.steps(), self.generator.index);
        let crowned = if steps.crowned_numbers.is_empty() || !index.has_kings {
            Matrix::new(steps.crowned_numbers.len(), other.len(), solve::without_moves(index))
        } else {
            let material = Material { mover: other.force, other: steps.crowned.force };
            let mut values = C::read(
                self.files,
                Rows { material, numbers: &steps.crowned_numbers, columns: other.number },
            )?;
            Captures::new(self.smaller, other).score(&steps.crowned, &mut values);
            values
        };
        let stepped = steps
            .successors
            .iter()
            .map(|&chunk| frontier.read((mover.force, chunk, other.number), tick));
        std::iter::once(Ok(Arc::new(crowned))).chain(stepped).collect()
    }
}
