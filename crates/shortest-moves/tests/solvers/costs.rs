//! Dijkstra, A* and IDA*, against Bellman-Ford and Korf's published solutions.

#[path = "../../examples/fifteen_puzzle/puzzle.rs"]
#[expect(dead_code, reason = "the benchmark uses the larger databases")]
mod puzzle;

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;

use proptest::prelude::*;
use shortest_moves::{AStar, Answer, Bfs, Budget, CostError, Dijkstra, IdaStar, Stop};

use crate::{config, rows};

/// By state: where each move leads, and its cost. There are loops, repeats and free moves.
pub(crate) type Graph = Vec<Vec<(usize, u64)>>;

pub(crate) fn graphs(max_size: usize) -> impl Strategy<Value = Graph> {
    (1..max_size, prop::sample::select(&[1, 3, 70, 5000, 1 << 40, u64::MAX][..])).prop_flat_map(
        |(size, most)| {
            prop::collection::vec(prop::collection::vec((0..size, 0..=most), 0..4), size)
        },
    )
}

/// By state: the cheapest way to a goal.
pub(crate) fn bellman_ford(graph: &Graph, is_goal: impl Fn(&usize) -> bool) -> Vec<Option<u128>> {
    let mut costs: Vec<_> = (0..graph.len()).map(|state| is_goal(&state).then_some(0)).collect();
    for state in (0..graph.len()).cycle().take(graph.len().pow(2)) {
        let options =
            graph[state].iter().filter_map(|&(next, cost)| Some(costs[next]? + u128::from(cost)));
        costs[state] = options.chain(costs[state]).min();
    }
    costs
}

fn assert_cheapest(graph: &Graph, goals: [usize; 2], percents: &[u128], is_small: bool) {
    let is_goal = |state: &usize| goals.contains(state);
    let truth = bellman_ford(graph, is_goal);
    // Admissible, and seldom consistent.
    let heuristic = |&state: &usize| {
        (truth[state].unwrap_or(7) * percents[state] / 100).min(u64::MAX.into()) as u64
    };
    let moves = |&state: &usize| {
        graph[state].iter().enumerate().map(|(index, &(next, cost))| (index, next, cost))
    };
    let mut answers = vec![
        Dijkstra::new(0, moves).path(is_goal),
        Dijkstra::new(0, moves).numbered(|&state| 999 * state).path(is_goal),
        AStar::new(0, moves, heuristic).path(is_goal),
        AStar::new(0, moves, heuristic).numbered(|&state| state).path(is_goal),
    ];
    answers.extend(is_small.then(|| IdaStar::new(0, moves, heuristic).path(is_goal)));
    let has_huge_costs = graph.iter().flatten().any(|&(_, cost)| cost > 1 << 40);
    for answer in answers {
        match (answer, truth[0].map(u64::try_from)) {
            (Ok(Answer::Shortest(path)), Some(Ok(cheapest))) => {
                let (states, moves, cost) = path.into_parts();
                assert!(
                    states[0] == 0
                        && is_goal(&states[moves.len()])
                        && states.len() == moves.len() + 1
                );
                let steps = states.iter().zip(moves).map(|(&state, index)| graph[state][index]);
                let (reached, costs): (Vec<_>, Vec<_>) = steps.unzip();
                assert_eq!(
                    (&reached[..], costs.iter().sum(), cost),
                    (&states[1..], cheapest, cheapest)
                );
            }
            (Ok(Answer::Unreachable), None) | (Err(CostError::Overflow), Some(Err(_))) => {}
            (Err(CostError::Overflow), None) if has_huge_costs => {}
            (answer, truth) => panic!("{answer:?} instead of {truth:?}"),
        }
    }
}

fn percents() -> impl Strategy<Value = Vec<u128>> {
    prop::collection::vec(prop_oneof![Just(0), Just(100), 0..100u128], 80)
}

proptest! {
    #![proptest_config(config(1_500))]

    #[test]
    fn all_three_agree_with_bellman_ford(graph in graphs(12), goals in [0..12usize, 0..30], percents in percents()) {
        assert_cheapest(&graph, goals, &percents, true);
    }

    #[test]
    fn the_best_first_searches_agree_on_larger_graphs(graph in graphs(80), goals in [0..40usize, 0..200], percents in percents()) {
        assert_cheapest(&graph, goals, &percents, false);
    }

    #[test]
    fn a_pattern_database_never_overestimates(graph in graphs(40), limit in 0..12usize, divisor in 1..3usize) {
        let search = || Bfs::new(0, |&state: &usize| graph[state].iter().map(|mv| mv.0));
        let (truth, limited) = (search().distances().unwrap(), search().distances_within(limit).unwrap());
        let database = limited.to_pattern_database(|&state| state / divisor).unwrap();
        for number in 0..45 {
            let nearest = (number * divisor..(number + 1) * divisor).filter_map(|state| truth.get(&state)).min();
            let beyond = if truth.layers().count() > limit { limit + 1 } else { 255 };
            prop_assert_eq!(database.get(number), nearest.filter(|&moves| moves <= limit).unwrap_or(beyond));
        }
    }
}

