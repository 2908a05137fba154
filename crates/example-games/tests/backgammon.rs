//! Backgammon's plays, against a twin that tries every die on every checker as the rules are written.

use std::collections::BTreeSet;

use example_games::backgammon::{BAR, Backgammon, Board, Checkers, Dice, OFF, POINT};
use example_games::game_search::{Checker, Game, Random, Side};

/// The mover's counts and the opponent's, each from its own end.
type Counts = [[u8; 26]; 2];

fn counts(sides: [&Checkers; 2]) -> Counts {
    sides.map(|side| std::array::from_fn(|point| side.on(point as u8)))
}

fn step([mut own, mut other]: Counts, from: usize, die: usize) -> Option<Counts> {
    let (to, is_empty_behind) =
        (from.saturating_sub(die), |point: usize| own[point + 1..].iter().all(|&count| count == 0));
    let may_land = match to {
        0 => is_empty_behind(6) && (from == die || is_empty_behind(from)),
        _ => other[25 - to] < 2,
    };
    if own[from] == 0 || (own[25] > 0 && from != 25) || !may_land {
        return None;
    }
    own[from] -= 1;
    own[to] += 1;
    if to > 0 {
        other[25] += std::mem::take(&mut other[25 - to]);
    }
    Some([own, other])
}

/// The positions after as many of `dice` as can be played in this order, and how many that is.
fn after(start: Counts, dice: &[usize]) -> (usize, BTreeSet<Counts>) {
    let mut reached = BTreeSet::from([start]);
    for (played, &die) in dice.iter().enumerate() {
        let steps = |&counts: &Counts| {
            let finished = (counts[0][0] == 15).then_some(counts);
            (1..=25).filter_map(move |from| step(counts, from, die)).chain(finished)
        };
        let next: BTreeSet<_> = reached.iter().flat_map(steps).collect();
        if next.is_empty() {
            return (played, reached);
        }
        reached = next;
    }
    (dice.len(), reached)
}

fn legal_results(start: Counts, high: usize, low: usize) -> BTreeSet<Counts> {
    if high == low {
        return after(start, &[high; 4]).1;
    }
    match (after(start, &[high, low]), after(start, &[low, high])) {
        ((2, one), (2, other)) => &one | &other,
        ((high_first, _), (low_first, other)) if low_first > high_first => other,
        ((_, one), _) => one,
    }
}

#[test]
fn there_is_one_play_for_each_position_that_the_rules_allow() {
    let (mut random, mut moves) = (Random::new(1), Vec::new());
    for _ in 0..300 {
        let mut board = Board::START;
        while let Some(roll) = random.roll(&Backgammon, &board).unwrap() {
            Backgammon.play(&mut board, &roll);
            let Dice::Rolled(high, low) = board.dice else { panic!("{board:?}") };
            moves.clear();
            Backgammon.legal_moves(&board, &mut moves);
            let result = |mv| {
                let mut next = board;
                Backgammon.play(&mut next, mv);
                counts([&next.other, &next.own])
            };
            let mut results: Vec<_> = moves.iter().map(result).collect();
            results.sort_unstable();
            let expected =
                legal_results(counts([&board.own, &board.other]), high.into(), low.into());
            assert_eq!(results, Vec::from_iter(expected), "{board:?}");
            Backgammon.play(&mut board, random.pick(&moves).unwrap());
        }
    }
}

#[test]
fn a_gammon_counts_twice_and_a_backgammon_three_times() {
    for (loser, points) in [
        (&[(OFF, 1), (BAR, 14)][..], 1),
        (&[(18, 15)], 2),
        (&[(1, 14), (19, 1)], 3),
        (&[(1, 14), (BAR, 1)], 3),
    ] {
        let (own, other) = (Checkers::new(loser), Checkers::new(&[(OFF, 15)]));
        let end = Board { own, other, dice: Dice::Due, mover: Side::SECOND };
        let margins = [Side::FIRST, Side::SECOND].map(|side| Backgammon.margin(&end, side));
        assert_eq!(margins, [Some(points * POINT), Some(-points * POINT)]);
    }
}

#[test]
fn the_checker_finds_no_fault() {
    Checker::new().games(20).run(&Backgammon, &Board::START).unwrap();
}
