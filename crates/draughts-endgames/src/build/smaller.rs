//! Loads the tables that an ending's captures lead to, and keeps as many as memory allows for the next endings.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::BuildError;
use super::ending::Solved;
use super::stored::{Files, Rows, Stored};
use super::stripes::{Chunks, outer_and_inner};
use super::workers::Workers;
use crate::index::{Index, LANES};
use crate::material::{Ending, Material};
use crate::solve::{Captures, Chunk, Generator, Matrix, SmallerTables, vectorised};

/// The tables that solving `ending` needs, each after those that are needed to load it.
pub(super) fn needed_by(index: &Index, ending: Ending) -> Vec<Material> {
    // The opponent's captures after a crowning are not in the files either.
    let crowned = |it: Material| Some(Material { other: it.other.crowned()?, ..it });
    let mut unvisited =
        Vec::from_iter(ending.materials().flat_map(|it| [Some(it), crowned(it)]).flatten());
    let mut needed = BTreeSet::new();
    while let Some(Material { mover, other }) = unvisited.pop() {
        for captor in [Some(mover), mover.crowned()]
            .into_iter()
            .flatten()
            .filter(|&it| index.occurs(it) && index.occurs(other))
        {
            let after = other.remnants().map(|remnant| Material { mover: remnant, other: captor });
            unvisited.extend(after.filter(|&it| needed.insert((it.ending().pieces(), it))));
        }
    }
    needed.into_iter().map(|(_, material)| material).collect()
}

/// The memory that a loaded table takes, with words of `word_bytes`.
pub(super) fn table_bytes(index: &Index, material: Material, word_bytes: usize) -> u64 {
    let [rows, columns] =
        [material.mover, material.other].map(|force| u64::from(index.shape(force).armies));
    (rows * columns / LANES as u64).saturating_mul(word_bytes as u64)
}

/// Whether the system would grant so many more bytes.
pub(super) fn is_granted(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_granted =
        usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    // An allocation that is never used could be optimised away.
    std::hint::black_box(trial);
    is_granted
}

pub(super) struct Loaded<C> {
    pub(super) tables: SmallerTables<C>,
    /// From the least recently needed.
    order: Vec<Material>,
}

impl<C: Stored> Loaded<C> {
    pub(super) fn new() -> Self {
        Self { tables: SmallerTables::new(), order: Vec::new() }
    }

    /// Drops tables that `ending` does not need, until the rest and `working` bytes fit in `budget` and in what the system grants.
    pub(super) fn make_room(&mut self, index: &Index, ending: Ending, working: u64, budget: u64) {
        let (needed, bytes) =
            (needed_by(index, ending), |&it: &Material| table_bytes(index, it, size_of::<C>()));
        let more =
            working + needed.iter().filter(|it| !self.order.contains(it)).map(bytes).sum::<u64>();
        let fits = |order: &[Material]| {
            order.iter().map(bytes).sum::<u64>() + more <= budget && is_granted(more)
        };
        while let Some(oldest) = self.order.iter().position(|it| !needed.contains(it))
            && !fits(&self.order)
        {
            *self.tables.slot(self.order.remove(oldest)) = None;
        }
    }

    pub(super) fn load(
        &mut self,
        ending: Ending,
        generator: &Generator,
        files: &Files,
        workers: &mut Workers<'_>,
    ) -> Result<(), BuildError> {
        for material in needed_by(generator.index, ending) {
            self.order.retain(|&other| other != material);
            if self.tables.slot(material).is_none() {
                let table =
                    Solved { generator, files, smaller: &self.tables }.load(material, workers)?;
                *self.tables.slot(material) = Some(table);
            }
            self.order.push(material);
        }
        Ok(())
    }
}

impl<C: Stored> Solved<'_, C> {
    /// Reads a table, scores its captures, and turns it as [`SmallerTables`] has it.
    fn load(&self, material: Material, workers: &mut Workers<'_>) -> Result<Matrix<C>, BuildError> {
        let (generator, index) = (self.generator, self.generator.index);
        let [rows, columns] = [material.mover, material.other].map(|force| index.shape(force));
        let table = Mutex::new(Matrix::new(
            rows.armies as usize,
            columns.armies as usize,
            C::splat(C::DRAW),
        ));
        let [outer, inner] = outer_and_inner(index, [material.mover, material.other]);
        let inner_chunks = Chunks::new(generator, inner);
        workers.run(index.shape(outer).chunks(), &|stripe, tick| {
            let outer_chunk = Chunk::new(generator, outer, stripe);
            for number in 0..index.shape(inner).chunks() {
                let mut chunks = [&outer_chunk, inner_chunks.get(number)];
                chunks.rotate_left(usize::from(outer != material.mover));
                let [mover, other] = chunks;
                let (top, victims) = (rows.range(mover.number).start, columns.range(other.number));
                let numbers = &Vec::from_iter(victims.start as u32..victims.end as u32);
                let mut block =
                    C::read(self.files, Rows { material, numbers, columns: mover.number })?;
                Captures::new(self.smaller, mover).score(&other.victims, &mut block);
                let mut table = table.lock().expect("no thread panics while it holds the lock");
                vectorised(
                    #[inline(always)]
                    || {
                        for word in 0..block.width {
                            for band in 0..victims.len() / LANES {
                                for (row, value) in
                                    (top + word * LANES..).zip(block.backed_up_square(band, word))
                                {
                                    table.row_mut(row)[victims.start / LANES + band] = value;
                                }
                            }
                        }
                    },
                );
                drop(table);
                tick(0)?;
            }
            Ok(())
        })?;
        Ok(table.into_inner().expect("no thread has panicked"))
    }
}
