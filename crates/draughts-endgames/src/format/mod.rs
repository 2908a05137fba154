//! The file format, which `docs/endgames.md` specifies.

mod distances;
mod file;
mod header;
mod id;
mod pages;
mod problem;
mod results;
mod source;

pub(crate) use distances::DistancePage;
pub(crate) use file::{File, Writer};
pub(crate) use header::{AnyId, HEADER_BYTES, Header};
pub(crate) use id::{Content, FileId};
pub(crate) use pages::{Pages, Slot};
pub use problem::FileProblem;
pub(crate) use results::ResultPage;
pub(crate) use source::Source;

const VERSION: u32 = 2;
/// The most words of 64 columns in a row of a page.
pub(crate) const PAGE_WORDS: usize = 8;

/// A part of a table that is compressed on its own, in the form in which it is probed.
pub(crate) trait Page: Sized {
    /// `None` if `bytes` are not a page with so many rows, and so many words in each.
    fn decode(bytes: Vec<u8>, size: [usize; 2]) -> Option<Self>;
}
