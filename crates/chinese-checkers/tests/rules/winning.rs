use chinese_checkers::{Blocking, Hole, Move, Player, Position, Rules};

use crate::{hole, player, set_up};

/// The first player has eight pieces in the goal and one beside it, and the second has stayed on the tip.
fn spoiled(blocking: Blocking) -> Position {
    let (rules, tip) = (Rules::default().blocking(blocking), hole(8, 8));
    let inside = rules.goal(Player::FIRST).into_iter().filter(|&at| at != tip && at != hole(8, 5));
    let own: Vec<Hole> = inside.chain([hole(8, 4), hole(7, 5)]).collect();
    set_up(rules, &[&own, &[tip, hole(4, 4)]])
}

#[test]
fn a_full_goal_wins_in_spite_of_a_blocker() {
    for (blocking, winner) in [(Blocking::FullGoalWins, Some(player(1))), (Blocking::Allowed, None)]
    {
        let mut position = spoiled(blocking);
        assert_eq!(position.winner(), None);
        position.play(Move::new(hole(8, 4), hole(8, 5))).unwrap();
        assert_eq!(
            (position.winner(), position.legal_moves().is_empty()),
            (winner, winner.is_some())
        );
        let refusal = position.play_text("60-61").err().map(|reason| reason.to_string());
        assert_eq!(refusal.as_deref(), winner.map(|_| "the game is over: player 1 has won"));
    }
}

#[test]
fn a_blocker_can_be_swapped_out() {
    let (swap, mut position) = (Move::new(hole(8, 7), hole(8, 8)), spoiled(Blocking::Swap));
    position.play(swap).unwrap();
    assert_eq!(
        [hole(8, 8), hole(8, 7)].map(|at| position.piece_at(at)),
        [Some(player(1)), Some(player(2))]
    );
    assert!(spoiled(Blocking::Allowed).play(swap).is_err());
}

#[test]
fn nobody_has_won_at_the_start() {
    for (players, pieces) in [(2, 10), (2, 15), (3, 10), (3, 15), (4, 10), (6, 10)] {
        let start = Position::start(Rules::new(players).unwrap().army_size(pieces).unwrap());
        assert_eq!((start.winner(), start.occupied().len()), (None, players * pieces));
    }
}

#[test]
fn a_player_who_is_shut_in_passes() {
    let walls = [hole(1, 0), hole(2, 0), hole(0, 1), hole(0, 2)];
    let mut position = set_up(Rules::default(), &[&[hole(0, 0)], &walls]);
    assert_eq!(position.legal_moves(), [Move::PASS]);
    position.play_text("Pass").unwrap();
    assert_eq!(position.side_to_move(), player(2));
}
