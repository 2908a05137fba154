use std::collections::HashMap;

use proptest::prelude::*;
use shortest_moves::{Board, BoardError, Hex, Star};

use crate::{config, plain_bfs, rows};

#[test]
fn the_stars_known_properties_hold() {
    assert_eq!(rows(include_str!("../data/star.tsv")).count(), 7);
    for row in rows(include_str!("../data/star.tsv")) {
        let star = Star::new(row[0].parse().unwrap()).unwrap();
        let board = Board::star(star).unwrap();
        let paths = board.shortest_paths(star.tips()[0], star.tips()[3]).unwrap().unwrap();
        let found = [
            board.hole_count().to_string(),
            board.edge_count().to_string(),
            board.giant_cluster_sizes().map(|size| size.to_string()).join(","),
            paths.distance().to_string(),
            paths.count().to_string(),
        ];
        assert_eq!(found, row[1..]);
    }
}

#[test]
fn hops_join_each_parity_class_of_the_star_into_one_cluster() {
    for star in (1..=6).map(|size| Star::new(size).unwrap()) {
        let hops = |from: Hex| {
            star.neighbours(from)
                .map(|over| over + over - from)
                .filter(|&to| star.contains(to))
                .collect()
        };
        let corner = star.centre();
        let mut sizes = [(0, 0), (0, 1), (1, 0), (1, -1)]
            .map(|(x, y)| plain_bfs(corner + Hex::new(x, y), hops).len());
        sizes.sort();
        assert_eq!(Board::star(star).unwrap().giant_cluster_sizes(), sizes);
    }
}

#[test]
fn sizes_beyond_the_limits_are_refused() {
    let star = Board::star(Star::new(1001).unwrap()).unwrap_err();
    assert_eq!(star.to_string(), "a star of size 1001 is beyond the limit of 1000");
    assert_eq!(Board::rhombus(0, Board::SIX_DIRECTIONS), Err(BoardError::NoHoles));
    let far = [Hex::new(i32::MIN, i32::MIN), Hex::new(i32::MAX, i32::MAX)];
    for board in [
        Board::rhombus(u32::MAX, Board::SIX_DIRECTIONS),
        Board::new(&far, &[]),
        Board::new(&far[..1], &far),
    ] {
        assert!(matches!(board, Err(BoardError::TooLarge { .. })));
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn distances_and_counts_agree_with_counting_walks(
        holes in prop::collection::vec((-3..4, -3..4).prop_map(|(x, y)| Hex::new(x, y)), 2..70),
        directions in prop::collection::vec((-2..3, -2..3).prop_map(|(x, y)| Hex::new(x, y)), 0..5),
    ) {
        let board = Board::new(&holes, &directions).unwrap();
        let is_step = |from: Hex, to: Hex| from != to && (directions.contains(&(to - from)) || directions.contains(&(from - to)));
        let (from, to) = (holes[0], holes[1]);
        let mut walks = HashMap::from([(from, 1u128)]);
        let expected = (0..49).find_map(|length| {
            let arrived = walks.get(&to).map(|&count| (length, Some(count)));
            let into = |hole| walks.iter().filter(|walk| is_step(*walk.0, hole)).map(|walk| *walk.1).reduce(u128::saturating_add);
            walks = holes.iter().filter_map(|&hole| Some((hole, into(hole)?))).collect();
            arrived
        });
        let found = board.shortest_paths(from, to).unwrap();
        prop_assert_eq!(found.map(|paths| (paths.distance(), paths.count().to_u128())), expected);
        prop_assert_eq!(board.distance(from, to).unwrap(), expected.map(|found| found.0));
    }
}

#[test]
fn the_graph_lists_what_it_counts() {
    let board = Board::star(Star::STANDARD).unwrap();
    assert!(board.edges().all(|(a, b)| a.distance(b) == 1));
    assert_eq!(board.edges().collect::<std::collections::HashSet<_>>().len(), 312);
    assert_eq!(board.giant_clusters().map(|cluster| cluster.len()), [37, 28, 28, 28]);
    let paths = board.shortest_paths(Hex::new(0, 0), Hex::new(1, 1)).unwrap().unwrap();
    assert_eq!(
        format!("{:?}", Vec::from_iter(&paths)),
        "[[(0,0), (1,0), (1,1)], [(0,0), (0,1), (1,1)]]"
    );
}
