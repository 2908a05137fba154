//! `tables`, `hub`, `bench`, and matches with openings and other programs.

use std::fs;

use draughts_rules::{History, Position, Variant};
use serde_json::json;

use crate::{answer, answer_with_input, assert_refused, run_with_input};

const FIRST_POSITION: &str = "W:WK19,K23:B12,K28";

pub(crate) fn fresh_folder(name: &str) -> String {
    let folder = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    _ = fs::remove_dir_all(&folder);
    folder
}

#[test]
fn tables_are_built_probed_and_played_with() {
    let folder = fresh_folder("four-pieces");
    let built = answer(&["tables", "build", &folder, "--pieces", "4"]);
    let on_disk: u64 =
        fs::read_dir(&folder).unwrap().map(|file| file.unwrap().metadata().unwrap().len()).sum();
    assert_eq!(
        (built["positions"].as_u64(), built["bytes"].as_u64()),
        (Some(6_408_836), Some(on_disk))
    );

    let won = answer(&["tables", "probe", &folder, "--fen", FIRST_POSITION]);
    assert_eq!((won["result"].as_str(), won["plies"].as_u64()), (Some("win"), Some(61)));
    let next = answer(&[
        "tables",
        "probe",
        &folder,
        "--fen",
        FIRST_POSITION,
        "--moves",
        won["best"].as_str().unwrap(),
    ]);
    assert_eq!((next["result"].as_str(), next["plies"].as_u64()), (Some("loss"), Some(60)));
    let drawn = answer(&["tables", "probe", &folder, "--fen", "B:WK19,K23:B12,K28"]);
    assert!(drawn["result"] == "draw" && drawn["plies"].is_null() && drawn["best"].is_string());

    let analysis = answer(&["analyze", "--tables", &folder, "--fen", FIRST_POSITION]);
    assert_eq!(analysis["score"], json!({ "kind": "win", "value": 61 }));
    assert_eq!(analysis["pv"].as_array().unwrap().len(), 61);
}

