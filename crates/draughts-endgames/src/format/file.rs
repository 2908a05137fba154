//! A whole table file: its header, then a table for each material.

use std::borrow::Cow;

use super::{EncodedChunk, FileId, FileProblem, header};
use crate::material::Material;

/// A file whose checksums and structure have been checked.
pub(crate) struct TableFile {
    id: FileId,
    bytes: Cow<'static, [u8]>,
    sections: Vec<Section>,
}

/// Where in its file a table's directory and data start.
pub(crate) struct Section {
    pub(crate) material: Material,
    pub(crate) directory: u32,
    pub(crate) data: u32,
}

impl TableFile {
    /// An upper bound on the length of a valid file.
    pub(crate) const MAX_BYTES: u64 = u32::MAX as u64;

    pub(crate) fn parse(bytes: Cow<'static, [u8]>) -> Result<Self, FileProblem> {
        let id = header::check(&bytes)?;
        let malformed = FileProblem::Damaged { reason: "its tables do not fit their directories" };
        let sections = sections(id, &bytes).ok_or(malformed)?;
        Ok(Self { id, bytes, sections })
    }

    /// The bytes of the file `id`, given each material's table.
    pub(crate) fn write(
        id: FileId,
        mut table: impl FnMut(Material) -> Vec<EncodedChunk>,
    ) -> Vec<u8> {
        let mut bytes = vec![0; header::LENGTH];
        for material in id.matchup.materials() {
            EncodedChunk::write_table(id.content, &table(material), &mut bytes);
        }
        let (start, body) = bytes.split_at_mut(header::LENGTH);
        start.copy_from_slice(&header::write(id, body));
        bytes.shrink_to_fit();
        bytes
    }

    pub(crate) fn id(&self) -> FileId {
        self.id
    }

    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn sections(&self) -> &[Section] {
        &self.sections
    }
}

fn sections(id: FileId, bytes: &[u8]) -> Option<Vec<Section>> {
    let mut sections = Vec::new();
    let mut start = header::LENGTH;
    for material in id.matchup.materials() {
        let (directory, data) =
            id.content.codec().checked_lengths(&bytes[start..], material.slots())?;
        sections.push(Section {
            material,
            directory: start.try_into().ok()?,
            data: (start + directory).try_into().ok()?,
        });
        start += directory + data;
    }
    (start == bytes.len()).then_some(sections)
}