#[test]
fn a_stopped_search_still_gives_an_admissible_pattern_database() {
    let budget = Budget::new().on_progress(|_| ControlFlow::Break(()));
    let tree =
        Bfs::new(1, |&n: &usize| [2 * n, 2 * n + 1]).budget(budget).distances_until_stopped();
    let (database, last) = (tree.to_pattern_database(|&n| n).unwrap(), tree.states().len());
    assert!((1..4 * last).all(|n| database.get(n) == n.min(last).ilog2() as usize));
    let line = Bfs::new(0, |&n: &usize| [n + 1]).distances_within(1000).unwrap();
    assert_eq!(line.to_pattern_database(|&n| n).unwrap().get(999), 255);
    assert_eq!(line.to_pattern_database(|_| usize::MAX), Err(Stop::Memory));
}

#[test]
fn a_stopped_search_gives_a_true_bound_on_the_cost() {
    // The goal is 2,000 steps away, and each costs 7.
    let steps =
        |&(x, y): &(i32, i32)| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].map(|to| (to, 7));
    let (heuristic, is_goal) =
        (|&(x, y): &(i32, i32)| x.abs() + y.abs(), |&at: &(i32, i32)| at == (0, 0));
    let small = || Budget::new().memory_mb(1);
    let cancelled = || {
        Budget::new().on_progress(|progress| match progress.states() {
            0..20_000 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        })
    };
    let start = (1000, 1000);
    for (answer, least, expected) in [
        (Dijkstra::new(start, steps).budget(small()).path(is_goal), 700, Stop::Memory),
        (Dijkstra::new(start, steps).budget(cancelled()).path(is_goal), 600, Stop::Cancelled),
        (AStar::new(start, steps, heuristic).budget(small()).path(is_goal), 2600, Stop::Memory),
        (
            IdaStar::new(start, steps, heuristic).budget(cancelled()).path(is_goal),
            2030,
            Stop::Cancelled,
        ),
    ] {
        let Ok(Answer::Stopped { best: None, lower_bound, cause, .. }) = answer else {
            panic!("{answer:?}")
        };
        assert!((least..=14_000).contains(&lower_bound) && cause == expected, "{lower_bound}");
    }
}

#[test]
fn endless_successors_and_endless_free_paths_meet_the_budget() {
    let small = || Budget::new().memory_mb(2);
    let (wide, deep) = (|_: &u64| (1..).map(|n| (n, 0)), |&n: &u64| [(n + 1, 0)]);
    for answer in [
        Dijkstra::new(0, wide).budget(small()).path(|_| false),
        IdaStar::new(0, wide, |_| 0).budget(small()).path(|_| false),
        IdaStar::new(0, deep, |_| 0).budget(small()).path(|_| false),
    ] {
        assert!(matches!(answer, Ok(Answer::Stopped { cause: Stop::Memory, lower_bound: 0, .. })));
    }
}

#[test]
fn costs_are_exact_up_to_the_end_of_their_type() {
    let line = |&n: &u8| [(n + 1, if n == 0 { u64::MAX } else { u64::from(n) - 1 })];
    for goal in [2, 3] {
        let expected = if goal == 2 { Ok(u64::MAX) } else { Err(CostError::Overflow) };
        let answers = [
            Dijkstra::new(0, line).path(|&n| n == goal),
            IdaStar::new(0, line, |_| 0).path(|&n| n == goal),
        ];
        for answer in answers {
            assert_eq!(answer.map(|it| it.path().unwrap().cost()), expected);
        }
    }
    let (step, is_goal) = (|&n: &i8| [(n + 1, 100i8)], |&n: &i8| n == 2);
    assert_eq!(AStar::new(0, step, |&n| 30 * n).path(is_goal), Err(CostError::Overflow));
    assert_eq!(IdaStar::new(1, step, |_| -5).path(is_goal).unwrap().path().unwrap().cost(), 100);
    assert_eq!(IdaStar::new(0, |&n| [(n + 1, -1)], |_| 0).path(is_goal), Err(CostError::Negative));
}

#[test]
fn a_costly_way_to_a_state_that_is_reached_anyway_is_no_overflow() {
    // The way from 1 to 2 overflows before the way from 3 is known, and that from 2 to 0 after.
    let graph: [&[(usize, u8)]; 4] = [&[(1, 100), (3, 110)], &[(2, 200)], &[(0, 200)], &[(2, 5)]];
    let (moves, is_goal) = (|&state: &usize| graph[state].iter().copied(), |_: &usize| false);
    assert_eq!(Dijkstra::new(0, moves).path(is_goal), Ok(Answer::Unreachable));
    assert_eq!(Dijkstra::new(1, moves).path(is_goal), Err(CostError::Overflow));
    let high_at_2 = |&state: &usize| if state == 2 { 255 } else { 0 };
    assert_eq!(AStar::new(0, moves, high_at_2).path(is_goal), Err(CostError::Overflow));
}

