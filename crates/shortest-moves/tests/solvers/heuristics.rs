//! Heuristics that overestimate: refused by `path`, and allowed by `path_fast`.

use std::cell::Cell;
use std::ops::ControlFlow;

use proptest::prelude::*;
use shortest_moves::{AStar, Answer, Budget, CostError, IdaStar, Stop};

use crate::config;
use crate::costs::{Graph, bellman_ford, graphs};

type Square = (i32, i32);

fn king_moves(&(x, y): &Square) -> impl Iterator<Item = (Square, i32)> + use<> {
    (0..9).filter(|&step| step != 4).map(move |step| ((x + step % 3 - 1, y + step / 3 - 1), 1))
}

#[test]
fn the_manhattan_distance_is_refuted_by_a_diagonal_step() {
    let (manhattan, is_goal) = (|&(x, y): &Square| x.abs() + y.abs(), |&at: &Square| at == (0, 0));
    for answer in [
        AStar::new((3, 3), king_moves, manhattan).path(is_goal),
        IdaStar::new((3, 3), king_moves, manhattan).path(is_goal),
    ] {
        let message = answer.unwrap_err().to_string();
        let start = "the heuristic gives 2 for the state (1, 1), but a goal is reached from there at a cost of 1";
        assert!(message.starts_with(start), "{message}");
    }
}

/// The cost of the moves, which must lead from 0 through `states`.
fn replay(graph: &Graph, states: &[usize], moves: &[usize]) -> u64 {
    let steps = states.iter().zip(moves).map(|(&state, &index)| graph[state][index]);
    assert!([0].into_iter().chain(steps.clone().map(|step| step.0)).eq(states.iter().copied()));
    steps.map(|step| step.1).sum()
}

proptest! {
    #![proptest_config(config(6_000))]

    #[test]
    fn an_error_is_true_and_no_proof_is_refuted_by_its_own_path(
        graph in graphs(9),
        goal in 0..8usize,
        guesses in prop::collection::vec(prop_oneof![Just(0), 0..4u64, 0..150u64], 9),
    ) {
        let graph: Graph = graph.iter().map(|moves| moves.iter().map(|&(to, cost)| (to, cost % 71)).collect()).collect();
        let (is_goal, heuristic) = (|&state: &usize| state == goal, |&state: &usize| guesses[state]);
        let truth = bellman_ford(&graph, is_goal);
        let moves = |&state: &usize| graph[state].iter().enumerate().map(|(index, &(next, cost))| (index, next, cost));
        let (a_star, ida_star) = (|| AStar::new(0, moves, heuristic), || IdaStar::new(0, moves, heuristic));
        for answer in [a_star().path(is_goal), ida_star().path(is_goal)] {
            match answer {
                Ok(Answer::Shortest(path)) => {
                    let mut rest = replay(&graph, path.states(), path.moves());
                    prop_assert_eq!(rest, path.cost());
                    for (&state, &index) in path.states().iter().zip(path.moves()) {
                        prop_assert!(guesses[state] <= rest);
                        rest -= graph[state][index].1;
                    }
                    prop_assert_eq!(guesses[goal], 0);
                }
                Err(CostError::Overestimate { state, estimate, cost, .. }) => {
                    let (state, [estimate, cost]): (usize, [u64; 2]) = (state.parse().unwrap(), [estimate, cost].map(|text| text.parse().unwrap()));
                    prop_assert!(estimate == guesses[state] && estimate > cost && truth[state].unwrap() <= cost.into());
                }
                other => prop_assert!(other == Ok(Answer::Unreachable) && truth[0].is_none()),
            }
        }
        for answer in [a_star().path_fast(is_goal), ida_star().path_fast(is_goal)] {
            match answer.unwrap() {
                Answer::Stopped { best: Some(path), lower_bound: 0, cause: Stop::NoProofAsked, .. } => {
                    prop_assert_eq!(replay(&graph, path.states(), path.moves()), path.cost());
                    prop_assert_eq!(path.states().last(), Some(&goal));
                }
                other => prop_assert!(other == Answer::Unreachable && truth[0].is_none()),
            }
        }
    }
}

#[test]
fn a_cheaper_way_that_the_goal_has_not_heard_of_yet_refutes_the_heuristic() {
    // State 1 is expanded at a cost of 4, which puts the goal, 3, at 9. Only then does state 2 offer a way
    // to 1 for 2. The costly dead ends make the search work ahead, and so take the goal before 1 again.
    let moves = |&n: &u32| match n {
        0 => (5..40_000).map(|next| (next, 99)).chain([(1, 4), (4, 0)]).collect(),
        4 => vec![(2, 1)],
        2 => vec![(1, 1)],
        1 => vec![(3, 5)],
        _ => Vec::new(),
    };
    let heuristic = |&n: &u32| [0, 0, 8, 0, 5].get(n as usize).copied().unwrap_or(0);
    let answer = AStar::new(0, moves, heuristic).path(|&n| n == 3);
    let Err(CostError::Overestimate { state, estimate, cost, .. }) = answer else {
        panic!("{answer:?}")
    };
    assert_eq!([state, estimate, cost], ["2", "8", "6"]);
}

#[test]
fn a_weighted_heuristic_is_fast_and_claims_no_bound() {
    // Entering a square costs from 1 to 3.
    let expanded = Cell::new(0);
    let moves = |at: &Square| {
        expanded.set(expanded.get() + 1);
        king_moves(at)
            .map(|((x, y), _)| ((x, y), 1 + (x * x + 7 * y + x * y * y).rem_euclid(11) % 3))
    };
    let search = |weight| {
        AStar::new((200, 90), moves, move |&(x, y): &Square| weight * x.abs().max(y.abs()))
    };
    let cheapest = search(1).path(|&at| at == (0, 0)).unwrap().into_path().unwrap().cost();
    let work = expanded.take();
    let fast = search(3).path_fast(|&at| at == (0, 0)).unwrap();
    assert!(!fast.is_proved() && (cheapest..=3 * cheapest).contains(&fast.path().unwrap().cost()));
    assert!(expanded.get() < work / 5, "{expanded:?} against {work}");

    let cancel = || Budget::new().on_progress(|_| ControlFlow::Break(()));
    for answer in [
        search(3).budget(cancel()).path_fast(|_| false),
        IdaStar::new((0, 0), moves, |_| 50).budget(cancel()).path_fast(|_| false),
    ] {
        assert!(matches!(answer, Ok(Answer::Stopped { best: None, lower_bound: 0, .. })));
    }
}
