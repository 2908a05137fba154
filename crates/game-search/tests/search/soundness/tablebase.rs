//! Retrograde analysis by keys, and searches that lean on its tablebase.

use game_search::{
    Game, Limits, Retrograde, RetrogradeError, Search, SearchError, Searcher, WithTablebase,
};

use super::oracle::Oracle;
use super::problem::Problem;
use super::random_game::{Choices, LyingEvaluator, RandomGame, now};
use super::{AMPLE_NODES, random_options};

pub(crate) fn a_tablebase_is_true(bytes: &[u8]) {
    let choices = &mut Choices(bytes);
    let game = RandomGame::new(choices);
    let mut trail = game.random_start(choices);
    let table = match Retrograde::new(game.clone()).solve(&trail, Limits::new()) {
        Ok(table) => table,
        Err(RetrogradeError::Search(SearchError::NeedsTwoSides)) => {
            return assert!(game.sides() > 2);
        }
        Err(RetrogradeError::Search(game_search::SearchError::NoKey)) => {
            return assert_eq!(game.key(&trail), None);
        }
        Err(RetrogradeError::PathDependent) => return assert!(game.resets_are_reversible),
        Err(error) => return assert!(error == RetrogradeError::NotZeroSum && !game.is_zero_sum),
    };
    for _ in 0..12 {
        let state = vec![now(&trail)];
        let oracle = Oracle::new(&game, &state);
        let truth = oracle.score(game.side_to_move(&state));
        assert_eq!(table.score(&state), Some(truth));
        if oracle.is_over() {
            assert!(table.best_moves(&state).is_empty());
            break;
        }
        let edges = game.edges(now(&state));
        assert!(table.best(&state).is_some());
        // The oracle sees that a move which returns to this state repeats it.
        if game.repetition_limit().is_none() {
            let best = edges.iter().zip(oracle.move_scores()).filter(|&(_, score)| score == truth);
            assert_eq!(table.best_moves(&state), best.map(|(&edge, _)| edge).collect::<Vec<_>>());
        }
        game.play(&mut trail, &choices.pick(edges));
    }

    let evaluator = WithTablebase::new(&table, LyingEvaluator::default());
    let mut searcher = Searcher::with_options(game.clone(), evaluator, random_options(choices));
    for problem in Problem::series(&game, choices) {
        problem
            .assert_true(&searcher.run(problem.request(Limits::new().nodes(AMPLE_NODES))).unwrap());
    }
}
