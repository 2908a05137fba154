//! Monte Carlo tree search.

use game_search::{Game, Limits, MonteCarlo, Outcome, Request, Score, Search, Side};
use proptest::prelude::*;

use crate::arbitrary_game::{Graph, Vertex, graphs};
use crate::config;
use crate::repetition::{Corridor, Token};

fn without_distance(score: Score) -> Score {
    match score {
        Score::WinIn(_) => Score::Win,
        Score::LossIn(_) => Score::Loss,
        other => other,
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn what_it_proves_is_true_and_it_plays_to_keep_it(graph in graphs(2..=2), seed: u64) {
        let scores = graph.true_scores(graph.vertices[0].mover);
        let is_small = graph.vertices.len() < 20;
        let report = MonteCarlo::new(graph, seed).search(&vec![0], Limits::new().nodes(20_000)).unwrap();
        if !matches!(report.score(), Score::Estimate(_)) && report.nodes() < 20_000 {
            prop_assert_eq!(report.score(), without_distance(scores[0]));
            prop_assert_eq!(report.score(), without_distance(scores[*report.best()]));
        } else {
            prop_assert!(!is_small);
        }
    }

    #[test]
    fn slices_add_up_to_the_same_search_with_legal_lines(graph in graphs(2..=6), nodes in 0..700u64, slice in 0..50u64, memory_mb in 0..2usize) {
        let (root, mut search) = (vec![0], MonteCarlo::new(graph.clone(), 5).memory_mb(memory_mb));
        let request = || Request::new(&root, Limits::new().nodes(nodes)).lines(3);
        let whole = search.run(request()).unwrap();
        search.start(request()).unwrap();
        let last = std::iter::from_fn(|| search.resume(slice).ok()).find(|report| report.is_finished()).unwrap();
        prop_assert_eq!((last.lines(), last.nodes()), (whole.lines(), whole.nodes()));
        for line in whole.lines() {
            let mut trail = vec![0];
            line.moves().iter().for_each(|mv| graph.play(&mut trail, mv));
        }
    }
}

#[test]
fn each_of_three_sides_plays_for_itself() {
    let vertex = |mover, moves: &[usize], outcome| Vertex {
        mover: Side::new(mover),
        moves: moves.to_vec(),
        tactical: 0,
        forced: false,
        estimate: 0,
        outcome,
    };
    // Side 1 could let side 2 win, but does better by sharing a win with side 0.
    let shared = Outcome::loss(Side::new(2));
    let vertices = vec![
        vertex(0, &[1, 2], Outcome::DRAW),
        vertex(0, &[], Outcome::DRAW),
        vertex(1, &[3, 4], Outcome::DRAW),
        vertex(0, &[], Outcome::win(Side::new(2))),
        vertex(0, &[], shared),
    ];
    let graph = Graph { vertices, sides: 3, undoes: false, knowledge: None };
    assert_eq!(graph.true_scores(Side::FIRST)[0], Score::Draw);
    let report = MonteCarlo::new(graph, 0).search(&vec![0], Limits::new()).unwrap();
    assert_eq!((report.best_line().moves(), report.score()), (&[2, 4][..], Score::Win));
}

#[test]
fn playouts_end_by_repetition_or_at_the_cap() {
    let (start, blocked) = (Token { place: 0, ply: 0 }, [Token { place: 1, ply: 0 }; 2]);
    let score = |search: &mut MonteCarlo<Corridor>, earlier| {
        search
            .run(Request::new(&start, Limits::new().nodes(2000).depth(1)).history(earlier))
            .unwrap()
            .score()
    };
    let mut search = MonteCarlo::new(Corridor { length: 3, last_ply: u32::MAX }, 0);
    assert!(score(&mut search, &[]) > Score::Estimate(100));
    assert_eq!(score(&mut search, &blocked), Score::Estimate(0));
    assert_eq!(score(&mut search.max_playout(3), &[]), Score::Estimate(0));
}
