//! Each solver against known answers and against a plain breadth-first search.

mod bishop;
mod fixed_pieces;
mod hole_list;
mod lone_piece;

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2022), failure_persistence: None, ..Config::default() }
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect())
}

/// The distance of everything that can be reached.
fn plain_bfs<N: Copy + Eq + Hash>(start: N, successors: impl Fn(N) -> Vec<N>) -> HashMap<N, usize> {
    let (mut distances, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some(node) = queue.pop_front() {
        let distance = distances[&node] + 1;
        for next in successors(node) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    distances
}
