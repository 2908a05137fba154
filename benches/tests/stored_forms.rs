//! What `serde` writes is stored by users, so each form is held to its text. Bad data is refused.

use std::collections::HashSet;
use std::fmt::Debug;

use board_geometry::{Direction, Hex, Star};
use chinese_checkers as star;
use draughts_engine::{Engine, Level, Limits};
use draughts_rules::variants::English;
use draughts_rules::{Color, History, Move, Piece, Position, Square, Variant};
use example_games::pig::Pig;
use game_search::{Line, Outcome, Report, Score, Side, Tally, Verdict};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use shortest_moves::{Grid, Place};

/// Postcard stands for the formats that do not describe themselves.
#[track_caller]
fn assert_reads_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&serde_json::from_value::<T>(json!(value)).unwrap(), value);
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(), value);
}

#[track_caller]
fn assert_form<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, form: Value) {
    assert_eq!(json!(value), form);
    assert_reads_back(&value);
}

#[track_caller]
fn assert_refused<T: DeserializeOwned + Debug>(form: Value, reason: &str) {
    let error = serde_json::from_value::<T>(form).unwrap_err().to_string();
    assert!(error.contains(reason), "{error}");
}

#[test]
fn boards() {
    assert_form("c3".parse::<board_geometry::Square>().unwrap(), json!("c3"));
    assert_form(Hex::new(3, -1), json!({ "x": 3, "y": -1 }));
    assert_form(Direction::NorthEast, json!("north-east"));
    assert_form(Star::STANDARD, json!(4));
    assert_form(Place::new(0, 2), json!({ "row": 0, "column": 2 }));
    assert_form(Grid::new(2, 2, [Place::new(0, 1)]).unwrap(), json!(".#\n..\n"));
    assert_form(Grid::new(2, 2, [Place::new(0, 0), Place::new(0, 1)]).unwrap(), json!("##\n..\n"));
    assert_refused::<board_geometry::Square>(json!("c0"), "not a square");
    assert_refused::<Star>(json!(0), "size is from 1");
    assert_refused::<Grid>(json!("..\n."), "line 2");
}

/// The tally of a match of one game.
fn single(verdict: Verdict) -> Tally {
    let games =
        [Verdict::Loss, Verdict::Draw, Verdict::Win].map(|other| u64::from(other == verdict));
    serde_json::from_value(json!({ "games": games, "pairs": [0, 0, 0, 0, 0], "forfeits": 0 }))
        .unwrap()
}

#[test]
fn tallies_keep_their_number_of_sides() {
    let (game, start) = (Pig::to(20).players(3), example_games::pig::Table::START);
    let mut players = [game_search::RandomPlayer; 4];
    let standings = game_search::Match::new(&game, start).play_many(&mut players, |_| {}).unwrap();
    assert_reads_back(&(standings.players()[0], standings));
}

#[test]
fn standings() {
    let (game, start) = (draughts_rules::Draughts::new(English), Position::start(English));
    let settings = game_search::Match::new(&game, draughts_rules::GameState::new(start)).games(2);
    let (settings, random) = (settings.max_plies(0), game_search::RandomPlayer);
    let mut player = json!({
        "games": [0, 2, 0], "forfeits": 0, "rounds": 1,
        "points": { "values": 720_720, "squares": 720_720u64.pow(2) },
        "margins": { "values": 0, "squares": 0 }, "has_margins": false, "met_forfeit": false,
    });
    let form = json!({ "players": [player, player] });
    assert_form(serde_json::from_value::<game_search::Standings>(form.clone()).unwrap(), form);

    player["cut_off"] = json!(2);
    let standings = settings.play_many(&mut [random; 2], |_| {}).unwrap();
    assert_form(standings, json!({ "players": [player, player] }));
    let tally = settings.play(random, random, |_| {}).unwrap();
    assert_eq!(tally.cut_off(), 2);
    // Postcard does not mark the end of a struct, so what follows must not be taken for the new field.
    assert_reads_back(&(tally, single(Verdict::Win), 7u8));
    let released = postcard::from_bytes(&[0, 0, 1, 0, 0, 0, 0, 0, 0, 7]).unwrap();
    assert_eq!((single(Verdict::Win), 7u8), released);
}

