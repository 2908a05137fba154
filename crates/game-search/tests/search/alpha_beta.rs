//! The values that alpha-beta finds.

use game_search::{
    Evaluator, Game, Limits, Options, Request, Score, Search, Searcher, TableHits, minimax,
};
use proptest::prelude::*;
use proptest::sample::select;

use crate::arbitrary_game::{Follower, Graph, Trail, at, graphs, one_ply_earlier};
use crate::{config, value};

/// No table, a single bucket, and one that holds everything.
fn table_sizes() -> impl Strategy<Value = usize> {
    select(&[0, 64, 1 << 16])
}

fn searcher(graph: &Graph, options: Options) -> Searcher<Graph, Follower> {
    Searcher::with_options(graph.clone(), Follower::default(), options)
}

/// The true score of each move from the root, best first.
fn true_ranking(graph: &Graph) -> Vec<Score> {
    let scores = graph.true_scores(graph.vertices[0].mover);
    let mut ranking: Vec<_> =
        graph.vertices[0].moves.iter().map(|&mv| one_ply_earlier(scores[mv])).collect();
    ranking.sort_by(|a, b| b.cmp(a));
    ranking
}

proptest! {
    #![proptest_config(config(1_500))]

    #[test]
    fn minimax_to_the_end_is_backward_induction(graph in graphs(2..=4).prop_filter("small", |g| g.vertices.len() < 40)) {
        let report = minimax(&graph, Follower::default(), &vec![0], 100).unwrap();
        prop_assert_eq!(report.score(), true_ranking(&graph)[0]);
    }

    #[test]
    fn at_a_fixed_depth_the_value_is_that_of_minimax(
        graph in graphs(2..=4),
        depth in 1..8u32,
        bytes in table_sizes(),
        aspiration in select(&[0, 1, 20, u32::MAX]),
    ) {
        let expected = minimax(&graph, Follower::default(), &vec![0], depth).unwrap();
        let options = Options::new().table_bytes(bytes).table_hits(TableHits::EqualDepth).aspiration(aspiration);
        let found = searcher(&graph, options).search(&vec![0], Limits::new().depth(depth)).unwrap();
        prop_assert_eq!(value(found.score()), value(expected.score()));

        // The line leads to the very state that the score comes from.
        let mut trail = vec![0];
        found.best_line().moves().iter().for_each(|mv| graph.play(&mut trail, mv));
        let (root, end) = (graph.vertices[0].mover, &graph.vertices[at(&trail)]);
        match found.score() {
            Score::WinIn(plies) | Score::LossIn(plies) => prop_assert_eq!(found.best_line().moves().len(), plies as usize),
            score if !end.moves.is_empty() => {
                prop_assert_eq!(value(score), Score::Estimate(if end.mover == root { end.estimate } else { -end.estimate }));
            }
            score => prop_assert_eq!(value(score), Score::Estimate(0)),
        }
    }

    #[test]
    fn to_the_end_the_score_is_true_with_any_table_and_threads(
        graph in prop_oneof![graphs(2..=4), graphs(2..=2).prop_map(Graph::with_knowledge)],
        bytes in table_sizes(),
        threads in 1..4usize,
    ) {
        let mut searcher = searcher(&graph, Options::new().table_bytes(bytes)).threads(threads);
        // Later roots meet the earlier ones' entries, at other plies and for other sides.
        for root in (0..4).rev().filter(|&root| graph.vertices.get(root).is_some_and(|v| !v.moves.is_empty())) {
            let trail = vec![root];
            let request = Request::new(&trail, Limits::new());
            let found = searcher.run(request).unwrap();
            let scores = graph.true_scores(graph.vertices[root].mover);
            prop_assert_eq!(found.score(), scores[root]);
            prop_assert_eq!(one_ply_earlier(scores[*found.best()]), scores[root]);
        }
    }

    #[test]
    fn several_lines_each_have_their_true_score(graph in graphs(2..=3), lines in 1..6usize, bytes in table_sizes()) {
        let root = vec![0];
        let request = Request::new(&root, Limits::new()).lines(lines);
        let found = searcher(&graph, Options::new().table_bytes(bytes)).run(request).unwrap();
        let scores: Vec<_> = found.lines().iter().map(|line| line.score()).collect();
        prop_assert_eq!(scores, Vec::from_iter(true_ranking(&graph).into_iter().take(lines)));
    }

    #[test]
    fn a_search_of_given_moves_keeps_to_them(graph in graphs(2..=2)) {
        let (root, last) = (vec![0], *graph.vertices[0].moves.last().unwrap());
        let request = Request::new(&root, Limits::new()).only(|&mv| mv == last);
        let found = searcher(&graph, Options::new().table_mb(0)).run(request).unwrap();
        let expected = one_ply_earlier(graph.true_scores(graph.vertices[0].mover)[last]);
        prop_assert_eq!((*found.best(), found.score()), (last, expected));
    }

    #[test]
    fn guessing_never_invents_a_result(graph in graphs(2..=2), depth in 1..12u32) {
        let options = Options::new().table_bytes(1 << 12).late_move_reductions(true).forward_pruning(1).static_pruning(1).extensions(true);
        let found = searcher(&graph, options).search(&vec![0], Limits::new().depth(depth)).unwrap().score();
        let truth = true_ranking(&graph)[0];
        match found {
            Score::WinIn(_) => prop_assert!(truth >= found),
            Score::LossIn(_) => prop_assert!(truth <= found),
            Score::Draw => prop_assert_eq!(truth, found),
            _ => {}
        }
    }

    #[test]
    fn outside_knowledge_settles_a_search_at_depth_one(graph in graphs(2..=2), with_distance: bool) {
        struct Tables(bool);
        impl Evaluator<Graph> for Tables {
            fn evaluate(&mut self, _: &Graph, _: &Trail) -> i32 {
                0
            }
            fn known_score(&mut self, graph: &Graph, trail: &Trail) -> Option<Score> {
                Some(match graph.true_scores(graph.side_to_move(trail))[at(trail)] {
                    Score::WinIn(_) if !self.0 => Score::Win,
                    Score::LossIn(_) if !self.0 => Score::Loss,
                    score => score,
                })
            }
        }
        let mut searcher = Searcher::with_options(graph.clone(), Tables(with_distance), Options::new().table_mb(0));
        let found = searcher.search(&vec![0], Limits::new().depth(1)).unwrap().score();
        let expected = match true_ranking(&graph)[0] {
            Score::WinIn(2..) if !with_distance => Score::Win,
            Score::LossIn(2..) if !with_distance => Score::Loss,
            score => score,
        };
        prop_assert_eq!(found, expected);
    }
}
