use std::ops::ControlFlow;

use proptest::prelude::*;
use shortest_moves::{Answer, Budget, Formation, Hex, HoleMove, Progress, ShortestGame, Stop};

use crate::naive::{plain_shortest_game, replay, sorted};
use crate::samples::{checking_budget, shortest_games};
use crate::{config, rows};

/// The players move in turn by the rules, and the last move wins, but no earlier one.
fn assert_played_out(game: &ShortestGame, moves: &[HoleMove]) {
    let start = [0, 1].map(|player| sorted(game.army(player)));
    let (mut pieces, men) = (start.concat(), start[0].len());
    for (ply, mv) in moves.iter().enumerate() {
        assert!(pieces[ply % 2 * men..][..men].contains(&mv.from()));
        replay(game.board(), &mut pieces, mv);
        let has_won = sorted(pieces[ply % 2 * men..][..men].to_vec()) == start[1 - ply % 2];
        assert_eq!(has_won, ply + 1 == moves.len());
    }
}

fn assert_reference(is_wanted: impl Fn(usize) -> bool, budget: impl Fn() -> Budget<'static>) {
    let mut games = 0;
    for row in rows(include_str!("../data/shortest-game.tsv")) {
        let [side, men, moves] = [0, 1, 2].map(|column| row[column].parse::<usize>().unwrap());
        if is_wanted(men) {
            let game = ShortestGame::corner(side as u32, Formation::Triangle, men).unwrap();
            let Answer::Shortest(path) = game.solve(budget()) else { panic!("{row:?}") };
            assert_played_out(&game, &path);
            assert_eq!(path.len(), moves);
            games += 1;
        }
    }
    assert!(games > 0);
}

#[test]
fn the_small_games_have_the_known_lengths() {
    assert_reference(|men| men < 10, Budget::new);
}

#[test]
#[ignore = "takes a minute"]
fn ten_men_need_thirty_moves() {
    assert_reference(|men| men == 10, || Budget::new().threads(2));
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn every_answer_agrees_with_plain_bfs_however_early_it_stops(game in shortest_games(), reports in 1..400usize) {
        let truth = plain_shortest_game(&game);
        let (whole, stopped) = (game.solve(Budget::new()), game.solve(checking_budget(reports, truth)));
        prop_assert!(whole.is_proved());
        prop_assert_eq!(whole.path().map(Vec::len), truth);
        prop_assert!(!stopped.is_proved() || stopped.path().map(Vec::len) == truth);
        whole.path().into_iter().chain(stopped.path()).for_each(|path| assert_played_out(&game, path));
    }
}

#[test]
fn lone_men_cross_boards_of_every_width_of_state() {
    for side in [10, 11, 23] {
        let game = ShortestGame::corner(side, Formation::Triangle, 1).unwrap();
        let Answer::Shortest(path) = game.solve(Budget::new()) else { panic!("side {side}") };
        assert_played_out(&game, &path);
        assert_eq!(Some(path.len()), plain_shortest_game(&game));
    }
    // A row of the largest board is longer than a word.
    let first_game = |progress: Progress| {
        progress.best().map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
    };
    let game = ShortestGame::corner(64, Formation::Triangle, 1).unwrap();
    assert_played_out(&game, game.solve(Budget::new().on_progress(first_game)).path().unwrap());
}

#[test]
fn the_answer_does_not_depend_on_the_threads() {
    let game = ShortestGame::corner(5, Formation::Triangle, 6).unwrap();
    let answer = game.solve(Budget::new().threads(3));
    assert!(answer.is_proved() && answer == game.solve(Budget::new()));
    assert_played_out(&game, answer.path().unwrap());
}

#[test]
fn a_small_budget_gives_a_game_and_a_bound() {
    let game = ShortestGame::corner(9, Formation::Triangle, 10).unwrap();
    let answer = game.solve(Budget::new().memory_mb(16));
    assert!(matches!(answer, Answer::Stopped { lower_bound: 27..=30, cause: Stop::Memory, .. }));
    assert_played_out(&game, answer.path().unwrap());
}

#[test]
fn bad_boards_and_armies_are_refused() {
    let corner =
        |side, men| ShortestGame::corner(side, Formation::Triangle, men).unwrap_err().code();
    assert_eq!([0, 65, u32::MAX].map(|side| corner(side, 1)), ["beyond-limit"; 3]);
    assert_eq!([0, 2, 28, usize::MAX].map(|men| corner(7, men)), ["bad-army"; 4]);
    let new = |army: &[Hex]| ShortestGame::new(3, army).unwrap_err().to_string();
    assert_eq!(new(&[]), "an army needs a man");
    assert_eq!(new(&[Hex::new(1, 1)]), "both armies would start on 1,1");
    assert!(new(&[Hex::new(i32::MIN, 0)]).starts_with("in the army, "));
}
