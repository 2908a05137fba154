//! Matches with dice, margins, and any number of players.

use std::cell::RefCell;

use game_search::{
    Game, Match, Outcome, Player, RandomPlayer, SearchError, Side, Standings, Turn, Verdict,
};

/// Each side in turn gets a roll, a 1 three times in four and else a 5, and then adds 0 or 1 to it.
/// Its margin is the sum, and the highest sums win.
struct HighRoll {
    sides: usize,
}

impl Game for HighRoll {
    type State = Vec<i32>;
    type Move = i32;

    fn legal_moves(&self, _: &Vec<i32>, moves: &mut Vec<i32>) {
        moves.extend([0, 1]);
    }
    fn chance_moves(&self, played: &Vec<i32>, moves: &mut Vec<(i32, u32)>) {
        if played.len().is_multiple_of(2) {
            moves.extend([(1, 3), (9, 0), (5, 1)]);
        }
    }
    fn play(&self, played: &mut Vec<i32>, mv: &i32) {
        played.push(*mv);
    }
    fn side_to_move(&self, played: &Vec<i32>) -> Side {
        Side::new(played.len() / 2)
    }
    fn outcome(&self, played: &Vec<i32>) -> Option<Outcome> {
        let sums = || played.chunks(2).map(|turn| turn.iter().sum::<i32>());
        let verdict = |sum| if Some(sum) == sums().max() { Verdict::Win } else { Verdict::Loss };
        let with = |outcome: Outcome, (side, sum)| outcome.with(Side::new(side), verdict(sum));
        (played.len() == 2 * self.sides).then(|| sums().enumerate().fold(Outcome::DRAW, with))
    }
    fn margin(&self, played: &Vec<i32>, side: Side) -> Option<i32> {
        Some(played[2 * side.index()..][..2].iter().sum())
    }
    fn sides(&self) -> usize {
        self.sides
    }
}

fn adding(number: i32) -> impl Player<HighRoll> {
    move |_: &Turn<'_, HighRoll>| Some(number)
}

fn settings(game: &HighRoll) -> Match<'_, HighRoll> {
    Match::new(game, Vec::new()).random_plies(0)
}

#[test]
fn both_games_of_a_pair_get_the_same_dice() {
    let (game, seen) = (HighRoll { sides: 2 }, RefCell::new(Vec::new()));
    let player = |number| {
        let seen = &seen;
        move |turn: &Turn<'_, HighRoll>| {
            seen.borrow_mut().extend(turn.state().last());
            Some(number)
        }
    };
    settings(&game).games(2_000).play(player(0), player(1), |_| {}).unwrap();
    let seen: Vec<i32> = seen.into_inner();
    assert!(seen.len() == 4_000 && seen.chunks(4).all(|pair| pair[..2] == pair[2..]));
    let fives = seen.iter().filter(|&&roll| roll == 5).count();
    assert!((880..1120).contains(&fives) && !seen.contains(&9), "{fives}");
}

#[test]
fn in_a_round_each_player_has_each_seat_once_and_the_order_varies() {
    let (game, seen) = (HighRoll { sides: 4 }, RefCell::new(Vec::new()));
    let mut players = [0, 1, 2, 3].map(|number| {
        let seen = &seen;
        move |turn: &Turn<'_, HighRoll>| {
            seen.borrow_mut().push((number, turn.state().len() / 2, turn.state().last().copied()));
            Some(0)
        }
    });
    let standings = settings(&game).games(197).play_many(&mut players, |_| {}).unwrap();
    assert_eq!(standings.games(), 200);
    let mut orders = std::collections::HashSet::new();
    for round in seen.borrow().chunks(16) {
        let seats: std::collections::HashSet<_> =
            round.iter().map(|turn| (turn.0, turn.1)).collect();
        assert_eq!(seats.len(), 16);
        assert!(round.iter().all(|turn| turn.2 == round[turn.1].2));
        orders.insert([round[0].0, round[1].0, round[2].0]);
    }
    assert!(orders.len() > 18);
    // Equal players with the same dice come out exactly equal.
    assert!(standings.players().iter().all(|player| player.share() == 0.25));
}

