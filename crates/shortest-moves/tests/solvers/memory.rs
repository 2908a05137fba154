//! The searches over closures keep their budget, however large a state is and wherever it keeps its bytes.

use std::cell::Cell;
use std::fmt::Debug;
use std::hash::Hash;

use shortest_moves::{AStar, Answer, Bfs, Budget, Dijkstra, IdaStar, Stop};

const STATE_BYTES: usize = 20_000;
const MEBIBYTES: usize = 16;
const FITTING: usize = (MEBIBYTES << 20) / STATE_BYTES;

fn stop_of<P>(answer: Answer<P>) -> Option<Stop> {
    if let Answer::Stopped { cause, .. } = answer { Some(cause) } else { None }
}

/// Every state is new and every move is free, so a search has to keep each state that it makes. The
/// graph is one long line, or one state with very many successors.
fn overruns<B: Clone + Debug + Eq + Hash>(ballast: fn() -> B, can_number: bool) -> Vec<String> {
    let mut faults = Vec::new();
    for successors in [1, 4 * FITTING] {
        let made = &Cell::new(0);
        let next = |_: &(usize, Option<B>)| {
            let count = successors.min(4 * FITTING - made.get());
            (0..count).map(move |_| (made.replace(made.get() + 1) + 1, Some(ballast())))
        };
        let free = |state: &(usize, Option<B>)| next(state).map(|state| (state, 0));
        let (start, number) = (|| (0, None), |state: &(usize, Option<B>)| state.0);
        let budget = || Budget::new().memory_mb(MEBIBYTES);
        let bfs = || Bfs::new(start(), next).budget(budget());
        let a_star = || AStar::new(start(), free, |_| 0).budget(budget());
        let ida_star = || IdaStar::new(start(), free, |_| 0).budget(budget());
        let dijkstra = || Dijkstra::new(start(), free).budget(budget());
        let searches: [(&str, &dyn Fn() -> Option<Stop>); 9] = [
            ("IdaStar", &|| stop_of(ida_star().path(|_| false).unwrap())),
            ("AStar", &|| stop_of(a_star().path(|_| false).unwrap())),
            ("Dijkstra", &|| stop_of(dijkstra().path(|_| false).unwrap())),
            ("path", &|| stop_of(bfs().path(|_| false))),
            ("all_paths", &|| stop_of(bfs().all_paths(|_| false))),
            ("distances", &|| bfs().distances().err()),
            ("bidirectional", &|| stop_of(bfs().bidirectional((usize::MAX, None), next))),
            ("numbered Bfs", &|| stop_of(bfs().numbered(number).path(|_| false))),
            ("numbered AStar", &|| stop_of(a_star().numbered(number).path(|_| false).unwrap())),
        ];
        for (name, search) in &searches[..if can_number { 9 } else { 7 }] {
            made.set(0);
            // The state that does not fit has been made too.
            if search() != Some(Stop::Memory)
                || !(FITTING * 9 / 10..=FITTING + 1).contains(&made.get())
            {
                faults.push(format!("{name} made {} states, {successors} at a time", made.get()));
            }
        }
    }
    faults
}

#[test]
fn large_states_stay_within_the_budget() {
    assert_eq!(overruns(|| [7u8; STATE_BYTES], true), [""; 0], "{FITTING} fit");
}

#[test]
fn what_states_own_on_the_heap_is_counted() {
    assert_eq!(overruns(|| vec![7u32; STATE_BYTES / 4], false), [""; 0], "{FITTING} fit");
}

#[test]
fn ida_star_gets_back_the_memory_of_the_states_that_it_leaves() {
    // A binary tree with loops, of far more states than fit.
    let next = |&(n, _): &(usize, Vec<u8>)| {
        [(n, 0), (2 * n, 1), (2 * n + 1, 1)].map(|(n, cost)| ((n, vec![7; STATE_BYTES]), cost))
    };
    let search = IdaStar::new((1, Vec::new()), next, |_| 0).budget(Budget::new().memory_mb(1));
    assert_eq!(search.path(|state| state.0 == 1023).unwrap().path().unwrap().cost(), 9);
}