#[test]
fn search_results() {
    assert_form([Score::WinIn(3), Score::Loss], json!([{ "win-in": 3 }, "loss"]));
    assert_form((Side::SECOND, Verdict::Draw), json!([1, "draw"]));
    assert_form(
        Outcome::DRAW.with(Side::SECOND, Verdict::Win),
        json!({ "winners": 2, "losers": 0 }),
    );
    let tally = |games, pairs| json!({ "games": games, "pairs": pairs, "forfeits": 0 });
    assert_form(Tally::of_pair(Verdict::Win, Verdict::Loss), tally([1u64, 0, 1], [0, 0, 1, 0, 0]));
    assert_refused::<Tally>(tally([1, 1, 0], [0, 0, 1, 0, 0]), "among its games");
    assert_refused::<Tally>(tally([u64::MAX; 3], [0; 5]), "at most");
    assert_refused::<Side>(json!(32), "below 32");
    assert_refused::<Outcome>(json!({ "winners": 3, "losers": 2 }), "both win and lose");
    assert_refused::<Line<u8>>(json!({ "moves": [], "score": "win" }), "one at least");

    let lines = json!([{ "moves": [7], "score": { "estimate": -5 } }]);
    let elapsed = json!({ "secs": 1, "nanos": 5 });
    let form =
        json!({ "lines": lines, "depth": 2, "nodes": 9, "elapsed": elapsed, "finished": true });
    assert_form(serde_json::from_value::<Report<u8>>(form.clone()).unwrap(), form);
    let game = History::new(Position::start(Variant::Russian));
    let report = Engine::new().lines(2).analyze(&game, Limits::new().depth(4)).unwrap();
    let stored: Report<Move> = serde_json::from_value(json!(report)).unwrap();
    let facts = |it: &Report<Move>| {
        let lines: Vec<_> =
            it.lines().iter().map(|line| (line.moves().to_vec(), line.score())).collect();
        (lines, it.depth(), it.nodes(), it.elapsed(), it.is_finished())
    };
    assert_eq!(facts(&stored), facts(&report));
    assert_reads_back(&stored);
}

#[test]
fn draughts() {
    let fen = "B:WK14,23,29:B9";
    let position = Position::from_fen(English, fen).unwrap();
    assert_form(position, json!({ "variant": "english", "fen": fen }));
    let capture = json!({ "variant": "english", "from": "9", "to": "27", "captured": ["14", "23"], "crowns": false });
    assert_form(position.legal_moves()[0], capture.clone());
    assert_form(
        Square::parse(Variant::Russian, "c3").unwrap(),
        json!({ "variant": "russian", "square": "c3" }),
    );
    assert_form((Piece::King(Color::White), Level::STRONGEST), json!([{ "king": "white" }, 8]));

    let mut game = History::new(position);
    game.play_text("9x27").unwrap();
    game.resign(Color::White).unwrap();
    let form = |moves, declared| json!({ "variant": "english", "fen": fen, "moves": [moves], "declared": declared });
    assert_form(game, form("9x18x27", json!({ "win": ["black", "resignation"] })));
    assert_refused::<History>(form("9-13", Value::Null), "move 1: capturing is compulsory");
    assert_refused::<History>(form("9x27", json!({ "draw": "repetition" })), "only the moves");
    assert_refused::<Position>(json!({ "variant": "english", "fen": "B:W9:B9" }), "9");
    assert_refused::<Position<English>>(json!(Position::start(Variant::Pool)), "another variant");
    assert_refused::<Move>(
        serde_json::from_str(&capture.to_string().replace("23", "33")).unwrap(),
        "1 to 32",
    );
    assert_refused::<Level>(json!(9), "from 1 to 8");
}

#[test]
fn whole_games_of_every_variant() {
    let mut random = fastrand::Rng::with_seed(1);
    for &variant in Variant::ALL {
        let mut game = History::new(Position::start(variant));
        while game.outcome().is_none() {
            let mv = random.choice(game.position().legal_moves()).unwrap();
            assert_reads_back(&(*game.position(), mv));
            game.play(mv).unwrap();
        }
        assert_reads_back(&game);
    }
}