#[test]
fn the_intervals_hold_the_true_share_and_margin_19_times_in_20() {
    // The player who adds 1 wins if it rolls a 5, or if nobody does. Its mean roll is 2.
    let (game, share, margin) = (HighRoll { sides: 3 }, 0.25 + 0.75f64.powi(3), 3.0);
    let mut misses = [0, 0];
    for seed in 0..400 {
        let standings =
            settings(&game).seed(seed).games(300).play_many(&mut [1, 0, 0].map(adding), |_| {});
        let first = standings.unwrap().players()[0];
        for (misses, (mean, truth)) in misses
            .iter_mut()
            .zip([(first.share_interval(), share), (first.margin().unwrap(), margin)])
        {
            *misses += u32::from(!(mean.low()..=mean.high()).contains(&truth));
        }
    }
    assert!(misses.iter().all(|misses| (5..=36).contains(misses)), "{misses:?}");
}

#[test]
fn shards_and_threads_give_the_same_standings() {
    let game = HighRoll { sides: 3 };
    let play = |first, games| {
        settings(&game)
            .first_pair(first)
            .games(games)
            .play_many(&mut [RandomPlayer; 5], |_| {})
            .unwrap()
    };
    let whole = play(0, 100);
    assert_eq!(Standings::default() + play(12, 40) + play(0, 60), whole);
    assert!(whole.players().iter().all(|player| player.games() == 60));
    assert_eq!(
        settings(&game).threads(3).play_many_parallel(|| vec![RandomPlayer; 5], |_| {}),
        Ok(whole)
    );
}

#[test]
fn an_illegal_move_forfeits_and_a_failure_ends_the_match() {
    struct Disconnected;

    impl Player<HighRoll> for Disconnected {
        fn choose(&mut self, _: &Turn<'_, HighRoll>) -> Result<Option<i32>, SearchError> {
            Err(SearchError::External("no answer".into()))
        }
    }

    let game = HighRoll { sides: 3 };
    let standings = settings(&game).games(6).play_many(&mut [0, 7, 1].map(adding), |_| {}).unwrap();
    let results = standings.players().iter().map(|player| (player.forfeits(), player.share()));
    assert_eq!(results.collect::<Vec<_>>(), [(0, 0.5), (6, 0.0), (0, 0.5)]);
    // A margin of 0 for the forfeits would rank the player who gave up above one who played on and lost.
    let honest = settings(&game).games(6).play_many(&mut [0, 0, 1].map(adding), |_| {}).unwrap();
    assert!(
        honest.players()[1].margin().is_some()
            && (honest + standings).players()[1].margin().is_none()
    );

    let mut players: [Box<dyn Player<_>>; 3] =
        [Box::new(RandomPlayer), Box::new(RandomPlayer), Box::new(Disconnected)];
    let error = settings(&game).play_many(&mut players, |_| {}).unwrap_err();
    assert_eq!(error.to_string(), "player 2 failed: no answer");
    let error = settings(&game).play_many(&mut players[..2], |_| {}).unwrap_err();
    assert!(matches!(error, SearchError::TooFewPlayers { players: 2, sides: 3, .. }));
}

#[test]
fn monte_carlo_plays_for_the_expected_margin() {
    let report = game_search::MonteCarlo::new(HighRoll { sides: 2 }, 1)
        .search(&vec![5], game_search::Limits::new().nodes(2_000))
        .unwrap();
    assert_eq!((*report.best(), report.score()), (1, game_search::Score::Estimate(6)));
}

#[test]
fn a_match_of_two_has_margins_and_a_match_of_many_has_elo() {
    let game = HighRoll { sides: 2 };
    let tally = settings(&game).games(400).play(adding(1), adding(0), |_| {}).unwrap();
    let standings = settings(&game).games(400).play_many(&mut [1, 0].map(adding), |_| {}).unwrap();
    let first = standings.players()[0];
    assert_eq!(
        (tally.margin(), tally.share_interval(), tally.elo()),
        (first.margin(), first.share_interval(), first.elo())
    );
    assert!(tally.margin().is_some_and(|margin| margin.low() > 0.0), "{tally}");

    // Equal players each get a third of the points, which is no lead.
    let game = HighRoll { sides: 3 };
    let standings =
        settings(&game).games(300).play_many(&mut [0, 0, 0].map(adding), |_| {}).unwrap();
    assert!(standings.players().iter().all(|player| player.elo().estimate().abs() < 1e-9));
}
