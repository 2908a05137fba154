//! Assertions on the exact search and its bounds, for `tests/solvers/exact.rs`.

use super::ShortestGame;
use super::bitboard::Bitboard;
use super::exact;
use super::expander::Pruning;
use super::geometry::Geometry;
use super::position::{Packed, Position};
use super::profile_database::ProfileDatabase;
use crate::budget::Monitor;
use crate::puzzles::layers::{Children, Expander, SHARDS};
use crate::{Budget, Hex};

/// The two armies, and whose turn it is.
type GameState = ([Vec<Hex>; 2], usize);
/// A position, the indices of its successors, and the plies until the first player has finished.
pub type GameNode = (GameState, Vec<usize>, Option<u32>);

fn database(game: &ShortestGame) -> ProfileDatabase {
    let mut database = ProfileDatabase::new(game, 1 << 24).unwrap();
    database.fill(game, &mut Monitor::new(Budget::new())).unwrap();
    database
}

/// Checks every bound in every position of `graph`, with bitboards of 2, 8 or 65 `words`.
pub fn assert_admissible(words: usize, game: &ShortestGame, graph: &[GameNode]) {
    match words {
        2 => assert_admissible_in::<2>(game, graph),
        8 => assert_admissible_in::<8>(game, graph),
        _ => assert_admissible_in::<65>(game, graph),
    }
}

/// With no limit, the successors are the naive ones. With the least limit that a successor can
/// meet, it is not pruned.
fn assert_admissible_in<const W: usize>(game: &ShortestGame, graph: &[GameNode]) {
    let (geometry, database) = (&Geometry::<W>::new(game), database(game));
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
pub fn assert_exact_game(game: &ShortestGame, truth: usize) {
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

/// The least limit at which the exact search finds a game, with no database.
pub fn least_exact_limit(game: &ShortestGame) -> Option<usize> {
    let (geometry, monitor) = (&Geometry::new(game), &mut Monitor::new(Budget::new()));
    let mut search =
        |limit| exact::search::<2>(Pruning { geometry, database: None }, limit, monitor).unwrap();
    (1..).find(|&limit| search(limit).is_some())
}
