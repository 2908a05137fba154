//! A tablebase as bytes. `docs/retrograde.md` has the format.

use std::io::{self, Read, Write};
use std::sync::atomic::Ordering::Relaxed;

use super::allowance::Allowance;
use super::distances::Distances;
use super::keys::{KeyMap, StateKey, make_room};
use super::results::Results;
use super::sweeps::Table;
use super::tablebase::Entries;
use super::{NumberedGame, Result, RetrogradeError, Tablebase, sample};
use crate::Game;

const MAGIC: [u8; 8] = *b"GSTABLE\n";
pub(super) const VERSION: u32 = 1;
pub(super) const NAME_BYTES: usize = 228;
/// The header without its checksum.
const HEADER_BYTES: usize = 24 + NAME_BYTES;
const BUFFER_BYTES: usize = 1 << 16;

const KEYED: u32 = 0;
const RESULTS: u32 = 1;
const DISTANCES: u32 = 2;

impl<G: Game> Tablebase<G> {
    /// Writes the table with a version, a checksum and `name`. Loading compares the name.
    ///
    /// ```
    /// # use example_games::sticks::*;
    /// use game_search::{Limits, Retrograde, Score, Side, Tablebase};
    ///
    /// let (pile, mut file) = ((9, Side::FIRST), Vec::new());
    /// Retrograde::new(Sticks).solve(&pile, Limits::new())?.save("sticks 1", &mut file)?;
    /// assert_eq!(Tablebase::load(Sticks, &pile, "sticks 1", &file[..])?.score(&pile), Some(Score::WinIn(5)));
    /// assert!(Tablebase::load(Sticks, &pile, "sticks 2", &file[..]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the name is too long, or writing fails.
    pub fn save(&self, name: &str, mut writer: impl Write) -> Result<()> {
        match &self.entries {
            Entries::Keyed(map) => save_keyed(map, name, &mut writer),
            Entries::Numbered(table, _) => save_numbered(table, name, &mut writer),
        }
    }

    /// Reads a table that [`solve`](crate::Retrograde::solve) made, from a file or a `&[u8]`.
    /// It stops at the table's end, so other data may follow. `start` is the state that was solved: a sample
    /// of those that follow it is checked against today's rules.
    ///
    /// # Errors
    /// If reading fails, or the bytes do not start with a whole table of that kind and name, or
    /// the table is of other rules.
    pub fn load(game: G, start: &G::State, name: &str, mut reader: impl Read) -> Result<Self> {
        let table = Self { game, entries: Entries::Keyed(load_keyed(name, &mut reader)?) };
        sample::holds_from(&table, start).then_some(table).ok_or(RetrogradeError::OtherRules)
    }
}

impl<G: NumberedGame> Tablebase<G> {
    /// Reads a table that [`solve_numbered`](crate::Retrograde::solve_numbered) made.
    ///
    /// # Errors
    /// As for [`load`](Self::load), or if the game has another number of states.
    pub fn load_numbered(game: G, name: &str, mut reader: impl Read) -> Result<Self> {
        let table = load_numbered(game.state_count(), name, &mut reader)?;
        let table = Self { game, entries: Entries::Numbered(table, G::number) };
        sample::contradicted_number(&table).map_or(Ok(table), |_| Err(RetrogradeError::OtherRules))
    }
}

fn save_keyed(map: &KeyMap, name: &str, writer: &mut dyn Write) -> Result<()> {
    write_header(KEYED, map.len() as u64, name, writer)?;
    let words = map.iter().flat_map(|(key, &entry)| key.0.into_iter().chain([entry]));
    Ok(write_section(words.map(u32::to_le_bytes), writer)?)
}

fn save_numbered(table: &Table, name: &str, writer: &mut dyn Write) -> Result<()> {
    Ok(match table {
        Table::Results(Results { words, .. }) => {
            write_header(RESULTS, table.count(), name, writer)?;
            write_section(words.iter().map(|word| word.load(Relaxed).to_le_bytes()), writer)
        }
        Table::Distances(Distances { cells }) => {
            write_header(DISTANCES, table.count(), name, writer)?;
            write_section(cells.iter().map(|cell| cell.load(Relaxed).to_le_bytes()), writer)
        }
    }?)
}

fn load_keyed(name: &str, reader: &mut dyn Read) -> Result<KeyMap> {
    let (KEYED, count) = read_header(name, reader)? else { return Err(RetrogradeError::Numbered) };
    let (mut map, mut allowance) = (KeyMap::default(), Allowance::new(usize::MAX));
    read_section(count, reader, |_, record: [u8; 16]| {
        let word = |index: usize| u32::from_le_bytes(record.as_chunks().0[index]);
        make_room(&mut map, &mut allowance)?;
        map.insert(StateKey([0, 1, 2].map(word)), word(3));
        Ok(())
    })?;
    Ok(map)
}