#[test]
fn the_tables_give_the_variant_to_the_commands_that_use_them() {
    let (folder, fen) = (fresh_folder("international"), "B:W40,K41:BK32");
    answer(&["tables", "build", &folder, "--pieces", "3", "--variant", "international"]);
    assert_eq!(answer(&["tables", "probe", &folder, "--fen", fen])["plies"], 9);
    let analysis = answer(&["analyze", "--tables", &folder, "--fen", fen, "--depth", "1"]);
    assert_eq!(analysis["score"], json!({ "kind": "win", "value": 9 }));
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel and rsync"]
fn the_documented_script_spreads_a_build_by_gnu_parallel() {
    use std::os::unix::fs::PermissionsExt;

    let blocks = include_str!("../../../../docs/endgames.md").split("```sh\n");
    let script = blocks
        .filter_map(|block| block.split("```").next())
        .find(|block| block.contains("--sshlogin"));
    let [alone, here, there] =
        ["alone", "here", "there"].map(|name| fresh_folder(&format!("spread-{name}")));
    answer(&["tables", "build", &alone, "--pieces", "3", "--variant", "russian"]);
    [&here, &there].into_iter().try_for_each(fs::create_dir_all).unwrap();
    // Another machine is a folder here: this stands in for ssh, and runs the command in that folder.
    let ssh = format!("{there}/ssh");
    let mock = "#!/bin/sh\ncd \"$(dirname \"$0\")\"\nshift\n[ \"$1\" = -- ] && shift\nHOME=$PWD SHELL=/bin/sh exec sh -c \"$*\"\n";
    fs::write(&ssh, mock).unwrap();
    fs::set_permissions(&ssh, fs::Permissions::from_mode(0o755)).unwrap();

    let build = format!(
        "{} tables build tables --pieces 3 --variant russian",
        env!("CARGO_BIN_EXE_crownhead")
    );
    let output = std::process::Command::new("bash")
        .args(["-ec", script.unwrap()])
        .current_dir(&here)
        .envs([("HOME", here.clone()), ("build", build), ("hosts", format!("{ssh} other"))])
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(fs::read_dir(&alone).unwrap().count(), 18);
    for file in fs::read_dir(&alone).unwrap().map(Result::unwrap) {
        for folder in [&here, &there] {
            let copy = std::path::Path::new(folder).join("tables").join(file.file_name());
            assert!(fs::read(&copy).unwrap() == fs::read(file.path()).unwrap(), "{copy:?}");
        }
    }
}

#[test]
fn a_probe_with_moves_answers_for_that_game() {
    let folder = fresh_folder("three-pieces");
    answer(&["tables", "build", &folder, "--pieces", "3"]);
    let arguments = ["tables", "probe", &folder, "--fen", "B:WK32:BK1,K2"];
    let probe =
        |moves: &[String]| answer(&[&arguments[..], &["--moves", &moves.join(" ")]].concat());
    let bare = answer(&arguments);
    assert!(bare["result"] == "win" && bare["plies"].as_u64().unwrap() > 8, "{bare}");

    let repeated = probe(&vec!["1-5 32-28 5-1 28-32".into(); 2]);
    assert_eq!((repeated["result"].as_str(), &repeated["line"]), (Some("draw"), &json!([])));

    // Black's kings wander far from White's, and no position comes up twice.
    let mut game = History::new(Position::from_fen(Variant::English, arguments[4]).unwrap());
    assert!(wander(&mut game, 72));
    let late = probe(&Vec::from_iter(game.moves().iter().map(ToString::to_string)));
    assert_eq!((late["result"].as_str(), late["plies"].as_u64()), (Some("draw"), None));
    let position = game.position().to_string();
    assert_eq!(answer(&["tables", "probe", &folder, "--fen", &position])["result"], "win");

    // Without a distance, nothing shows that the win comes before the count of moves runs out.
    let early = ["--moves", "1-5 32-28"];
    let undistanced = fresh_folder("no-distances");
    answer(&["tables", "build", &undistanced, "--pieces", "3", "--distances", "2"]);
    for (folder, is_proved) in [(&folder, true), (&undistanced, false)] {
        let won = answer(&[&["tables", "probe", folder], &arguments[3..], &early[..]].concat());
        assert!(won["result"] == "win" && won["proved"] == is_proved, "{won}");
    }
}

/// Plays on to `plies` with no repetition, White's king in its double corner and Black's in their own half.
fn wander(game: &mut History, plies: usize) -> bool {
    game.moves().len() == plies
        || game.position().legal_moves().iter().any(|&mv| {
            let next = game.position().after(mv);
            let is_new = game.earlier_states().iter().all(|state| *state.position() != next);
            let mut longer = game.clone();
            let works = is_new
                && matches!(mv.to().number(), 1..=12 | 28 | 32)
                && longer.play(mv).is_ok()
                && wander(&mut longer, plies);
            if works {
                *game = longer;
            }
            works
        })
}

#[test]
fn tables_that_do_not_fit_are_refused_by_name() {
    let folder = fresh_folder("two-pieces");
    let (probe, build) = (["tables", "probe", &folder], ["tables", "build", &folder, "--pieces"]);
    assert_refused(&probe, b"", "bad-tables", "two-pieces");
    assert_refused(&[&build[..], &["9"]].concat(), b"", "beyond-limit", "not 9");
    assert_refused(
        &[&build[..], &["7", "--memory-mb", "100"]].concat(),
        b"",
        "beyond-limit",
        "budget is 100 MiB",
    );
    answer(&[&build[..], &["2"]].concat());
    assert_refused(
        &[&build[..], &["2", "--variant", "russian"]].concat(),
        b"",
        "wrong-variant",
        "russian",
    );
    assert_refused(&probe, b"", "beyond-limit", "up to 2 pieces");
    let regicide = ["analyze", "--tables", &folder, "--variant", "english-regicide"];
    assert_refused(&regicide, b"", "wrong-variant", "not for english-regicide");
    let file = format!("{folder}/english-1k-v-1k.results");
    let mut bytes = fs::read(&file).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&file, bytes).unwrap();
    for command in [&probe[..], &["analyze", "--depth", "1", "--tables", &folder]] {
        assert_refused(
            &[command, &["--fen", "B:WK1:BK32"]].concat(),
            b"",
            "bad-tables",
            "1k-v-1k.results is damaged in page 0",
        );
    }
    fs::write(&file, &fs::read(&file).unwrap()[..70]).unwrap();
    assert_refused(&probe, b"", "bad-tables", "english-1k-v-1k.results");
    fs::write(&file, [0; 4096]).unwrap();
    assert_refused(&[&build[..], &["2"]].concat(), b"", "bad-tables", "delete it, and build again");
}

