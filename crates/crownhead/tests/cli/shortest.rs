use serde_json::json;

use crate::{answer, answer_with_input, assert_refused};

const EXAM: &str = ".oo.oooo.o..o.....o..................o...........*.*....*.**.*..";
const ACROSS: [&str; 7] = ["star", "path", "--size", "2", "--from=0,0", "--to=4,4", "--fixed=-"];

#[test]
fn the_bishop_has_a_path_or_provably_none() {
    assert_eq!(answer(&["bishop", EXAM, "F8"]), json!({ "moves": 2, "path": ["f8", "h6", "c1"] }));
    assert_eq!(answer(&["bishop", EXAM, "c8"]), json!({ "moves": -1, "path": [] }));
    assert_refused(&["bishop", &EXAM[1..], "f8"], b"", "bad-board", "63 characters");
    assert_refused(&["bishop", EXAM, "j9"], b"", "bad-square", "j9 is off the board");
}

#[test]
fn the_standard_star_is_described() {
    let expected = json!({ "holes": 121, "edges": 312, "clusters": [28, 28, 28, 37], "distance": 16, "shortest_paths": "12870" });
    assert_eq!(answer(&["star", "info", "--size", "4"]), expected);
    for size in ["0", "1001", "99999999999"] {
        assert_refused(&["star", "info", "--size", size], b"", "beyond-limit", "from 1 to 1000");
    }
}

#[test]
fn a_star_path_has_one_entry_a_move() {
    let ladder = answer_with_input(&ACROSS, b"1,0\r\n2,1\r\n3,2\r\n4,3\r\n");
    let holes = json!([[0, 0], [2, 0], [2, 2], [4, 2], [4, 4]]);
    assert_eq!(
        ladder,
        json!({ "moves": 1, "path": [{ "from": [0, 0], "to": [4, 4], "hops": 4, "holes": holes }] })
    );
    assert_eq!(answer_with_input(&ACROSS, b"1,0\n0,1\n2,0\n0,2\n")["moves"], -1);
    assert_eq!(answer(&["star", "path", "--from", "-4,8", "--to", "12,0"])["moves"], 16);
}

#[test]
fn bad_holes_are_refused_with_their_line() {
    assert_refused(
        &ACROSS,
        b"1,1\n0,0\n",
        "bad-hole",
        "standard input: line 2: a fixed piece stands on the start",
    );
    assert_refused(&ACROSS, b"\n\n9,9\n", "bad-hole", "line 3: 9,9 is not a hole");
    assert_refused(&ACROSS, b"1,1\n1;x\n", "bad-file", "line 2: \"1;x\"");
    assert_refused(
        &["star", "path", "--from=0,0", "--to=9,9"],
        b"",
        "bad-hole",
        "--to: 9,9 is not a hole",
    );
    let missing = ["star", "path", "--from=0,0", "--to=1,1", "--fixed", "no-such-file"];
    assert_refused(&missing, b"", "unreadable-file", "cannot read no-such-file");
}
