//! Movement ranges, flow fields and closest paths, against Bellman-Ford.

use proptest::prelude::*;
use shortest_moves::board_geometry::{Direction, Hex, Square};
use shortest_moves::{AStar, Bfs, Budget, CostError, CostPath, Dijkstra, Stop};

use crate::config;
use crate::costs::{Graph, bellman_ford, graphs};

/// A graph whose costs cannot overflow, and three starts in it that may be the same.
pub(crate) fn maps(max_size: usize) -> impl Strategy<Value = (Graph, [usize; 3])> {
    (graphs(max_size), [0..999usize, 0..999, 0..999]).prop_map(|(mut graph, starts)| {
        graph.iter_mut().flatten().for_each(|(_, cost)| *cost %= 1 << 40);
        let starts = starts.map(|start| start % graph.len());
        (graph, starts)
    })
}

/// Each move is named by its index.
pub(crate) fn moves(
    graph: &Graph,
    state: usize,
) -> impl Iterator<Item = (usize, usize, u64)> + use<'_> {
    graph[state].iter().enumerate().map(|(index, &(next, cost))| (index, next, cost))
}

pub(crate) fn with_unit_costs(graph: &Graph) -> Graph {
    graph.iter().map(|moves| moves.iter().map(|&(next, _)| (next, 1)).collect()).collect()
}

/// By state: the cheapest way from one of `starts`.
pub(crate) fn costs_from(graph: &Graph, starts: &[usize]) -> Vec<Option<u64>> {
    let mut reversed: Graph = vec![Vec::new(); graph.len()];
    for (from, moves) in graph.iter().enumerate() {
        moves.iter().for_each(|&(to, cost)| reversed[to].push((from, cost)));
    }
    bellman_ford(&reversed, |state| starts.contains(state))
        .iter()
        .map(|cost| cost.map(|cost| cost as u64))
        .collect()
}

/// The last state and the cost of a path, which must start at one of `starts` and cost what its moves do.
pub(crate) fn replayed<C>(
    graph: &Graph,
    starts: &[usize],
    path: &CostPath<usize, C, usize>,
) -> (usize, u64)
where
    C: shortest_moves::Cost + TryFrom<u64, Error: std::fmt::Debug>,
{
    let steps = path.states().iter().zip(path.moves()).map(|(&state, &index)| graph[state][index]);
    assert!(
        starts.contains(&path.states()[0])
            && steps.clone().map(|step| step.0).eq(path.states()[1..].iter().copied())
    );
    let cost = steps.map(|step| step.1).sum();
    assert_eq!(path.cost(), C::try_from(cost).unwrap());
    (path.states()[path.moves().len()], cost)
}

proptest! {
    #![proptest_config(config(1_500))]

    #[test]
    fn distances_within_a_cost_are_the_least((graph, starts) in maps(30), pick in 0..30usize, less in 0..2u64) {
        let truth = costs_from(&graph, &starts);
        // A limit at or just below some state's cost.
        let limit = truth.get(pick).copied().flatten().map_or(u64::MAX, |cost| cost.saturating_sub(less));
        let search = || Dijkstra::new(starts[0], |&state| moves(&graph, state)).also_from(&starts[1..]);
        let (range, all) = (search().distances_within(limit).unwrap(), search().numbered(|&state| state).distances().unwrap());
        for (state, &cost) in truth.iter().enumerate() {
            let within = cost.filter(|&cost| cost <= limit);
            prop_assert_eq!((range.get(&state), all.get(&state)), (within, cost));
            let path = range.path_to(&state);
            prop_assert_eq!(path.as_ref().map(|path| replayed(&graph, &starts, path)), within.map(|cost| (state, cost)));
            prop_assert_eq!(range.towards_start(&state), path.as_ref().and_then(|path| path.states().iter().nth_back(1)));
        }
        prop_assert!(range.iter().is_sorted_by_key(|(_, cost)| cost) && range.iter().all(|(&state, cost)| truth[state] == Some(cost)));
        prop_assert_eq!(range.iter().count(), truth.iter().flatten().filter(|&&cost| cost <= limit).count());
    }

    #[test]
    fn a_breadth_first_search_gives_the_same_with_its_moves((graph, starts) in maps(30), limit in 0..6usize, goal in 0..30usize) {
        let graph = with_unit_costs(&graph);
        let truth = costs_from(&graph, &starts);
        let search = || Bfs::with_moves(starts[0], |&state| moves(&graph, state).map(|(mv, next, _)| (mv, next))).also_from(&starts);
        let range = search().distances_within(limit).unwrap();
        for (state, cost) in truth.iter().enumerate() {
            let within = cost.filter(|&cost| cost <= limit as u64).map(|cost| (state, cost));
            prop_assert_eq!(range.path_to(&state).map(|path| replayed(&graph, &starts, &path)), within);
        }
        prop_assert!(range.iter().all(|(&state, moves)| truth[state] == Some(moves as u64) && moves <= limit));
        let path = search().path(|&state| state == goal).into_path();
        prop_assert_eq!(path.map(|path| replayed(&graph, &starts, &path).1), truth.get(goal).copied().flatten());
    }

    #[test]
    fn the_closest_path_is_the_cheapest_of_those_with_the_least_estimate(
        (graph, starts) in maps(30),
        goal in 0..60usize,
        percents in prop::collection::vec(0..4u64, 30),
    ) {
        let is_goal = |&state: &usize| state == goal;
        let to_goal = bellman_ford(&graph, is_goal);
        let estimate = |&state: &usize| to_goal[state].map_or(9, |cost| cost as u64) * percents[state] / 3;
        let expected = |graph: &Graph| {
            let reached = costs_from(graph, &starts).into_iter().enumerate().filter_map(|(state, cost)| Some((state != goal, estimate(&state), cost?)));
            reached.min().unwrap()
        };
        let next = |&state: &usize| moves(&graph, state);
        for path in [
            AStar::new(starts[0], next, estimate).also_from(&starts).path_or_closest(is_goal).unwrap(),
            Dijkstra::new(starts[0], next).also_from(&starts).path_or_closest(is_goal, estimate).unwrap(),
        ] {
            let (end, cost) = replayed(&graph, &starts, &path);
            prop_assert_eq!(((!path.reaches_goal(), estimate(&end), cost), path.stop()), (expected(&graph), None));
        }
        let path = Bfs::new(starts[0], |state| next(state).map(|mv| mv.1)).also_from(&starts).path_or_closest(is_goal, estimate).unwrap();
        let found = (!path.reaches_goal(), estimate(&path[path.len() - 1]), path.len() as u64 - 1);
        prop_assert_eq!(found, expected(&with_unit_costs(&graph)));
    }
}

