use proptest::prelude::*;

use super::army::Armies;
use super::bound::Bound;
use super::proof::Prover;
use crate::budget::Meter;
use crate::holes::Rows;
use crate::support::naive::plain_transfer;
use crate::support::samples::{config, transfers};
use crate::{Board, Budget, Formation, Transfer};

/// Holds the bound and the proof to the truth along every axis, with and without tables.
fn assert_exact(problem: &Transfer, truth: usize) {
    for rows in Rows::along_each_axis(&problem.board) {
        assert!(
            Bound::new(&problem.board, rows.clone(), &problem.goal).of(&problem.start) <= truth
        );
        let armies = Armies::<2>::new(problem, &rows);
        for memory_for_tables in [0, 1 << 30] {
            let mut prover = Prover::new(problem, &armies, &rows, memory_for_tables);
            for limit in truth.saturating_sub(1)..truth + 3 {
                let found = prover
                    .search(limit, &mut Meter::new(Budget::new()))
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
fn the_proof_alone_solves_corners() {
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
    fn the_proof_alone_agrees_with_plain_bfs(problem in transfers()) {
        plain_transfer(&problem).inspect(|&truth| assert_exact(&problem, truth));
    }
}