#[test]
fn the_bench_has_its_node_count() {
    // A change that is meant to alter play changes this number, after it has won a match.
    assert_eq!(answer(&["bench"])["nodes"], 2_613_440);
}

#[test]
fn hub_speaks_on_the_standard_streams() {
    let run = run_with_input(&["hub", "--variant", "international"], b"hub\ninit\nquit\nping\n");
    assert!(
        run.stdout.contains("name=variant value=normal") && run.stdout.ends_with("wait\nready\n")
    );
    assert_refused(&["hub"], &vec![b'a'; 2 << 20], "beyond-limit", "a line is longer");
}

#[test]
fn another_program_plays_whole_games_through_hub() {
    let program = format!("hub='{}' hub,nodes=2000", env!("CARGO_BIN_EXE_crownhead"));
    for variant in ["english", "international", "russian", "turkish"] {
        let result = answer(&[
            "match",
            "--first",
            &program,
            "--second",
            "random",
            "--games",
            "2",
            "--variant",
            variant,
        ]);
        assert_eq!(result["wins"], 2, "{variant}");
    }
}

#[test]
#[cfg(unix)]
fn another_program_runs_in_its_own_folder() {
    let program = env!("CARGO_BIN_EXE_crownhead");
    let spec = |folder| {
        format!("hub=sh -c \"test -f main.rs && exec '{program}' hub\",depth=2,hub-dir={folder}")
    };
    let [right, wrong, missing] = ["src", "page", "no-such-folder"].map(spec);
    let arguments = |first| ["match", "--first", first, "--second", "random", "--games", "2"];
    assert_eq!(answer(&arguments(&right))["wins"], 2);
    assert_refused(&arguments(&wrong), b"", "hub-failed", "ended before");
    assert_refused(&arguments(&missing), b"", "hub-failed", "no-such-folder");
}

#[test]
fn a_frisian_kings_run_reaches_the_other_program() {
    // The run outlasts the opponent's moves with men, so they are not where the story starts.
    let program = format!("hub='{}' hub,depth=2", env!("CARGO_BIN_EXE_crownhead"));
    let players = ["match", "--first", &program, "--second", "depth=2"];
    let result = answer(&[&players[..], &["--games", "12", "--variant", "frisian"]].concat());
    assert_eq!(
        ["wins", "draws", "losses"]
            .map(|field| result[field].as_u64().unwrap())
            .iter()
            .sum::<u64>(),
        12
    );
}

#[test]
fn a_program_that_breaks_down_stops_the_match() {
    let refused = |program: &str, reason| {
        let arguments = ["match", "--first", "random", "--second", program, "--games", "2"];
        assert_refused(&arguments, b"", "hub-failed", reason);
    };
    refused("hub=no-such-program", "the second player failed: it cannot be started");
    refused(
        &format!("hub='{}' --version", env!("CARGO_BIN_EXE_crownhead")),
        "ended before it said `wait`",
    );
    #[cfg(unix)]
    refused(
        "hub=sh -c 'while read word rest; do case $word in hub) echo wait;; init) echo ready;; \
         ping) echo pong;; go) echo done move=1-32;; esac; done'",
        "`1-32` is not a legal move",
    );
}

