//! The puzzles' exact searches and bounds with no beam search, since a beam that finds the best path would
//! hide their faults.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use proptest::prelude::*;
use shortest_moves::self_check::{
    self, GameNode, assert_exact_game, assert_exact_relay, assert_exact_transfer, least_exact_limit,
};
use shortest_moves::{Board, Formation, ShortestGame, Transfer};

use crate::naive::{
    GameState, game_successors, plain_relay, plain_shortest_game, plain_transfer, sorted,
};
use crate::samples::{config, relays, shortest_games, transfers};

proptest! {
    #![proptest_config(config(1_200))]

    #[test]
    fn each_exact_relay_search_agrees_with_plain_bfs((relay, may_pass) in relays()) {
        if let Some(truth @ 1..) = plain_relay(&relay, may_pass) {
            assert_exact_relay(&relay, truth);
        }
    }
}

#[test]
fn the_exact_transfer_search_solves_corners() {
    for directions in [Board::FOUR_DIRECTIONS, Board::SIX_DIRECTIONS, Board::EIGHT_DIRECTIONS] {
        for (side, formation, men) in
            [(4, Formation::Triangle, 6), (5, Formation::Square, 4), (7, Formation::Triangle, 3)]
        {
            let problem =
                Transfer::corner(&Board::rhombus(side, directions).unwrap(), formation, men)
                    .unwrap();
            assert_exact_transfer(&problem, plain_transfer(&problem).unwrap());
        }
    }
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn the_exact_transfer_search_agrees_with_plain_bfs(problem in transfers()) {
        plain_transfer(&problem).inspect(|&truth| assert_exact_transfer(&problem, truth));
    }
}

/// Every position that can be reached, whoever starts, with its successors and the plies until the
/// first player has finished.
fn plain_distances(game: &ShortestGame) -> Vec<GameNode> {
    let armies = [0, 1].map(|player| sorted(game.army(player)));
    let mut states = vec![(armies.clone(), 0), (armies.clone(), 1)];
    let mut indices: HashMap<_, _, FixedState> = states.iter().cloned().zip(0..).collect();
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

fn assert_admissible(words: usize, game: &ShortestGame) {
    self_check::assert_admissible(words, game, &plain_distances(game));
}

#[test]
fn no_bound_overestimates_in_the_corner_games() {
    assert_admissible(2, &ShortestGame::corner(3, Formation::Triangle, 3).unwrap());
    assert_admissible(2, &ShortestGame::corner(10, Formation::Triangle, 1).unwrap());
    assert_admissible(8, &ShortestGame::corner(11, Formation::Triangle, 1).unwrap());
    assert_admissible(65, &ShortestGame::corner(3, Formation::Triangle, 3).unwrap());
}

/// The lengths are those of a plain BFS.
#[test]
fn the_exact_game_search_solves_corners() {
    for (side, men, moves) in [(7, 1, 17), (4, 3, 9), (6, 3, 15)] {
        let game = ShortestGame::corner(side, Formation::Triangle, men).unwrap();
        assert_eq!(least_exact_limit(&game), Some(moves));
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn the_bounds_and_the_exact_game_search_agree_with_plain_bfs(game in shortest_games()) {
        assert_admissible(2, &game);
        plain_shortest_game(&game).inspect(|&truth| assert_exact_game(&game, truth));
    }
}
