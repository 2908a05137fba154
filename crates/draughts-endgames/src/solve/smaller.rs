//! The uncompressed tables that captures lead to.

use super::{Cells, Matrix};
use crate::material::Material;

/// A table here is transposed and one ply earlier: it has a row for each army that a capture leaves of the
/// victim, a column for each army of the captor, and the value for the captor.
pub(crate) struct SmallerTables<C>(Vec<Option<Matrix<C>>>);

impl<C: Cells> SmallerTables<C> {
    pub(crate) fn new() -> Self {
        Self(vec![None; Material::IDS])
    }

    pub(crate) fn slot(&mut self, material: Material) -> &mut Option<Matrix<C>> {
        &mut self.0[material.id()]
    }

    /// `None` if the capture ends the game. All other tables have been loaded.
    #[inline(always)]
    pub(super) fn row(&self, material: Material, row: u32) -> Option<&[C]> {
        Some(self.0[material.id()].as_ref()?.row(row as usize))
    }
}
