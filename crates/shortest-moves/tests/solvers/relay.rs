use proptest::prelude::*;
use shortest_moves::{Answer, Board, Budget, Hex, Relay, RelayRun, Star, Stop};

use crate::naive::{destinations, plain_relay, replay};
use crate::samples::{checking_budget, relays};
use crate::{config, rows};

/// The runner's moves, once every turn has been replayed.
fn replayed_length(relay: &Relay, may_pass: bool, answer: &Answer<RelayRun>) -> Option<usize> {
    let (run, mut pieces) = (answer.path()?, Vec::from_iter(relay.pieces()));
    for (turn, player) in run.turns().iter().zip((0..pieces.len()).cycle()) {
        assert_eq!(turn.player(), player);
        match turn.hole_move() {
            Some(mv) => {
                assert_eq!(mv.from(), pieces[player]);
                replay(relay.board(), &mut pieces, mv);
            }
            None => {
                assert!(may_pass || destinations(relay.board(), &pieces, pieces[player]).is_empty())
            }
        }
    }
    assert!(relay.goals().any(|goal| goal == pieces[relay.runner()]));
    assert_eq!(
        run.turns().iter().filter(|turn| turn.player() == relay.runner()).count(),
        run.moves()
    );
    Some(run.moves())
}

fn on_star(size: u32, seats: &[usize]) -> Relay {
    Relay::on_star(Star::new(size).unwrap(), seats).unwrap()
}

#[test]
fn every_known_relay_is_matched() {
    let table: Vec<_> = rows(include_str!("../data/relay.tsv")).collect();
    assert_eq!(table.len(), 37);
    for row in table {
        let seats: Vec<usize> = row[1].split(',').map(|seat| seat.parse().unwrap()).collect();
        let relay = on_star(row[0].parse().unwrap(), &seats).passing(row[2] == "yes");
        let answer = relay.solve(Budget::new().threads(2));
        assert_eq!(
            (replayed_length(&relay, row[2] == "yes", &answer), answer.is_proved()),
            (row[3].parse().ok(), true),
            "{row:?}"
        );
    }
}

#[test]
fn six_players_cross_the_standard_board_in_8_moves() {
    let relay = on_star(4, &[0, 1, 2, 3, 4, 5]);
    let answer = relay.solve(Budget::new());
    assert_eq!((replayed_length(&relay, false, &answer), answer.is_proved()), (Some(8), true));
}

/// Five players are searched by another method than four, and a piece on an island changes nothing.
#[test]
fn the_search_for_many_players_matches_the_known_relays_of_fewer() {
    let islands = [Hex::new(40, 0), Hex::new(40, 9), Hex::new(40, 18), Hex::new(40, 27)];
    for row in rows(include_str!("../data/relay.tsv")) {
        let star = Star::new(row[0].parse().unwrap()).unwrap();
        let seats: Vec<usize> = row[1].split(',').map(|seat| seat.parse().unwrap()).collect();
        if seats.len() == 3 && star.size() > 6 {
            continue;
        }
        let board = Board::new(&Vec::from_iter(star.holes().chain(islands)), Board::SIX_DIRECTIONS)
            .unwrap();
        let pieces: Vec<Hex> =
            seats.iter().map(|&seat| star.tips()[seat]).chain(islands).take(6).collect();
        let runner = seats.iter().position(|&seat| seat == 0).unwrap();
        let relay = Relay::new(&board, &pieces, runner, &[star.tips()[3]])
            .unwrap()
            .passing(row[2] == "yes");
        assert_eq!(
            replayed_length(&relay, row[2] == "yes", &relay.solve(Budget::new())),
            row[3].parse().ok(),
            "{row:?}"
        );
    }
}

#[test]
fn two_players_need_3n_moves_on_a_large_star_too() {
    let relay = on_star(30, &[0, 3]);
    let answer = relay.solve(Budget::new());
    assert_eq!((replayed_length(&relay, false, &answer), answer.is_proved()), (Some(90), true));
}

#[test]
fn a_search_out_of_memory_has_a_run_and_a_bound() {
    let relay = on_star(5, &[0, 1, 3, 4]);
    let answer = relay.solve(Budget::new().memory_mb(1));
    assert!(
        matches!(answer, Answer::Stopped { cause: Stop::Memory, lower_bound: 4..=11, .. }),
        "{answer:?}"
    );
    assert!(replayed_length(&relay, false, &answer) >= Some(11));
}

#[test]
fn bad_seats_are_explained() {
    let refusal = |size, seats: &[usize]| {
        Relay::on_star(Star::new(size).unwrap(), seats).unwrap_err().to_string()
    };
    assert_eq!(refusal(4, &[0, 6]), "there is no seat 6: the seats are 0 to 5");
    assert_eq!(refusal(4, &[0, 3, 3]), "seat 3 is given twice");
    assert_eq!(refusal(4, &[1, 3]), "seat 0 is the runner, and must be among the seats");
    assert_eq!(refusal(201, &[0]), "a star of size 201 is beyond the limit of 200 for a relay");
    assert!(Relay::on_star(Star::new(Relay::MAX_STAR_SIZE).unwrap(), &[0]).is_ok());
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn answers_and_bounds_agree_with_plain_bfs((relay, may_pass) in relays(), reports in 1..20usize) {
        let truth = plain_relay(&relay, may_pass);
        let answer = relay.solve(checking_budget(usize::MAX, truth));
        prop_assert_eq!((replayed_length(&relay, may_pass, &answer), answer.is_proved()), (truth, true));
        let answer = relay.solve(checking_budget(reports, truth));
        let moves = replayed_length(&relay, may_pass, &answer);
        match answer {
            Answer::Stopped { lower_bound, .. } => prop_assert!(lower_bound <= truth.unwrap_or(usize::MAX)),
            _ => prop_assert_eq!(moves, truth),
        }
    }
}
