//! The small game, against published counts and a naive twin on coordinates.

use std::collections::HashSet;

use chinese_checkers::{Hex, Rhombus, RhombusCounts, RhombusPosition};
use game_search::{Game, Limits, NumberedGame, Random, Retrograde, Score, Side, check};

fn assert_published(is_wanted: impl Fn(u64) -> bool) {
    let mut rows = 0;
    for line in include_str!("../data/solved.tsv").lines().skip(1) {
        let row: Vec<u64> = line.split('\t').take(6).map(|cell| cell.parse().unwrap()).collect();
        if is_wanted(row[2]) {
            let game = Rhombus::new(row[0] as usize, row[1] as usize).unwrap();
            let table =
                Retrograde::new(game).distances(false).solve_numbered(Limits::new()).unwrap();
            let counts = RhombusCounts::of(&table).unwrap();
            assert_eq!(
                [counts.positions(), counts.wins(), counts.draws(), counts.illegal()],
                row[2..]
            );
            rows += 1;
        }
    }
    assert!(rows > 0);
}

#[test]
fn the_small_games_have_the_published_counts() {
    assert_published(|positions| positions < 10_000_000);
}

#[test]
#[ignore = "takes half a minute"]
fn three_men_on_seven_by_seven_have_the_published_counts() {
    assert_published(|positions| positions == 559_352_640);
}

/// The rules on lists of coordinates.
struct Naive {
    side: i32,
    goals: [Vec<Hex>; 2],
}

impl Naive {
    fn has_won(&self, men: &[Vec<Hex>; 2], player: usize) -> bool {
        let goal = &self.goals[player];
        goal.iter().all(|hole| men.concat().contains(hole))
            && goal.iter().any(|hole| men[player].contains(hole))
    }

    fn moves(&self, men: &[Vec<Hex>; 2], mover: usize) -> HashSet<(Hex, Hex)> {
        let mut moves = HashSet::new();
        for (index, &from) in men[mover].iter().enumerate() {
            let is_taken = |hole: Hex| hole != from && men.concat().contains(&hole);
            let is_free = |&hole: &Hex| {
                [hole.x(), hole.y()].iter().all(|at| (0..self.side).contains(at)) && !is_taken(hole)
            };
            let mut reached = vec![from];
            for next in 0.. {
                let Some(&hole) = reached.get(next) else { break };
                for landing in hole
                    .neighbours()
                    .into_iter()
                    .filter(|&over| is_taken(over))
                    .map(|over| over + over - hole)
                {
                    if is_free(&landing) && !reached.contains(&landing) {
                        reached.push(landing);
                    }
                }
            }
            for to in
                reached.into_iter().skip(1).chain(from.neighbours().into_iter().filter(is_free))
            {
                let mut after = men.clone();
                after[mover][index] = to;
                if !self.has_won(&after, 1 - mover) {
                    moves.insert((from, to));
                }
            }
        }
        moves
    }
}

fn armies(game: &Rhombus, position: RhombusPosition) -> [Vec<Hex>; 2] {
    [Side::FIRST, Side::SECOND].map(|side| game.men(position, side))
}

fn children(game: &Rhombus, position: RhombusPosition) -> Vec<((Hex, Hex), RhombusPosition)> {
    let mut moves = Vec::new();
    game.legal_moves(&position, &mut moves);
    let after = |mv: &chinese_checkers::RhombusMove| {
        let mut child = position;
        game.play(&mut child, mv);
        ((mv.from(), mv.to()), child)
    };
    moves.iter().map(after).collect()
}

