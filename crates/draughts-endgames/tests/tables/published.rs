//! Figures from another program, and classic endings.

use std::ops::RangeInclusive;

use draughts_endgames::{Builder, Tables, Verdict};
use draughts_rules::{Color, Position, Variant};

use crate::{FIVE, FOUR, SIX, placements, stored};

fn rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines().skip(1).map(|line| line.split('\t').collect())
}

/// Returns how many rows were checked.
fn check_counts(tables: &Tables, pieces: RangeInclusive<usize>) -> usize {
    let mut checked = 0;
    for row in rows(include_str!("../data/slices.tsv")) {
        let numbers: Vec<usize> = row.iter().map(|field| field.parse().unwrap()).collect();
        let (material, expected) = numbers.split_first_chunk::<4>().unwrap();
        if !pieces.contains(&material.iter().sum()) {
            continue;
        }
        let [mut wins, mut draws, mut losses, mut longest] = [0; 4];
        placements::for_each(*material, &mut |position| {
            let value = tables.probe(&position).unwrap();
            match value.verdict() {
                Verdict::Win => {
                    (wins, longest) = (wins + 1, longest.max(value.plies().unwrap() as usize))
                }
                Verdict::Draw => draws += 1,
                Verdict::Loss => losses += 1,
            }
        });
        assert_eq!([wins + draws + losses, wins, draws, losses, longest], expected, "{material:?}");
        checked += 1;
    }
    checked
}

/// Returns how many rows were checked.
fn check_classics(tables: &Tables) -> usize {
    let mut checked = 0;
    for row in rows(include_str!("../data/classics.tsv")) {
        let [name, fen, verdict, plies] = row[..] else { panic!("{row:?}") };
        let mut position = Position::from_fen(Variant::English, fen).unwrap();
        let pieces = (position.pieces(Color::Black) | position.pieces(Color::White)).len();
        let value = tables.probe(&position);
        assert_eq!(value.is_some(), pieces <= tables.pieces(), "{name}");
        let Some(value) = value else { continue };
        assert_eq!(
            (value.verdict().name(), value.plies()),
            (verdict, plies.parse().ok()),
            "{name}"
        );
        let line = tables.best_line(&position);
        let without_distance =
            usize::from(verdict != "win" || tables.best_move(&position).is_some());
        assert_eq!(line.len(), plies.parse().unwrap_or(without_distance), "{name}");
        line.into_iter().for_each(|mv| position.play(mv).unwrap());
        assert_eq!(position.has_moves(), plies.is_empty(), "{name}");
        checked += 1;
    }
    checked
}

#[test]
fn up_to_four_pieces_agree() {
    assert_eq!(check_counts(&FOUR, 2..=4), 41);
    assert_eq!(check_classics(&FOUR), 4);
}

#[test]
#[ignore = "builds and probes every five-piece ending"]
fn five_pieces_agree() {
    assert_eq!(check_counts(&FIVE, 5..=5), 24);
    assert_eq!(check_classics(&FIVE), 6);
}

#[test]
#[ignore = "builds every six-piece ending"]
fn six_pieces_agree() {
    assert_eq!(check_classics(&SIX), 8);
}

/// The results are from Ed Gilbert's Kingsrow tables, as listed in `eygilbert/egdb_intl` at a678103.
fn check_international(tables: &Tables) -> usize {
    let rows = rows(include_str!("../data/international.tsv"));
    let covered = rows.filter(|row| row[1].parse::<usize>().unwrap() <= tables.pieces());
    let check = |row: &Vec<&str>| {
        let position = Position::from_fen(Variant::International, row[0]).unwrap();
        assert_eq!(tables.verdict(&position).unwrap().name(), row[2], "{position}");
    };
    covered.inspect(check).count()
}

#[test]
fn international_agrees_with_kingsrow_on_four_pieces() {
    assert_eq!(check_international(&Builder::new(Variant::International, 4).build().unwrap()), 46);
}

#[test]
#[ignore = "builds every six-piece ending of International draughts"]
fn international_agrees_with_kingsrow_on_six_pieces() {
    assert_eq!(
        check_international(&stored(Builder::new(Variant::International, 6), "international")),
        164
    );
}

/// Chinook's counts include the positions in which one side has nothing, and has or has not the move.
#[test]
fn the_numbers_of_positions_are_chinooks() {
    let choose = |n: u64, k: u64| (0..k).fold(1, |product, i| product * (n - i) / (i + 1));
    let positions =
        |pieces| Builder::new(Variant::English, pieces).plan("no-such-folder").unwrap().positions();
    for (pieces, published) in [(6, 2_503_611_964), (7, 34_779_531_480), (8, 406_309_208_481)] {
        let one_side: u64 =
            (0..=pieces).map(|men| choose(28, men) * choose(32 - men, pieces - men)).sum();
        assert_eq!(
            positions(pieces as usize) - positions(pieces as usize - 1) + 2 * one_side,
            published
        );
    }
}
