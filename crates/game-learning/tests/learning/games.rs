//! What is learned, against theory, exact optima and handcrafted evaluations.

use example_games::pig::{self, Action, Pig, Table};
use game_learning::{FeatureSet, Features, Objective, Trainer};
use game_search::{
    Expectimax, Game, Limits, Match, MaxN, Outcome, Player, Searcher, Searching, Side, Turn,
};

use crate::{othello, sticks};
use example_games::othello::{Board, Othello, evaluate};

#[test]
fn sticks_learns_that_multiples_of_four_are_lost() {
    let weights = sticks::trainer().generations(6).nodes(1).run(|_| {}).unwrap();
    let evaluator = sticks::features().evaluator(&weights).unwrap();
    let lost: Vec<_> =
        (1..=21).filter(|&pile| evaluator.value(&(pile, Side::FIRST), Side::FIRST) < 0).collect();
    assert_eq!((lost, weights.objective()), (vec![4, 8, 12, 16, 20], Objective::Lead));
}

#[test]
fn a_few_seconds_of_othello_beat_the_handcrafted_evaluation_and_treat_symmetric_boards_alike() {
    let features = othello::features().unwrap();
    let trainer = Trainer::new(Othello, Board::START, features.clone()).nodes(1).match_games(0);
    let evaluator = features
        .evaluator(&trainer.generations(10).positions(100_000).threads(2).run(|_| {}).unwrap())
        .unwrap();

    let (mut board, mut moves) = (Board::START, Vec::new());
    while Othello.outcome(&board).is_none() {
        let value = |board: Board| evaluator.value(&board, Side::FIRST);
        for image in [u64::swap_bytes, u64::reverse_bits] {
            let mut turned = board;
            (turned.own, turned.other) = (image(board.own), image(board.other));
            assert_eq!(value(turned), value(board));
        }
        moves.clear();
        Othello.legal_moves(&board, &mut moves);
        Othello.play(&mut board, &moves[moves.len() / 3]);
    }

    let limits = Limits::new().depth(2);
    let options = game_search::Options::new().table_mb(0);
    let learned =
        Searching::new(Searcher::with_options(Othello, evaluator, options.clone()), limits.clone());
    let handcrafted = Searching::new(Searcher::with_options(Othello, evaluate, options), limits);
    let tally =
        Match::new(&Othello, Board::START).games(200).play(learned, handcrafted, |_| {}).unwrap();
    assert!(tally.elo().low() > 0.0, "{tally}");
}

const GOAL: u8 = 30;

/// The scores and the pot, from the side's own seat on, and who is to do what.
fn pig_features(players: usize) -> Features<Table> {
    const POINTS: usize = GOAL as usize;
    let set = FeatureSet::new("pig", POINTS * 3 * players + 2 * players);
    Features::new(set, move |table: &Table, side, active| {
        let seat = |side_of_table: usize| (side_of_table + players - side.index()) % players;
        for (player, &score) in table.scores[..players].iter().enumerate() {
            active.add(POINTS * seat(player) + usize::from(score));
        }
        let (mover, pot) = (table.mover.index(), usize::from(table.pot()));
        active.add(POINTS * (players + seat(mover)) + pot);
        active.add(POINTS * (2 * players + seat(mover)) + pot + usize::from(table.scores[mover]));
        active.add(POINTS * 3 * players + 2 * seat(mover) + usize::from(table.is_rolling));
    })
}

#[test]
fn pig_learns_the_chances_that_value_iteration_gives() {
    let (game, features) = (Pig::to(GOAL), pig_features(2));
    let trainer = Trainer::new(game, Table::START, features.clone()).match_games(0);
    let weights = trainer.generations(16).positions(250_000).threads(2).run(|_| {}).unwrap();
    assert_eq!(weights.objective(), Objective::ExpectedResult);
    let (evaluator, optimum) = (features.evaluator(&weights).unwrap(), pig::Optimum::new(GOAL));
    let mut search = Expectimax::new(game, evaluator.clone()).table_mb(0);
    for (scores, pot) in
        [([0, 0], 0), ([0, 0], 12), ([0, 22], 0), ([21, 0], 0), ([0, 21], 15), ([20, 20], 5)]
    {
        let table = Table::new(scores, pot);
        let chance = 0.5 + f64::from(evaluator.value(&table, Side::FIRST)) / 20_000.0;
        assert!((chance - optimum.chance(scores, pot)).abs() < 0.04, "{table:?}: {chance}");
        let best = *search.search(&table, Limits::new().depth(1)).unwrap().best();
        assert!(optimum.loss(scores, pot, best) < 0.01, "{table:?}");
    }
}

