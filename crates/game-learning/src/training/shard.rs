//! The record of some games of self-play. It holds each move as its index among the legal ones, so
//! it needs no way to store a state, and takes about five bytes a ply.

use game_search::bytes::{Flaw, Format, Reader, push_varint};

const FORMAT: Format = Format { magic: *b"GLSHARD\n", version: 1 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ply {
    /// Among the legal moves, or the moves of chance.
    pub(super) index: usize,
    /// What the search gave the mover. `None` if there was nothing to choose.
    pub(super) value: Option<f32>,
    /// Whether what follows says nothing of the states before: the move was random, or a game with
    /// margins was cut off after it.
    pub(super) is_exploratory: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Record {
    /// Among the openings.
    pub(super) start: usize,
    pub(super) plies: Vec<Ply>,
    /// By side: the value after the last ply.
    pub(super) end: Vec<f32>,
    /// Of the number of moves at each ply. It shows if the rules have changed since.
    pub(super) hash: u32,
}

pub(super) fn hash_with(hash: u32, move_count: usize) -> u32 {
    (hash ^ move_count as u32).wrapping_mul(0x0100_0193)
}

/// The file of `games`. `origin` tells the run, generation and shard that they belong to.
pub(super) fn write(origin: u64, games: &[Record]) -> Vec<u8> {
    let mut body = origin.to_le_bytes().to_vec();
    for Record { start, plies, end, hash } in games {
        [*start, plies.len(), end.len()]
            .into_iter()
            .for_each(|number| push_varint(&mut body, number));
        for &Ply { index, value, is_exploratory } in plies {
            push_varint(
                &mut body,
                index << 2 | usize::from(is_exploratory) << 1 | usize::from(value.is_some()),
            );
            body.extend(value.into_iter().flat_map(f32::to_le_bytes));
        }
        body.extend(end.iter().flat_map(|value| value.to_le_bytes()).chain(hash.to_le_bytes()));
    }
    FORMAT.wrap(&body)
}

/// The origin and the games.
pub(super) fn read(file: &[u8]) -> Result<(u64, Vec<Record>), Flaw> {
    let (mut body, mut games) = (FORMAT.unwrap(file)?.1, Vec::new());
    let origin = body.u64().ok_or(Flaw::Damaged)?;
    while !body.0.is_empty() {
        games.push(read_record(&mut body).ok_or(Flaw::Damaged)?);
    }
    Ok((origin, games))
}

fn read_record(body: &mut Reader<'_>) -> Option<Record> {
    let value = |body: &mut Reader<'_>| {
        body.array().map(f32::from_le_bytes).filter(|value| value.is_finite())
    };
    let ply = |body: &mut Reader<'_>| {
        let code = body.varint()?;
        let value = if code & 1 == 1 { Some(value(body)?) } else { None };
        Some(Ply { index: code >> 2, value, is_exploratory: code & 2 != 0 })
    };
    let (start, length, sides) = (body.varint()?, body.varint()?, body.varint()?);
    let plies = (0..length).map(|_| ply(body)).collect::<Option<_>>()?;
    let end = (0..sides).map(|_| value(body)).collect::<Option<_>>()?;
    Some(Record { start, plies, end, hash: body.u32()? })
}
