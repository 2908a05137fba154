//! Limits, slices, cancelling, reports, and games that try the library's limits.

use game_search::{
    Cancel, Evaluator, Expectimax, Game, Limits, Match, MaxN, MonteCarlo, Options, Outcome,
    RandomPlayer, Request, Score, Search, SearchError, Searcher, Side, Solver, expectimax, minimax,
};
use proptest::prelude::*;

use crate::arbitrary_game::{Follower, graphs};
use crate::config;
use example_games::connect_four::{Board, ConnectFour, evaluate};

/// Never ends and never repeats. Its state is large, and its moves are not `Copy`.
struct Endless<const BYTES: usize> {
    branching: usize,
    forced: bool,
}

#[derive(Clone)]
struct Big<const BYTES: usize>(u64, [u8; BYTES]);

impl<const BYTES: usize> Game for Endless<BYTES> {
    type State = Big<BYTES>;
    type Move = Box<u64>;

    fn legal_moves(&self, _: &Big<BYTES>, moves: &mut Vec<Box<u64>>) {
        moves.extend((1..=self.branching as u64).map(Box::new));
    }
    fn play(&self, state: &mut Big<BYTES>, mv: &Box<u64>) {
        state.0 = (state.0 ^ **mv << 8).wrapping_mul(0x2545_f491_4f6c_dd1d).wrapping_add(1);
    }
    fn side_to_move(&self, state: &Big<BYTES>) -> Side {
        Side::new(state.0 as usize % 2)
    }
    fn outcome(&self, _: &Big<BYTES>) -> Option<Outcome> {
        None
    }
    fn is_forced(&self, _: &Big<BYTES>) -> bool {
        self.forced
    }
}

fn endless<const BYTES: usize>(
    branching: usize,
    forced: bool,
) -> Searcher<Endless<BYTES>, fn(&Big<BYTES>) -> i32> {
    let evaluate = |state: &Big<BYTES>| {
        (state.0 >> 56) as i32 + i32::from(state.1.first().copied().unwrap_or(0))
    };
    Searcher::with_options(Endless { branching, forced }, evaluate, Options::new().table_mb(0))
}

const START: Big<0> = Big(0, []);

#[test]
fn the_first_limit_reached_ends_the_search() {
    let report = endless(5, false).search(&START, Limits::new().depth(3).nodes(1_000_000)).unwrap();
    assert_eq!((report.depth(), report.best_line().moves().len()), (3, 3));
    let report = endless(5, false).search(&START, Limits::new().depth(30).nodes(1000)).unwrap();
    assert!(report.nodes() == 1000 && report.depth() < 30 && report.is_finished());
}

#[test]
fn a_clock_is_shared_out_and_never_used_up() {
    let seconds = std::time::Duration::from_secs;
    let clock = |increment, moves| Limits::new().clock(seconds(100), seconds(increment), moves);
    let times = |limits: Limits| {
        [limits.time_target(), limits.time_limit()].map(|time| time.unwrap().as_secs())
    };
    assert_eq!(times(clock(0, Some(9))), [10, 30]);
    assert_eq!(times(clock(2, Some(9))), [12, 36]);
    assert_eq!(times(clock(0, Some(0))), [90, 90]);
    assert_eq!(times(clock(u64::MAX, None)), [90, 90]);
    assert_eq!(times(clock(0, Some(9)).time(seconds(4))), [4, 4]);
    // A later time replaces an earlier one, but never overdraws the clock.
    assert_eq!(times(Limits::new().time(seconds(1)).time(seconds(20))), [20, 20]);
    assert_eq!(times(clock(0, Some(1)).time(seconds(200))), [90, 90]);
}

#[test]
fn a_search_that_can_stop_at_any_moment_keeps_to_its_share_of_the_clock() {
    let millis = std::time::Duration::from_millis;
    let mut tracker =
        game_search::LimitTracker::start(Limits::new().clock(millis(1000), millis(0), Some(90)));
    std::thread::sleep(millis(11));
    assert!(!tracker.visit());
}

#[test]
fn a_time_limit_or_a_clock_ends_even_endless_tactics() {
    use std::time::Duration;
    let clock = Limits::new().clock(Duration::from_millis(100), Duration::ZERO, None);
    for limits in [Limits::new().time(Duration::from_millis(5)), clock] {
        let report = endless(5, true).search(&START, limits).unwrap();
        assert_eq!(report.depth(), 0);
        assert!((1..=5).contains(&**report.best()));
    }
}

#[test]
fn a_search_that_is_stopped_at_once_still_gives_a_move() {
    let cancel = Cancel::new();
    cancel.cancel();
    for limits in [Limits::new().nodes(0), Limits::new().cancel(&cancel)] {
        let report = endless(5, false).search(&START, limits).unwrap();
        assert_eq!((**report.best(), report.depth(), report.nodes()), (1, 0, 0));
    }
}

