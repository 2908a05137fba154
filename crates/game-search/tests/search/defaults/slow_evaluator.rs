//! An evaluator that is fast and then slow, as a cache is when it begins to miss. These tests count
//! the evaluations after a limit, and not the time that they take.

use game_search::{Cancel, Expectimax, Limits, MaxN, MonteCarlo, Options, Searcher};

use example_games::connect_four::{Board, ConnectFour};

/// Runs search number `kind` of four.
fn search(kind: usize, evaluate: &mut dyn FnMut(&Board) -> i32, limits: Limits) {
    let (game, board) = (ConnectFour, &Board::default());
    let report = match kind {
        0 => {
            Searcher::with_options(game, evaluate, Options::new().table_mb(0)).search(board, limits)
        }
        1 => Expectimax::new(game, evaluate).table_mb(0).search(board, limits),
        2 => MaxN::new(game, evaluate).table_mb(0).search(board, limits),
        _ => MonteCarlo::new(game, 0).evaluator(evaluate, 100).search(board, limits),
    };
    report.unwrap();
}

#[test]
fn a_time_limit_holds_to_a_few_evaluations() {
    use std::time::{Duration, Instant};

    let limit = Duration::from_millis(100);
    for (kind, fast_calls) in (0..4).flat_map(|kind| [(kind, 300), (kind, 5_000)]) {
        let (mut deadline, mut calls, mut late_calls) = (None, 0, 0);
        let mut evaluate = |_: &Board| {
            let deadline = *deadline.get_or_insert_with(|| Instant::now() + limit);
            calls += 1;
            if calls > fast_calls {
                late_calls += u32::from(Instant::now() > deadline);
                std::thread::sleep(Duration::from_millis(10));
            }
            0
        };
        search(kind, &mut evaluate, Limits::new().time(limit));
        assert!(late_calls <= 16, "{late_calls} late evaluations in search {kind}");
    }
}

#[test]
fn cancelling_holds_to_a_few_evaluations() {
    for kind in 0..4 {
        let (cancel, mut calls) = (Cancel::new(), 0);
        let mut evaluate = |_: &Board| {
            calls += 1;
            if calls == 5_000 {
                cancel.cancel();
            }
            0
        };
        search(kind, &mut evaluate, Limits::new().cancel(&cancel));
        assert!(calls <= 5_002, "{calls} evaluations in search {kind}");
    }
}
