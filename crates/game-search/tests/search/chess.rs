//! The chess example, on positions whose answers are published.

use example_games::chess::cozy_chess::Board;
use example_games::chess::{Chess, PAWN, evaluate};
use game_search::{Limits, Options, Report, Score, Searcher, check};

fn search(fen: &str, options: Options, limits: Limits) -> Report<String> {
    let report =
        Searcher::with_options(Chess, evaluate, options).search(&fen.parse().unwrap(), limits);
    report.unwrap().map(|mv| mv.to_string())
}

#[test]
fn the_checker_passes_it() {
    check(&Chess, &Board::default()).unwrap();
}

/// From Reuben Fine's *Basic Chess Endings*. Only a table that works can see 26 plies ahead.
#[test]
fn fine_70_is_searched_to_depth_26_in_half_a_million_nodes() {
    let fine_70 = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1";
    let limits = || Limits::new().nodes(500_000);
    assert_eq!(search(fine_70, Options::new(), limits().depth(26)).depth(), 26);
    assert_eq!(search(fine_70, Options::new(), limits()).best(), "a1b1");
}

#[test]
fn no_pruning_hides_a_mate_in_two() {
    let mates = [
        // The first of Fred Reinfeld's *Win at Chess*: a quiet queen sacrifice.
        ("2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1", "g3g6"),
        // Paul Morphy's problem: a rook sacrifice that wins by zugzwang.
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "a1a6"),
    ];
    let selective = || Options::new().selective(PAWN);
    for (fen, key) in mates {
        for options in [
            Options::new().forward_pruning(10).static_pruning(20),
            selective(),
            selective().table_mb(0),
            Options::new().selective(0),
        ] {
            let report = search(fen, options.clone(), Limits::new().nodes(200_000));
            assert_eq!(
                (report.best().as_str(), report.score()),
                (key, Score::WinIn(3)),
                "{options:?}"
            );
            assert!(report.best_line().is_exact());
        }
    }
}

#[test]
fn contempt_decides_whether_to_take_a_draw() {
    // White is a queen ahead, and stalemates with any quiet move of the king.
    let fen = "7k/5Q2/8/8/8/8/8/K7 w - - 0 1";
    let score =
        |contempt| search(fen, Options::new().contempt(contempt), Limits::new().depth(1)).score();
    assert!(matches!(score(0), Score::Estimate(900..1200)));
    assert_eq!(score(-5000), Score::Estimate(5000));
}

#[test]
fn the_selective_depth_counts_quiescence() {
    let depths = |fen, depth| {
        let report = search(fen, Options::new(), Limits::new().depth(depth));
        (report.depth(), report.selective_depth())
    };
    assert_eq!(depths("k7/8/8/8/8/8/8/7K w - - 0 1", 3), (3, 3));
    // After a quiet move Black takes on e4, and White takes back.
    assert_eq!(depths("k7/8/4p3/3p4/4P3/5P2/8/7K w - - 0 1", 1), (1, 3));
}
