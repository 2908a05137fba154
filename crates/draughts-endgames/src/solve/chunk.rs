//! A run of consecutive armies of one force, with what the solver has worked out about them.

use std::sync::OnceLock;

use super::captors::Captors;
use super::steps::Steps;
use super::threats::Victims;
use super::{Generator, Matrix};
use crate::army::{Army, Squares};
use crate::index::LANES;
use crate::material::Force;

/// Each part is made when it is first needed, and serves every tile of the chunk.
pub(crate) struct Chunk<'a> {
    pub(super) generator: &'a Generator,
    pub(crate) force: Force,
    pub(crate) number: usize,
    pub(crate) victims: Victims,
    steps: OnceLock<Steps>,
    captors: OnceLock<Captors>,
    vacancies: OnceLock<Matrix<u64>>,
    clear_paths: OnceLock<Matrix<u64>>,
}

impl<'a> Chunk<'a> {
    pub(crate) fn new(generator: &'a Generator, force: Force, number: usize) -> Self {
        let (index, shape) = (generator.index, generator.index.shape(force));
        let king_sets = generator.sets(force.kings, true);
        let mut armies = Vec::with_capacity(shape.range(number).len());
        for men in index.men_of(force, number) {
            let end = armies.len() + shape.stride as usize;
            for &kings in king_sets {
                let army = |run| (!men.intersects(kings)).then_some(Army { men, kings, run });
                let runs =
                    (1..).flat_map(|moves| kings.into_iter().map(move |king| (king as u8, moves)));
                armies.push(army(None));
                armies.extend(runs.take(shape.runs as usize - 1).map(Some).map(army));
            }
            armies.resize(end, None);
        }
        armies.resize(shape.range(number).len(), None);
        let (steps, captors, vacancies, clear_paths) = Default::default();
        let victims = Victims::new(force, armies);
        Self { generator, force, number, victims, steps, captors, vacancies, clear_paths }
    }

    pub(super) fn armies(&self) -> &[Option<Army>] {
        &self.victims.armies
    }

    pub(crate) fn len(&self) -> usize {
        self.armies().len()
    }

    pub(crate) fn steps(&self) -> &Steps {
        self.steps.get_or_init(|| Steps::new(self))
    }

    pub(super) fn captors(&self) -> &Captors {
        self.captors.get_or_init(|| Captors::new(self))
    }

    /// Sets `mask` to the armies that have no piece on `squares`, which are as the opponent sees them.
    #[inline(always)]
    pub(super) fn leaving_empty(&self, squares: Squares, mask: &mut [u64]) {
        let vacancies = self.vacancies.get_or_init(|| self.vacancies());
        mask.fill(u64::MAX);
        for bit in squares {
            mask.iter_mut()
                .zip(vacancies.row(bit as usize))
                .for_each(|(mask, empty)| *mask &= empty);
        }
    }

    /// For each of the generator's paths, the armies that do not block it.
    pub(super) fn clear_paths(&self) -> &Matrix<u64> {
        self.clear_paths.get_or_init(|| {
            let mut clear = Matrix::new(self.generator.paths.len(), self.len(), 0);
            for (row, &path) in self.generator.paths.iter().enumerate() {
                self.leaving_empty(path, clear.row_mut(row));
            }
            clear
        })
    }

    /// For each square, the armies that have no piece there.
    fn vacancies(&self) -> Matrix<u64> {
        let variant = self.generator.index.variant;
        let mut vacancies =
            Matrix::new(variant.layout().bit_count() as usize, self.len(), u64::MAX);
        for (column, army) in self.armies().iter().enumerate() {
            let taken =
                army.map_or(variant.layout().squares(), |army| army.rotated(variant).pieces());
            for bit in taken {
                vacancies.row_mut(bit as usize)[column / LANES] ^= 1 << (column % LANES);
            }
        }
        vacancies
    }
}
