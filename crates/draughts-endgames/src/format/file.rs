//! A whole file: its header, a directory of its pages, and the pages.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::{Content, FileId, HEADER_BYTES, Header, Page, Pages, Slot, Source};
use crate::LoadError;

const ENTRY_BYTES: u64 = 8;
const CHECKSUM_BYTES: usize = 4;
/// The fastest. Others save 2% on results.
const DEFLATE_LEVEL: u8 = 1;
/// No page is longer than this, whether deflated or not.
const MAX_PAGE_BYTES: usize = 1 << 20;

/// A file whose header has been checked. A page is checked when it is read.
pub(crate) struct File {
    pub(crate) id: FileId,
    pub(crate) source: Source,
}

impl File {
    pub(crate) fn new(id: FileId, source: Source) -> Result<Self, LoadError> {
        if source.length < entry_at(Pages::in_file(id) + 1) {
            return Err(source.damaged("it is too short for its directory"));
        }
        Ok(Self { id, source })
    }

    pub(crate) fn page<P: Page>(&self, slot: Slot) -> Result<P, LoadError> {
        let number = slot.page;
        let damaged =
            |reason| self.source.refused(super::FileProblem::DamagedPage { page: number, reason });
        let entries = self.source.read(entry_at(number)..entry_at(number + 2))?;
        let [start, end] = [0, 1].map(|entry| u64::from_le_bytes(entries.as_chunks().0[entry]));
        let is_after_directory = (entry_at(number + 2)..=end).contains(&start);
        if !is_after_directory || end > self.source.length || end - start > MAX_PAGE_BYTES as u64 {
            return Err(damaged("its place in the directory is wrong"));
        }
        if start == end && self.id.content == Content::Conversions {
            return P::decode(Vec::new(), [0; 2]).ok_or_else(|| damaged("it is empty"));
        }
        let bytes = self.source.read(start..end)?;
        let checked =
            bytes.split_last_chunk().filter(|&(data, found)| checksum(number, data) == *found);
        let (data, _) = checked.ok_or_else(|| damaged("its checksum is wrong"))?;
        let inflated = decompress_to_vec_with_limit(data, MAX_PAGE_BYTES).ok();
        inflated
            .and_then(|bytes| P::decode(bytes, slot.page_size))
            .ok_or_else(|| damaged("it cannot be decoded"))
    }
}

fn entry_at(page: u64) -> u64 {
    HEADER_BYTES as u64 + page * ENTRY_BYTES
}

/// It covers the page's number, so that a damaged directory cannot lead to another page unnoticed.
fn checksum(number: u64, data: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut checksum = crc32fast::Hasher::new_with_initial(number as u32);
    checksum.update(data);
    checksum.finalize().to_le_bytes()
}

/// Collects a file's pages, which any thread may add in any order.
pub(crate) struct Writer {
    pub(crate) id: FileId,
    pages: Vec<std::sync::OnceLock<Box<[u8]>>>,
}

impl Writer {
    pub(crate) fn new(id: FileId) -> Self {
        Self { id, pages: vec![Default::default(); Pages::in_file(id) as usize] }
    }

    pub(crate) fn add(&self, number: u64, encoded: &[u8]) {
        self.pages[number as usize].get_or_init(|| {
            let data = compress_to_vec(encoded, DEFLATE_LEVEL);
            [&data[..], &checksum(number, &data)].concat().into()
        });
    }

    /// A page that was not added is empty: it has no positions, or no slow conversion.
    pub(crate) fn finish(self) -> Vec<u8> {
        let pages = self.pages.iter().map(|page| page.get().map_or(&[][..], |page| page));
        let mut end = entry_at(self.pages.len() as u64 + 1);
        let mut bytes =
            Vec::with_capacity(end as usize + pages.clone().map(<[u8]>::len).sum::<usize>());
        bytes.resize(HEADER_BYTES, 0);
        bytes.extend(end.to_le_bytes());
        for page in pages.clone() {
            end += page.len() as u64;
            bytes.extend(end.to_le_bytes());
        }
        pages.for_each(|page| bytes.extend_from_slice(page));
        let (start, body) = bytes.split_at_mut(HEADER_BYTES);
        start.copy_from_slice(&Header::write(self.id, body));
        bytes
    }
}