#[test]
fn moves_results_and_predecessors_follow_the_naive_rules() {
    let mut random = Random::new(2019);
    for (side, men) in
        [(2, 1), (2, 2), (3, 2), (3, 3), (4, 4), (4, 6), (5, 3), (8, 2), (9, 2), (11, 2)]
    {
        let game = Rhombus::new(side, men).unwrap();
        check(&game, &game.start()).unwrap();
        let [first, second] = armies(&game, game.start());
        let (naive, side) = (Naive { side: side as i32, goals: [second, first] }, side as i32);
        for _ in 0..600 {
            let mut holes: Vec<_> =
                (0..side * side).map(|hole| Hex::new(hole % side, hole / side)).collect();
            let mut take = |_| holes.swap_remove(random.below(holes.len() as u64) as usize);
            let men: [Vec<Hex>; 2] = [(); 2].map(|()| (0..men).map(&mut take).collect());
            let mover = random.below(2) as usize;
            let position = game.position([&men[0], &men[1]], Side::new(mover));
            assert_eq!(position.is_err(), naive.has_won(&men, mover));
            let Ok(position) = position else { continue };

            let moves = naive.moves(&men, mover);
            let is_lost = naive.has_won(&men, 1 - mover) || moves.is_empty();
            assert_eq!(game.outcome(&position).is_some(), is_lost);
            let mut earlier = Vec::new();
            for (ends, child) in if is_lost { Vec::new() } else { children(&game, position) } {
                assert!(
                    moves.contains(&ends) && game.men(child, Side::new(mover)).contains(&ends.1)
                );
                earlier.clear();
                game.predecessors(&child, &mut earlier);
                assert!(earlier.contains(&position));
            }
            assert!(is_lost || children(&game, position).len() == moves.len());
            earlier.clear();
            game.predecessors(&position, &mut earlier);
            for parent in earlier {
                assert!(!naive.has_won(&armies(&game, parent), 1 - mover));
                assert!(children(&game, parent).iter().any(|&(_, child)| child == position));
            }
        }
    }
}

#[test]
fn the_winner_gets_home_in_the_plies_that_keys_and_numbers_both_give() {
    let game = Rhombus::new(4, 3).unwrap();
    let keyed = Retrograde::new(game.clone()).solve(&game.start(), Limits::new()).unwrap();
    let numbered = Retrograde::new(game.clone()).solve_numbered(Limits::new()).unwrap();
    assert_eq!(RhombusCounts::of(&keyed), None);
    assert_eq!(RhombusCounts::of(&numbered).unwrap().wins(), 154_726);
    let (mut position, mut plies) = (game.start(), 0);
    while let Some(mv) = numbered.best(&position) {
        assert_eq!(keyed.score(&position), numbered.score(&position));
        game.play(&mut position, &mv);
        plies += 1;
    }
    assert_eq!(keyed.score(&game.start()), Some(Score::WinIn(plies)));
}

#[test]
fn the_default_table_plays_every_win_out() {
    let game = Rhombus::new(5, 2).unwrap();
    let table = Retrograde::new(game.clone()).solve_numbered(Limits::new()).unwrap();
    let mut wins = 0;
    for mut position in (0..game.state_count()).filter_map(|number| game.state(number)) {
        if let Some(Score::WinIn(plies)) = table.score(&position) {
            let winner = game.side_to_move(&position);
            for _ in 0..plies {
                let mv = table.best(&position).unwrap();
                game.play(&mut position, &mv);
            }
            assert_eq!(game.outcome(&position).unwrap().winners(2).next(), Some(winner));
            wins += 1;
        }
    }
    assert!(wins > 1_772);
}

#[test]
fn bad_games_and_positions_are_refused() {
    let code = |(side, men)| Rhombus::new(side, men).unwrap_err().code();
    assert_eq!(
        [(1, 1), (12, 1), (usize::MAX, 1), (9, 10), (11, 55)].map(code),
        ["beyond-limit"; 5]
    );
    assert_eq!([(7, 0), (7, 5), (3, 4), (3, 6), (7, usize::MAX)].map(code), ["bad-army"; 5]);

    let (game, home) = (Rhombus::new(3, 1).unwrap(), [Hex::new(0, 0)]);
    let code = |other: &[Hex], side| game.position([&home, other], side).unwrap_err().code();
    assert_eq!(
        [&home, &[Hex::new(3, 0)], &[Hex::new(0, -1)]].map(|men| code(men, Side::FIRST)),
        ["bad-hole"; 3]
    );
    assert_eq!(
        (code(&[], Side::FIRST), code(&[Hex::new(1, 1)], Side::new(2))),
        ("bad-army", "bad-turn")
    );

    let other = Rhombus::new(7, 2).unwrap().start();
    let table = Retrograde::new(game.clone()).solve_numbered(Limits::new()).unwrap();
    assert_eq!((table.score(&other), game.men(other, Side::FIRST)), (None, Vec::new()));
}
