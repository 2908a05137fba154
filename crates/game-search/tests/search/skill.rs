//! Playing below full strength.

use std::collections::HashSet;

use game_search::{Limits, Match, Options, Request, Search, Searcher, Searching, Skill};

use example_games::connect_four::{Board, ConnectFour, column, evaluate};

fn searcher() -> Searcher<ConnectFour, fn(&Board) -> i32> {
    Searcher::with_options(ConnectFour, evaluate, Options::new().table_bytes(1 << 16))
}

fn choices(columns: &str, skill: Skill) -> HashSet<u32> {
    let board = Board::after(columns).unwrap();
    let choose = |seed| {
        let [report, again] = [0; 2].map(|_| {
            searcher().run(Request::new(&board, Limits::new()).skill(skill, seed)).unwrap()
        });
        assert_eq!(report.lines(), again.lines());
        column(*report.best())
    };
    (0..40).map(choose).collect()
}

#[test]
fn a_weak_player_varies_but_takes_a_win_and_blocks_a_loss() {
    let weakest = Skill::level(1, 10);
    assert!(choices("", weakest).len() > 2);
    assert_eq!(choices("121212", weakest), [1].into());
    assert_eq!(choices("12121", weakest), [1].into());
    assert_eq!(choices("", Skill::new(2000, 0)).len(), 1);
}

#[test]
fn a_mistake_is_never_worse_than_the_tolerance() {
    // At depth 1 the middle column is worth 3 more than the others.
    let board = Board::default();
    let columns = |tolerance| -> HashSet<u32> {
        let choose = |seed| {
            searcher().run(
                Request::new(&board, Limits::new().depth(1))
                    .skill(Skill::new(100, tolerance), seed),
            )
        };
        (0..100).map(|seed| column(*choose(seed).unwrap().best())).collect()
    };
    assert_eq!(columns(3), [4].into());
    assert!(columns(6).len() > 1);
}

#[test]
fn higher_levels_win() {
    let player = |level| Searching::new(searcher(), Limits::new()).skill(Skill::level(level, 10));
    for level in 1..4 {
        let tally = Match::new(&ConnectFour, Board::default())
            .games(100)
            .play(player(level + 1), player(level), |_| {})
            .unwrap();
        assert!(tally.elo().low() > 0.0, "level {level}: {tally}");
    }
}

#[test]
fn however_few_its_nodes_it_looks_at_every_move_once() {
    let board = Board::after("121212").unwrap();
    let request = Request::new(&board, Limits::new()).only(|&cell| column(cell) != 1);
    let report = searcher().run(request.skill(Skill::new(0, 50), 0)).unwrap();
    assert_eq!((column(*report.best()), report.depth()), (2, 1));
}