#[test]
fn a_negative_estimate_leads_away() {
    let flee = || Bfs::new(3, |&n: &i32| [(n + 1).min(19), (n - 1).max(0)]);
    assert_eq!(flee().path_or_closest(|_| false, |&n| -n).unwrap().last(), Some(&19));
    assert_eq!(flee().path_or_closest(|_| false, |&n| 2.5 - n as f32).unwrap().last(), Some(&19));
}

#[test]
fn a_cost_that_overflows_is_beyond_any_limit() {
    let line = || Dijkstra::new(0, |&n: &u8| [(n + 1, 100u8)]);
    assert_eq!(format!("{:?}", line().distances_within(255).unwrap()), "{0: 0, 1: 100, 2: 200}");
    assert_eq!(line().distances().err(), Some(CostError::Overflow));
    assert_eq!(
        Dijkstra::new(0, |&n| [(n + 1, 1)]).distances_within(-1).err(),
        Some(CostError::Negative)
    );
}

#[test]
fn a_search_that_runs_out_of_memory_still_gives_its_closest_path() {
    let search = |mebibytes| {
        let endless = |&n: &u64| (1..).map(move |step| (n + step, step));
        AStar::new(0, endless, |&n| (1 << 40) - n).budget(Budget::new().memory_mb(mebibytes))
    };
    let path = search(1).path_or_closest(|_| false).unwrap();
    assert!(
        path.cost() > 10_000
            && path.states() == [0, path.cost()]
            && path.stop() == Some(Stop::Memory)
    );
    assert_eq!(search(0).path_or_closest(|_| false), Err(CostError::Stopped(Stop::Memory)));
}

#[test]
fn the_distances_of_squares_and_hexes_are_those_of_their_steps() {
    let start = Square::new(2, 5).unwrap();
    let king =
        Bfs::with_moves(start, |square| square.steps(Direction::ALL, 9)).distances().unwrap();
    let wazir = Bfs::with_moves(start, |square| square.steps(Direction::ORTHOGONAL, 9))
        .distances()
        .unwrap();
    assert_eq!(
        king.iter().filter(|&(square, moves)| square.distance(start) == moves as u64).count(),
        81
    );
    assert_eq!(
        wazir
            .iter()
            .filter(|&(square, moves)| square.manhattan_distance(start) == moves as u64)
            .count(),
        81
    );
    assert_eq!(
        king.path_to(&Square::new(4, 7).unwrap()).unwrap().moves(),
        [Direction::NorthEast; 2]
    );

    let hexes = Bfs::with_moves(Hex::default(), |hex| hex.steps()).distances_within(4).unwrap();
    let end = |hex| {
        hexes.path_to(hex).unwrap().moves().iter().fold(Hex::default(), |at, mv| at + mv.offset())
    };
    assert_eq!(hexes.iter().filter(|&(hex, moves)| end(hex) == *hex && hex.distance(Hex::default()) == moves as u64).count(), 61);
}
