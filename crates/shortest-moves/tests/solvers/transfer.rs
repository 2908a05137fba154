use chinese_checkers::{Hole, Player, Position, Rules};
use proptest::prelude::*;
use shortest_moves::{Answer, Board, Budget, Formation, Hex, HoleMove, Star, Stop, Transfer};

use crate::naive::{plain_transfer, replay, sorted};
use crate::samples::{checking_budget, directions, transfers};
use crate::{config, rows};

/// The number of moves, once they have been replayed to the goal.
fn replayed_length(transfer: &Transfer, answer: &Answer<Vec<HoleMove>>) -> Option<usize> {
    let (moves, mut men) = (answer.path()?, Vec::from_iter(transfer.start()));
    moves.iter().for_each(|mv| replay(transfer.board(), &mut men, mv));
    assert_eq!(sorted(men), sorted(transfer.goal()));
    Some(moves.len())
}

fn corner(side: u32, men: usize) -> Transfer {
    Transfer::corner(
        &Board::rhombus(side, Board::SIX_DIRECTIONS).unwrap(),
        Formation::Triangle,
        men,
    )
    .unwrap()
}

#[test]
fn every_known_transfer_is_matched() {
    let table: Vec<_> = rows(include_str!("../data/transfer.tsv")).collect();
    assert_eq!(table.len(), 19);
    for row in table {
        let [side, count, men, moves] =
            [0, 1, 3, 4].map(|field| row[field].parse::<usize>().unwrap());
        let board = Board::rhombus(side as u32, directions(count)).unwrap();
        let formation = if row[2] == "square" { Formation::Square } else { Formation::Triangle };
        let (transfer, budget) =
            (Transfer::corner(&board, formation, men).unwrap(), Budget::new().threads(2));
        if row[5] == "yes" {
            let answer = transfer.solve(budget);
            assert_eq!(
                (replayed_length(&transfer, &answer), answer.is_proved()),
                (Some(moves), true),
                "{row:?}"
            );
        } else {
            assert!(
                replayed_length(&transfer, &transfer.solve_fast(budget)).unwrap() <= moves,
                "{row:?}"
            );
        }
    }
}

#[test]
fn the_fast_solution_for_ten_men_wins_a_real_game_in_27_moves() {
    let transfer =
        Transfer::corner(&Board::star(Star::STANDARD).unwrap(), Formation::Triangle, 10).unwrap();
    let answer = transfer.solve_fast(Budget::new());
    assert!(matches!(answer, Answer::Stopped { cause: Stop::NoProofAsked, lower_bound: 19, .. }));
    let army = transfer.start().map(|man| (Hole::at(man).unwrap(), Player::FIRST));
    let mut position = Position::new(Rules::default(), army, Player::FIRST).unwrap();
    for mv in answer.path().unwrap() {
        // The opponent has no pieces.
        _ = position.play_text("pass");
        let holes: Vec<Hole> = mv.holes().iter().map(|&hex| Hole::at(hex).unwrap()).collect();
        position.play(position.find_move(&holes).unwrap()).unwrap();
    }
    assert_eq!(
        (position.winner(), replayed_length(&transfer, &answer)),
        (Some(Player::FIRST), Some(27))
    );
}

#[test]
fn a_search_out_of_memory_has_a_solution_and_a_bound() {
    let transfer = corner(9, 10);
    let answer = transfer.solve(Budget::new().memory_mb(2));
    assert!(
        matches!(answer, Answer::Stopped { cause: Stop::Memory, lower_bound: 20..27, .. }),
        "{answer:?}"
    );
    assert!(replayed_length(&transfer, &answer) >= Some(27));
}

#[test]
fn the_solution_does_not_depend_on_the_threads() {
    let [one, three] = [1, 3].map(|threads| corner(8, 6).solve(Budget::new().threads(threads)));
    assert_eq!(one, three);
    let [one, three] =
        [1, 3].map(|threads| corner(7, 6).solve_fast(Budget::new().threads(threads)));
    assert_eq!(one, three);
}

#[test]
fn larger_boards_are_solved_up_to_the_limit() {
    for side in [12, 17, 33, Transfer::MAX_SIDE] {
        let transfer = corner(side, 1);
        assert_eq!(
            replayed_length(&transfer, &transfer.solve(Budget::new())),
            Some(2 * side as usize - 2)
        );
    }
    let three = corner(12, 3);
    assert_eq!(replayed_length(&three, &three.solve(Budget::new())), plain_transfer(&three));
    let holes = |size| Star::new(size).unwrap().hole_count();
    assert!(
        (holes(Transfer::MAX_STAR_SIZE)..holes(Transfer::MAX_STAR_SIZE + 1))
            .contains(&Transfer::MAX_HOLES)
    );
}

#[test]
fn bad_armies_are_explained() {
    let board = Board::rhombus(3, Board::SIX_DIRECTIONS).unwrap();
    let of_size =
        |board, men| Transfer::corner(board, Formation::Triangle, men).unwrap_err().to_string();
    assert_eq!(of_size(&board, 4), "4 men do not make that shape; the next army that does has 6");
    assert!(of_size(&board, 0).starts_with("0 men do not make"));
    assert!(
        of_size(&board, 10).contains("do not fit")
            && of_size(&board, usize::MAX).contains("do not fit")
    );
    let large = Board::rhombus(65, Board::SIX_DIRECTIONS).unwrap();
    assert_eq!(
        of_size(&large, 1),
        "the board has 4225 holes, and the limit for a transfer is 4096"
    );
    let sparse = Board::new(&[Hex::new(0, 0), Hex::new(300, 300)], Board::SIX_DIRECTIONS).unwrap();
    assert!(of_size(&sparse, 1).starts_with("the rectangle round the board has 93025 cells"));
    let [a, b, outside] = [Hex::new(0, 0), Hex::new(1, 0), Hex::new(3, 0)];
    let between =
        |start: &[Hex], goal: &[Hex]| Transfer::new(&board, start, goal).unwrap_err().to_string();
    assert_eq!(between(&[a, b], &[a]), "the start has 2 men and the goal has 1 holes");
    assert_eq!(between(&[a, a], &[a, b]), "in the start, 0,0 is given two pieces");
    assert_eq!(between(&[a], &[outside]), "in the goal, 3,0 is not a hole of the board");
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn answers_and_bounds_agree_with_plain_bfs(transfer in transfers(), reports in 1..30usize) {
        let truth = plain_transfer(&transfer);
        let answer = transfer.solve(checking_budget(usize::MAX, truth));
        prop_assert_eq!((replayed_length(&transfer, &answer), answer.is_proved()), (truth, true));
        for answer in [transfer.solve(checking_budget(reports, truth)), transfer.solve_fast(checking_budget(reports, truth))] {
            let moves = replayed_length(&transfer, &answer);
            prop_assert_eq!(moves.is_some(), truth.is_some());
            match answer {
                Answer::Stopped { lower_bound, .. } => prop_assert!(Some(lower_bound) <= truth && Some(lower_bound) < moves),
                _ => prop_assert_eq!(moves, truth),
            }
        }
    }
}
