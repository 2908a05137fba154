//! Version 1 of the format never changes. The files are checked by a second reader, written from
//! `docs/endgames.md`, and against the checksums with which they were released.

use draughts_endgames::{Tables, Verdict};
use draughts_rules::variants::English;
use draughts_rules::{Color, Position};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{FIVE, FOUR, SIX, placements};

fn choose(n: usize, k: usize) -> usize {
    (0..k).fold(1, |product, i| product * n.saturating_sub(i) / (i + 1))
}

/// How many squares the mover's men, the other men, the mover's kings and the other kings have.
const SQUARES: [usize; 4] = [28, 28, 32, 32];

/// The sizes of the four sets, and the slot.
fn locate(position: &Position<English>) -> ([usize; 4], usize) {
    let (mover, other) = (position.side_to_move(), position.side_to_move().opponent());
    let sets =
        [position.men(mover), position.men(other), position.kings(mover), position.kings(other)];
    let mut slot = 0;
    for ((set, owner), squares) in sets.iter().zip([mover, other, mover, other]).zip(SQUARES) {
        let from_home = |n: u32| if owner == Color::Black { n - 1 } else { 32 - n } as usize;
        let mut places: Vec<usize> = set.iter().map(|square| from_home(square.number())).collect();
        places.sort_unstable();
        let rank: usize = (1..).zip(places).map(|(i, place)| choose(place, i)).sum();
        slot = slot * choose(squares, set.len()) + rank;
    }
    (sets.map(|set| set.len()), slot)
}

/// The tag and the data of the group that holds `slot`.
fn group(extension: &str, sizes: [usize; 4], slot: usize) -> (usize, &'static [u8]) {
    let (own, opposing) = (sizes[0] + sizes[2], sizes[1] + sizes[3]);
    let (more, fewer) = (own.max(opposing), own.min(opposing));
    let name = format!("english-{more}v{fewer}.{extension}");
    let mut rest = &FOUR.files().find(|file| file.0 == name).unwrap().1[64..];
    let (group_slots, tags, unit) =
        if extension == "results" { (1024, 4, 1) } else { (64, 128, 8) };
    for (own, opposing) in [(more, fewer), (fewer, more)] {
        for table in
            (0..=own).flat_map(|a| (0..=opposing).map(move |b| [a, b, own - a, opposing - b]))
        {
            let slots: usize = SQUARES.into_iter().zip(table).map(|(n, k)| choose(n, k)).product();
            let groups = slots.div_ceil(group_slots);
            let (directory, data) = rest.split_at(4 * (groups + 1));
            let entry = |group: usize| u32::from_le_bytes(directory.as_chunks().0[group]) as usize;
            let start = |group| entry(group) / tags * unit;
            if table == sizes {
                let group = slot / group_slots;
                return (entry(group) % tags, &data[start(group)..start(group + 1)]);
            }
            rest = &data[start(groups)..];
        }
    }
    panic!("{name} has no table for {sizes:?}");
}

fn read(sizes: [usize; 4], slot: usize) -> (Verdict, Option<u32>) {
    let (tag, data) = group("results", sizes, slot);
    let mut results = Vec::new();
    for t in data.iter().map(|&byte| usize::from(byte)) {
        if t < 216 {
            results.extend(vec![t % 3; t / 6 + 1]);
            results.push((t % 3 + 1 + t / 3 % 2) % 3);
        } else {
            results.extend(vec![t % 3; 36 * ((t - 216) / 3 + 1)]);
        }
    }
    let result = results.get(slot % 1024).copied().unwrap_or(tag);

    let (tag, data) = group("distances", sizes, slot);
    let width = data.len() / 8;
    let bit = |i: usize| usize::from(data[i / 8] >> (i % 8) & 1);
    let moves = (tag + (0..width).map(|i| bit(slot % 64 * width + i) << i).sum::<usize>()) as u32;
    [(Verdict::Loss, Some(2 * moves)), (Verdict::Draw, None), (Verdict::Win, Some(2 * moves + 1))]
        [result]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(10_000) })]

    #[test]
    fn the_manual_is_enough_to_read_a_file(position in placements::any_position(4)) {
        if !position.must_capture() && Color::ALL.iter().all(|&c| !position.pieces(c).is_empty()) {
            let ((sizes, slot), value) = (locate(&position), FOUR.probe(&position).unwrap());
            prop_assert_eq!(read(sizes, slot), (value.verdict(), value.plies()));
        }
    }
}

fn check_against_release(tables: &Tables, files: usize) {
    let line = |(name, bytes): (String, &[u8])| {
        format!("{name}\t{}\t{:08x}", bytes.len(), crc32fast::hash(&bytes[64..]))
    };
    let released: Vec<_> = include_str!("../data/files.tsv").lines().skip(1).take(files).collect();
    assert_eq!(tables.files().map(line).collect::<Vec<_>>(), released);
}

#[test]
fn the_files_are_as_released() {
    check_against_release(&FOUR, 8);
    let header = &FOUR.files().last().unwrap().1[..48];
    assert_eq!(header, [&b"CRWNEG\r\n\x01\0\0\0\x01\x02\x02\0english"[..], &[0; 25]].concat());
}

#[test]
#[ignore = "builds every five-piece ending"]
fn the_files_of_five_pieces_are_as_released() {
    check_against_release(&FIVE, 12);
}

#[test]
#[ignore = "builds every six-piece ending"]
fn the_files_of_six_pieces_are_as_released() {
    check_against_release(&SIX, 15);
}