fn load_numbered(expected: u64, name: &str, reader: &mut dyn Read) -> Result<Table> {
    let allowance = &mut Allowance::new(usize::MAX);
    match read_header(name, reader)? {
        (KEYED, _) => Err(RetrogradeError::Keyed),
        (_, found) if found != expected => Err(RetrogradeError::OtherNumbering { found, expected }),
        (RESULTS, count) => {
            let mut results = Results::new(count, allowance)?;
            read_section(results.words.len() as u64, reader, |index, bytes| {
                results.words[index] = u64::from_le_bytes(bytes).into();
                Ok(())
            })?;
            Ok(Table::Results(results))
        }
        (_, count) => {
            let mut distances = Distances::new(count, allowance)?;
            read_section(count, reader, |index, bytes| {
                distances.cells[index] = u16::from_le_bytes(bytes).into();
                Ok(())
            })?;
            Ok(Table::Distances(distances))
        }
    }
}

fn write_header(kind: u32, count: u64, name: &str, writer: &mut dyn Write) -> Result<()> {
    if name.len() > NAME_BYTES || name.contains('\0') {
        return Err(RetrogradeError::BadName);
    }
    let (version, kind, count) = (VERSION.to_le_bytes(), kind.to_le_bytes(), count.to_le_bytes());
    let mut header = [&MAGIC[..], &version, &kind, &count, name.as_bytes()].concat();
    header.resize(HEADER_BYTES, 0);
    Ok(write_section(header.into_iter().map(|byte| [byte]), writer)?)
}

/// The kind of table and its number of entries.
fn read_header(expected: &str, reader: &mut dyn Read) -> Result<(u32, u64)> {
    let mut header = Vec::new();
    reader.take(HEADER_BYTES as u64 + 4).read_to_end(&mut header)?;
    let mut rest = header.strip_prefix(&MAGIC).ok_or(RetrogradeError::NotATablebase)?;
    let version = u32::from_le_bytes(read_array(&mut rest)?);
    if version != VERSION {
        return Err(RetrogradeError::UnknownVersion { version });
    }
    read_section(1, &mut &header[..], |_, _: [u8; HEADER_BYTES]| Ok(()))?;

    let kind = u32::from_le_bytes(read_array(&mut rest)?);
    let count = u64::from_le_bytes(read_array(&mut rest)?);
    let found = String::from_utf8_lossy(&rest[..NAME_BYTES]).trim_end_matches('\0').to_owned();
    match kind {
        _ if found != expected => {
            Err(RetrogradeError::OtherGame { found, expected: expected.into() })
        }
        KEYED | RESULTS | DISTANCES => Ok((kind, count)),
        _ => Err(RetrogradeError::NotATablebase),
    }
}

/// Writes `records`, and then their CRC-32.
fn write_section<const N: usize>(
    mut records: impl Iterator<Item = [u8; N]>,
    writer: &mut dyn Write,
) -> io::Result<()> {
    let (mut checksum, mut buffer) = (crc32fast::Hasher::new(), Vec::new());
    loop {
        buffer.clear();
        buffer.extend(records.by_ref().take(BUFFER_BYTES / N));
        if buffer.is_empty() {
            writer.write_all(&checksum.finalize().to_le_bytes())?;
            return writer.flush();
        }
        checksum.update(buffer.as_flattened());
        writer.write_all(buffer.as_flattened())?;
    }
}

/// Gives `store` each of `count` records with its index, and then checks their CRC-32.
fn read_section<const N: usize>(
    count: u64,
    reader: &mut dyn Read,
    mut store: impl FnMut(usize, [u8; N]) -> Result<()>,
) -> Result<()> {
    let (mut checksum, mut buffer) = (crc32fast::Hasher::new(), vec![[0; N]; BUFFER_BYTES / N]);
    for first in (0..count).step_by(buffer.len()) {
        buffer.truncate(usize::try_from(count - first).unwrap_or(usize::MAX));
        reader.read_exact(buffer.as_flattened_mut())?;
        checksum.update(buffer.as_flattened());
        (first as usize..).zip(&buffer).try_for_each(|(index, &record)| store(index, record))?;
    }
    let is_intact = u32::from_le_bytes(read_array(reader)?) == checksum.finalize();
    if is_intact { Ok(()) } else { Err(RetrogradeError::Damaged) }
}

fn read_array<const N: usize>(reader: &mut dyn Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    reader.read_exact(&mut bytes).map(|()| bytes)
}
