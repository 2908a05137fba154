//! Assertions on the exact search and its bounds, for `tests/solvers/exact.rs`.

use super::csp::{Csp, CspOutcome};
use super::layered_bfs::{BfsOutcome, LayeredBfs, Mode};
use super::lower_bound::LowerBound;
use crate::budget::Monitor;
use crate::{Budget, Relay};

/// Checks the lower bound and both exact searches against the true number of moves, which is at least 1.
pub fn assert_exact_relay(relay: &Relay, truth: usize) {
    let (steps_to_goal, monitor) =
        (&relay.board.steps_to_any(&relay.goals), &mut Monitor::new(Budget::new()));
    for moves in (truth - 1).max(1)..=truth {
        let plies = relay.plies_for(moves);
        for max_entries in [0, 1 << 16] {
            let mut bound = LowerBound::new(relay);
            bound.build_database(relay, max_entries, monitor).unwrap();
            assert!(relay.moves_in(bound.plies_left(&relay.pieces, 0)) <= truth);
            let outcome = LayeredBfs { relay, bound: &bound, steps_to_goal }
                .search(plies, Mode::Exact, monitor)
                .unwrap();
            assert_eq!(matches!(outcome, BfsOutcome::Found(_)), moves == truth);
        }
        if relay.board.max_hops_over_one_piece() == 1 {
            let mut csp = Csp::new(relay, steps_to_goal, plies, monitor).unwrap();
            let mut tries = (0..).map(|doublings| csp.search(1 << doublings, monitor).unwrap());
            let decided = tries.find(|outcome| !matches!(outcome, CspOutcome::Undecided));
            assert_eq!(matches!(decided, Some(CspOutcome::Found(_))), moves == truth);
        }
    }
}
