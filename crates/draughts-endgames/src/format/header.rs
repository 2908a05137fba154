//! The first 64 bytes of a file.

use std::ops::Range;

use super::{FileId, FileProblem, VARIANT, VERSION};
use crate::material::{MAX_PIECES, Matchup};

pub(super) const LENGTH: usize = 64;

/// The last two bytes reveal a transfer that converted line endings.
const MAGIC: &[u8; 8] = b"CRWNEG\r\n";
const VERSION_AT: Range<usize> = 8..12;
const ID_AT: Range<usize> = 12..16;
const VARIANT_AT: Range<usize> = 16..48;
const FILE_LENGTH_AT: Range<usize> = 48..56;
const BODY_CHECKSUM_AT: Range<usize> = 56..60;
const HEADER_CHECKSUM_AT: Range<usize> = 60..64;

pub(super) fn write(id: FileId, body: &[u8]) -> [u8; LENGTH] {
    let mut header = [0; LENGTH];
    header[..MAGIC.len()].copy_from_slice(MAGIC);
    header[VERSION_AT].copy_from_slice(&VERSION.to_le_bytes());
    header[ID_AT].copy_from_slice(&id_bytes(id));
    header[VARIANT_AT][..VARIANT.name().len()].copy_from_slice(VARIANT.name().as_bytes());
    header[FILE_LENGTH_AT].copy_from_slice(&((LENGTH + body.len()) as u64).to_le_bytes());
    header[BODY_CHECKSUM_AT].copy_from_slice(&checksum(body));
    let own_checksum = checksum(&header[..HEADER_CHECKSUM_AT.start]);
    header[HEADER_CHECKSUM_AT].copy_from_slice(&own_checksum);
    header
}

/// Checks a whole file against its header, and says which file it is.
pub(super) fn check(file: &[u8]) -> Result<FileId, FileProblem> {
    let cut_off = |needed| FileProblem::CutOff { found: file.len() as u64, needed };
    let damaged = |reason| FileProblem::Damaged { reason };
    if file.iter().zip(MAGIC).any(|(found, wanted)| found != wanted) {
        return Err(FileProblem::NotATable);
    }
    let (header, body) = file.split_at_checked(LENGTH).ok_or(cut_off(LENGTH as u64))?;
    // Damage must not pass for another version or variant, so this comes first.
    if header[HEADER_CHECKSUM_AT] != checksum(&header[..HEADER_CHECKSUM_AT.start]) {
        return Err(damaged("the checksum of its header is wrong"));
    }
    let version = read_le(&header[VERSION_AT]) as u32;
    if version != VERSION {
        return Err(FileProblem::OtherVersion { found: version });
    }
    let variant = String::from_utf8_lossy(&header[VARIANT_AT]);
    let variant = variant.trim_end_matches('\0');
    if variant != VARIANT.name() {
        return Err(FileProblem::OtherVariant { found: variant.to_owned() });
    }
    let length = read_le(&header[FILE_LENGTH_AT]);
    if (file.len() as u64) < length {
        return Err(cut_off(length));
    } else if file.len() as u64 > length {
        return Err(damaged("it is longer than its header says"));
    } else if header[BODY_CHECKSUM_AT] != checksum(body) {
        return Err(damaged("the checksum of its tables is wrong"));
    }
    let mut ids = Matchup::up_to(MAX_PIECES).flat_map(FileId::all_of);
    ids.find(|&id| header[ID_AT] == id_bytes(id)).ok_or(damaged("it names no known ending"))
}

fn id_bytes(id: FileId) -> [u8; 4] {
    [id.content as u8, id.matchup.more as u8, id.matchup.fewer as u8, 0]
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    crc32fast::hash(bytes).to_le_bytes()
}

fn read_le(little_endian: &[u8]) -> u64 {
    little_endian.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
