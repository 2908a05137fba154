//! The exact solver.

use game_search::{
    Game, Limits, Random, Report, Request, Score, Search, SearchError, Side, Solver,
};
use proptest::prelude::*;

use crate::arbitrary_game::{Graph, graphs, one_ply_earlier};
use crate::config;
use crate::repetition::{Corridor, Token};
use example_games::connect_four::{Board, ConnectFour};
use example_games::sticks::Sticks;

fn duels() -> impl Strategy<Value = Graph> {
    prop_oneof![graphs(2..=2), graphs(2..=2).prop_map(Graph::with_knowledge)]
}

proptest! {
    #![proptest_config(config(800))]

    #[test]
    fn every_state_gets_its_true_score_and_a_move_that_keeps_it(graph in duels(), table_mb in 0..2usize) {
        let mut solver = Solver::new(graph.clone()).table_mb(table_mb);
        for (root, vertex) in graph.vertices.iter().enumerate().filter(|(_, vertex)| !vertex.moves.is_empty()) {
            let (trail, scores) = (vec![root], graph.true_scores(vertex.mover));
            prop_assert_eq!(solver.value(&trail, Limits::new()).unwrap().score(), Some(scores[root]));
            let solution = solver.solve_request(Request::new(&trail, Limits::new())).unwrap();
            prop_assert_eq!(solution.score(), Some(scores[root]));
            prop_assert_eq!(one_ply_earlier(scores[*solution.best().unwrap()]), scores[root]);
        }
    }

    #[test]
    fn a_stopped_proof_has_true_bounds(graph in duels(), nodes in 0..60u64, depth in 1..15u32) {
        let (root, scores) = (vec![0], graph.true_scores(graph.vertices[0].mover));
        let limits = Limits::new().nodes(nodes).depth(depth);
        let solution = Solver::new(graph).table_mb(0).solve(&root, limits).unwrap();
        prop_assert!(solution.bounds().contains(&scores[0]) && solution.nodes() <= nodes);
        prop_assert!(one_ply_earlier(scores[*solution.best().unwrap()]) >= *solution.bounds().start());
    }

    #[test]
    fn more_than_two_sides_are_refused(graph in graphs(3..=4)) {
        let refusal = Solver::new(graph).table_mb(0).solve(&vec![0], Limits::new()).unwrap_err();
        prop_assert_eq!(refusal, SearchError::NeedsTwoSides);
    }
}

#[test]
fn threads_find_the_score_and_a_move_that_keeps_it() {
    let (mut alone, mut random) = (Solver::new(ConnectFour), Random::new(1));
    let mut score =
        |board: &Board| alone.value(board, Limits::new()).map(|solution| solution.score().unwrap());
    let mut team = Solver::new(ConnectFour).threads(3);
    for _ in 0..40 {
        let columns: String = (0..16).map(|_| char::from(b'1' + random.below(7) as u8)).collect();
        let Ok(mut board) = Board::after(&columns) else { continue };
        let Ok(truth) = score(&board) else { continue };
        team.clear();
        team.start(Request::new(&board, Limits::new())).unwrap();
        let slice = *random.pick(&[700, u64::MAX]).unwrap();
        let report = std::iter::repeat_with(|| team.resume(slice).unwrap())
            .find(Report::is_finished)
            .unwrap();
        assert_eq!(report.score(), truth, "{columns}");
        ConnectFour.play(&mut board, report.best());
        assert_eq!(one_ply_earlier(-score(&board).unwrap_or(Score::LossIn(0))), truth, "{columns}");
    }
}

#[test]
fn repetition_and_draw_counts_are_minded_from_call_to_call() {
    let mut solver = Solver::new(Corridor { length: 6, last_ply: 100 }).table_mb(1);
    let blocked = [Token { place: 4, ply: 0 }; 2];
    for (ply, earlier, expected) in [
        (0, &[][..], Score::WinIn(11)),
        (0, &blocked, Score::Draw),
        (0, &[], Score::WinIn(11)),
        (90, &[], Score::Draw),
        (88, &[], Score::WinIn(11)),
    ] {
        let token = Token { place: 0, ply };
        assert_eq!(
            solver
                .solve_request(Request::new(&token, Limits::new()).history(earlier))
                .unwrap()
                .score(),
            Some(expected)
        );
    }
}

#[test]
fn a_win_beyond_the_depth_cap_is_left_open() {
    let solve = |length| {
        let mut solver = Solver::new(Corridor { length, last_ply: u32::MAX }).table_mb(1);
        solver.solve(&Token { place: 0, ply: 0 }, Limits::new()).unwrap()
    };
    assert_eq!(solve(120).score(), Some(Score::WinIn(239)));
    assert!(solve(200).score().is_none() && solve(200).bounds().contains(&Score::WinIn(399)));
}

#[test]
fn a_result_is_found_with_just_the_depth_that_it_takes() {
    let bounds = |sticks, depth| {
        let limits = Limits::new().depth(depth);
        Solver::new(Sticks).table_mb(0).solve(&(sticks, Side::FIRST), limits).unwrap().bounds()
    };
    assert_eq!(bounds(10, 5), Score::WinIn(5)..=Score::WinIn(5));
    assert_eq!(bounds(12, 6), Score::LossIn(6)..=Score::LossIn(6));
    assert_eq!(bounds(10, 4), Score::LossIn(5)..=Score::WinIn(5));
}
