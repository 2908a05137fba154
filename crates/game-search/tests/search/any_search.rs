//! What holds for every search, through `Box<dyn Search>`.

use example_games::connect_four::{Board, ConnectFour, column, evaluate};
use example_games::sticks::{Pile, Sticks, even};
use game_search::{
    BestReply, Expectimax, Game, Limits, Match, MaxN, MonteCarlo, Options, Player, Report, Request,
    Score, Search, SearchError, Searcher, Searching, Side, Skill, Solver, Turn,
};

const ONE_THREAD: [&str; 6] = ["alpha-beta", "solver", "expectimax", "best-reply", "max-n", "mcts"];
const THREADED: [&str; 2] = ["alpha-beta threads", "mcts threads"];

fn search(name: &str) -> Box<dyn Search<ConnectFour>> {
    let (game, evaluate) = (ConnectFour, evaluate as fn(&Board) -> i32);
    let threads = if name.ends_with("threads") { 3 } else { 1 };
    match name.split(' ').next().unwrap() {
        "alpha-beta" => Box::new(
            Searcher::with_options(game, evaluate, Options::new().table_mb(1)).threads(threads),
        ),
        "solver" => Box::new(Solver::new(game).table_mb(1)),
        "expectimax" => Box::new(Expectimax::new(game, evaluate).table_mb(1)),
        "best-reply" => Box::new(BestReply::new(game, evaluate).table_mb(1)),
        "max-n" => Box::new(MaxN::new(game, evaluate).table_mb(1)),
        _ => Box::new(MonteCarlo::new(game, 1).threads(threads)),
    }
}

/// The last report, and how many slices there were.
fn in_slices<G: Game>(search: &mut dyn Search<G>, nodes: u64) -> (Report<G::Move>, usize) {
    let reports: Vec<_> = std::iter::from_fn(|| search.resume(nodes).ok()).collect();
    assert_eq!(reports.iter().position(Report::is_finished), Some(reports.len() - 1));
    (reports[reports.len() - 1].clone(), reports.len())
}

#[test]
fn slices_add_up_to_the_whole_search_with_and_without_a_skill() {
    let board = Board::after("44444432562365").unwrap();
    for name in ONE_THREAD {
        for (slice, skill) in [(1, None), (97, None), (13, Some(Skill::level(4, 100)))] {
            let request = || {
                let request = Request::new(&board, Limits::new().nodes(5_000));
                skill.into_iter().fold(request, |request, skill| request.skill(skill, 3))
            };
            let (whole, mut sliced) = (search(name).run(request()).unwrap(), search(name));
            sliced.start(request()).unwrap();
            let (last, slices) = in_slices(&mut sliced, slice);
            let facts = |it: &Report<u64>| {
                (it.lines().to_vec(), it.depth(), it.nodes(), it.visits().to_vec())
            };
            assert_eq!(facts(&last), facts(&whole), "{name}");
            assert!(slices as u64 >= whole.nodes() / slice && slices > 1, "{name}");
        }
    }
}

#[test]
fn a_solver_with_no_table_gets_to_its_proof_one_node_at_a_time() {
    let (mut solver, pile) = (Solver::new(Sticks).table_mb(0), (14, Side::FIRST));
    let solution = solver.solve(&pile, Limits::new()).unwrap();
    solver.start(Request::new(&pile, Limits::new())).unwrap();
    let (report, _) = in_slices(&mut solver, 1);
    assert_eq!(
        (*report.best(), report.score(), report.nodes()),
        (2, Score::WinIn(7), solution.nodes())
    );
    assert!(report.best_line().is_exact());
}

#[test]
fn threads_work_in_slices_and_with_a_skill() {
    let board = Board::after("4455").unwrap();
    for name in THREADED {
        let mut search = search(name);
        search.start(Request::new(&board, Limits::new()).skill(Skill::level(6, 100), 1)).unwrap();
        let (report, _) = in_slices(&mut search, 20);
        assert!(
            report.score().is_win() && [3, 6].contains(&column(*report.best())),
            "{name}: {report:?}"
        );

        let empty = Board::default();
        search.start(Request::new(&empty, Limits::new()).skill(Skill::new(50_000, 10), 1)).unwrap();
        let (report, _) = in_slices(&mut search, 1_000);
        assert!(
            (50_000..53_000).contains(&report.nodes()) && report.lines().len() == 1,
            "{name}: {report:?}"
        );
    }
}

#[test]
fn the_weakest_level_of_every_search_takes_a_win_in_one() {
    let boards = ["717172", "445566"].map(|text| Board::after(text).unwrap());
    for name in ONE_THREAD.into_iter().chain(THREADED) {
        for (seed, board) in (0..20).zip(boards.iter().cycle()) {
            let request = Request::new(board, Limits::new()).skill(Skill::level(1, 100), seed);
            let mut after = *board;
            ConnectFour.play(&mut after, search(name).run(request).unwrap().best());
            assert!(ConnectFour.outcome(&after).is_some(), "{name}");
        }
    }
}

#[test]
fn a_higher_level_beats_a_lower_one_in_every_search() {
    for name in ONE_THREAD {
        let player =
            |level| Searching::new(search(name), Limits::new()).skill(Skill::level(level, 100));
        let tally = Match::new(&ConnectFour, Board::default())
            .games(30)
            .play(player(4), player(1), |_| {})
            .unwrap();
        assert!(tally.share() > 0.65, "{name}: {tally}");
    }
}

#[test]
fn every_search_calls_its_listener_and_forgets_when_it_is_cleared() {
    let board = Board::default();
    for name in ONE_THREAD {
        let (mut search, mut nodes) = (search(name), Vec::new());
        let request = || Request::new(&board, Limits::new().nodes(3_000));
        let first = search.run(request().on_depth(|report| nodes.push(report.nodes()))).unwrap();
        assert!(nodes.len() > 1 && nodes.is_sorted(), "{name}: {nodes:?}");
        search.start(request()).unwrap();
        search.clear();
        assert_eq!(search.resume(1).unwrap_err().code(), "not-started", "{name}");
        assert_eq!(search.run(request()).unwrap().lines(), first.lines(), "{name}");
    }
}

#[test]
fn threads_that_would_be_lost_to_a_later_evaluator_are_refused() {
    let (pile, limits) = ((10, Side::FIRST), || Limits::new().nodes(10));
    let mut search = MonteCarlo::new(Sticks, 1).threads(2).evaluator(even, 100);
    assert_eq!(search.search(&pile, limits()), Err(SearchError::ThreadsSetTooEarly));
    assert!(search.threads(2).search(&pile, limits()).is_ok());
}

#[test]
fn a_player_moves_outside_a_match_and_plays_an_only_move_at_once() {
    let never = |_: &Pile| -> i32 { panic!("an only move needs no search") };
    let mut player = Searching::new(Searcher::new(Sticks, never), Limits::new());
    assert_eq!(player.choose(&Turn::new(&Sticks, &(1, Side::FIRST), &[], 0).unwrap()), Ok(Some(1)));
    assert_eq!(Turn::new(&Sticks, &(0, Side::FIRST), &[], 0).unwrap_err().code(), "game-over");
}
