//! Searches that stop at a budget of states, resume in slices, and reuse a workspace.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::prelude::*;
use shortest_moves::{AStar, Answer, Bfs, Budget, CostError, Dijkstra, IdaStar, Stop, Workspace};

use crate::config;
use crate::costs::bellman_ford;
use crate::maps::{costs_from, maps, moves, replayed, with_unit_costs};

fn states(count: u64) -> Budget<'static> {
    Budget::new().states(count)
}

/// The first answer that is proved, and the number of slices that it took.
fn in_slices<P>(mut slice: impl FnMut() -> Answer<P>) -> (Answer<P>, u64) {
    (1..100_000).map(|count| (slice(), count)).find(|(answer, _)| answer.is_proved()).unwrap()
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_stop_at_any_budget_says_only_what_is_true((graph, starts) in maps(20), goal in 0..30usize, thirds in prop::collection::vec(0..4u64, 20)) {
        let (is_goal, calls) = (|&state: &usize| state == goal, Cell::new(0));
        let (truth, to_goal, unit) = (costs_from(&graph, &starts), bellman_ford(&graph, is_goal), with_unit_costs(&graph));
        let (depths, least) = (costs_from(&unit, &starts), truth.get(goal).copied().flatten());
        let estimate = |&state: &usize| to_goal[state].map_or(9, |cost| cost as u64) * thirds[state] / 3;
        let next = |&state: &usize| {
            calls.set(calls.get() + 1);
            moves(&graph, state)
        };
        for budget in 0..25 {
            let a_star = || AStar::new(starts[0], next, estimate).also_from(&starts).budget(states(budget));
            calls.set(0);
            match a_star().path(is_goal).unwrap() {
                Answer::Stopped { best: None, lower_bound, cause: Stop::States, .. } => {
                    prop_assert!(calls.get() == budget && least.is_none_or(|cost| lower_bound as u64 <= cost));
                }
                answer => prop_assert!(answer.is_proved() && answer.path().map(|path| path.cost()) == least),
            }
            let path = a_star().path_or_closest(is_goal).unwrap();
            let (end, _) = replayed(&graph, &starts, &path);
            prop_assert_eq!(path.reaches_goal(), end == goal);
            prop_assert!(starts.iter().all(|start| estimate(&end) <= estimate(start)));

            let part = Dijkstra::new(starts[0], next).also_from(&starts).budget(states(budget)).distances_until_stopped().unwrap();
            let mut costs = Vec::from_iter(truth.iter().flatten().copied());
            costs.sort_unstable();
            prop_assert_eq!(part.stop(), (budget < costs.len() as u64).then_some(Stop::States));
            prop_assert!(part.iter().map(|(_, cost)| cost).eq(costs.into_iter().take(budget as usize)));
            prop_assert!((0..graph.len()).all(|state| part.get(&state).is_none_or(|cost| Some(cost) == truth[state])));

            calls.set(0);
            let part = Bfs::new(starts[0], |state| next(state).map(|mv| mv.1)).also_from(&starts).budget(states(budget)).distances_until_stopped();
            prop_assert_eq!(calls.get(), budget.min(depths.iter().flatten().count() as u64));
            prop_assert!(part.iter().all(|(&state, moves)| depths[state] == Some(moves as u64)));
            let database = part.to_pattern_database(|&state| state).unwrap();
            prop_assert!((0..graph.len()).all(|state| depths[state].is_none_or(|moves| database.get(state) as u64 <= moves)));
        }
    }

    #[test]
    fn slices_add_up_to_the_whole_search(queries in prop::collection::vec((maps(30), 0..40usize, 1..6u64), 1..5)) {
        // One workspace serves every kind of search, and each leaves its traces for the next.
        let (mut workspace, mut counted) = (Workspace::new(), Workspace::new());
        for (key, ((graph, starts), goal, size)) in queries.into_iter().enumerate() {
            let (is_goal, calls) = (|&state: &usize| state == goal, Cell::new(0u64));
            let to_goal = bellman_ford(&graph, is_goal);
            let estimate = |&state: &usize| to_goal[state].map_or(0, |cost| cost as usize) * (state % 3) / 2;
            let next = |&state: &usize| {
                calls.set(calls.get() + 1);
                moves(&graph, state).map(|(mv, next, cost)| (mv, next, cost as usize))
            };
            let a_star = || AStar::new(starts[0], next, estimate).also_from(&starts);
            let (whole, work) = (a_star().path(is_goal).unwrap(), calls.take());
            let mut slice = || a_star().numbered(|&state| state).budget(states(size)).resume(&mut workspace, key).path(is_goal).unwrap();
            prop_assert_eq!(in_slices(&mut slice), (whole.clone(), work.div_ceil(size).max(1)));
            prop_assert_eq!((slice(), calls.take()), (whole, work));

            let mut slice = || a_star().budget(states(size)).resume(&mut workspace, key).path_or_closest(is_goal).unwrap();
            let last = std::iter::repeat_with(&mut slice).find(|path| path.stop().is_none());
            prop_assert_eq!(last, a_star().path_or_closest(is_goal).ok());

            let dijkstra = || Dijkstra::new(starts[0], next).also_from(&starts);
            for limit in [70, usize::MAX] {
                while let Err(error) = dijkstra().budget(states(size)).resume(&mut workspace, key).distances_within(limit) {
                    prop_assert_eq!(error, CostError::Stopped(Stop::States));
                }
                let sliced = dijkstra().budget(states(0)).resume(&mut workspace, key).distances_within(limit).unwrap();
                prop_assert!(sliced.iter().eq(dijkstra().distances_within(limit).unwrap().iter()));
            }

            let bfs = || Bfs::with_moves(starts[0], |state| next(state).map(|(mv, next, _)| (mv, next))).also_from(&starts);
            prop_assert_eq!(in_slices(|| bfs().budget(states(size)).resume(&mut workspace, key).path(is_goal)).0, bfs().path(is_goal));
            prop_assert_eq!(bfs().numbered(|&state| state).reuse(&mut workspace).path(is_goal), bfs().path(is_goal));
            let bfs = || Bfs::new(starts[0], |state| next(state).map(|mv| mv.1));
            while bfs().budget(states(size)).resume(&mut counted, key).distances_within(3).is_err() {}
            prop_assert!(bfs().resume(&mut counted, key).distances_within(3).unwrap().layers().eq(bfs().distances_within(3).unwrap().layers()));
        }
    }
}

