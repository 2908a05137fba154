//! Finds the page of a position.

use super::{Content, FileId, PAGE_WORDS};
use crate::index::{Index, LANES, Shape};
use crate::material::Material;

const PAGE_COLUMNS: usize = PAGE_WORDS * LANES;

/// The pages of one table, in reading order. Each chunk of rows or columns is cut up on its own.
#[derive(Clone, Copy)]
pub(crate) struct Pages {
    pub(crate) rows: Shape,
    pub(crate) columns: Shape,
    first: u64,
    /// The pages down and across a block.
    per_block: [u32; 2],
    /// The pages across the table.
    across: u64,
}

/// Where a position is stored.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub(crate) page: u64,
    pub(crate) row: usize,
    pub(crate) column: usize,
    /// The rows of the page, and the words in each.
    pub(crate) page_size: [usize; 2],
}

impl Pages {
    /// The tables of a file, in their order.
    pub(crate) fn of_file(id: FileId) -> impl Iterator<Item = (Material, Self)> {
        let (index, mut first) = (Index::of(id.variant), 0);
        id.ending.materials().map(move |material| {
            let (rows, columns) = (index.shape(material.other), index.shape(material.mover));
            let per_block = [
                rows.chunk.div_ceil(id.content.page_rows() as u32),
                columns.chunk.div_ceil(PAGE_COLUMNS as u32),
            ];
            let across = u64::from(per_block[1]) * columns.chunks() as u64;
            let pages = Self { rows, columns, first, per_block, across };
            first = pages.end();
            (material, pages)
        })
    }

    pub(crate) fn of_table(id: FileId, material: Material) -> Self {
        Self::of_file(id).find(|table| table.0 == material).expect("it is of the file's ending").1
    }

    pub(crate) fn in_file(id: FileId) -> u64 {
        Self::of_file(id).last().map_or(0, |(_, pages)| pages.end())
    }

    fn end(self) -> u64 {
        self.first + self.across * u64::from(self.per_block[0]) * self.rows.chunks() as u64
    }

    /// Takes the numbers of the army that has just moved and of the mover's.
    #[inline(always)]
    pub(crate) fn locate(&self, content: Content, row: u32, column: u32) -> Slot {
        // The page along one side of the table, the place in it, and its length.
        let along = |shape: Shape, number, per_block: u32, side: usize| {
            let (chunk, at) = shape.split(number);
            let length = side.min(shape.range(chunk).len() - at / side * side);
            (chunk as u64 * u64::from(per_block) + (at / side) as u64, at % side, length)
        };
        let (down, row, rows) = along(self.rows, row, self.per_block[0], content.page_rows());
        let (across, column, columns) =
            along(self.columns, column, self.per_block[1], PAGE_COLUMNS);
        Slot {
            page: self.first + down * self.across + across,
            row,
            column,
            page_size: [rows, columns / LANES],
        }
    }
}