#[test]
#[cfg(unix)]
fn a_program_is_asked_only_for_a_variant_that_it_declares() {
    // It reports the name that it is given as an error.
    let program = |declaration: &str| {
        format!(
            "hub=sh -c 'while read word name value; do case $word in hub) echo \"{declaration}\"; \
             echo wait;; set-param) echo error message=${{value#value=}};; esac; done'"
        )
    };
    let declares =
        program(r#"param name=variant value=normal type=enum values=\"normal bt antidraughts\""#);
    let (lacks_it, is_silent) = (
        program("param name=variant value=normal type=enum values=normal"),
        program("id name=plain"),
    );
    for (program, variant, words) in [
        (&lacks_it, "antidraughts", "it does not play antidraughts"),
        (&is_silent, "antidraughts", "it does not play antidraughts"),
        (
            &declares,
            "english",
            "it does not play english; its variants are `normal bt antidraughts`",
        ),
        (&declares, "antidraughts", "it reported `antidraughts`"),
        (&is_silent, "international", "it reported `normal`"),
    ] {
        let players = ["match", "--first", program, "--second", "random", "--games", "2"];
        assert_refused(&[&players[..], &["--variant", variant]].concat(), b"", "hub-failed", words);
    }
}

#[test]
fn a_match_plays_other_weights_of_its_variant() {
    let untrained = "depth=3,weights=../draughts-engine/tests/engine/thai-untrained-1.weights";
    let arguments = |first, variant| {
        ["match", "--first", first, "--second", "depth=3", "--games", "20", "--variant", variant]
    };
    let result = answer(&arguments(untrained, "thai"));
    assert!(result["losses"].as_u64().unwrap() >= 15, "{result}");
    assert_refused(&arguments(untrained, "czech"), b"", "other-features", "thai-untrained-1");
    assert_refused(&arguments("depth=3,weights=Cargo.toml", "thai"), b"", "bad-weights", "Cargo");
}

#[test]
fn a_match_takes_its_openings_from_a_file() {
    let arguments =
        ["match", "--first", "depth=4", "--second", "depth=4", "--games", "4", "--openings", "-"];
    // Whoever moves first wins at once.
    let result =
        answer_with_input(&arguments, b"[FEN \"B:W14:B9\"] *\n[FEN \"W:W18:B9\"] 18-14 *\n");
    assert!(result["wins"] == 2 && result["losses"] == 2, "{result}");
    let repeating = [&arguments[..], &["--random-plies", "0"]].concat();
    assert!(
        run_with_input(&repeating, b"9-13 *").stderr.contains("more pairs of games than openings")
    );
    assert_eq!(answer_with_input(&arguments, b"B:W14:B9\nW:W14:B10\n")["wins"], 2);
    assert_refused(&arguments, b"9-13 21-17 5-9 *\n9-13 9-14 *", "bad-file", "line 2");
    assert_refused(&arguments, b"[FEN \"B:W14:B9\"] 9x18 *", "bad-file", "game 1 leaves nothing");
    assert_refused(&arguments, b"", "bad-file", "no opening");
}

#[test]
fn a_stopped_analysis_claims_no_false_result() {
    for nodes in 0..40 {
        let analysis =
            answer(&["analyze", "--fen", "W:WK17,K22:B9", "--nodes", &nodes.to_string()]);
        assert!(
            ["estimate", "win"].contains(&analysis["score"]["kind"].as_str().unwrap()),
            "{analysis}"
        );
    }
}

#[test]
fn analysis_goes_on_until_the_distance_is_proved() {
    for (fen, max_nodes, plies) in [
        ("W:WK17,K22:B9", 1_000, 3),
        ("B:WK10:B3,4,8,23,K24,K30,K32", 5_000, 5),
        ("W:W28,K11:BK10", 1_000_000, 25),
    ] {
        let analysis = answer(&["analyze", "--fen", fen, "--nodes", "2000000"]);
        assert!(analysis["nodes"].as_u64().unwrap() < max_nodes, "{analysis}");
        assert_eq!(analysis["score"], json!({ "kind": "win", "value": plies }));
        assert_eq!(analysis["exact"], true);
    }
}

#[test]
fn a_distance_that_is_not_proved_is_called_an_upper_limit() {
    let text =
        |depth| run_with_input(&["analyze", "--fen", "W:W27,31:B18", "--depth", depth], b"").stdout;
    // At depth 1 only quiescence sees the win, whatever the weights.
    assert!(text("1").contains("win in at most 3 plies"), "{}", text("1"));
    assert!(text("9").contains("win in 3 plies"));
}
