use serde_json::json;

use crate::{answer, answer_with_input, assert_refused, run_with_input};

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

const ROOK: [&str; 6] = ["reach", "-", "--piece", "rook", "--from=1,1", "--to=1,3"];

#[test]
fn a_piece_reaches_a_square_or_provably_cannot() {
    let expected = json!({ "moves": 3, "path": [[1, 1], [2, 1], [2, 3], [1, 3]] });
    assert_eq!(answer_with_input(&ROOK, b".#.\r\n...\r\n"), expected);
    assert_eq!(answer_with_input(&ROOK, b".#.\n"), json!({ "moves": -1, "path": [] }));
    assert!(run_with_input(&ROOK, b".#.\n...").stdout.starts_with("S # G\n1 . 2\n"));
    assert_refused(&ROOK, b"...\n..", "bad-file", "standard input: line 2: this row has 2");
    assert_refused(&ROOK, b"..", "bad-square", "--to: row 1, column 3 is off the grid");
    assert_refused(
        &["reach", "-", "--piece=king", "--from=0,1", "--to=1,1"],
        b".",
        "bad-square",
        "--from: \"0,1\"",
    );
}

#[test]
fn a_relay_gives_the_runners_path_and_every_turn() {
    let relay = answer(&["star", "relay", "--size", "2", "--seats", "1,3,4,0"]);
    let lengths = ["path", "turns"].map(|list| relay[list].as_array().unwrap().len());
    assert_eq!((&relay["moves"], &relay["optimal"], lengths), (&json!(3), &json!(true), [3, 12]));
    assert_eq!((&relay["turns"][0]["seat"], &relay["path"][2]["to"]), (&json!(1), &json!([4, 4])));
    assert_eq!(answer(&["star", "relay", "--size=1", "--seats=0,1,3,4", "--pass"])["moves"], 2);
    assert_refused(&["star", "relay", "--seats", "0,x"], b"", "bad-seats", "\"x\" is not a seat");
    assert_refused(&["star", "relay", "--seats", "1,2"], b"", "bad-seats", "seat 0 is the runner");
    assert_refused(&["star", "relay", "--size", "201"], b"", "beyond-limit", "from 1 to 200");
}

#[test]
fn a_transfer_is_optimal_only_after_a_proof() {
    let six_men =
        |more: &[&str]| answer(&[&["star", "transfer", "--men=6", "--side=7"], more].concat());
    let proved = six_men(&[]);
    assert_eq!((&proved["moves"], &proved["optimal"]), (&json!(17), &json!(true)));
    assert_eq!(proved["path"].as_array().unwrap().len(), 17);
    for (option, cause) in [("--fast", "fast"), ("--memory-mb=0", "memory")] {
        let stopped = six_men(&[option]);
        assert_eq!((&stopped["optimal"], &stopped["stopped"]), (&json!(false), &json!(cause)));
        assert!(
            stopped["lower_bound"].as_u64() <= Some(17) && stopped["moves"].as_u64() >= Some(17)
        );
    }
    assert_eq!(answer(&["star", "transfer", "--men=15", "--time-ms=1"])["stopped"], "time");
    assert_eq!(answer(&["star", "transfer", "--men=1", "--size=2", "--directions=8"])["moves"], 4);
    assert_refused(
        &["star", "transfer", "--men=5"],
        b"",
        "bad-army",
        "the next army that does has 6",
    );
    assert_refused(
        &["star", "transfer", "--men=1", "--side=4000000000000"],
        b"",
        "beyond-limit",
        "from 1 to 64",
    );
}

#[test]
fn a_players_moves_are_listed() {
    let board = format!("12{}", ".".repeat(119));
    assert_eq!(answer(&["star", "moves", &board, "--turn=1"]), json!({ "moves": ["0-2", "0-3"] }));
    assert_refused(&["star", "moves", &board[1..], "--turn=1"], b"", "bad-board", "120 characters");
    assert_refused(&["star", "moves", &board, "--turn=0"], b"", "bad-turn", "--turn 0");
}

#[test]
fn each_path_can_be_drawn_into_a_file() {
    let file = format!("{}/path.svg", env!("CARGO_TARGET_TMPDIR"));
    let commands: [(&[&str], &[u8], usize); 5] = [
        (&["bishop", EXAM, "f8"], b"", 2),
        (&ROOK, b"...", 1),
        (&ACROSS, b"", 8),
        (&["star", "relay", "--size=1"], b"", 5),
        (&["star", "transfer", "--men=1"], b"", 16),
    ];
    for (command, input, moves) in commands {
        answer_with_input(&[command, &["--svg", &file]].concat(), input);
        assert_eq!(
            std::fs::read_to_string(&file).unwrap().matches("class=\"move\"").count(),
            moves
        );
        assert_refused(
            &[command, &["--svg", "no-such-folder/a.svg"]].concat(),
            input,
            "unwritable-file",
            "no-such-folder",
        );
    }
}

#[test]
fn a_drawing_never_replaces_its_input() {
    let file = format!("{}/grid.txt", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&file, "...").unwrap();
    let onto = |svg| [&["reach", &file], &ROOK[2..], &["--svg", svg]].concat();
    assert_refused(&onto(&file), b"", "unwritable-file", "it is the input");
    assert_refused(&onto("-"), b"", "unwritable-file", "name a file");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "...");
}

#[test]
fn a_small_game_is_solved_or_refused_for_its_size() {
    let mut solved = answer(&["star", "solve", "--side=4", "--men=3", "--threads=2"]);
    assert!(solved["seconds"].take().is_f64());
    let counts = json!({
        "positions": 320_320, "wins": 154_726, "draws": 0, "illegal": 10_868, "result": "win", "seconds": null,
    });
    assert_eq!(solved, counts);
    let solve = |side, men| ["star", "solve", "--side", side, "--men", men, "--memory-mb=10"];
    assert_refused(
        &solve("7", "3"),
        b"",
        "beyond-limit",
        "--memory-mb: the analysis needs at least 4",
    );
    assert_refused(&solve("9", "10"), b"", "beyond-limit", "more ways than the limit");
    assert_refused(&solve("7", "5"), b"", "bad-army", "5 men make no army");
}

#[test]
fn the_shortest_game_takes_any_army_that_fits() {
    let game = |men, more: &[&str]| {
        answer(&[&["star", "shortest-game", "--men", men, "--side=4"], more].concat())
    };
    let three = game("3", &[]);
    assert_eq!(
        [&three["moves"], &three["lower_bound"], &three["optimal"]],
        [&json!(9), &json!(9), &json!(true)]
    );
    assert_eq!((three["path"].as_array().unwrap().len(), &three["stopped"]), (9, &json!(null)));
    assert_eq!(game("4", &[]), game("4", &["--shape=square"]));
    assert_eq!(game("2", &[])["optimal"], true);
    assert_eq!(answer(&["star", "shortest-game", "--men=10", "--time-ms=1"])["stopped"], "time");
    assert_refused(
        &["star", "shortest-game", "--men=5"],
        b"",
        "bad-army",
        "the next army that does has 6",
    );
    assert_refused(
        &["star", "shortest-game", "--men=6", "--side=3"],
        b"",
        "bad-army",
        "both armies",
    );
    assert_refused(
        &["star", "shortest-game", "--men=1", "--side=65"],
        b"",
        "beyond-limit",
        "--side 65",
    );
}
