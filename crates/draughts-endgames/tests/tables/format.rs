//! The files are checked by a second reader, written from `docs/endgames.md`, and against pinned checksums.

use std::sync::LazyLock;

use draughts_endgames::{Builder, Tables, Verdict};
use draughts_rules::{Color, Position, Square, Variant};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{FOUR, placements};

static FRISIAN: LazyLock<Tables> =
    LazyLock::new(|| Builder::new(Variant::Frisian, 3).build().unwrap());

fn choose(n: usize, k: usize) -> usize {
    (0..k).fold(1, |product, i| product * n.saturating_sub(i) / (i + 1))
}

struct Army {
    name: String,
    /// Its pieces, and its kings.
    strength: (usize, usize),
    number: usize,
    chunk: usize,
    armies: usize,
}

impl Army {
    fn of(position: &Position, color: Color) -> Self {
        let (variant, [men, kings]) =
            (position.variant(), [position.men(color), position.kings(color)]);
        let squares = variant.squares().len();
        let place = |square: Square| {
            if color == Color::Black {
                square.number() as usize - 1
            } else {
                squares - square.number() as usize
            }
        };
        let rank = |set: draughts_rules::SquareSet| {
            let mut places = Vec::from_iter(set.iter().map(place));
            places.sort_unstable();
            (1..).zip(places).map(|(i, place)| choose(place, i)).sum::<usize>()
        };
        let runs =
            if variant == Variant::Frisian && !men.is_empty() { 1 + 3 * kings.len() } else { 1 };
        let run = position.king_run(color).map_or(0, |(king, moves)| {
            1 + kings.iter().filter(|&other| place(other) < place(king)).count()
                + kings.len() * usize::from(moves - 1)
        });
        let sets = choose(squares, kings.len()) * runs;
        let stride = if sets >= 256 { sets.next_multiple_of(64) } else { sets };
        let chunk = if sets >= 256 {
            stride
        } else {
            (512..).find(|n| n % 64 == 0 && n % sets == 0).unwrap()
        };
        let armies = (choose(squares - usize::from(variant.layout().size()) / 2, men.len())
            * stride)
            .next_multiple_of(64);
        let part =
            |count, letter| if count > 0 { format!("{count}{letter}") } else { String::new() };
        Self {
            name: part(kings.len(), 'k') + &part(men.len(), 'm'),
            strength: (men.len() + kings.len(), kings.len()),
            number: rank(men) * stride + rank(kings) * runs + run,
            chunk: chunk.min(armies),
            armies,
        }
    }

    fn parts(&self, side: usize) -> usize {
        self.armies.div_ceil(self.chunk) * self.chunk.div_ceil(side)
    }

    /// Its part, its place there, and that part's length.
    fn locate(&self, side: usize) -> [usize; 3] {
        let (chunk, place) = (self.number / self.chunk, self.number % self.chunk);
        let end = self.armies.min((chunk + 1) * self.chunk);
        [
            chunk * self.chunk.div_ceil(side) + place / side,
            place % side,
            side.min(end - (self.number - place % side)),
        ]
    }
}

/// The inflated page of a position, its rows and columns, and the position's slot.
fn page(
    tables: &Tables,
    position: &Position,
    extension: &str,
    height: usize,
) -> (Vec<u8>, [usize; 3]) {
    let [mover, other] = [position.side_to_move(), position.side_to_move().opponent()]
        .map(|it| Army::of(position, it));
    let is_second = mover.strength < other.strength;
    let [first, second] = if is_second { [&other, &mover] } else { [&mover, &other] };
    let name = format!("{}-{}-v-{}.{extension}", tables.variant(), first.name, second.name);
    let file = tables.files().find(|file| file.0 == name).unwrap().1;
    let ([down, row, rows], [across, column, columns]) = (other.locate(height), mover.locate(512));
    let number = usize::from(is_second) * mover.parts(height) * other.parts(512)
        + down * mover.parts(512)
        + across;
    let entry = |number: usize| u64::from_le_bytes(file[64..].as_chunks().0[number]) as usize;
    let (data, checksum) = file[entry(number)..entry(number + 1)].split_last_chunk().unwrap();
    let mut hasher = crc32fast::Hasher::new_with_initial(number as u32);
    hasher.update(data);
    assert_eq!(hasher.finalize().to_le_bytes(), *checksum);
    (
        miniz_oxide::inflate::decompress_to_vec(data).unwrap(),
        [rows, columns, row * columns + column],
    )
}

fn read(tables: &Tables, position: &Position) -> (Verdict, Option<u32>) {
    let (bytes, [rows, columns, slot]) = page(tables, position, "results", 512);
    let (mut exceptions, mut next) = (vec![None; rows * columns], 0);
    for &byte in &bytes[rows..] {
        next += usize::from(byte / 2);
        if byte < 254 {
            (exceptions[next], next) = (Some(usize::from(byte % 2)), next + 1);
        }
    }
    let mut results: Vec<usize> = Vec::new();
    for (at, exception) in exceptions[..=slot].iter().enumerate() {
        let choice = usize::from(bytes[at / columns]);
        let copied = if choice < 3 { choice } else { results[at - (choice - 2) * columns] };
        results.push(exception.map_or(copied, |parity| [[1, 0, 1], [2, 2, 0]][parity][copied]));
    }
    let (bytes, [.., at]) = page(tables, position, "distances", 64);
    let moves = u32::from(bytes[at]);
    [(Verdict::Loss, Some(2 * moves)), (Verdict::Draw, None), (Verdict::Win, Some(2 * moves + 1))]
        [results[slot]]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(400) })]

    #[test]
    fn the_manual_is_enough_to_read_a_file(
        english in placements::any_position(Variant::English, 4),
        frisian in placements::any_position(Variant::Frisian, 3),
    ) {
        for (tables, position) in [(&FOUR, english), (&FRISIAN, frisian)] {
            if !position.must_capture() && Color::ALL.iter().all(|&c| !position.pieces(c).is_empty()) {
                let value = tables.probe(&position).unwrap();
                prop_assert_eq!(read(tables, &position), (value.verdict(), value.plies()));
            }
        }
    }
}

/// Only a new version of the format, or of the deflater, may change this.
#[test]
fn the_files_are_the_same_on_every_machine() {
    let checksum = |tables: &Tables| {
        crc32fast::hash(&Vec::from_iter(tables.files().flat_map(|file| &file.1[64..]).copied()))
    };
    assert_eq!([checksum(&FOUR), checksum(&FRISIAN)], [343_074_851, 2_696_602_922]);
    let with_conversions = Builder::new(Variant::English, 3).pieces_with_distances(0);
    assert_eq!(checksum(&with_conversions.build().unwrap()), 2_433_794_038);
    let header =
        &FOUR.files().find(|file| file.0 == "english-2k1m-v-1m.distances").unwrap().1[..48];
    assert_eq!(header, [&b"CRWNEG\r\n\x02\0\0\0\x01\x21\x01\0english"[..], &[0; 25]].concat());
}
