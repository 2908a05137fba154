//! Positions at the edges of the tables.

use std::collections::HashSet;

use draughts_endgames::{Builder, Tables, Verdict};
use draughts_rules::variants::{English, EnglishRegicide};
use draughts_rules::{Position, Variant};

use crate::{FOUR, files_of, placements};

fn english(fen: &str) -> Position {
    Position::from_fen(Variant::English, fen).unwrap()
}

#[test]
fn games_that_are_over_or_nearly() {
    let cases = [
        ("B:WK1:B", "loss in 0 plies", 0),
        ("B:W:B", "loss in 0 plies", 0),
        ("W:WK1,5,6,9:B", "win in 1 ply", 1),
        // Blocked, with the jump blocked too.
        ("B:W8,11:B4", "loss in 0 plies", 0),
        // The man takes all three, and is crowned.
        ("B:WK10,18,K26:B6", "win in 1 ply", 1),
        ("B:WK1:BK32", "draw", 1),
    ];
    for (fen, value, moves) in cases {
        assert_eq!(FOUR.probe(&english(fen)).unwrap().to_string(), value, "{fen}");
        assert_eq!(FOUR.best_line(&english(fen)).len(), moves, "{fen}");
    }
}

#[test]
fn too_many_pieces_have_no_answer() {
    // The last is one capture away from the tables.
    for fen in ["B:W21-32:B1-12", "B:W:B1-20", "B:W10,30,31:B1,6"] {
        let position = english(fen);
        assert_eq!((FOUR.probe(&position), FOUR.verdict(&position)), (None, None), "{fen}");
        assert_eq!((FOUR.best_move(&position), FOUR.best_line(&position)), (None, vec![]), "{fen}");
    }
}

#[test]
fn other_variants_have_no_answer() {
    for &variant in Variant::ALL {
        let position = Position::from_fen(variant, "W:WK10:BK20").unwrap();
        assert_eq!(FOUR.probe(&position).is_some(), variant == FOUR.variant(), "{variant}");
        assert_eq!(FOUR.best_move(&position).is_some(), variant == FOUR.variant(), "{variant}");
    }
    assert_eq!(FOUR.verdict(&Position::from_fen(EnglishRegicide, "W:WK10:BK20").unwrap()), None);
}

#[test]
fn without_distances_a_man_is_moved_to_make_progress() {
    let results = files_of(&FOUR).into_iter().filter(|file| file.0.ends_with(".results"));
    let (tables, position) = (Tables::from_bytes(results).unwrap(), english("B:WK32:BK1,K2,12"));
    assert_eq!(tables.probe(&position).unwrap().to_string(), "win");
    assert_eq!(
        tables.best_line(&position).iter().map(|mv| mv.from().number()).collect::<Vec<_>>(),
        [12]
    );
}

#[test]
fn without_distances_no_move_is_given_that_could_lead_round_in_circles() {
    let results = files_of(&FOUR).into_iter().filter(|file| file.0.ends_with(".results"));
    let tables = Tables::from_bytes(results).unwrap();
    let kings = english("B:WK32:BK1,K2");
    assert_eq!(tables.probe(&kings).unwrap().to_string(), "win");
    assert_eq!((tables.best_move(&kings), tables.best_line(&kings)), (None, vec![]));
    // A capture makes progress too, and the loser may play anything.
    for fen in ["B:WK6,K32:BK1,K2", "W:WK32:BK1,K2"] {
        assert!(tables.best_move(&english(fen)).is_some(), "{fen}");
    }
    crate::successors::check_sample(&tables, 2_000);
}

#[test]
fn a_slow_conversion_takes_as_long_as_a_plain_retrograde_analysis_finds() {
    let tables = Builder::new(Variant::English, 3).pieces_with_distances(0).build().unwrap();
    // Two kings against one, where every conversion is a capture. The lone king is to move.
    let mut left = Vec::new();
    placements::for_each([0, 1, 0, 2], &mut |position| left.push(position));
    left.retain(|position| {
        tables.verdict(position) == Some(Verdict::Loss) && !position.can_capture()
    });
    let (mut found, mut plies, mut slow) = (HashSet::new(), 0, 0);
    while !left.is_empty() {
        plies += 2;
        let converts = |position: Position<English>| {
            let wins = |next: Position<English>| {
                found.contains(&next)
                    || next.can_capture() && tables.verdict(&next) == Some(Verdict::Loss)
            };
            position.can_capture()
                || position.legal_moves().iter().any(|&mv| wins(position.after(mv)))
        };
        let (now, later): (Vec<_>, _) = left
            .into_iter()
            .partition(|it| it.legal_moves().iter().all(|&mv| converts(it.after(mv))));
        for position in &now {
            let stored = tables.plies_to_conversion(position);
            assert!(
                stored.map_or(plies <= 10, |stored| stored.abs_diff(plies) <= 2),
                "{position}: {stored:?}, not {plies}"
            );
            slow += usize::from(stored.is_some());
        }
        found.extend(now);
        left = later;
    }
    assert!(slow > 1_000 && plies > 20, "{slow} {plies}");
}