#[test]
fn a_searcher_can_be_sent_to_a_thread_and_cancelled_from_another() {
    let (cancel, (sender, depths)) = (Cancel::new(), std::sync::mpsc::channel());
    let (mut searcher, limits) = (endless(8, false), Limits::new().cancel(&cancel));
    let thread = std::thread::spawn(move || {
        searcher.run(
            Request::new(&START, limits).on_depth(|report| sender.send(report.depth()).unwrap()),
        )
    });
    assert_eq!(depths.iter().take(4).collect::<Vec<_>>(), [1, 2, 3, 4]);
    cancel.cancel();
    assert!(thread.join().unwrap().unwrap().depth() >= 4);
}

#[test]
fn no_thread_outlives_a_search() {
    let alive = std::sync::Arc::new(());
    let held = alive.clone();
    let evaluate =
        move |state: &Big<0>| std::sync::Arc::strong_count(&held) as i32 + (state.0 >> 56) as i32;
    let mut searcher = Searcher::new(Endless { branching: 6, forced: false }, evaluate).threads(4);
    let report = searcher.run(Request::new(&START, Limits::new().nodes(50_000))).unwrap();
    assert!((50_000..53_000).contains(&report.nodes()), "{}", report.nodes());
    // Each helper held a clone of the evaluator.
    assert_eq!(std::sync::Arc::strong_count(&alive), 2);
}

