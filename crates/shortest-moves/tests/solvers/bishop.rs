use proptest::prelude::*;
use shortest_moves::{Answer, BishopPuzzle, Square};

use crate::{config, plain_bfs, rows};

const EXAM: &str = ".oo.oooo.o..o.....o..................o...........*.*....*.**.*..";

fn index(square: Square) -> i32 {
    (8 * square.rank() + square.file()).into()
}

/// One move, on a board from which the bishop has been lifted.
fn slides(cells: &[u8], from: i32) -> Vec<i32> {
    let mut targets = Vec::new();
    for (files, ranks) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let (mut file, mut rank) = (from % 8, from / 8);
        while cells[(8 * rank + file) as usize] == b'.' {
            (file, rank) = (file + files, rank + ranks);
            if !(0..8).contains(&file)
                || !(0..8).contains(&rank)
                || cells[(8 * rank + file) as usize] == b'*'
            {
                break;
            }
            targets.push(8 * rank + file);
        }
    }
    targets
}

/// The fewest moves, after checking them and the path against the rules.
fn checked_answer(board: &str, square: &str) -> Option<usize> {
    let puzzle = BishopPuzzle::parse(board, square).unwrap();
    let (mut cells, start) = (board.as_bytes().to_vec(), index(square.parse().unwrap()));
    cells[start as usize] = b'.';
    let distances = plain_bfs(start, |from| slides(&cells, from));
    let expected = distances
        .into_iter()
        .filter(|&(at, _)| cells[at as usize] == b'o')
        .map(|(_, moves)| moves)
        .min();
    assert_eq!(puzzle.fewest_moves(), expected);
    match puzzle.solve() {
        Answer::Shortest(path) => {
            let path: Vec<i32> = path.into_iter().map(index).collect();
            assert_eq!((path[0], Some(path.len() - 1)), (start, expected));
            assert!(path.windows(2).all(|leg| slides(&cells, leg[0]).contains(&leg[1])));
            assert_eq!(cells[path[path.len() - 1] as usize], b'o');
        }
        other => assert_eq!((other, expected), (Answer::Unreachable, None)),
    }
    expected
}

#[test]
fn the_known_answers_hold() {
    assert_eq!(rows(include_str!("../data/bishop.tsv")).count(), 29);
    for row in rows(include_str!("../data/bishop.tsv")) {
        assert_eq!(checked_answer(row[0], row[1]), row[2].parse().ok(), "{row:?}");
    }
}

#[test]
fn the_exams_path_is_drawn() {
    let puzzle = BishopPuzzle::parse(EXAM, "f8").unwrap();
    let expected = [
        "  a b c d e f g h",
        "8 * . * * . * . .",
        "7 . * . * . . # .",
        "6 . . . . . . . #",
        "5 . . . . . o # .",
        "4 . . . . . # . .",
        "3 . . o . # . . .",
        "2 . o . # o . . .",
        "1 . o o . o o o o",
    ];
    let path = ["f8", "h6", "c1"].map(|name| name.parse().unwrap());
    assert_eq!(puzzle.draw(&path).lines().collect::<Vec<_>>(), expected);
    assert!(!puzzle.draw(&[]).contains('#'));
}

#[test]
fn upper_case_and_white_space_are_understood() {
    let spaced = format!(" {}\r\n{}\n", &EXAM[..8], EXAM[8..].to_uppercase());
    assert_eq!(BishopPuzzle::parse(&spaced, " F8\n"), BishopPuzzle::parse(EXAM, "f8"));
}

#[test]
fn bad_input_names_the_cause_and_the_place() {
    for (board, square, words) in [
        (&EXAM[1..], "f8", "the board has 63 characters, and needs 64"),
        (&format!("{EXAM}."), "f8", "has 65 characters"),
        (&EXAM.replacen('o', "é", 1), "f8", "character 2 of the board (square b1) is 'é'"),
        (EXAM, "i9", "i9 is off the board"),
        (EXAM, "88", "\"88\" is not a square"),
        (EXAM, "a1", "but a1 holds '.'"),
        (EXAM, "b1", "but b1 holds 'o'"),
    ] {
        let error = BishopPuzzle::parse(board, square).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let overlap = BishopPuzzle::new(6, 5, "a1".parse().unwrap()).unwrap_err();
    assert_eq!(overlap.to_string(), "c1 holds both a white and a black piece");
}

proptest! {
    #![proptest_config(config(5_000))]

    #[test]
    fn the_flood_agrees_with_plain_bfs(
        black in prop::collection::vec(0..64usize, 0..30),
        white in prop::collection::vec(0..64usize, 0..6),
        start in 0..64u8,
    ) {
        let mut cells = ['.'; 64];
        white.into_iter().for_each(|at| cells[at] = 'o');
        black.into_iter().chain([start.into()]).for_each(|at| cells[at] = '*');
        checked_answer(&String::from_iter(cells), &Square::new(start % 8, start / 8).unwrap().to_string());
    }
}