#[test]
fn a_long_path_costs_few_comparisons_a_step() {
    thread_local!(static COMPARISONS: Cell<u32> = const { Cell::new(0) });
    #[derive(Clone, Debug, Eq)]
    struct Counted(u32);
    impl PartialEq for Counted {
        fn eq(&self, other: &Self) -> bool {
            COMPARISONS.set(COMPARISONS.get() + 1);
            self.0 == other.0
        }
    }
    impl Hash for Counted {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            self.0.hash(hasher);
        }
    }
    const STEPS: u32 = 100_000;
    // The free move closes a cycle, which must still be seen after the chains have grown.
    let moves = |at: &Counted| [(Counted(at.0 / 2), 0), (Counted(at.0 + 1), 0)];
    let answer = IdaStar::new(Counted(0), moves, |_| 0).path(|at| at.0 == STEPS).unwrap();
    assert_eq!(answer.path().unwrap().moves().len(), STEPS as usize);
    assert!(COMPARISONS.get() < 10 * STEPS, "{}", COMPARISONS.get());
}

#[test]
fn the_shortest_of_korfs_puzzles_take_the_published_moves() {
    let databases = puzzle::Databases::new(puzzle::FIVE_FIVE_FIVE).unwrap();
    let (heuristic, is_goal) =
        (|tiles: &_| databases.lower_bound(tiles), |&tiles: &_| tiles == puzzle::GOAL);
    let mut solved = 0;
    for row in rows(include_str!("../data/korf.tsv")).filter(|row| row[2] <= "48") {
        let mut cells: Vec<u32> = row[1].split(' ').map(|tile| tile.parse().unwrap()).collect();
        let start = puzzle::from_cells(cells.clone());
        let path = IdaStar::new(start, puzzle::slides, heuristic)
            .path(is_goal)
            .unwrap()
            .into_path()
            .unwrap();
        let other = AStar::new(start, puzzle::slides, heuristic)
            .path(is_goal)
            .unwrap()
            .into_path()
            .unwrap();
        assert_eq!([path.moves().len(), other.cost()], [row[2].parse::<usize>().unwrap(); 2]);
        for &tile in path.moves() {
            let [from, to] =
                [tile.into(), 0].map(|tile| cells.iter().position(|&it| it == tile).unwrap());
            assert_eq!((from / 4).abs_diff(to / 4) + (from % 4).abs_diff(to % 4), 1);
            cells.swap(from, to);
        }
        assert!(cells.is_sorted());
        solved += 1;
    }
    assert_eq!(solved, 18);
}

/// Large searches take several states out at once. The truth is a plain search with a binary heap.
#[test]
fn large_searches_stay_in_order() {
    const SIZE: u64 = 40_000;
    let mix = |n: u64| (n ^ n >> 7).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 24;
    for most in [1, 4, 1000, 1 << 30] {
        // Every move has its reverse, and half of them cost next to nothing.
        let cost = |a: u64, b: u64| (mix(a + b) % (most + 1)) >> (mix(a ^ b) % 2 * 20);
        let moves = |&n: &u64| {
            [1, 173, 5711].into_iter().flat_map(move |step| {
                [step, SIZE - step].map(|step| ((n + step) % SIZE, cost(n, (n + step) % SIZE)))
            })
        };
        let (mut truth, mut heap) =
            (vec![u64::MAX; SIZE as usize], BinaryHeap::from([Reverse((0, 0))]));
        while let Some(Reverse((so_far, n))) = heap.pop() {
            if so_far < truth[n as usize] {
                truth[n as usize] = so_far;
                heap.extend(moves(&n).map(|(next, cost)| Reverse((so_far + cost, next))));
            }
        }
        let mut far: Vec<u64> = (0..SIZE).collect();
        far.sort_by_key(|&n| Reverse(truth[n as usize]));
        for start in far.into_iter().step_by(1500).take(12) {
            let inconsistent = |&n: &u64| truth[n as usize] / (3 + mix(n) % 9);
            let least = truth[start as usize];
            let budget = || {
                Budget::new().on_progress(|progress| {
                    assert!(progress.lower_bound() as u64 <= least);
                    ControlFlow::Continue(())
                })
            };
            for answer in [
                Dijkstra::new(0, moves).budget(budget()).path(|&n| n == start),
                AStar::new(start, moves, inconsistent).budget(budget()).path(|&n| n == 0),
            ] {
                let path = answer.unwrap().into_path().unwrap();
                let sum: u64 = path.states().windows(2).map(|pair| cost(pair[0], pair[1])).sum();
                assert_eq!([path.cost(), sum], [least; 2]);
            }
        }
    }
}

#[test]
fn a_goal_taken_ahead_of_its_turn_waits_for_a_cheaper_way() {
    // So many costly dead ends make the search take state 1 and the goal, 3, out together.
    let moves = |&n: &u32| match n {
        0 => (4..40_000).map(|next| (next, 99)).chain([(1, 1), (3, 10)]).collect(),
        1 | 2 => vec![(n + 1, 1)],
        _ => Vec::new(),
    };
    let path = Dijkstra::new(0, moves).path(|&n| n == 3).unwrap().into_path().unwrap();
    assert_eq!((path.states(), path.cost()), (&[0, 1, 2, 3][..], 3));
}
