//! Learned evaluations against handcrafted ones, with the same search.

#[path = "../../crates/game-learning/examples/learn_othello/features.rs"]
mod features;

use std::time::Duration;

use chinese_checkers::{Bot, ChineseCheckers, Position, Rules};
use crownhead_benches::{is_selected, timed};
use example_games::othello;
use example_games::othello::{Board, Othello, UNIT, placements};
use game_learning::Trainer;
use game_search::{Limits, Match, Options, Searcher, Searching, Turn};

const GAMES: u64 = 300;

/// The textbook evaluation: the usual table of squares, in which a corner is 100, and mobility.
fn weighted_squares(&Board { own, other, .. }: &Board) -> i32 {
    const QUARTER: [[i32; 4]; 4] =
        [[100, -20, 10, 5], [-20, -50, -2, -2], [10, -2, -1, -1], [5, -2, -1, -1]];
    const MOVE: i32 = 10;
    let total = |own: u64, other| {
        let (mut discs, mut sum) = (own, MOVE * placements(own, other).count_ones() as i32);
        while discs != 0 {
            let (row, column) =
                (discs.trailing_zeros() as usize / 8, discs.trailing_zeros() as usize % 8);
            sum += QUARTER[row.min(7 - row)][column.min(7 - column)];
            discs &= discs - 1;
        }
        sum
    };
    total(own, other) - total(other, own)
}

fn othello() {
    let features = features::features().unwrap();
    let (weights, seconds) =
        timed(|| Trainer::new(Othello, Board::START, features.clone()).run(|_| {}).unwrap());
    println!("othello: trained in {seconds:.0} s");
    let (options, limits) =
        (Options::new().selective(UNIT).table_mb(1), Limits::new().time(Duration::from_millis(2)));
    let opponents = [
        ("weighted squares", weighted_squares as fn(&Board) -> i32),
        ("the example's", othello::evaluate),
    ];
    for (name, evaluate) in opponents {
        let learned =
            Searcher::with_options(Othello, features.evaluator(&weights).unwrap(), options.clone());
        let handcrafted = Searcher::with_options(Othello, evaluate, options.clone());
        let players =
            (Searching::new(learned, limits.clone()), Searching::new(handcrafted, limits.clone()));
        let tally =
            Match::new(&Othello, Board::START).games(GAMES).play(players.0, players.1, |_| {});
        println!("othello, against {name}: {}", tally.unwrap());
    }
}

fn bot() {
    let player = |is_learned| {
        let (bot, limits) =
            (Bot::new().learned(is_learned), Limits::new().time(Duration::from_millis(20)));
        move |turn: &Turn<'_, ChineseCheckers>| bot.choose(turn.state(), limits.clone()).ok()
    };
    let game = ChineseCheckers::default();
    let settings =
        Match::new(&game, Position::start(Rules::default())).games(GAMES / 3).random_plies(4);
    println!(
        "bot, against its handcrafted self: {}",
        settings.play(player(true), player(false), |_| {}).unwrap()
    );
}

fn main() {
    for (name, run) in [("othello", othello as fn()), ("bot", bot)] {
        if is_selected(name) {
            run();
        }
    }
}
