//! A program of its own, since it counts every allocation of the process.

#[path = "../examples/connect_four/game.rs"]
#[expect(dead_code, reason = "only the rules are needed")]
mod game;

use std::alloc::System;

use game::{Board, ConnectFour, evaluate};
use game_search::{Limits, Searcher, Solver};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn allocations(work: impl FnOnce() -> u64) -> (u64, usize) {
    let region = Region::new(ALLOCATOR);
    let nodes = work();
    (nodes, region.change().allocations + region.change().reallocations)
}

#[test]
fn buffers_are_allocated_for_each_ply_and_never_for_each_node() {
    let (start, limits) = (Board::default(), || Limits::new().nodes(2_000_000));
    let mut searcher = Searcher::new(ConnectFour, evaluate);
    let (nodes, count) = allocations(|| searcher.search(&start, limits()).unwrap().nodes());
    assert!(nodes == 2_000_000 && count < 400, "{count} allocations");

    let mut solver = Solver::with_table_mb(ConnectFour, 4);
    let (nodes, count) = allocations(|| solver.value(&start, limits()).unwrap().nodes());
    assert!(nodes == 2_000_000 && count < 400, "{count} allocations");
}
