//! Windows, through a game that is small enough to solve.

use std::fs;

use example_games::tic_tac_toe::TicTacToe;
use game_learning::{FeatureError, FeatureSet, Features, Patterns, Trainer, Windows};
use game_search::{Game, Limits, Score, Searcher, Side};

type Board = [Option<Side>; 9];

pub(crate) fn tic_tac_toe() -> (FeatureSet, Patterns) {
    let shapes: [&[usize]; 3] = [&[0, 1, 2, 3, 4, 5], &[0, 1, 2, 3, 6], &[0, 2, 4, 6, 8]];
    let add = |windows: Windows, cells: &[usize]| windows.window(cells.iter().copied());
    let mut set = FeatureSet::new("tic-tac-toe", 0);
    let patterns =
        set.add_windows(&shapes.into_iter().fold(Windows::new(3).square_symmetries(3), add));
    (set, patterns.unwrap())
}

fn state_of(board: &Board, side: Side, cell: usize) -> usize {
    board[cell].map_or(0, |owner| 1 + usize::from(owner != side))
}

fn by_cells() -> Features<Board> {
    let (set, patterns) = tic_tac_toe();
    Features::new(set, move |board, side, active| {
        active.add_cells(&patterns, |cell| state_of(board, side, cell))
    })
}

fn trainer(features: Features<Board>) -> Trainer<TicTacToe> {
    Trainer::new(TicTacToe, [None; 9], features).nodes(1).match_games(0)
}

#[test]
fn cells_and_sets_list_the_same_patterns() {
    let (set, patterns) = tic_tac_toe();
    assert_eq!(patterns.window_count(), 4 + 4 + 1);
    let by_sets = Features::new(set, move |board, side, active| {
        let set = |state| {
            (0..9)
                .filter(|&cell| state_of(board, side, cell) == state)
                .map(|cell| 1u16 << cell)
                .sum::<u16>()
        };
        active.add_sets(&patterns, [set(1), set(2)]);
    });
    let [cells, sets] = [by_cells(), by_sets]
        .map(|features| trainer(features).generations(1).positions(5_000).run(|_| {}).unwrap());
    assert_eq!(cells, sets);
}

#[test]
fn one_ply_with_learned_patterns_never_loses_at_tic_tac_toe() {
    fn worst_case(board: Board, learner: Side, choose: &mut dyn FnMut(&Board) -> usize) {
        if let Some(outcome) = TicTacToe.outcome(&board) {
            return assert_ne!(outcome, game_search::Outcome::win(learner.opponent()), "{board:?}");
        }
        let is_learner = TicTacToe.side_to_move(&board) == learner;
        let cells = if is_learner { vec![choose(&board)] } else { (0..9).collect() };
        for cell in cells.into_iter().filter(|&cell| board[cell].is_none()) {
            let mut next = board;
            TicTacToe.play(&mut next, &cell);
            worst_case(next, learner, choose);
        }
    }
    let weights = trainer(by_cells()).generations(10).positions(60_000).run(|_| {}).unwrap();
    let mut searcher = Searcher::new(TicTacToe, by_cells().evaluator(&weights).unwrap());
    assert!(matches!(
        searcher.search(&[None; 9], Limits::new().depth(1)).unwrap().score(),
        Score::Estimate(-20..20)
    ));
    for learner in [Side::FIRST, Side::SECOND] {
        worst_case([None; 9], learner, &mut |board| {
            *searcher.search(board, Limits::new().depth(1)).unwrap().best()
        });
    }
}

#[test]
fn a_shard_of_version_1_is_still_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1-0.shard"), include_bytes!("../data/tic-tac-toe-1.shard"))
        .unwrap();
    let run = trainer(by_cells()).generations(1).shards(1).positions(8_000).folder(folder.path());
    let mut steps = Vec::new();
    run.run(|progress| steps.push(progress.to_string())).unwrap();
    assert!(steps.len() == 2 && steps[1].starts_with("generation 1: 503 samples"), "{steps:?}");
}

#[test]
fn malformed_windows_are_refused_with_their_place() {
    let refusal =
        |windows: Windows| FeatureSet::new("", 5).add_windows(&windows).unwrap_err().to_string();
    let good = || Windows::new(3).window([0, 1]);
    for (windows, message) in [
        (Windows::new(1), "a cell needs from 2 to 256 states, not 1"),
        (good().sliding(0, 9), "a grid needs from 1 to 4096 cells, not 0 by 9"),
        (good().sliding(1, 1), "window 0 has cell 1, but cells are numbered below 1"),
        (good().window([]), "window 1 has no cell"),
        (good().window([4, 2, 4]), "window 1 has cell 4 twice"),
        (
            good().window([9]).square_symmetries(3),
            "window 1 has cell 9, but cells are numbered below 9",
        ),
        (good().window(0..), "window 1 has cell 4096, but cells are numbered below 4096"),
        (
            good().window(0..18),
            "window 1 has 3^18 patterns, which makes more than 268435456 features in all",
        ),
        (
            good().symmetry([1, 0, 2]).symmetry([0, 0, 1]),
            "symmetry 1 must list each of the cells below 3 once",
        ),
        (
            good().square_symmetries(usize::MAX),
            "symmetry 0 must list each of the cells below 4096 once",
        ),
        (
            good()
                .symmetry((0..99).map(|cell| (cell + 1) % 99))
                .symmetry([1, 0].into_iter().chain(2..99)),
            "the symmetries give window 0 more than 1024 images",
        ),
    ] {
        assert_eq!(refusal(windows), message);
    }
    let mut set = FeatureSet::new("", usize::MAX);
    assert!(matches!(set.add_windows(&good()), Err(FeatureError::TooManyPatterns { .. })));
}
