//! The game tree and its edits.

use std::collections::BTreeSet;

use draughts_pdn::{Game, Node, NodeId};
use draughts_rules::{History, Position, Variant};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{assert_round_trips, codes, movetext, read_one};

fn add(game: &mut Game, node: usize, text: &str) -> usize {
    let node = NodeId::new(node);
    let route = game.tree().node(node).unwrap().position().unwrap().parse_route(text).unwrap();
    game.add_variation(node, &route).unwrap().number()
}

/// The moves that lead to it.
fn line(node: Node<'_>) -> String {
    let step = node.route().map_or("/".into(), |route| route.to_string());
    node.parent().map_or(String::new(), |parent| format!("{}{step} ", line(parent)))
}

fn lines(game: &Game) -> Vec<String> {
    game.tree().nodes().map(line).collect()
}

const ANNOTATED: &str = "{a} 1. 11-15 {b} ({c} 1. 9-14 22-18 (22-17)) {d} (24-20) 23-19 \
                         /FEN \"B:W21:B1\"/ 1-5 (1-6) 1-0";

#[test]
fn nodes_follow_the_text_through_variations_continuations_and_set_ups() {
    let game = read_one(ANNOTATED);
    let expected = [
        "",
        "11-15 ",
        "9-14 ",
        "9-14 22-18 ",
        "9-14 22-17 ",
        "11-15 24-20 ",
        "11-15 23-19 ",
        "11-15 23-19 / ",
        "11-15 23-19 / 1-5 ",
        "11-15 23-19 / 1-6 ",
    ];
    assert_eq!(lines(&game), expected);
    let tree = game.tree();
    let node = |number| tree.node(NodeId::new(number)).unwrap();
    let children = |number| Vec::from_iter(node(number).children().map(|node| node.id().number()));
    assert_eq!([0, 1, 2, 7].map(children), [[1, 2], [6, 5], [3, 4], [8, 9]]);
    let comments = |number| Vec::from_iter(node(number).comments().map(|comment| comment.text()));
    assert_eq!((comments(0), comments(1)), (vec!["a"], vec!["b", "d"]));
    let starting =
        tree.nodes().flat_map(|node| node.starting_comments().map(move |_| node.id().number()));
    assert_eq!(Vec::from_iter(starting), [2]);
    assert_eq!(node(9).history().unwrap().start().to_string(), "B:W21:B1");
    assert_eq!(tree.root().end_of_line().history(), game.history());
}

#[test]
fn a_move_tried_in_a_finished_game_leaves_its_main_line_and_result() {
    let mut game = read_one("1. 11-15 {sound} 23-19 0-1");
    assert_eq!(add(&mut game, 0, "11-15"), 1);
    let tried = add(&mut game, 0, "9-14");
    add(&mut game, tried, "22-18");
    for reply in ["8-11", "9-14", "8-11"] {
        let last = game.tree().root().end_of_line().id().number();
        let node = add(&mut game, last, reply);
        assert_eq!(lines(&game)[node], format!("11-15 23-19 {reply} "));
    }
    assert_eq!(
        (movetext(&game).as_str(), game.tag("Result")),
        ("1. 11-15 {sound} (1. 9-14 22-18) 1... 23-19 (1... 23-19 2. 8-11 (2. 9-14))", Some("0-1"))
    );
    assert_eq!(game.promote(NodeId::new(6)), Ok(NodeId::new(5)));
    assert!(movetext(&game).ends_with("1... 23-19 2. 8-11 (2. 9-14)"), "{game}");
}

#[test]
fn a_move_can_be_tried_where_the_game_has_an_illegal_one_or_a_set_up() {
    let mut game = read_one("[GameType \"21\"] 11-15 23-14 8-11 /FEN \"B:W21:B1\"/ 1-5 *");
    let route = Position::start(Variant::English).legal_routes().remove(0);
    for (node, code) in [(2, "bad-node"), (99, "bad-node"), (1, "opponents-piece")] {
        assert_eq!(game.add_move(NodeId::new(node), &route).unwrap_err().code(), code);
    }
    let node = add(&mut game, 1, "23-19");
    assert_eq!((lines(&game)[node].as_str(), codes(&game).as_str()), ("11-15 23-19 ", "!too-far"));

    let mut game = read_one(ANNOTATED);
    let node = add(&mut game, 6, "8-11");
    assert_eq!(lines(&game)[node], "11-15 23-19 8-11 ");
}

