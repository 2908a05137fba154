use serde_json::json;

use crate::{answer, assert_refused, run};

#[test]
fn moves_gives_whole_routes_and_the_status() {
    let expected = json!({ "fen": "B:WK14,23:B9", "moves": ["9x18x27"], "status": "playing" });
    assert_eq!(answer(&["moves", "--fen", "b: wk14, 23: b9"]), expected);
    let after = answer(&[
        "moves",
        "--variant",
        "english-regicide",
        "--fen",
        "B:WK14,23:B9",
        "--moves",
        "9x18",
    ]);
    assert_eq!(after["fen"], "W:W23:BK18");
    let won = answer(&["moves", "--fen", "B:WK14,23:B9", "--moves", "9x27"]);
    assert_eq!((&won["status"], &won["moves"]), (&json!("black-wins"), &json!([])));
    let shuffle = "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32";
    assert_eq!(answer(&["moves", "--fen", "B:WK32:BK1", "--moves", shuffle])["status"], "draw");
    assert!(run(&["moves", "--variant", "Russian"]).stdout.contains("3 | w   w   w   w   |"));
}

#[test]
fn bad_positions_are_refused_with_their_place() {
    assert_refused(
        &["moves", "--fen", "W:W21:B21"],
        b"",
        "bad-fen",
        "column 8: square 21 is used twice",
    );
    assert_refused(
        &["analyze", "--moves", "11-15 22-18 9-13"],
        b"",
        "capture-required",
        "move 3 (9-13)",
    );
    assert_refused(&["perft", "--depth", "101"], b"", "beyond-limit", "limit of 100");
}

#[test]
fn perft_takes_every_option() {
    assert_eq!(answer(&["perft", "--depth", "7"])["nodes"], 179_740);
    let russian = [
        "perft",
        "--variant",
        "russian",
        "--depth",
        "8",
        "--no-bulk",
        "--threads",
        "2",
        "--hash-mb",
        "1",
    ];
    assert_eq!(answer(&russian)["nodes"], 929_905);
    assert_eq!(answer(&[&russian[..], &["--routes", "merged"]].concat())["nodes"], 929_899);
}

#[test]
fn analysis_tells_estimates_from_proofs() {
    let won =
        answer(&["analyze", "--fen", "W:WK26,K27:B21,K25", "--depth", "14", "--threads", "2"]);
    assert_eq!(won["score"], json!({ "kind": "win", "value": 11 }));
    assert_eq!((won["pv"].as_array().unwrap().len(), &won["pv"][0]), (11, &won["best"]));
    let open = answer(&["analyze", "--time-ms", "30", "--lines", "3"]);
    assert_eq!(
        (&open["score"]["kind"], open["lines"].as_array().unwrap().len()),
        (&json!("estimate"), 3)
    );
    let over = answer(&["analyze", "--fen", "W:W5:B1"]);
    assert_eq!(
        (&over["best"], &over["score"]),
        (&json!(null), &json!({ "kind": "loss", "value": 0 }))
    );
}

#[test]
fn analysis_by_nodes_is_reproducible() {
    let [first, second] = [0; 2].map(|_| answer(&["analyze", "--nodes", "20000"]));
    assert_eq!(
        (&first["pv"], &first["score"], &first["nodes"]),
        (&second["pv"], &second["score"], &json!(20000))
    );
}

#[test]
fn a_level_is_limited_by_nodes_and_varies_with_the_seed() {
    let answers = ["1", "2", "3", "4", "5", "6"]
        .map(|seed| answer(&["analyze", "--level", "1", "--seed", seed]));
    assert!(answers.iter().all(|answer| answer["nodes"] == 50));
    assert!(answers.iter().any(|answer| answer["best"] != answers[0]["best"]));
    assert_eq!(run(&["analyze", "--level", "9"]).status, 2);
}

#[test]
fn a_match_gives_the_first_players_results_on_any_number_of_threads() {
    let arguments = [
        "match",
        "--first",
        "level=3",
        "--second",
        "random",
        "--games",
        "21",
        "--variant",
        "russian",
    ];
    let result = answer(&arguments);
    let [wins, draws, losses] =
        ["wins", "draws", "losses"].map(|field| result[field].as_u64().unwrap());
    let [low, elo, high] =
        ["elo_low", "elo", "elo_high"].map(|field| result[field].as_f64().unwrap());
    assert!(
        wins >= 19 && wins + draws + losses == 21 && 0.0 < low && low <= elo && elo <= high,
        "{result}"
    );
    assert_eq!(answer(&[&arguments[..], &["--threads", "2"]].concat()), result);

    let tested = answer(&[
        "match",
        "--first",
        "nodes=20",
        "--second",
        "depth=5,nodes=900",
        "--games",
        "9999",
        "--sprt",
        "0,50",
    ]);
    assert_eq!(tested["sprt"], "lesser");
    let misspelt = run(&["match", "--first", "nodes=many", "--second", "random", "--games", "2"]);
    assert!(misspelt.status == 2 && misspelt.stderr.contains("nodes=many"));
}

#[test]
fn the_shards_of_a_match_add_up_to_it() {
    let counts = |first_pair, games| {
        let players = ["match", "--first", "level=2", "--second", "level=1"];
        let shard = ["--first-pair", first_pair, "--games", games];
        let result = answer(&[&players[..], &shard].concat());
        let games = ["wins", "draws", "losses"].map(|field| &result[field]);
        let counts = games.into_iter().chain(result["pairs"].as_array().unwrap());
        counts.map(|count| count.as_u64().unwrap()).collect::<Vec<_>>()
    };
    let (whole, early, late) = (counts("0", "30"), counts("0", "12"), counts("6", "18"));
    assert_eq!(whole, early.iter().zip(late).map(|(early, late)| early + late).collect::<Vec<_>>());
    let half_points: u64 = (0..).zip(&whole[3..]).map(|(halves, pairs)| halves * pairs).sum();
    assert_eq!((whole[3..].iter().sum::<u64>(), half_points), (15, 2 * whole[0] + whole[1]));
}
