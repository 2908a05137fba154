use std::collections::HashSet;

use chinese_checkers::{
    Blocking, Bot, ChineseCheckers, ForeignCamps, Hole, HoleSet, Move, Player, Position, Rules,
};
use game_search::{Cancel, Limits, Match, Random, SearchError};

use crate::set_up;

fn all_rules() -> Vec<Rules> {
    let tables = [(2, 10), (2, 15), (3, 10), (3, 15), (4, 10), (6, 10)];
    let mut rules = Vec::new();
    for (players, army) in tables {
        for blocking in [Blocking::FullGoalWins, Blocking::Swap, Blocking::Allowed] {
            for camps in [ForeignCamps::Open, ForeignCamps::PassThrough, ForeignCamps::Closed] {
                let base = Rules::new(players).unwrap().army_size(army).unwrap();
                rules.extend(
                    [false, true]
                        .map(|long| base.blocking(blocking).foreign_camps(camps).long_hops(long)),
                );
            }
        }
    }
    rules
}

#[test]
fn bots_of_every_level_finish_a_game_under_every_set_of_rules() {
    for (seed, rules) in (0..).zip(all_rules()) {
        for level in 1..=Bot::MAX_LEVEL {
            // Now and then there are enough nodes for every kind of search.
            let nodes = if seed % 9 == 0 { 20_000 } else { 3_000 };
            let (bot, mut position) = (Bot::new().level(level).seed(seed), Position::start(rules));
            for _ in 0..200 * rules.player_count() {
                let Ok(mv) = bot.choose(&position, Limits::new().nodes(nodes)) else { break };
                position.play(mv).unwrap();
            }
            assert!(position.winner().is_some(), "level {level}, {rules:?}\n{position}");
        }
    }
}

#[test]
fn two_bots_do_not_wait_to_hop_over_each_other() {
    let board = "22222222.2....22222......................1...................2........\
        ..........1.....................1.1.1....1111111111";
    let rules = Rules::default().army_size(15).unwrap();
    let mut position = Position::parse(rules, board, Player::FIRST).unwrap();
    for _ in 0..30 {
        let Ok(mv) = Bot::new().choose(&position, Limits::new().nodes(20_000)) else { break };
        position.play(mv).unwrap();
    }
    assert!(position.winner().is_some(), "{position}");
}

/// The first player's move, and a pass by the second, who has no pieces.
fn after(mut position: Position, mv: Move) -> Position {
    position.play(mv).unwrap();
    position.play_unchecked(Move::PASS);
    position
}

/// By breadth-first search, cut off where more pieces are outside the goal than moves are left.
fn can_finish_in(start: Position, moves: usize) -> bool {
    let outside = |position: &Position| {
        (position.pieces(Player::FIRST) - start.rules().goal(Player::FIRST)).len()
    };
    let (mut layer, mut seen) = (vec![start], HashSet::new());
    for left in (0..moves).rev() {
        let children = layer.iter().flat_map(|&position| {
            position.legal_moves().into_iter().map(move |mv| {
                let mut child = position;
                child.play_unchecked(mv);
                child.play_unchecked(Move::PASS);
                child
            })
        });
        layer = children
            .filter(|child| outside(child) <= left && seen.insert(child.pieces(Player::FIRST)))
            .collect();
    }
    seen.contains(&start.rules().goal(Player::FIRST))
}

#[test]
fn the_last_pieces_come_home_in_the_fewest_moves() {
    let (rules, mut random) = (Rules::default(), Random::new(1));
    let goal = rules.goal(Player::FIRST);
    let near: Vec<Hole> = (HoleSet::ALL - goal)
        .into_iter()
        .filter(|hole| hole.hex().distance(Hole::new(120).unwrap().hex()) <= 5)
        .collect();
    for round in 0..40 {
        let mut pieces: Vec<Hole> = goal.into_iter().collect();
        for _ in 0..=round % 3 {
            let free: Vec<_> = near.iter().filter(|hole| !pieces.contains(hole)).collect();
            pieces[random.below(10) as usize] = **random.pick(&free).unwrap();
        }
        let start = Position::new(
            rules,
            pieces.into_iter().map(|hole| (hole, Player::FIRST)),
            Player::FIRST,
        )
        .unwrap();
        let (mut position, mut moves) = (start, 0);
        while let Ok(mv) = Bot::new().choose(&position, Limits::new()) {
            (position, moves) = (after(position, mv), moves + 1);
            assert!(moves < 12, "{start}");
        }
        assert!(!can_finish_in(start, moves - 1), "{moves} moves are too many for\n{start}");
        assert!(round > 2 || can_finish_in(start, moves));
    }
}

#[test]
fn each_level_beats_two_of_the_level_below() {
    let rules = Rules::new(3).unwrap();
    let game = ChineseCheckers::new(rules);
    for level in 2..=Bot::MAX_LEVEL {
        let mut bots = [level, level - 1, level - 1].map(|level| Bot::new().level(level));
        let standings = Match::new(&game, Position::start(rules))
            .games(60)
            .play_many(&mut bots, |_| {})
            .unwrap();
        assert!(standings.players()[0].share() > 0.4, "level {level}\n{standings}");
    }
}

#[test]
fn it_keeps_the_hole_that_an_opponent_needs_while_it_can_advance_elsewhere() {
    let holes = |numbers: &[usize]| Vec::from_iter(numbers.iter().map(|&n| Hole::new(n).unwrap()));
    let rules = Rules::default().blocking(Blocking::Allowed);
    let moves_from_9 = |last| {
        let position =
            set_up(rules, &[&holes(&[9, 60, 70]), &holes(&[0, 1, 2, 3, 4, 5, 6, 7, 8, last])]);
        Bot::new().choose(&position, Limits::new()).unwrap().to_string().starts_with("9-")
    };
    // Hole 9 is the last of player 2's goal, and a step from 17.
    assert_eq!([moves_from_9(17), moves_from_9(100)], [false, true]);
}

#[test]
fn there_is_a_move_however_early_it_is_stopped_and_none_after_the_end() {
    let (mut position, cancel) = (Position::start(Rules::new(6).unwrap()), Cancel::new());
    cancel.cancel();
    for nodes in (0..).step_by(7) {
        let limits =
            [Limits::new().nodes(nodes), Limits::new().depth(0), Limits::new().cancel(&cancel)];
        match Bot::new().choose(&position, limits[nodes as usize % 3].clone()) {
            Ok(mv) => position.play(mv).unwrap(),
            Err(error) => return assert!(matches!(error, SearchError::GameOver(_))),
        }
        assert!(nodes < 10_000, "{position}");
    }
}
