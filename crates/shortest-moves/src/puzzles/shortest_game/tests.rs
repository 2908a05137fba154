use std::collections::HashMap;

use proptest::prelude::*;

use super::ShortestGame;
use super::bitboard::Bitboard;
use super::exact;
use super::expander::Pruning;
use super::geometry::Geometry;
use super::position::{Packed, Position};
use super::profile_database::ProfileDatabase;
use crate::budget::Monitor;
use crate::puzzles::layers::{Children, Expander, SHARDS};
use crate::support::naive::{GameState, game_successors, plain_shortest_game, sorted};
use crate::support::samples::{config, shortest_games};
use crate::{Budget, Formation, Hex};

fn database(game: &ShortestGame) -> ProfileDatabase {
    let mut database = ProfileDatabase::new(game, 1 << 24).unwrap();
    database.fill(game, &mut Monitor::new(Budget::new())).unwrap();
    database
}

/// Every position that can be reached, whoever starts, with its successors and the plies until the
/// first player has finished.
fn plain_distances(game: &ShortestGame) -> Vec<(GameState, Vec<usize>, Option<u32>)> {
    let armies = [0, 1].map(|player| sorted(game.army(player)));
    let mut states = vec![(armies.clone(), 0), (armies.clone(), 1)];
    let mut indices: HashMap<_, _> = states.iter().cloned().zip(0..).collect();
    let mut graph = Vec::new();
    while let Some(state) = states.get(graph.len()).cloned() {
        let is_over = state.0[0] == armies[1];
        let successors = if is_over { Vec::new() } else { game_successors(game.board(), &state) };
        let index_of = |next: GameState| {
            *indices.entry(next.clone()).or_insert_with(|| {
                states.push(next);
                states.len() - 1
            })
        };
        graph.push((
            state,
            Vec::from_iter(successors.into_iter().map(index_of)),
            is_over.then_some(0),
        ));
    }
    for plies in 0.. {
        let is_next = |&index: &usize| {
            graph[index].2.is_none()
                && graph[index].1.iter().any(|&next| graph[next].2 == Some(plies))
        };
        let layer: Vec<usize> = (0..graph.len()).filter(is_next).collect();
        if layer.is_empty() {
            break;
        }
        layer.into_iter().for_each(|index| graph[index].2 = Some(plies + 1));
    }
    graph
}

/// With no limit, the successors are the naive ones. With the least limit that a successor can
/// meet, it is not pruned. That tests every bound in every position.
fn assert_admissible<const W: usize>(game: &ShortestGame) {
    let (geometry, database, graph) =
        (&Geometry::<W>::new(game), database(game), plain_distances(game));
    let position = |(armies, turn): &GameState| {
        let bit = |hex: &Hex| (geometry.side + 1) * hex.y() as usize + hex.x() as usize;
        let [winner, helper] =
            [0, 1].map(|player| armies[player].iter().map(bit).collect::<Bitboard<W>>());
        Position { winner, helper, is_winners_turn: *turn == 0 }
    };
    let pruning = Pruning { geometry, database: Some(&database) };
    for (state, successors, truth) in graph.iter().filter(|(_, _, truth)| *truth != Some(0)) {
        assert!(
            pruning.plies_left(position(state)) <= truth.map_or(usize::MAX, |plies| plies as usize)
        );
        let children = |plies_left: usize| {
            let (mut buckets, mut result) = (vec![Vec::new(); SHARDS], Ok(()));
            let (parent, all) =
                (position(state).pack(), &mut Children::All(&mut buckets, &mut result));
            pruning.expander(plies_left, None).expand(parent.as_flattened(), u32::MAX, all);
            let words = buckets.concat();
            let mut children: Vec<Packed<W>> = words.as_chunks().0.as_chunks().0.to_vec();
            children.sort_unstable();
            children
        };
        let canonical = |&next: &usize| position(&graph[next].0).canonical(geometry);
        let mut expected: Vec<_> = successors.iter().map(canonical).collect();
        expected.sort_unstable();
        assert_eq!(children(usize::MAX), expected);
        for next in successors {
            assert!(
                graph[*next]
                    .2
                    .is_none_or(|plies| children(plies as usize).contains(&canonical(next)))
            );
        }
    }
}

/// The exact search with and without the database, and with and without room to keep its layers.
fn assert_exact(game: &ShortestGame, truth: usize) {
    let (geometry, database) = (&Geometry::<2>::new(game), database(game));
    for (database, mebibytes) in [(None, 1024), (Some(&database), 1024), (None, 4)] {
        for limit in truth.saturating_sub(2).max(1)..truth + 3 {
            let monitor = &mut Monitor::new(Budget::new().memory_mb(mebibytes));
            let found = exact::search::<2>(Pruning { geometry, database }, limit, monitor).unwrap();
            if limit < truth || limit % 2 == truth % 2 {
                assert_eq!(found.map(|moves| moves.len()), (limit >= truth).then_some(truth));
            }
        }
    }
}

#[test]
fn no_bound_overestimates_in_the_corner_games() {
    assert_admissible::<2>(&ShortestGame::corner(3, Formation::Triangle, 3).unwrap());
    assert_admissible::<2>(&ShortestGame::corner(10, Formation::Triangle, 1).unwrap());
    assert_admissible::<8>(&ShortestGame::corner(11, Formation::Triangle, 1).unwrap());
    assert_admissible::<65>(&ShortestGame::corner(3, Formation::Triangle, 3).unwrap());
}

/// The lengths are those of a plain BFS.
#[test]
fn the_exact_search_alone_solves_corners() {
    for (side, men, moves) in [(7, 1, 17), (4, 3, 9), (6, 3, 15)] {
        let game = ShortestGame::corner(side, Formation::Triangle, men).unwrap();
        let (geometry, monitor) = (&Geometry::new(&game), &mut Monitor::new(Budget::new()));
        let mut search = |limit| {
            exact::search::<2>(Pruning { geometry, database: None }, limit, monitor).unwrap()
        };
        assert_eq!((1..).find(|&limit| search(limit).is_some()), Some(moves));
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn the_bounds_and_the_exact_search_agree_with_plain_bfs(game in shortest_games()) {
        assert_admissible::<2>(&game);
        plain_shortest_game(&game).inspect(|&truth| assert_exact(&game, truth));
    }
}
