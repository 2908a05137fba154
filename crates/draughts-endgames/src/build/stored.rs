//! Writes solved blocks to files, and reads them back for the endings that depend on them.

use std::collections::BTreeMap;

use draughts_rules::Variant;

use super::BuildError;
use crate::LoadError;
use crate::format::{
    Content, DistancePage, File, FileId, PAGE_WORDS, Page, Pages, ResultPage, Writer,
};
use crate::index::{Index, LANES};
use crate::material::Material;
use crate::solve::{Block, Cells, Distances, Matrix, Results, vectorised};

/// The files that are finished.
pub(super) struct Files {
    pub(super) variant: Variant,
    pub(super) by_id: BTreeMap<FileId, File>,
}

/// Some rows of a table, against a chunk of the mover's armies.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub(super) material: Material,
    /// In rising order.
    pub(super) numbers: &'a [u32],
    pub(super) columns: usize,
}

impl Files {
    /// Has `fill` make each part of each row from its page. It gets the row in that page, and the first word's place in the matrix.
    #[inline(always)]
    fn read<P: Page, C: Cells>(
        &self,
        content: Content,
        rows: Rows<'_>,
        fill: impl Fn(&P, usize, usize, &mut [C]),
    ) -> Result<Matrix<C>, LoadError> {
        let id = FileId { variant: self.variant, ending: rows.material.ending(), content };
        let (file, pages) = (&self.by_id[&id], Pages::of_table(id, rows.material));
        let (columns, mut last) = (pages.columns.range(rows.columns), None);
        let mut matrix = Matrix::new(rows.numbers.len(), columns.len(), C::splat(C::DRAW));
        for word in (0..matrix.width).step_by(PAGE_WORDS) {
            for (row, &number) in rows.numbers.iter().enumerate() {
                let slot = pages.locate(content, number, (columns.start + word * LANES) as u32);
                let page = match last.take() {
                    Some((number, page)) if number == slot.page => page,
                    _ => file.page(slot)?,
                };
                let first = row * matrix.width + word;
                fill(&page, slot.row, first, &mut matrix.words[first..][..slot.page_size[1]]);
                last = Some((slot.page, page));
            }
        }
        Ok(matrix)
    }
}

/// Values that files can hold.
pub(super) trait Stored: Cells {
    /// The values of positions with a capture mean nothing.
    fn read(files: &Files, rows: Rows<'_>) -> Result<Matrix<Self>, LoadError>;
}

impl Stored for Results {
    fn read(files: &Files, rows: Rows<'_>) -> Result<Matrix<Self>, LoadError> {
        files.read(Content::Results, rows, |page: &ResultPage, row, _, words| {
            words.copy_from_slice(page.row(row))
        })
    }
}

impl Stored for Distances {
    fn read(files: &Files, rows: Rows<'_>) -> Result<Matrix<Self>, LoadError> {
        let (results, no_move) = (Results::read(files, rows)?, Index::of(files.variant).no_move);
        vectorised(
            #[inline(always)]
            || {
                files.read(
                    Content::Distances,
                    rows,
                    #[inline(always)]
                    |page: &DistancePage, row, first, words| {
                        for (word, values) in words.iter_mut().enumerate() {
                            *values = page.word(row, word, results.words[first + word], no_move);
                        }
                    },
                )
            },
        )
    }
}

/// Adds to a file the pages of the block of two chunks.
pub(super) fn write<C: Cells>(
    writer: &Writer,
    material: Material,
    [rows, columns]: [usize; 2],
    block: &Block<C>,
) -> Result<(), BuildError> {
    let (FileId { ending, content, .. }, pages) = (writer.id, Pages::of_table(writer.id, material));
    let (rows, columns) = (pages.rows.range(rows), pages.columns.range(columns));
    for top in (0..rows.len()).step_by(content.page_rows()) {
        for left in (0..block.values.width).step_by(PAGE_WORDS) {
            let slot = pages.locate(
                content,
                (rows.start + top) as u32,
                (columns.start + left * LANES) as u32,
            );
            let [height, width] = slot.page_size;
            let part = |row| {
                (&block.values.row(row)[left..][..width], &block.quiet.row(row)[left..][..width])
            };
            let rows = (top..top + height).map(part);
            let encoded = vectorised(
                #[inline(always)]
                || match content {
                    Content::Results => Ok(Some(ResultPage::encode(width, rows))),
                    Content::Distances => DistancePage::encode(width, rows)
                        .map(Some)
                        .ok_or(BuildError::TooLong { ending }),
                    Content::Conversions if block.conversions.words.is_empty() => Ok(None),
                    Content::Conversions => {
                        let moves = (top..top + height)
                            .flat_map(|row| &block.conversions.row(row)[left..][..width]);
                        let words = rows.flat_map(|(values, quiet)| values.iter().zip(quiet));
                        let losses = words.map(|(values, quiet)| quiet & !values.results().0[0]);
                        Ok(DistancePage::encode_conversions(moves.zip(losses)))
                    }
                },
            );
            encoded?.iter().for_each(|encoded| writer.add(slot.page, encoded));
        }
    }
    Ok(())
}