#[test]
fn depth_is_capped_and_a_small_stack_holds_it_whatever_the_state() {
    let search = || {
        for forced in [false, true] {
            let report = endless(1, forced)
                .search(&Big(0, [0; 20_000]), Limits::new().depth(u32::MAX))
                .unwrap();
            assert_eq!(
                (report.depth(), report.best_line().moves().len()),
                (Limits::MAX_DEPTH, 250)
            );
        }
        let (game, start) = (Endless { branching: 1, forced: false }, Big(0, [0; 20_000]));
        assert_eq!(Solver::new(&game).solve(&start, Limits::new()).unwrap().score(), None);
        assert_eq!(minimax(&game, |_: &_| 0, &start, u32::MAX).unwrap().depth(), 250);
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(search).unwrap().join().unwrap();
}

#[test]
fn a_small_stack_of_twice_that_holds_the_searches_for_chance() {
    let search = || {
        let (game, start) = (Endless { branching: 1, forced: false }, Big(0, [0; 20_000]));
        let (even, deepest) = (|_: &_| 0, || Limits::new().depth(u32::MAX));
        assert_eq!(Expectimax::new(&game, even).search(&start, deepest()).unwrap().depth(), 250);
        assert_eq!(MaxN::new(&game, even).search(&start, deepest()).unwrap().depth(), 250);
        assert_eq!(expectimax(&game, even, &start, u32::MAX, 1).unwrap().depth(), 250);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(search).unwrap().join().unwrap();
}

#[test]
fn a_large_state_gives_the_same_search_as_a_small_one() {
    let small = endless(3, false).search(&START, Limits::new().depth(6)).unwrap();
    let large = endless(3, false).search(&Big(0, [0; 1000]), Limits::new().depth(6)).unwrap();
    assert_eq!((large.lines(), large.nodes()), (small.lines(), small.nodes()));
}

#[test]
fn a_panic_on_one_thread_stops_the_others() {
    let search = || {
        let request = Request::new(&START, Limits::new()).on_depth(|_| panic!("in the listener"));
        endless(8, false).threads(3).run(request)
    };
    assert!(std::panic::catch_unwind(search).is_err());
}

#[test]
fn limits_can_be_read_back() {
    let limits = Limits::new().depth(7).nodes(90);
    assert_eq!((limits.depth_limit(), limits.node_limit()), (Some(7), Some(90)));
    let all = [Limits::new(), Limits::new().depth(7), Limits::new().nodes(90)];
    assert_eq!(all.map(|limits| limits.is_unlimited()), [true, false, false]);
}

#[test]
fn more_moves_than_the_table_can_number_are_all_searched() {
    let game = Endless::<0> { branching: 70_000, forced: false };
    let mut wanted = START;
    game.play(&mut wanted, &Box::new(69_999));
    let mut searcher =
        Searcher::new(game, |state: &Big<0>| if state.0 == wanted.0 { i32::MIN } else { 0 });
    let report = searcher.search(&START, Limits::new().depth(1)).unwrap();
    assert_eq!((**report.best(), report.score()), (69_999, Score::Estimate(Score::MAX_ESTIMATE)));
}

#[test]
fn having_no_move_to_give_is_an_error_that_says_why() {
    assert_eq!(endless(0, false).search(&START, Limits::new()).unwrap_err(), SearchError::Stuck);
    let request = Request::new(&START, Limits::new()).only(|_| false);
    assert_eq!(endless(3, false).run(request).unwrap_err(), SearchError::NoMoveAllowed);
    assert_eq!(endless::<0>(3, false).resume(10), Err(SearchError::NotStarted));
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn slices_add_up_to_the_very_same_search(
        graph in graphs(2..=3),
        slice in 0..20u64,
        nodes in 0..1500u64,
        lines in 1..3usize,
        guesses: bool,
    ) {
        let options = Options::new().table_bytes(1 << 10).aspiration(2);
        let options = if guesses { options.late_move_reductions(true).forward_pruning(2).static_pruning(3).extensions(true) } else { options };
        let mut searcher = Searcher::with_options(graph, Follower::default(), options);
        let root = vec![0];
        let request = || Request::new(&root, Limits::new().nodes(nodes)).lines(lines);
        let whole = searcher.run(request()).unwrap();
        searcher.clear();
        searcher.start(request()).unwrap();
        let last = std::iter::from_fn(|| searcher.resume(slice).ok()).find(|report| report.is_finished()).unwrap();
        prop_assert_eq!((last.lines(), last.depth(), last.nodes()), (whole.lines(), whole.depth(), whole.nodes()));
    }

    #[test]
    fn a_finished_game_is_reported_as_such(graph in graphs(2..=4)) {
        let end = graph.vertices.len() - 1;
        let outcome = graph.vertices[end].outcome;
        let mut searcher = Searcher::with_options(graph, Follower::default(), Options::new().table_mb(0));
        prop_assert_eq!(searcher.search(&vec![end], Limits::new()).unwrap_err(), SearchError::GameOver(outcome));
    }
}

fn connect_four_nodes(searcher: &mut Searcher<ConnectFour, fn(&Board) -> i32>) -> u64 {
    searcher.search(&Board::default(), Limits::new().depth(10)).unwrap().nodes()
}

#[test]
fn the_table_is_kept_from_search_to_search_until_it_is_cleared() {
    let mut searcher = Searcher::new(ConnectFour, evaluate as fn(&Board) -> i32);
    let first = connect_four_nodes(&mut searcher);
    assert!(connect_four_nodes(&mut searcher) < first / 4);
    searcher.clear();
    assert_eq!(connect_four_nodes(&mut searcher), first);
}

#[test]
fn guesses_are_made_only_when_asked_for() {
    let nodes =
        |options| connect_four_nodes(&mut Searcher::with_options(ConnectFour, evaluate, options));
    let plain = nodes(Options::new());
    assert!(nodes(Options::new().late_move_reductions(true)) < plain);
    assert!(nodes(Options::new().forward_pruning(1)) < plain);
    assert!(nodes(Options::new().static_pruning(1)) < plain);
    assert!(nodes(Options::new().extensions(true)) > plain);
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn rules_and_evaluators_behind_pointers_give_the_same_search(graph in graphs(2..=4), depth in 1..6u32) {
        fn search<G: Game<State = Vec<usize>, Move = usize>>(game: G, evaluator: impl Evaluator<G>, depth: u32) -> (Score, usize, u64) {
            let options = Options::new().table_bytes(1 << 12).extensions(true);
            let report = Searcher::with_options(game, evaluator, options).search(&vec![0], Limits::new().depth(depth)).unwrap();
            (report.score(), *report.best(), report.nodes())
        }
        let estimate = |trail: &Vec<usize>| trail[trail.len() - 1] as i32 * 7 % 11;
        let plain = search(graph.clone(), estimate, depth);
        prop_assert_eq!(search(&graph, estimate, depth), plain);
        prop_assert_eq!(search(std::sync::Arc::new(graph.clone()), estimate, depth), plain);

        let plain = search(graph.clone(), Follower::default(), depth);
        prop_assert_eq!(search(graph.clone(), Box::new(Follower::default()) as Box<dyn Evaluator<_>>, depth), plain);
        prop_assert_eq!(search(graph, &mut Follower::default() as &mut dyn Evaluator<_>, depth), plain);
    }
}

#[test]
fn boundless_settings_cannot_trap_a_search_in_an_endless_game() {
    let game = Endless::<0> { branching: 2, forced: false };
    let mut playouts = MonteCarlo::new(&game, 0).max_playout(usize::MAX);
    assert_eq!(playouts.search(&START, Limits::new().nodes(3)).unwrap().nodes(), 3);

    let cancel = Cancel::new();
    cancel.cancel();
    let wandering = Match::new(&game, START).random_plies(usize::MAX).cancel(&cancel);
    assert_eq!(wandering.play(RandomPlayer, RandomPlayer, |_| {}).unwrap().games(), 0);
}
