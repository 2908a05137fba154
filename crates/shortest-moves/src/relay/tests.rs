use proptest::prelude::*;

use super::bound::Bound;
use super::schedule::{Schedule, Scheduled};
use super::sweep::{Keep, Sweep, Swept};
use crate::Budget;
use crate::budget::Meter;
use crate::support::naive::plain_relay;
use crate::support::samples::{config, relays};

proptest! {
    #![proptest_config(config(1_200))]

    #[test]
    fn each_exact_search_alone_agrees_with_plain_bfs((relay, may_pass) in relays()) {
        let Some(truth @ 1..) = plain_relay(&relay, may_pass) else { return Ok(()) };
        let (steps_to_goal, meter) = (&relay.board.steps_to_any(&relay.goals), &mut Meter::new(Budget::new()));
        for moves in (truth - 1).max(1)..=truth {
            let plies = relay.plies_for(moves);
            for most_entries in [0, 1 << 16] {
                let mut bound = Bound::new(&relay);
                bound.sharpen(&relay, most_entries, meter).unwrap();
                prop_assert!(relay.moves_in(bound.plies_left(&relay.pieces, 0)) <= truth);
                let swept = Sweep { relay: &relay, bound: &bound, steps_to_goal }.search(plies, Keep::All, meter).unwrap();
                prop_assert_eq!(matches!(swept, Swept::Found(_)), moves == truth);
            }
            if relay.board.most_hops_over_one_piece() == 1 {
                let mut schedule = Schedule::new(&relay, steps_to_goal, plies, meter).unwrap();
                let mut tries = (0..).map(|doublings| schedule.search(1 << doublings, meter).unwrap());
                let decided = tries.find(|scheduled| !matches!(scheduled, Scheduled::Undecided));
                prop_assert_eq!(matches!(decided, Some(Scheduled::Found(_))), moves == truth);
            }
        }
    }
}
