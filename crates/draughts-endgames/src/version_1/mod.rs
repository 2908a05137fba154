//! Reads version 1 of the format, which `docs/endgames.md` specifies. It has English draughts alone, and is held in memory.

mod directory;
mod distances;
mod results;

use std::borrow::Cow;
use std::fmt;

use draughts_rules::Variant;

use crate::Verdict;
use crate::army::Army;
use crate::format::{Content, FileProblem, HEADER_BYTES};
use crate::index::Index;
use crate::material::{Force, Material};

pub(crate) const VARIANT: Variant = Variant::English;
const MAX_PIECES: usize = 6;
const MAX_PIECES_WITH_DISTANCES: usize = 5;

/// A file holds all the endings with so many pieces a side. This prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileId {
    more: usize,
    fewer: usize,
    pub(crate) content: Content,
}

impl FileId {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let splits = (2..=MAX_PIECES).flat_map(|all| (1..=all / 2).map(move |n| (all - n, n)));
        let ids = splits.flat_map(|(more, fewer)| {
            [Content::Results, Content::Distances].map(|content| Self { more, fewer, content })
        });
        ids.filter(|id| {
            id.content == Content::Results || id.more + id.fewer <= MAX_PIECES_WITH_DISTANCES
        })
    }

    /// As a header has it.
    pub(crate) fn bytes(self) -> [u8; 4] {
        [self.content as u8, self.more as u8, self.fewer as u8, 0]
    }

    /// Its tables, in the order of the file.
    pub(crate) fn materials(self) -> impl Iterator<Item = Material> {
        let turns = [(self.more, self.fewer), (self.fewer, self.more)];
        turns.into_iter().take(if self.more == self.fewer { 1 } else { 2 }).flat_map(
            |(own, opposing)| {
                Force::all_of(own).flat_map(move |mover| {
                    Force::all_of(opposing).map(move |other| Material { mover, other })
                })
            },
        )
    }
}

impl fmt::Display for FileId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{VARIANT}-{}v{}.{}", self.more, self.fewer, self.content.extension())
    }
}

/// A file whose checksums and structure have been checked.
pub(crate) struct File {
    pub(crate) id: FileId,
    pub(crate) bytes: Cow<'static, [u8]>,
    /// For each table, where its directory and its data start.
    tables: Vec<(usize, usize)>,
}

impl File {
    /// An upper bound on the length of a valid file.
    pub(crate) const MAX_BYTES: u64 = u32::MAX as u64;

    pub(crate) fn new(id: FileId, bytes: Cow<'static, [u8]>) -> Result<Self, FileProblem> {
        let malformed = FileProblem::Damaged { reason: "its tables do not fit their directories" };
        let codec =
            if id.content == Content::Results { &results::CODEC } else { &distances::CODEC };
        let (mut tables, mut start) = (Vec::new(), HEADER_BYTES);
        for material in id.materials() {
            let lengths =
                codec.checked_lengths(&bytes[start..], radices(material).iter().product());
            let (directory, data) = lengths.ok_or(malformed.clone())?;
            tables.push((start, start + directory));
            start += directory + data;
        }
        if start == bytes.len() { Ok(Self { id, bytes, tables }) } else { Err(malformed) }
    }

    pub(crate) fn result(&self, table: usize, armies: [Army; 2]) -> Option<Verdict> {
        let (directory, data) = self.tables[table];
        results::read(&self.bytes[directory..], &self.bytes[data..], slot(armies))
    }

    /// Half the plies, rounded down.
    pub(crate) fn moves(&self, table: usize, armies: [Army; 2]) -> Option<u16> {
        let (directory, data) = self.tables[table];
        distances::read(&self.bytes[directory..], &self.bytes[data..], slot(armies))
    }
}

/// The numbers of sets of the mover's men, the other men, the mover's kings and the other kings.
fn radices(Material { mover, other }: Material) -> [usize; 4] {
    const MEN: [usize; MAX_PIECES] = [1, 28, 378, 3_276, 20_475, 98_280];
    const KINGS: [usize; MAX_PIECES] = [1, 32, 496, 4_960, 35_960, 201_376];
    let [men, other_men, kings, other_kings] =
        [mover.men, other.men, mover.kings, other.kings].map(usize::from);
    [MEN[men], MEN[other_men], KINGS[kings], KINGS[other_kings]]
}

fn slot([mover, other]: [Army; 2]) -> usize {
    let (index, material) =
        (Index::of(VARIANT), Material { mover: mover.force(), other: other.force() });
    let digits =
        [mover.men, other.men, mover.kings, other.kings].into_iter().zip(radices(material));
    digits.fold(0, |slot, (set, radix)| slot * radix + index.rank(set) as usize)
}
