//! The first 64 bytes of a file, in any version.

use std::fmt;
use std::ops::Range;

use draughts_rules::Variant;

use super::{Content, FileId, FileProblem, VERSION};
use crate::index::Index;
use crate::version_1;

pub(crate) const HEADER_BYTES: usize = 64;

/// The last two bytes reveal a transfer that converted line endings.
const MAGIC: &[u8; 8] = b"CRWNEG\r\n";
const VERSION_AT: Range<usize> = 8..12;
const ID_AT: Range<usize> = 12..16;
const VARIANT_AT: Range<usize> = 16..48;
const FILE_LENGTH_AT: Range<usize> = 48..56;
const BODY_CHECKSUM_AT: Range<usize> = 56..60;
const HEADER_CHECKSUM_AT: Range<usize> = 60..64;

/// Identifies a file of any version. It prints as the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnyId {
    Version1(version_1::FileId),
    Current(FileId),
}

impl AnyId {
    /// Every file that a variant can have, in every version.
    pub(crate) fn all(variant: Variant) -> impl Iterator<Item = Self> {
        let index = Index::of(variant);
        let ids = move |ending| Content::ALL.map(|content| FileId { variant, ending, content });
        let old = version_1::FileId::all().filter(move |_| variant == version_1::VARIANT);
        index
            .endings(index.max_pieces())
            .flat_map(ids)
            .map(Self::Current)
            .chain(old.map(Self::Version1))
    }

    pub(crate) fn variant(self) -> Variant {
        match self {
            Self::Version1(_) => version_1::VARIANT,
            Self::Current(id) => id.variant,
        }
    }

    fn version_and_bytes(self) -> (u32, [u8; 4]) {
        match self {
            Self::Version1(id) => (1, id.bytes()),
            Self::Current(id) => (VERSION, id.bytes()),
        }
    }
}

impl fmt::Display for AnyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version1(id) => id.fmt(f),
            Self::Current(id) => id.fmt(f),
        }
    }
}

pub(crate) struct Header {
    pub(crate) id: AnyId,
    pub(crate) body_checksum: u32,
}

impl Header {
    pub(super) fn write(id: FileId, body: &[u8]) -> [u8; HEADER_BYTES] {
        let (mut header, variant) = ([0; HEADER_BYTES], id.variant.name());
        header[..MAGIC.len()].copy_from_slice(MAGIC);
        header[VERSION_AT].copy_from_slice(&VERSION.to_le_bytes());
        header[ID_AT].copy_from_slice(&id.bytes());
        header[VARIANT_AT][..variant.len()].copy_from_slice(variant.as_bytes());
        header[FILE_LENGTH_AT].copy_from_slice(&((HEADER_BYTES + body.len()) as u64).to_le_bytes());
        header[BODY_CHECKSUM_AT].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
        let own_checksum = crc32fast::hash(&header[..HEADER_CHECKSUM_AT.start]);
        header[HEADER_CHECKSUM_AT].copy_from_slice(&own_checksum.to_le_bytes());
        header
    }

    /// Checks the `start` of a file of `length` bytes.
    pub(crate) fn parse(start: &[u8], length: u64) -> Result<Self, FileProblem> {
        let cut_off = |needed| FileProblem::CutOff { found: length, needed };
        let damaged = |reason| FileProblem::Damaged { reason };
        if start.iter().zip(MAGIC).any(|(found, wanted)| found != wanted) {
            return Err(FileProblem::NotATable);
        }
        let header = start.get(..HEADER_BYTES).ok_or(cut_off(HEADER_BYTES as u64))?;
        let number = |at: Range<usize>| {
            header[at].iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
        };
        // Damage must not pass for another version or variant, so this comes first.
        if number(HEADER_CHECKSUM_AT) as u32 != crc32fast::hash(&header[..HEADER_CHECKSUM_AT.start])
        {
            return Err(damaged("the checksum of its header is wrong"));
        }
        let version = number(VERSION_AT) as u32;
        if !(1..=VERSION).contains(&version) {
            return Err(FileProblem::OtherVersion { found: version });
        }
        let name = String::from_utf8_lossy(&header[VARIANT_AT]);
        let name = name.trim_end_matches('\0');
        let variant =
            name.parse().map_err(|_| FileProblem::OtherVariant { found: name.to_owned() })?;
        if length < number(FILE_LENGTH_AT) {
            return Err(cut_off(number(FILE_LENGTH_AT)));
        } else if length > number(FILE_LENGTH_AT) {
            return Err(damaged("it is longer than its header says"));
        }
        let id = AnyId::all(variant)
            .find(|id| id.version_and_bytes() == (version, (number(ID_AT) as u32).to_le_bytes()));
        let id = id.ok_or(damaged("it names no known ending"))?;
        Ok(Self { id, body_checksum: number(BODY_CHECKSUM_AT) as u32 })
    }
}
