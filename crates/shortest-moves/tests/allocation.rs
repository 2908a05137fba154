//! A program of its own, since it counts every allocation of the process.

use std::alloc::System;

use shortest_moves::{AStar, Bfs, Budget, Dijkstra, Workspace};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The allocations of a query's second run.
fn repeated(mut query: impl FnMut() -> bool) -> usize {
    assert!(query());
    let region = Region::new(ALLOCATOR);
    assert!(query());
    region.change().allocations + region.change().reallocations
}

#[test]
fn a_repeated_query_allocates_nothing_but_its_answer() {
    // The larger map makes the searches work ahead.
    for side in [20, 300] {
        let next = |&n: &u32| [n + 1, n + side, n + side * side - 1].map(|n| n % (side * side));
        let moves = |n: &u32| next(n).map(|n| ('m', n, 1.0 + (n * 7919 % 1000) as f32));
        let (goal, starts) = (side * side / 2, [3, 77]);
        let (mut counted, mut costed) = (Workspace::new(), Workspace::new());
        let (dijkstra, a_star) =
            (|| Dijkstra::new(0, moves), || AStar::new(0, moves, |&n| f32::from(n != goal)));
        let counts = [
            repeated(|| Bfs::new(0, next).reuse(&mut counted).path(|&n| n == goal).is_proved()),
            repeated(|| {
                Bfs::new(0, next).also_from(&starts).reuse(&mut counted).distances().is_ok()
            }),
            repeated(|| a_star().reuse(&mut costed).path(|&n| n == goal).is_ok()),
            repeated(|| a_star().reuse(&mut costed).path_or_closest(|_| false).is_ok()),
            repeated(|| dijkstra().also_from(&starts).reuse(&mut costed).distances().is_ok()),
            repeated(|| {
                dijkstra()
                    .numbered(|&n| n as usize)
                    .reuse(&mut costed)
                    .distances_within(9e3)
                    .is_ok()
            }),
            repeated({
                let mut key = 0;
                move || {
                    key += 1;
                    (0..999).any(|_| {
                        dijkstra()
                            .budget(Budget::new().states(99))
                            .resume(&mut costed, key)
                            .distances()
                            .is_ok()
                    })
                }
            }),
        ];
        // A path has a list of states, and with costs a list of moves.
        assert_eq!(counts, [1, 0, 2, 2, 0, 0, 0], "side {side}");
    }
}
