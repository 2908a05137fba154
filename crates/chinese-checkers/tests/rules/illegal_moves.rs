use chinese_checkers::{ForeignCamps, Player, Position, Rules};

use crate::{hole, player, set_up};

fn refusal(position: &Position, text: &str) -> String {
    position.parse_move(text).unwrap_err().to_string()
}

#[test]
fn each_refusal_names_its_cause_and_its_holes() {
    let start = Position::start(Rules::default());
    for (text, reason) in [
        ("60-61", "there is no piece on 60"),
        ("111-102", "the piece on 111 is player 2's, and it is player 1's turn"),
        ("0-1", "1 is occupied"),
        ("3-16-3", "a move may not end where it began, on 3"),
        ("3-16-28", "from 16 to 28 is a step, and a step is a whole move: it cannot join a chain"),
        ("6-15-16", "from 6 to 15 is a step, and a step is a whole move: it cannot join a chain"),
        ("3-16-60", "16 and 60 are not on one line"),
        ("6-26", "there is no piece halfway from 6 to 26 to hop over"),
        ("3-16-49", "from 16 to 49 is too far: a hop passes one adjacent piece"),
        ("6-60", "no step and no chain of hops leads from 6 to 60"),
        ("pass", "only a player with no move may pass, and 3-14 is possible"),
    ] {
        assert_eq!(refusal(&start, text), reason);
    }
    for text in ["", "3", "3-121", "3-x", "3-99999999999999999999999"] {
        assert!(refusal(&start, text).starts_with(&format!("{text:?} is not a move")));
    }
    for text in [" 3 - 16 ", "3>16", "3,16", "03 16"] {
        assert_eq!(start.parse_move(text).unwrap().to_string(), "3-16");
    }
}

#[test]
fn foreign_camps_are_open_passed_through_or_closed() {
    // The chain from 5,0 lands on 7,-2, in seat 1's point, and comes out on 7,0.
    let [from, inside, to] = [hole(5, 0), hole(7, -2), hole(7, 0)];
    let under = |camps| {
        set_up(Rules::default().foreign_camps(camps), &[&[from], &[hole(6, -1), hole(7, -1)]])
    };
    assert!(under(ForeignCamps::Open).find_move(&[from, inside]).is_ok());

    let passing = under(ForeignCamps::PassThrough);
    assert_eq!(passing.route(passing.find_move(&[from, to]).unwrap()).unwrap(), [from, inside, to]);
    let reason = passing.find_move(&[from, inside]).unwrap_err().to_string();
    assert_eq!(reason, format!("{inside} is in a foreign camp, where this piece may not stop"));

    let reason =
        under(ForeignCamps::Closed).find_move(&[from, inside, to]).unwrap_err().to_string();
    assert_eq!(reason, format!("{inside} is in a foreign camp, which this piece may not enter"));
}

#[test]
fn a_long_hop_needs_one_piece_exactly_halfway() {
    let [from, middle, beyond, to] = [0, 3, 4, 6].map(|x| hole(x, 4));
    let among = |pieces| set_up(Rules::default().long_hops(true), &[&[from], pieces]);
    let (clear, blocked) = ([middle], [middle, beyond]);
    assert!(among(&clear).find_move(&[from, to]).is_ok());
    let reason = |pieces, to| among(pieces).find_move(&[from, to]).unwrap_err().to_string();
    assert!(reason(&clear, hole(5, 4)).starts_with("there is no piece halfway"));
    assert!(reason(&blocked, to).starts_with(&format!("the piece on {beyond} is in the way")));
}

#[test]
fn bad_rules_and_boards_are_explained() {
    assert_eq!(
        Rules::new(5).unwrap_err().to_string(),
        "the game is for 2, 3, 4 or 6 players, not 5"
    );
    assert!(
        Rules::new(4)
            .unwrap()
            .army_size(15)
            .unwrap_err()
            .to_string()
            .starts_with("4 players cannot")
    );
    let error = |board: &str, mover| {
        Position::parse(Rules::default(), board, mover).unwrap_err().to_string()
    };
    let rest = ".".repeat(119);
    assert!(error(&rest, Player::FIRST).starts_with("the board has 119 characters"));
    assert!(
        error(&format!("1é{rest}"), Player::FIRST).starts_with("character 2 of the board is 'é'")
    );
    assert_eq!(
        error(&format!("13{rest}"), Player::FIRST),
        "the piece on 1 is player 3's, and only 2 play"
    );
    assert_eq!(
        error(&format!("12{rest}"), player(3)),
        "it cannot be player 3's turn when only 2 play"
    );
    let twice = [(hole(0, 0), player(1)), (hole(0, 0), player(2))];
    let error = Position::new(Rules::default(), twice, Player::FIRST).unwrap_err();
    assert_eq!(error.to_string(), "hole 0 is given two pieces");
}
