//! A program of its own, since it counts every allocation of the process.

use std::alloc::System;

use example_games::connect_four::{Board, ConnectFour, evaluate};
use game_search::{Expectimax, Game, Limits, MaxN, MonteCarlo, Searcher, Solver};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn allocations(work: impl FnOnce() -> u64) -> (u64, usize) {
    let region = Region::new(ALLOCATOR);
    let nodes = work();
    (nodes, region.change().allocations + region.change().reallocations)
}

/// One test, since tests run side by side and would count each other's allocations.
#[test]
fn memory_use() {
    buffers_are_allocated_for_each_ply_and_never_for_each_node();
    a_tree_stays_within_its_cap_from_move_to_move();
}

fn a_tree_stays_within_its_cap_from_move_to_move() {
    let (region, mut board) = (Region::new(ALLOCATOR), Board::default());
    let mut search = MonteCarlo::new(ConnectFour, 1).memory_mb(2).reuse_tree(true);
    for _ in 0..4 {
        let report = search.search(&board, Limits::new().nodes(100_000)).unwrap();
        ConnectFour.play(&mut board, report.best());
        let held = region.change().bytes_allocated - region.change().bytes_deallocated;
        assert!((2 << 20..(2 << 20) + 20_000).contains(&held), "{held} bytes");
    }
}

fn buffers_are_allocated_for_each_ply_and_never_for_each_node() {
    let (start, limits) = (Board::default(), || Limits::new().nodes(2_000_000));
    let mut searcher = Searcher::new(ConnectFour, evaluate);
    let (nodes, count) = allocations(|| searcher.search(&start, limits()).unwrap().nodes());
    assert!(nodes == 2_000_000 && count < 400, "{count} allocations");

    let (mut expectimax, mut max_n) =
        (Expectimax::new(ConnectFour, evaluate), MaxN::new(ConnectFour, evaluate));
    let (nodes, count) = allocations(|| {
        expectimax.search(&start, limits()).unwrap().nodes()
            + max_n.search(&start, limits()).unwrap().nodes()
    });
    assert!(nodes == 4_000_000 && count < 1_000, "{count} allocations");

    let mut solver = Solver::new(ConnectFour).table_mb(4);
    let (nodes, count) = allocations(|| solver.value(&start, limits()).unwrap().nodes());
    assert!(nodes == 2_000_000 && count < 400, "{count} allocations");
}
