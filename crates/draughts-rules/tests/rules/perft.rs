//! Published leaf counts.

use std::ops::{ControlFlow, RangeInclusive};

use draughts_rules::{Perft, PerftError, Position, Routes, Variant};

use crate::position;

struct Row {
    position: Position,
    perft: Perft,
    nodes: u128,
}

fn rows(nodes: RangeInclusive<u128>) -> Vec<Row> {
    let mut rows = Vec::new();
    for line in include_str!("../data/perft.tsv").lines().filter(|line| !line.starts_with('#')) {
        let [variant, fen, routes, _source, counts] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("bad row: {line}")
        };
        let position = position(variant.parse().unwrap(), fen);
        let routes = if routes == "merged" { Routes::Merged } else { Routes::Distinct };
        rows.extend((1..).zip(counts.split(' ')).map(|(depth, count)| Row {
            position,
            perft: Perft::new(depth).routes(routes),
            nodes: count.parse().unwrap(),
        }));
    }
    rows.retain(|row| nodes.contains(&row.nodes));
    assert!(!rows.is_empty());
    rows
}

fn check(rows: impl IntoIterator<Item = Row>, adjust: impl Fn(Perft) -> Perft) {
    for Row { position, perft, nodes } in rows {
        let perft = adjust(perft);
        assert_eq!(perft.count(&position), Ok(nodes), "{position:?} {perft:?}");
    }
}

#[test]
fn every_variant_matches_up_to_25_million() {
    let rows = rows(0..=25_000_000);
    for variant in Variant::ALL {
        let has_row = rows.iter().any(|row| row.position.variant() == *variant);
        assert!(has_row, "tests/data/perft.tsv has no counts for {variant}");
    }
    check(rows, |perft| perft);
}

#[test]
fn english_matches_to_depth_12() {
    let rows = rows(25_000_000..=400_000_000).into_iter();
    check(rows.filter(|row| row.position.variant() == Variant::English), |perft| {
        perft.table_mb(16)
    });
}

#[test]
fn playing_every_leaf_gives_the_same_counts() {
    check(rows(0..=1_000_000), |perft| perft.bulk(false));
}

#[test]
#[cfg(feature = "std")]
fn a_crowded_table_and_threads_give_the_same_counts() {
    check(rows(1_000_000..=20_000_000), |perft| perft.table_mb(1).threads(3));
}

#[test]
#[ignore = "takes a few minutes"]
fn every_variant_matches_up_to_two_billion() {
    check(rows(25_000_000..=2_000_000_000), |perft| perft);
}

#[test]
#[cfg(feature = "std")]
#[ignore = "takes a few minutes and 2 GiB"]
fn hashed_counts_match_up_to_english_depth_18() {
    check(rows(2_000_000_000..=3_500_000_000_000), |perft| perft.table_mb(2048).threads(2));
}

#[test]
fn counts_can_pass_64_bits() {
    // Two lone kings have few positions, so a vast tree is quick to count with the table.
    let kings = position(Variant::English, "B:WK32:BK1");
    let count = |position, depth| Perft::new(depth).table_mb(4).count(position).unwrap();
    let children = kings.legal_moves().into_iter().map(|mv| {
        let mut child = kings;
        child.play_unchecked(mv);
        Perft::new(41).table_mb(4).count(&child).unwrap()
    });
    assert!(count(&kings, 42) > u64::MAX.into());
    assert_eq!(count(&kings, 42), children.sum());
}

#[test]
fn limits_are_refused_and_a_count_can_be_cancelled() {
    let start = Position::start(Variant::English);
    assert_eq!(Perft::new(0).count(&start), Ok(1));
    let too_deep = Perft::new(101).count(&start).unwrap_err();
    assert_eq!(too_deep.to_string(), "depth 101 is beyond the limit of 100");
    let too_large = Perft::new(1).table_mb(usize::MAX).count(&start);
    assert!(matches!(too_large, Err(PerftError::OutOfMemory { .. })));
    let cancelled = Perft::new(100).on_progress(|_| ControlFlow::Break(())).count(&start);
    assert_eq!(cancelled, Err(PerftError::Cancelled));
}
