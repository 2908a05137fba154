//! Fixed node counts, which show any change to ordering, pruning or the tables. They are no proof
//! of anything: when a change is meant and has won its matches, copy in the new counts.

use game_search::{Limits, MonteCarlo, Options, Request, Score, Search, Searcher, Solver};

use crate::selectivity::MIDDLE_GAME;
use example_games::chess::{Chess, PAWN, evaluate};
use example_games::connect_four::{Board, ConnectFour};
use example_games::othello::{self, Othello};

fn chess_nodes(fen: &str, options: Options, limits: Limits) -> u64 {
    let mut searcher = Searcher::with_options(Chess, evaluate, options.table_mb(1));
    searcher.search(&fen.parse().unwrap(), limits).unwrap().nodes()
}

#[test]
fn each_technique_in_chess() {
    let (plain, reduced) = (Options::new, || Options::new().late_move_reductions(true));
    let nodes = [
        plain(),
        reduced(),
        reduced().logarithmic_reductions(true),
        plain().forward_pruning(10),
        plain().static_pruning(50),
        plain().null_move_pruning(true),
        plain().late_move_pruning(true),
        plain().futility_pruning(80),
    ]
    .map(|options| chess_nodes(MIDDLE_GAME, options, Limits::new().depth(5)));
    assert_eq!(nodes, [67_563, 10_385, 11_618, 65_807, 49_753, 27_264, 17_970, 43_719]);
}

#[test]
fn selective_search() {
    let nodes = |fen, limits| chess_nodes(fen, Options::new().selective(PAWN), limits);
    let chess = [
        nodes(MIDDLE_GAME, Limits::new().depth(9)),
        nodes(MIDDLE_GAME, Limits::new().depth(6).nodes(60_000)),
        // Deep enough to verify null moves.
        nodes("8/5pk1/6p1/8/3N4/6P1/5PK1/2b5 w - - 0 1", Limits::new().depth(14)),
        // The fifty-move rule is within the depth.
        nodes("8/8/8/4k3/8/8/8/R3K3 w - - 92 80", Limits::new().depth(12)),
        // A short mate, whose distance is then proved.
        nodes("8/8/8/8/8/1k6/4r3/2K5 b - - 0 1", Limits::new()),
    ];
    let options = Options::new().selective(othello::UNIT).table_mb(1);
    let request = Request::new(&othello::Board::START, Limits::new().depth(11)).lines(2);
    let othello = Searcher::with_options(Othello, othello::evaluate, options).run(request).unwrap();
    assert_eq!((chess, othello.nodes()), ([96_112, 16_077, 77_625, 141_595, 27_529], 23_556));
}

#[test]
fn the_solver_until_it_is_cleared() {
    let mut solver = Solver::new(ConnectFour).table_mb(1);
    let board = Board::after("44444432562365").unwrap();
    let first = solver.solve(&board, Limits::new()).unwrap().nodes();
    let again = solver.solve(&board, Limits::new()).unwrap().nodes();
    solver.clear();
    let stopped = solver.solve(&board, Limits::new().nodes(1_000)).unwrap().bounds();
    assert_eq!((first, again, stopped), (79_185, 80, Score::LossIn(16)..=Score::WinIn(13)));
}

#[test]
fn monte_carlo_with_each_setting() {
    let plain = || MonteCarlo::new(ConnectFour, 1);
    let results = [plain(), plain().exploration(0.3), plain().memory_mb(0)].map(|mut search| {
        let report = search.search(&Board::default(), Limits::new().nodes(3_000)).unwrap();
        (report.score().estimate().unwrap(), report.depth(), report.best_line().moves().len())
    });
    assert_eq!(results, [(322, 6, 6), (237, 13, 12), (274, 1, 1)]);
}
