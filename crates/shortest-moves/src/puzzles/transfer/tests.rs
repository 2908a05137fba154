use proptest::prelude::*;

use super::army::ArmyEncoding;
use super::exact::ExactSearch;
use super::lower_bound::LowerBound;
use crate::budget::Monitor;
use crate::puzzles::holes::Rows;
use crate::support::naive::plain_transfer;
use crate::support::samples::{config, transfers};
use crate::{Board, Budget, Formation, Transfer};

/// Checks the lower bound and the exact search against the true distance, along every axis, with
/// and without pattern databases.
fn assert_exact(problem: &Transfer, truth: usize) {
    for rows in Rows::along_each_axis(&problem.board) {
        assert!(
            LowerBound::new(&problem.board, rows.clone(), &problem.goal).of(&problem.start)
                <= truth
        );
        let encoding = ArmyEncoding::new(problem, &rows);
        for memory_for_databases in [0, 1 << 30] {
            let mut exact =
                ExactSearch::new(problem, &encoding, &rows, memory_for_databases).unwrap();
            for limit in truth.saturating_sub(1)..truth + 3 {
                let found = exact
                    .search(limit, &mut Monitor::new(Budget::new()))
                    .unwrap()
                    .map(|moves| moves.len());
                assert!(
                    found == Some(truth) || limit < truth && found.is_none(),
                    "{found:?} within {limit}"
                );
            }
        }
    }
}

#[test]
fn the_exact_search_alone_solves_corners() {
    for directions in [Board::FOUR_DIRECTIONS, Board::SIX_DIRECTIONS, Board::EIGHT_DIRECTIONS] {
        for (side, formation, men) in
            [(4, Formation::Triangle, 6), (5, Formation::Square, 4), (7, Formation::Triangle, 3)]
        {
            let problem =
                Transfer::corner(&Board::rhombus(side, directions).unwrap(), formation, men)
                    .unwrap();
            assert_exact(&problem, plain_transfer(&problem).unwrap());
        }
    }
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn the_exact_search_alone_agrees_with_plain_bfs(problem in transfers()) {
        plain_transfer(&problem).inspect(|&truth| assert_exact(&problem, truth));
    }
}
