use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use shortest_moves::{Answer, Board, FixedPieces, Hex, Star};

use crate::naive::{destinations, replay};
use crate::{config, plain_bfs};

#[test]
fn bad_holes_are_named() {
    let board = Board::star(Star::STANDARD).unwrap();
    let [tip, beside, outside] = [Hex::new(0, 0), Hex::new(1, 0), Hex::new(-1, 0)];
    let pieces = FixedPieces::new(&board, [beside]).unwrap();
    assert_eq!(
        pieces.path(beside, tip).unwrap_err().to_string(),
        "a fixed piece stands on the start, 1,0"
    );
    assert_eq!(
        pieces.path(tip, outside).unwrap_err().to_string(),
        "-1,0 is not a hole of the board"
    );
    assert_eq!(FixedPieces::new(&board, [tip, outside]).unwrap_err().hole(), outside);
    assert_eq!(pieces.path(tip, beside), Ok(Answer::Unreachable));
    assert_eq!(pieces.path(tip, tip), Ok(Answer::Shortest(Vec::new())));
}

fn boards() -> impl Strategy<Value = Board> {
    let directions =
        select(&[Board::FOUR_DIRECTIONS, Board::SIX_DIRECTIONS, Board::EIGHT_DIRECTIONS]);
    prop_oneof![
        (1..6u32).prop_map(|size| Board::star(Star::new(size).unwrap()).unwrap()),
        (1..12u32, directions)
            .prop_map(|(side, directions)| Board::rhombus(side, directions).unwrap()),
    ]
}

proptest! {
    #![proptest_config(config(1_500))]

    #[test]
    fn paths_are_legal_and_as_short_as_plain_bfs_finds(
        board in boards(),
        pieces in prop::collection::vec(any::<Index>(), 0..150),
        start: Index,
        goals in prop::collection::vec(any::<Index>(), 1..3),
    ) {
        let holes: Vec<Hex> = board.holes().collect();
        let (start, goals) = (*start.get(&holes), Vec::from_iter(goals.iter().map(|goal| *goal.get(&holes))));
        let pieces: Vec<Hex> = pieces.iter().map(|piece| *piece.get(&holes)).filter(|&piece| piece != start).collect();
        let distances = plain_bfs(start, |from| destinations(&board, &pieces, from));
        let expected = goals.iter().filter_map(|goal| distances.get(goal)).min().copied();

        let fixed = FixedPieces::new(&board, pieces.iter().copied()).unwrap();
        let answer = fixed.path_to_any(start, &goals).unwrap();
        prop_assert!(answer.is_proved());
        prop_assert_eq!(answer.path().map(Vec::len), expected);
        let mut all = [&[start], &pieces[..]].concat();
        for mv in answer.path().into_iter().flatten() {
            prop_assert_eq!(mv.from(), all[0]);
            replay(&board, &mut all, mv);
        }
        prop_assert!(expected.is_none() || goals.contains(&all[0]));

        for cluster in fixed.clusters() {
            let by_hops = destinations(&board, &pieces, cluster[0]).into_iter().filter(|&to| Board::giant_cluster_of(to) == Board::giant_cluster_of(cluster[0]));
            prop_assert_eq!(by_hops.collect::<HashSet<_>>(), cluster[1..].iter().copied().collect());
        }
    }
}
