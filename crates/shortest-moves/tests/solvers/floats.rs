//! Costs that are floating point.

use proptest::prelude::*;
use shortest_moves::{AStar, Answer, Budget, CostError, Dijkstra, IdaStar};

use crate::config;

type Cell = (i32, i32);

fn costs() -> impl Strategy<Value = f32> {
    prop_oneof![4 => 0.0..9.0f32, 1 => prop::sample::select(&[0.0, -0.0, 1e-42, 0.1, 1e30, f32::INFINITY][..])]
}

proptest! {
    #![proptest_config(config(1_500))]

    /// Both add up each path from its start, so they agree to the last bit.
    #[test]
    fn the_distances_are_those_of_bellman_ford(graph in prop::collection::vec(prop::collection::vec((0..12usize, costs()), 0..4), 12), limit in costs()) {
        let mut truth = [f32::INFINITY; 12];
        truth[0] = 0.0;
        for from in (0..12).cycle().take(144) {
            graph[from].iter().for_each(|&(to, cost)| truth[to] = truth[to].min(truth[from] + cost));
        }
        let next = |&state: &usize| graph[state].iter().copied();
        let range = Dijkstra::new(0, next).distances_within(limit).unwrap();
        for (goal, cost) in truth.map(|cost| cost.is_finite().then_some(cost)).into_iter().enumerate() {
            prop_assert_eq!(range.get(&goal), cost.filter(|&cost| cost <= limit));
            for answer in [Dijkstra::new(0, next).path(|&state| state == goal), IdaStar::new(0, next, |_| -1.0).path(|&state| state == goal)] {
                prop_assert_eq!(answer.unwrap().path().map(|path| path.cost()), cost);
            }
        }
    }
}

#[test]
fn nan_is_refused_wherever_it_comes_from() {
    let (is_goal, nan) = (|&n: &u8| n == 3, Some(CostError::NotANumber));
    let line = |cost: f64| move |&n: &u8| [(n + 1, if n == 1 { cost } else { 1.0 })];
    for bad in [f64::NAN, -f64::NAN] {
        let estimate = |&n: &u8| if n == 2 { bad } else { 0.0 };
        assert_eq!(Dijkstra::new(0, line(bad)).path(is_goal).err(), nan);
        assert_eq!(Dijkstra::new(0, line(bad)).distances_within(5.0).err(), nan);
        assert_eq!(Dijkstra::new(0, line(1.0)).distances_within(bad).err(), nan);
        assert_eq!(
            Dijkstra::new(0, line(1.0))
                .budget(Budget::new().states(2))
                .path_or_closest(is_goal, estimate)
                .err(),
            nan
        );
        assert_eq!(AStar::new(0, line(1.0), estimate).path(is_goal).err(), nan);
        assert_eq!(IdaStar::new(0, line(bad), |_| 0.0).path(is_goal).err(), nan);
        assert_eq!(IdaStar::new(0, line(1.0), estimate).path(is_goal).err(), nan);
    }
    assert_eq!(Dijkstra::new(0, line(-1e-300)).path(is_goal).err(), Some(CostError::Negative));
}

#[test]
fn an_infinite_move_is_a_wall_but_an_infinite_sum_is_an_overflow() {
    let line = |cost: f32| move |&n: &u8| [(n + 1, cost)];
    assert_eq!(Dijkstra::new(0, line(f32::INFINITY)).path(|&n| n == 2), Ok(Answer::Unreachable));
    assert_eq!(Dijkstra::new(0, line(f32::MAX)).path(|&n| n == 2), Err(CostError::Overflow));
    let answer = Dijkstra::new(0, line(0.75)).budget(Budget::new().states(5)).path(|&n| n == 9);
    assert!(matches!(answer, Ok(Answer::Stopped { lower_bound: 3, .. })), "{answer:?}");
}

/// On an open map these estimates are exact along many paths, and so are often too high by a last digit.
#[test]
fn rounding_does_not_refute_a_heuristic_but_a_small_excess_does() {
    let next = |&(x, y): &Cell| {
        [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]
            .map(|(dx, dy)| ((x + dx, y + dy), 0.1 * (dx as f32).hypot(dy as f32)))
    };
    let octile = |&(x, y): &Cell| {
        0.1 * (x.abs().max(y.abs()) as f32
            + (std::f32::consts::SQRT_2 - 1.0) * x.abs().min(y.abs()) as f32)
    };
    for start in (1..20).map(|n| (7 * n, n * n % 200)) {
        let cost = AStar::new(start, next, octile)
            .path(|&at| at == (0, 0))
            .unwrap()
            .path()
            .unwrap()
            .cost();
        assert!((cost / octile(&start) - 1.0).abs() < 1e-4);
    }
    // The rounding of these estimates grows with the coordinates, and not with the path.
    for goal in 5..256 {
        let away = |&n: &i32| (goal as f32 * 0.1 - n as f32 * 0.1).abs();
        assert!(
            AStar::new(goal - 1 - goal % 5, |&n| [(n + 1, 0.1f32)], away)
                .path(|&n| n == goal)
                .is_ok()
        );
    }
    let error = AStar::new((9, 0), next, |at| 1.01 * octile(at))
        .path(|&at| at == (0, 0))
        .unwrap_err()
        .to_string();
    assert!(error.starts_with("the heuristic gives 0.10"), "{error}");
}
