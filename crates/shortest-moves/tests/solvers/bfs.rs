use std::collections::BTreeSet;
use std::ops::ControlFlow;

use proptest::prelude::*;
use shortest_moves::{Answer, Bfs, Budget, Stop};

use crate::{config, plain_bfs};

/// By state: its successors, with loops and repeats.
fn graphs() -> impl Strategy<Value = Vec<Vec<usize>>> {
    (1..30usize)
        .prop_flat_map(|size| prop::collection::vec(prop::collection::vec(0..size, 0..5), size))
}

/// Every walk from one of `starts` with so many moves.
fn walks(graph: &[Vec<usize>], starts: &[usize], moves: usize) -> BTreeSet<Vec<usize>> {
    let longer = |walk: Vec<usize>| {
        graph[walk[walk.len() - 1]].iter().map(move |&next| [&walk[..], &[next]].concat())
    };
    (0..moves).fold(starts.iter().map(|&start| vec![start]).collect(), |walks, _| {
        walks.into_iter().flat_map(longer).collect()
    })
}

proptest! {
    #![proptest_config(config(1_000))]

    #[test]
    fn every_kind_of_search_agrees_with_plain_bfs(graph in graphs(), goal in 0..30usize, other_goal in 0..60usize) {
        let truth = plain_bfs(0, |state| graph[state].clone());
        let search = || Bfs::new(0, |&state: &usize| graph[state].clone());
        let numbered = || search().numbered(|&state| 1000 * state);
        let earlier = |to: &usize| Vec::from_iter((0..graph.len()).filter(|&from| graph[from].contains(to)));
        let (hashed, dense) = (search().distances().unwrap(), numbered().distances().unwrap());

        let answers = [
            search().path(|&state| state == goal),
            numbered().path(|&state| state == goal),
            search().bidirectional(goal, earlier),
            numbered().bidirectional(goal, earlier),
        ];
        prop_assert!(answers.iter().all(Answer::is_proved));
        for path in answers.map(Answer::into_path).into_iter().chain([hashed.path_to(&goal), dense.path_to(&goal)]) {
            prop_assert_eq!(path.as_ref().map(|path| path.len() - 1), truth.get(&goal).copied());
            let is_legal = |path: Vec<usize>| path[0] == 0 && path.ends_with(&[goal]) && path.windows(2).all(|pair| graph[pair[0]].contains(&pair[1]));
            prop_assert!(path.is_none_or(is_legal));
        }

        prop_assert_eq!(&hashed.iter().map(|(&state, distance)| (state, distance)).collect::<std::collections::HashMap<_, _>>(), &truth);
        prop_assert!((0..31).all(|state| dense.get(&state) == truth.get(&state).copied()));
        let sizes = (0..).map(|distance| truth.values().filter(|&&other| other == distance).count());
        prop_assert_eq!(hashed.layer_sizes(), Vec::from_iter(sizes.clone().take_while(|&size| size > 0)));
        prop_assert_eq!(search().distances_within(2).unwrap().states().len(), sizes.take(3).sum::<usize>());

        let is_goal = |state: &usize| [goal, other_goal].contains(state);
        let nearest = truth.iter().filter(|(state, _)| is_goal(state)).map(|(_, &distance)| distance).min();
        let all = search().all_paths(is_goal).into_path();
        prop_assert_eq!(all.as_ref().map(|all| all.distance()), nearest);
        if let Some(all) = all {
            let expected = Vec::from_iter(walks(&graph, &[0], all.distance()).into_iter().filter(|walk| is_goal(&walk[walk.len() - 1])));
            let mut listed = Vec::from_iter(&all);
            listed.sort();
            prop_assert_eq!(all.count().to_u128(), Some(expected.len() as u128));
            prop_assert_eq!(listed, expected);
        }
    }

    #[test]
    fn several_starts_serve_all_paths_and_a_bidirectional_search(graph in graphs(), others in [0..30usize, 0..30], goal in 0..20usize) {
        let starts = [0, others[0] % graph.len(), others[1] % graph.len()];
        let search = || Bfs::new(0, |&state: &usize| graph[state].clone()).also_from(&starts);
        let nearest = starts.iter().filter_map(|&start| plain_bfs(start, |state| graph[state].clone()).get(&goal).copied()).min();
        let expected = nearest.map(|moves| Vec::from_iter(walks(&graph, &starts, moves).into_iter().filter(|walk| walk[moves] == goal)));
        let all = search().all_paths(|&state| state == goal).into_path();
        prop_assert_eq!(all.as_ref().map(|all| all.count().to_string()), expected.as_ref().map(|walks| walks.len().to_string()));
        prop_assert_eq!(&all.map(|all| all.iter().collect::<BTreeSet<_>>().into_iter().collect()), &expected);
        let earlier = |to: &usize| Vec::from_iter((0..graph.len()).filter(|&from| graph[from].contains(to)));
        let path = search().bidirectional(goal, earlier).into_path();
        prop_assert_eq!(path.is_some(), expected.is_some());
        prop_assert!(path.zip(expected).is_none_or(|(path, walks)| walks.contains(&path)));
    }
}

#[test]
fn an_endless_search_stops_with_a_bound() {
    let endless = || Bfs::new(0u64, |&n| [n + 1, n + 2]);
    let small_budget = || Budget::new().memory_mb(1);
    let answer = endless().budget(small_budget()).path(|_| false);
    assert!(matches!(
        answer,
        Answer::Stopped { best: None, lower_bound: 1000.., cause: Stop::Memory, .. }
    ));
    assert!(!endless().budget(small_budget()).all_paths(|_| false).is_proved());
    assert!(
        !endless().budget(small_budget()).bidirectional(1 << 50, |&n| [n - 1, n - 2]).is_proved()
    );

    assert_eq!(endless().budget(small_budget()).distances().err(), Some(Stop::Memory));
    let cancelled = || endless().budget(Budget::new().on_progress(|_| ControlFlow::Break(())));
    assert_eq!(cancelled().distances_within(1 << 20).err(), Some(Stop::Cancelled));
    let distances = cancelled().distances_until_stopped();
    assert_eq!((distances.stop(), distances.get(&100)), (Some(Stop::Cancelled), Some(50)));
}

#[test]
fn successors_given_as_predecessors_prove_no_path() {
    // The moves go one way round a ring, so the way from 0 to 9 is long.
    let next = |&n: &usize| vec![(n + 1) % 10, (n + 2) % 10];
    let answer = Bfs::new(0, next).bidirectional(9, next);
    assert!(
        matches!(
            answer,
            Answer::Stopped { best: None, lower_bound: 0, cause: Stop::WrongPredecessor, .. }
        ),
        "{answer:?}"
    );
}

#[test]
fn a_number_too_large_to_hold_stops_the_search() {
    for start in [0, usize::MAX] {
        let answer = Bfs::new(start, |_| [usize::MAX]).numbered(|&n| n).path(|&n| n == 1);
        assert!(matches!(answer, Answer::Stopped { cause: Stop::Memory, .. }));
    }
}