#[test]
fn pig_for_three_beats_holding_at_ten() {
    let (game, features) = (Pig::to(GOAL).players(3), pig_features(3));
    let trainer = Trainer::new(game, Table::START, features.clone()).match_games(0);
    let evaluator = features
        .evaluator(&trainer.generations(10).positions(250_000).run(|_| {}).unwrap())
        .unwrap();
    // Just one of them wins.
    let total: i32 = (0..3).map(|side| evaluator.value(&Table::START, Side::new(side))).sum();
    assert!((total + 10_000).abs() < 1_500, "{total}");

    let search = MaxN::new(game, evaluator.clone()).table_mb(0);
    let mut learned = Searching::new(search, Limits::new().depth(1));
    let mut holders = [|turn: &Turn<'_, Pig>| {
        Some(if turn.state().pot() < 10 { Action::Roll } else { Action::Hold })
    }; 2];
    let [first, second] = &mut holders;
    let mut players: [&mut dyn Player<Pig>; 3] = [&mut learned, first, second];
    let standings = Match::new(&game, Table::START)
        .random_plies(0)
        .games(3_000)
        .play_many(&mut players, |_| {})
        .unwrap();
    assert!(standings.players()[0].share_interval().low() > 0.38, "{standings}");
}

/// One side rolls a die up to five times, and scores a hundred times the roll that it stops on.
#[derive(Clone, Copy)]
pub(crate) struct Stopping;

/// The rolls that are left, and the last one, or 0 before a roll. `None` for the rolls once it has stopped.
pub(crate) type Die = (Option<u8>, u8);

impl Game for Stopping {
    type State = Die;
    /// A roll, or 0 to go on, or 7 to stop.
    type Move = u8;

    fn legal_moves(&self, &(left, _): &Die, moves: &mut Vec<u8>) {
        moves.extend(if left == Some(0) { &[7][..] } else { &[7, 0] });
    }
    fn chance_moves(&self, &(_, roll): &Die, moves: &mut Vec<(u8, u32)>) {
        moves.extend((1..=6).filter(|_| roll == 0).map(|face| (face, 1)));
    }
    fn play(&self, (left, roll): &mut Die, &mv: &u8) {
        (*left, *roll) = match mv {
            0 => (*left, 0),
            7 => (None, *roll),
            face => (left.map(|left| left - 1), face),
        };
    }
    fn side_to_move(&self, _: &Die) -> Side {
        Side::FIRST
    }
    fn outcome(&self, &(left, _): &Die) -> Option<Outcome> {
        left.is_none().then_some(Outcome::DRAW)
    }
    fn sides(&self) -> usize {
        1
    }
    fn margin(&self, &(_, roll): &Die, _: Side) -> Option<i32> {
        Some(100 * i32::from(roll))
    }
}

pub(crate) fn stopping_features() -> Features<Die> {
    let set = FeatureSet::new("stopping", 6 * 7);
    Features::new(set, |&(left, roll): &Die, _, active| {
        active.add(usize::from(7 * left.unwrap_or(0) + roll))
    })
}

#[test]
fn margins_are_learned_as_backward_induction_gives_them() {
    let trainer =
        Trainer::new(Stopping, (Some(5), 0), stopping_features()).nodes(1).random_plies(0);
    let mut line = String::new();
    let trainer = trainer.generations(8).positions(60_000);
    let weights = trainer.run(|progress| line = progress.to_string()).unwrap();
    assert!(line.contains("; against generation ") && line.contains(": margin 5"), "{line}");
    assert_eq!(weights.objective(), Objective::Margin);
    let (evaluator, mut expected) = (stopping_features().evaluator(&weights).unwrap(), 0.0);
    for left in 1..=5 {
        expected = (1..=6).map(|face| f64::from(100 * face).max(expected)).sum::<f64>() / 6.0;
        let learned = f64::from(evaluator.value(&(Some(left), 0), Side::FIRST));
        assert!((learned - expected).abs() < 8.0, "{left}: {learned} for {expected}");
    }
    assert!(evaluator.max_value() >= 600);
}

/// One side walks this many steps, at either of two paces, and scores 500 at the end.
struct Walk(u32);

impl Game for Walk {
    type State = u32;
    type Move = u32;

    fn legal_moves(&self, _: &u32, moves: &mut Vec<u32>) {
        moves.extend([1, 2]);
    }
    fn play(&self, steps: &mut u32, pace: &u32) {
        *steps += pace;
    }
    fn side_to_move(&self, _: &u32) -> Side {
        Side::FIRST
    }
    fn outcome(&self, &steps: &u32) -> Option<Outcome> {
        (steps >= self.0).then_some(Outcome::DRAW)
    }
    fn sides(&self) -> usize {
        1
    }
    fn margin(&self, _: &u32, _: Side) -> Option<i32> {
        Some(500)
    }
}

/// The value that is learned for a walk, from a first estimate.
fn value_of_walk(steps: u32, estimate: i32, max_plies: Option<usize>) -> i32 {
    let features = Features::new(FeatureSet::new("walk", 1), move |_: &u32, _, active| {
        active.add(0);
        active.offset(estimate);
    });
    let trainer = Trainer::new(Walk(steps), 0, features.clone()).match_games(0);
    let trainer = max_plies.into_iter().fold(trainer, Trainer::max_plies);
    let weights = trainer.exploration(0.0).lambda(1.0).generations(6).positions(20_000).run(|_| {});
    features.evaluator(&weights.unwrap()).unwrap().value(&0, Side::FIRST)
}

#[test]
fn a_long_game_is_played_to_its_end() {
    let value = value_of_walk(2_500, 0, None);
    assert!((480..=520).contains(&value), "{value}");
}

#[test]
fn a_game_that_is_cut_off_teaches_no_margin() {
    let value = value_of_walk(100, 500, Some(20));
    assert!((480..=520).contains(&value), "{value}");
}