#[test]
fn chinese_checkers() {
    let rules = star::Rules::new(3).unwrap().army_size(15).unwrap().blocking(star::Blocking::Swap);
    let form = |players| json!({ "players": players, "army_size": 15, "foreign_camps": "open", "blocking": "swap", "long_hops": false });
    let position = star::Position::start(rules);
    let stored =
        |mover| json!({ "rules": form(3), "board": position.board_text(), "side_to_move": mover });
    assert_form(position, stored(0));
    let hole = |index| star::Hole::new(index).unwrap();
    assert_form([star::Move::new(hole(6), hole(14)), star::Move::PASS], json!([[6, 14], null]));
    assert_refused::<star::Rules>(form(6), "cannot have 15");
    assert_refused::<star::Position>(stored(3), "only 3 play");
    assert_refused::<star::Move>(json!([6, 121]), "no hole");
    assert_refused::<star::Player>(json!(6), "no player");
}

/// Every tally of a few pairs and single games, beside every form with numbers as small.
#[test]
fn a_tally_is_read_if_and_only_if_some_games_give_it() {
    const MAX_GAMES: u64 = 4;
    let verdicts = [Verdict::Loss, Verdict::Draw, Verdict::Win];
    let pairs = verdicts.map(|first| verdicts.map(|second| Tally::of_pair(first, second)));
    let parts = [pairs.as_flattened(), &verdicts.map(single)].concat();
    let mut possible = HashSet::from([Tally::default()]);
    for _ in 0..MAX_GAMES {
        let sums = possible.iter().flat_map(|&sum| parts.iter().map(move |&part| sum + part));
        possible.extend(sums.filter(|sum| sum.games() <= MAX_GAMES).collect::<Vec<_>>());
    }
    let possible: HashSet<_> =
        possible.iter().map(|sum| ([sum.losses(), sum.draws(), sum.wins()], sum.pairs())).collect();
    let digit = |number: u64, base: u64, place: usize| number / base.pow(place as u32) % base;
    for games in (0..125).map(|number| std::array::from_fn(|place| digit(number, 5, place))) {
        let [losses, draws, wins] = games;
        for pairs in (0..243).map(|number| std::array::from_fn(|place| digit(number, 3, place))) {
            let is_read = |forfeits: u64| {
                let form = json!({ "games": games, "pairs": pairs, "forfeits": forfeits });
                serde_json::from_value::<Tally>(form).is_ok()
            };
            if losses + draws + wins <= MAX_GAMES {
                assert_eq!(is_read(wins + losses), possible.contains(&(games, pairs)));
                assert!(!is_read(wins + losses + 1));
            }
        }
    }
}

#[test]
fn a_game_keeps_its_claimable_draws_and_one_from_other_draw_rules_opens() {
    let cycles = ["1-5", "32-28", "5-1", "28-32"].repeat(2);
    let form = |moves: &[&str], declared| json!({ "variant": "english", "fen": "B:WK32:BK1", "moves": moves, "declared": declared });
    let start = Position::from_fen(Variant::English, "B:WK32:BK1").unwrap();
    let mut game = History::new(start).with_claimable_draws();
    game.play_line(&cycles.join(" ")).unwrap();
    assert_form(game.clone(), form(&cycles, json!({ "claimable": null })));
    game.claim_draw().unwrap();
    assert_form(game, form(&cycles, json!({ "claimable": { "draw": "repetition" } })));

    // The first release allowed three Spanish kings 20 moves, and not 12.
    let moves = "2-5 30-16 3-6 16-3 5-10 3-12 4-8 12-3 8-15 3-7 6-2 7-3 10-1 3-7 \
                 1-5 7-3 2-11 3-13 5-1 13-3 1-14 3-13 11-2 13-3 2-5 3-13 5-1";
    let moves: Vec<_> = moves.split(' ').collect();
    let stored = json!({ "variant": "spanish", "fen": "W:WK2,K3,K4:BK30", "moves": moves, "declared": null });
    let game: History = serde_json::from_value(stored).unwrap();
    assert!(game.moves().len() == 27 && game.has_claimable_draws());
}
