//! Assertions on the exact search and its bounds, for `tests/solvers/exact.rs`.

use super::army::ArmyEncoding;
use super::exact::ExactSearch;
use super::lower_bound::LowerBound;
use crate::budget::Monitor;
use crate::puzzles::holes::Rows;
use crate::{Budget, Transfer};

/// Checks the lower bound and the exact search against the true distance, along every axis, with
/// and without pattern databases.
pub fn assert_exact_transfer(problem: &Transfer, truth: usize) {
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
