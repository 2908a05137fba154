//! Games with hidden information.

use example_games::hearts::{Hearts, POINT, Table};
use game_learning::{FeatureSet, Features, Trainer, Weights};
use game_search::{Evaluator, Game, Match, Outcome, Player, Random, RandomPlayer, Side, Turn};

/// The first side is dealt a coin that the second cannot see. The second then guesses it for 100, or takes 30.
#[derive(Clone, Copy)]
struct Guess;

const TAKE: usize = 2;

impl Game for Guess {
    type State = Vec<usize>;
    type Move = usize;

    fn sample_chance(&self, state: &Vec<usize>, random: &mut Random) -> Option<usize> {
        state.is_empty().then(|| random.below(2) as usize)
    }
    fn legal_moves(&self, _: &Vec<usize>, moves: &mut Vec<usize>) {
        moves.extend([0, 1, TAKE]);
    }
    fn play(&self, state: &mut Vec<usize>, &mv: &usize) {
        state.push(mv);
    }
    fn side_to_move(&self, _: &Vec<usize>) -> Side {
        Side::SECOND
    }
    fn outcome(&self, state: &Vec<usize>) -> Option<Outcome> {
        (state.len() == 2).then_some(Outcome::DRAW)
    }
    fn margin(&self, state: &Vec<usize>, side: Side) -> Option<i32> {
        let won = if state[1] == TAKE { 30 } else { 100 * i32::from(state[0] == state[1]) };
        Some(if side == Side::SECOND { won } else { -won })
    }
    fn information_key(&self, state: &Vec<usize>, side: Side) -> Option<u64> {
        Some(if side == Side::FIRST { state[0] as u64 } else { 0 })
    }
    fn determinize(&self, state: &mut Vec<usize>, side: Side, random: &mut Random) {
        if side == Side::SECOND {
            state[0] = random.below(2) as usize;
        }
    }
}

#[test]
fn self_play_does_not_look_at_what_is_hidden() {
    let features =
        Features::new(FeatureSet::new("guess", 4), |state: &Vec<usize>, side, active| {
            active.add(2 * state.len() + side.index())
        });
    let trainer = Trainer::new(Guess, Vec::new(), features.clone()).random_plies(0).lambda(1.0);
    let weights = trainer.generations(1).positions(100_000).run(|_| {}).unwrap();
    let weights = Weights::from_bytes(&weights.to_bytes()).unwrap();
    let mut evaluator = features.evaluator(&weights).unwrap();
    // A guess is right half of the time. One that saw the coin would always get 100.
    for (side, expected) in [(Side::FIRST, -50), (Side::SECOND, 50)] {
        let value = evaluator.evaluate_for(&Guess, &vec![0], side);
        assert!((value - expected).abs() < 8, "{side}: {value}");
    }
}

#[test]
fn hearts_is_learned_from_what_a_side_sees_online_and_from_shards() {
    let features =
        Features::new(FeatureSet::new("hearts", 3 * 52), |table: &Table, side, active| {
            let is_taking = table.best().is_some_and(|(_, taker)| taker == side);
            let sets =
                [table.hand(side), table.played(), if is_taking { table.trick() } else { 0 }];
            for (first, set) in (0..).step_by(52).zip(sets) {
                (0..52)
                    .filter(|card| set >> card & 1 == 1)
                    .for_each(|card| active.add(first + card));
            }
            active.offset(-POINT * i32::from(table.points(side)));
        });
    for shards in [None, Some(2)] {
        let trainer = Trainer::new(Hearts, Table::default(), features.clone()).match_games(0);
        let trainer =
            shards.into_iter().fold(trainer, Trainer::shards).generations(2).positions(100_000);
        let evaluator = features.evaluator(&trainer.run(|_| {}).unwrap()).unwrap();
        let greedy = |turn: &Turn<'_, Hearts>| {
            turn.moves().iter().copied().max_by_key(|action| {
                let mut next = *turn.state();
                Hearts.play(&mut next, action);
                evaluator.value(&next, Hearts.side_to_move(turn.state()))
            })
        };
        let mut players: [Box<dyn Player<Hearts>>; 4] = [
            Box::new(greedy),
            Box::new(RandomPlayer),
            Box::new(RandomPlayer),
            Box::new(RandomPlayer),
        ];
        let standings = Match::new(&Hearts, Table::default())
            .games(1_000)
            .play_many(&mut players, |_| {})
            .unwrap();
        assert!(
            standings.players()[0].margin().unwrap().low() > -4.5 * f64::from(POINT),
            "{standings}"
        );
    }
}
