use proptest::prelude::*;

use super::csp::{Csp, CspOutcome};
use super::layered_bfs::{BfsOutcome, LayeredBfs, Mode};
use super::lower_bound::LowerBound;
use crate::Budget;
use crate::budget::Monitor;
use crate::support::naive::plain_relay;
use crate::support::samples::{config, relays};

proptest! {
    #![proptest_config(config(1_200))]

    #[test]
    fn each_exact_search_alone_agrees_with_plain_bfs((relay, may_pass) in relays()) {
        let Some(truth @ 1..) = plain_relay(&relay, may_pass) else { return Ok(()) };
        let (steps_to_goal, monitor) = (&relay.board.steps_to_any(&relay.goals), &mut Monitor::new(Budget::new()));
        for moves in (truth - 1).max(1)..=truth {
            let plies = relay.plies_for(moves);
            for max_entries in [0, 1 << 16] {
                let mut bound = LowerBound::new(&relay);
                bound.build_database(&relay, max_entries, monitor).unwrap();
                prop_assert!(relay.moves_in(bound.plies_left(&relay.pieces, 0)) <= truth);
                let outcome = LayeredBfs { relay: &relay, bound: &bound, steps_to_goal }.search(plies, Mode::Exact, monitor).unwrap();
                prop_assert_eq!(matches!(outcome, BfsOutcome::Found(_)), moves == truth);
            }
            if relay.board.max_hops_over_one_piece() == 1 {
                let mut csp = Csp::new(&relay, steps_to_goal, plies, monitor).unwrap();
                let mut tries = (0..).map(|doublings| csp.search(1 << doublings, monitor).unwrap());
                let decided = tries.find(|outcome| !matches!(outcome, CspOutcome::Undecided));
                prop_assert_eq!(matches!(decided, Some(CspOutcome::Found(_))), moves == truth);
            }
        }
    }
}