#[test]
fn a_line_is_added_as_its_moves_would_be_one_by_one() {
    let start = Position::start(Variant::English);
    for text in
        ["11-15 23-19 *", "11-15 23-19 0-1", "11-15 23-19 (23-19 8-11) 0-1", "[Event \"\"] 1-0"]
    {
        for moves in ["", "11-15", "9-13 22-18", "11-15 22-18 15x22", "11-15 23-19 8-11 22-17 4-8"]
        {
            let mut played = History::new(start);
            played.play_line(moves).unwrap();
            let (mut whole, mut singly) = (read_one(text), read_one(text));
            let add = if text.ends_with('*') { Game::add_move } else { Game::add_variation };
            let routes = played.played_routes();
            let end =
                routes.iter().try_fold(NodeId::ROOT, |node, route| add(&mut singly, node, route));
            assert_eq!(
                (whole.add_line(NodeId::ROOT, &routes), whole),
                (end, singly),
                "{text} {moves}"
            );
        }
    }
}

#[test]
fn a_flying_kings_late_landing_is_the_same_move() {
    for route in ["a7:d4:f2", "a7:c5:f2"] {
        let mut game = Game::new(Position::from_fen(Variant::Russian, "W:WKa7:Bb6,e3,h8").unwrap());
        game.add_move(NodeId::ROOT, &game.start().unwrap().parse_route(route).unwrap()).unwrap();
        assert_eq!((movetext(&game).as_str(), codes(&game).as_str()), ("1. a7xf2", ""));
    }
}

#[test]
fn promoting_keeps_alternatives_side_by_side() {
    let mut game = read_one("1. 11-15 {a} ({or} 1. 9-14 22-18 (22-17 {b})) (1. 10-14) 23-19 *");
    assert_eq!(game.promote(NodeId::new(4)), Ok(NodeId::new(5)));
    assert_eq!(
        movetext(&game),
        "1. 9-14 {or} (1. 11-15 {a} 1... 23-19) (1. 10-14) 1... 22-17 {b} (1... 22-18)"
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The naive twin of a tree is the set of its lines.
    #[test]
    fn edits_do_to_the_set_of_lines_what_they_say(
        is_annotated: bool,
        edits in prop::collection::vec(any::<(u8, Index, Index)>(), 40),
    ) {
        let mut game = read_one(if is_annotated { ANNOTATED } else { "11-15 *" });
        let mut expected = BTreeSet::from_iter(lines(&game));
        for (kind, node, choice) in edits {
            let before = lines(&game);
            let node = node.index(before.len());
            let (path, node) = (&before[node], NodeId::new(node));
            let routes = game.tree().node(node).unwrap().position().unwrap().legal_routes();
            let (reached, wanted) = match kind % 8 {
                0 if node != NodeId::ROOT => {
                    expected.retain(|other| !other.starts_with(path));
                    let parent = line(game.tree().node(node).unwrap().parent().unwrap());
                    (game.remove(node).unwrap(), parent)
                }
                1 | 2 => {
                    let reached = game.promote(node).unwrap();
                    prop_assert!(game.tree().node(reached).unwrap().is_on_main_line());
                    (reached, path.clone())
                }
                _ if routes.is_empty() => continue,
                _ => {
                    let route = choice.get(&routes);
                    let wanted = format!("{path}{route} ");
                    expected.insert(wanted.clone());
                    (game.add_move(node, route).unwrap(), wanted)
                }
            };
            let mut after = lines(&game);
            prop_assert_eq!(&after[reached.number()], &wanted);
            after.sort();
            prop_assert_eq!(after, Vec::from_iter(expected.iter().cloned()), "{}", game);
        }
        assert_round_trips(&[game]);
    }
}