/// These work ahead, and the callback stops them in the middle of a layer or of one state's successors.
#[test]
fn large_searches_give_the_same_path_however_they_are_sliced() {
    const SIZE: u32 = 90_000;
    let next =
        |&n: &u32| [1, 300, SIZE - 1, SIZE - 300].map(|step| ((n + step) % SIZE, (n ^ step) % 3));
    let with_hub = |n: &u32| {
        next(n).into_iter().chain((0..if *n == 7 { 40_000 } else { 0 }).map(|n| (2 * n, 500)))
    };
    let is_goal = |&n: &u32| n == SIZE / 2 + 151;
    let (a_star, bfs) = (
        || AStar::new(0, with_hub, |&n| n % 2 * u32::from(!is_goal(&n)) * u32::from(n < 9000)),
        || Bfs::new(0, |n| next(n).map(|mv| mv.0)),
    );
    let reports = Cell::new(0);
    let cancelled = || {
        Budget::new().on_progress(|_| {
            if reports.replace(reports.get() + 1) % 2 == 0 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    };
    let budgets: [&dyn Fn() -> _; 3] =
        [&|| Budget::new().states(7), &|| Budget::new().states(1000), &cancelled];
    for budget in budgets {
        let (mut costed, mut counted) = (Workspace::new(), Workspace::new());
        let (answer, slices) =
            in_slices(|| a_star().budget(budget()).resume(&mut costed, ()).path(is_goal).unwrap());
        assert!(Ok(answer) == a_star().path(is_goal) && slices > 5, "{slices}");
        let (answer, slices) =
            in_slices(|| bfs().budget(budget()).resume(&mut counted, ()).path(is_goal));
        assert!(answer == bfs().path(is_goal) && slices > 5, "{slices}");
    }
}

#[test]
fn another_key_start_or_method_starts_afresh_and_so_does_a_panic() {
    let mut workspace = Workspace::new();
    let mut cost = |start: u32, step: u32, key: u8| {
        let search = Dijkstra::new(start, |&n| {
            [(n + 1, if n == 5 && step == 0 { panic!("no map") } else { step })]
        });
        search
            .budget(states(6))
            .resume(&mut workspace, key)
            .path(|&n| n == 9)
            .unwrap()
            .path()
            .map(|path| path.cost())
    };
    assert_eq!(
        [cost(0, 1, 0), cost(0, 2, 1), cost(0, 2, 1), cost(4, 2, 1)],
        [None, None, Some(18), Some(10)]
    );
    assert!(catch_unwind(AssertUnwindSafe(|| cost(4, 0, 2))).is_err());
    assert_eq!(cost(4, 3, 2), Some(15));
    let range = Dijkstra::new(4, |&n| [(n + 1, 3)])
        .resume(&mut workspace, 2u8)
        .distances_within(6)
        .unwrap();
    assert_eq!(range.iter().count(), 3);
}

#[test]
fn a_new_start_or_key_that_is_zero_is_noticed() {
    let (mut workspace, search) =
        (Workspace::new(), |start| Bfs::new(start, |&n: &usize| [n + 1]).numbered(|&n| n));
    search(9).resume(&mut workspace, 1u8).distances_within(3).unwrap();
    assert_eq!(
        search(0).also_from(&[9]).resume(&mut workspace, 1u8).distances_within(3).unwrap().get(&0),
        Some(0)
    );
    let mut steps = |step, key: &[u64]| {
        Bfs::new(0, |&n| [n + step])
            .resume(&mut workspace, key)
            .distances_within(3)
            .unwrap()
            .get(&2)
    };
    assert_eq!([steps(1, &[5]), steps(2, &[5, 0])], [Some(2), Some(1)]);
}

#[test]
fn a_new_goal_under_an_old_key_starts_afresh_if_the_closures_show_it() {
    let line = |&n: &i32| [n - 1, n + 1];
    let (mut counted, mut costed) = (Workspace::new(), Workspace::new());
    for goal in [5, -3] {
        let path = Bfs::new(0, line).resume(&mut counted, ()).path(|&n| n == goal);
        assert_eq!(path.path().unwrap().last(), Some(&goal));
        let search = Dijkstra::new(0, |n| line(n).map(|n| (n, 1))).resume(&mut costed, ());
        assert_eq!(search.path(|&n| n == goal).unwrap().path().unwrap().cost(), goal.abs());
    }
    // The first slice passes the second goal.
    let mut cost = |goal: i32| {
        let search = AStar::new(0, |n| line(n).map(|n| (n, 1)), |n| (goal - n).abs());
        let answer = search.budget(states(9)).resume(&mut costed, ()).path(|&n| n == goal);
        answer.unwrap().path().map(|path| path.cost())
    };
    assert_eq!([cost(50), cost(4)], [None, Some(4)]);
}

#[test]
fn each_call_of_also_from_adds_its_starts() {
    let mut workspace = Workspace::new();
    for early in [10, 11] {
        let early = [early];
        let search = Bfs::new(0, |&n| [n + 1]).also_from(&early).also_from(&[20]).also_from(&[30]);
        let range = search.resume(&mut workspace, ()).distances_within(0).unwrap();
        assert_eq!(range.states(), [0, early[0], 20, 30]);
    }
}

#[test]
fn a_search_whose_heuristic_was_refuted_is_not_resumed() {
    let (graph, mut workspace) =
        ([vec![(1, 1), (2, 1)], vec![(3, 1)], vec![(3, 5)], vec![]], Workspace::new());
    let mut cost = |estimates: [u32; 4]| {
        let search = AStar::new(0, |&n: &usize| graph[n].clone(), |&n| estimates[n])
            .resume(&mut workspace, ());
        search.path(|&n| n == 3).ok().map(|answer| answer.path().unwrap().cost())
    };
    assert_eq!([cost([0, 50, 9, 0]), cost([0; 4])], [None, Some(2)]);
}

#[test]
fn an_earlier_search_takes_nothing_from_the_budget() {
    let (mut workspace, line) = (Workspace::new(), |start| Bfs::new(start, |&n: &usize| [n + 1]));
    line(1 << 20).numbered(|&n| n).reuse(&mut workspace).distances_within(1).unwrap();
    assert!(
        line(0)
            .budget(Budget::new().memory_mb(2))
            .reuse(&mut workspace)
            .path(|&n| n == 1000)
            .is_proved()
    );
}

#[test]
fn a_budget_of_states_stops_ida_star_too() {
    let answer =
        IdaStar::new(0u64, |&n| [(n + 1, 1)], |_| 0).budget(states(50_000)).path(|_| false);
    assert!(
        matches!(answer, Ok(Answer::Stopped { cause: Stop::States, lower_bound: 300..400, .. })),
        "{answer:?}"
    );
}

#[test]
fn a_workspace_can_be_sent_to_another_thread() {
    let mut workspace = Workspace::new();
    let slice = |workspace: &mut Workspace<u8>| {
        Bfs::new(0, |&n| [n + 1]).budget(states(5)).resume(workspace, ()).path(|&n| n == 8)
    };
    assert!(!slice(&mut workspace).is_proved());
    assert!(std::thread::spawn(move || slice(&mut workspace)).join().unwrap().is_proved());
}
