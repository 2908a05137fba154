//! Matches and their statistics.

use std::collections::HashSet;

use game_search::Verdict::{Draw, Loss, Win};
use std::cmp::Ordering;

use game_search::{
    Cancel, Game, Limits, Match, MonteCarlo, Options, RandomPlayer, SearchError, Searcher,
    Searching, Side, Sprt, Tally, Turn, Verdict,
};

use crate::repetition::{Corridor, Token};
use example_games::connect_four::{Board, ConnectFour, evaluate};
use example_games::sticks::Sticks;
use example_games::tic_tac_toe::TicTacToe;

fn monte_carlo(playouts: u64) -> Searching<MonteCarlo<ConnectFour>> {
    Searching::new(MonteCarlo::new(ConnectFour, 0), Limits::new().nodes(playouts))
}

fn connect_four() -> Match<'static, ConnectFour> {
    Match::new(&ConnectFour, Board::default())
}

fn results(tally: Tally) -> [u64; 3] {
    [tally.wins(), tally.draws(), tally.losses()]
}

#[test]
fn equal_players_split_each_pair_exactly() {
    let leftmost = |turn: &Turn<'_, ConnectFour>| Some(turn.moves()[0]);
    let tally = connect_four()
        .games(60)
        .play(leftmost, leftmost, |tally| assert_eq!(tally.wins(), tally.losses()))
        .unwrap();
    assert!(tally.games() == 60 && tally.wins() > 20);
}

#[test]
fn a_seed_fixes_a_match_however_it_is_shared_out() {
    let play = |settings: Match<'_, ConnectFour>| {
        settings.play(monte_carlo(20), monte_carlo(10), |_| {}).unwrap()
    };
    let whole = play(connect_four().games(41).seed(7));
    assert_eq!(whole.games(), 41);
    assert_eq!(
        play(connect_four().games(30).seed(7))
            + play(connect_four().games(11).seed(7).first_pair(15)),
        whole
    );
    assert_ne!(play(connect_four().games(41).seed(8)), whole);
    assert_eq!(
        connect_four()
            .games(41)
            .seed(7)
            .threads(3)
            .play_parallel(|| (monte_carlo(20), monte_carlo(10)), |_| {}),
        Ok(whole)
    );
}

#[test]
fn a_sequential_test_stops_early_with_the_right_verdict() {
    let test = Sprt::new(0.0, 50.0);
    let settings = connect_four().games(u64::MAX).sprt(test);
    let stronger = settings.play(monte_carlo(100), RandomPlayer, |_| {}).unwrap();
    assert_eq!(test.verdict(&stronger), Some(Ordering::Greater));
    assert_eq!(
        test.verdict(&settings.play(RandomPlayer, monte_carlo(100), |_| {}).unwrap()),
        Some(Ordering::Less)
    );
    assert_eq!(
        settings.threads(2).play_parallel(|| (monte_carlo(100), RandomPlayer), |_| {}),
        Ok(stronger)
    );
}

#[test]
fn games_end_by_repetition_by_the_cap_by_forfeit_or_by_cancelling() {
    let corridor = Corridor { length: 50, last_ply: u32::MAX };
    let settings = || Match::new(&corridor, Token { place: 0, ply: 0 }).random_plies(0).games(2);
    let waits = |turn: &Turn<'_, Corridor>| (turn.history().len() < 4).then_some(0);
    assert_eq!(results(settings().play(waits, waits, |_| {}).unwrap()), [0, 2, 0]);

    let runs = |turn: &Turn<'_, Corridor>| turn.moves().iter().max().copied();
    assert_eq!(results(settings().max_plies(99).play(runs, runs, |_| {}).unwrap()), [1, 0, 1]);
    assert_eq!(results(settings().max_plies(98).play(runs, runs, |_| {}).unwrap()), [0, 2, 0]);

    let cheats = settings().play(|_: &Turn<'_, Corridor>| Some(9), runs, |_| {}).unwrap();
    assert_eq!((results(cheats), cheats.forfeits()), ([0, 0, 2], 2));

    let cancel = Cancel::new();
    assert_eq!(
        settings()
            .games(100)
            .cancel(&cancel)
            .play(runs, runs, |_| cancel.cancel())
            .unwrap()
            .games(),
        2
    );
}

/// Plays the first move, and loses its connection in its fifth game.
struct Remote(u32);

impl game_search::Player<TicTacToe> for Remote {
    fn choose(&mut self, turn: &Turn<'_, TicTacToe>) -> Result<Option<usize>, SearchError> {
        let lost = SearchError::External("the connection is lost".into());
        if self.0 < 5 { Ok(Some(turn.moves()[0])) } else { Err(lost) }
    }
    fn new_game(&mut self) {
        self.0 += 1;
    }
}

#[test]
fn a_failure_ends_the_match_and_is_not_scored() {
    let (settings, mut games) = (Match::new(&TicTacToe, [None; 9]).random_plies(0).threads(1), 0);
    let error = settings.play(RandomPlayer, Remote(0), |tally| games = tally.games()).unwrap_err();
    assert_eq!((error.to_string().as_str(), games), ("player 1 failed: the connection is lost", 4));
    assert_eq!(settings.play_parallel(|| (RandomPlayer, Remote(0)), |_| {}), Err(error));
    assert!(settings.threads(3).play_parallel(|| (Remote(0), RandomPlayer), |_| {}).is_err());
}

#[test]
fn given_openings_are_played_in_turn_with_both_sides() {
    let opening = |cell| std::array::from_fn(|index| (index == cell).then_some(Side::FIRST));
    let mut seen = Vec::new();
    let watcher = |turn: &Turn<'_, TicTacToe>| {
        let start = turn.history().first().unwrap_or(turn.state());
        seen.push((
            start.iter().position(Option::is_some).unwrap(),
            TicTacToe.side_to_move(turn.state()).index(),
        ));
        None
    };
    Match::new(&TicTacToe, [None; 9])
        .random_plies(0)
        .openings([opening(4), opening(0)])
        .games(6)
        .play(watcher, RandomPlayer, |_| {})
        .unwrap();
    assert_eq!(seen, [(4, 1), (4, 0), (0, 1), (0, 0), (4, 1), (4, 0)]);
    let finished =
        Match::new(&TicTacToe, [Some(Side::FIRST); 9]).play(RandomPlayer, RandomPlayer, |_| {});
    assert!(matches!(finished, Err(SearchError::GameOver(_))));
}

#[test]
fn a_player_is_told_the_game_so_far_and_a_new_seed_for_each_move() {
    let (mut plies, mut seeds) = (Vec::new(), HashSet::new());
    let watcher = |turn: &Turn<'_, Sticks>| {
        plies.push(turn.history().len());
        assert!(seeds.insert(turn.seed()));
        Some(1)
    };
    let settings = Match::new(&Sticks, (4, Side::FIRST)).random_plies(0).games(4);
    settings.play(watcher, |_: &Turn<'_, Sticks>| Some(1), |_| {}).unwrap();
    assert_eq!(plies, [0, 2, 1, 3, 0, 2, 1, 3]);
}

#[test]
fn a_random_opening_has_its_plies_and_never_ends_the_game() {
    // Of the three first moves, one takes the last stick.
    let mut piles = HashSet::new();
    let watcher = |turn: &Turn<'_, Sticks>| {
        piles.insert(turn.history().first().unwrap_or(turn.state()).0);
        None
    };
    let settings = Match::new(&Sticks, (3, Side::FIRST)).random_plies(1);
    assert_eq!(settings.play(watcher, RandomPlayer, |_| {}).unwrap().games(), 100);
    assert_eq!(piles, [1, 2].into());
}

#[test]
fn a_searcher_begins_each_game_afresh() {
    let play = |settings: Match<'_, ConnectFour>| {
        let [first, second] = [600, 600].map(|nodes| {
            let searcher =
                Searcher::with_options(ConnectFour, evaluate, Options::new().table_mb(1));
            Searching::new(searcher, Limits::new().nodes(nodes))
        });
        let tally = settings.play(first, second, |_| {}).unwrap();
        assert_eq!(tally.forfeits(), 0);
        tally
    };
    let pairs = (0..20).map(|pair| play(connect_four().games(2).first_pair(pair)));
    assert_eq!(pairs.reduce(|sum, pair| sum + pair), Some(play(connect_four().games(40))));
}

#[test]
fn a_stricter_test_needs_more_games() {
    let verdict = |error_rate| {
        let results = tally(&[(Win, Win, 30), (Loss, Loss, 10)]);
        Sprt::new(0.0, 100.0).error_rate(error_rate).verdict(&results)
    };
    // The log-likelihood ratio is 5.1, and Wald's bounds are ln 99 = 4.6 and ln 999 = 6.9.
    assert_eq!([0.01, 0.001].map(verdict), [Some(Ordering::Greater), None]);
}

fn tally(pairs: &[(Verdict, Verdict, usize)]) -> Tally {
    let each = pairs.iter().flat_map(|&(first, second, count)| {
        std::iter::repeat_n(Tally::of_pair(first, second), count)
    });
    each.fold(Tally::default(), |sum, pair| sum + pair)
}

#[test]
fn elo_and_its_interval_match_the_textbook() {
    // Pairs that are swept or lost are coin tosses: Wilson's interval for 75 of 100 is 65.70% to 82.45%.
    let elo = tally(&[(Win, Win, 75), (Loss, Loss, 25)]).elo();
    assert_eq!([elo.low(), elo.estimate(), elo.high()].map(f64::round), [113.0, 191.0, 269.0]);
    assert_eq!(
        tally(&[(Win, Win, 75), (Loss, Loss, 25)]).to_string(),
        "+150 =0 -50, 75.0%, +191 Elo (95%: +113 to +269)"
    );
    // The same share from steadier pairs is surer.
    assert!(tally(&[(Win, Draw, 100)]).elo().low() > 170.0);
    for extreme in [
        tally(&[]),
        tally(&[(Win, Win, 5)]),
        tally(&[(Loss, Loss, 5000)]),
        tally(&[(Draw, Draw, 3)]),
        Match::new(&Sticks, (1, Side::FIRST))
            .games(1)
            .play(RandomPlayer, RandomPlayer, |_| {})
            .unwrap(),
    ] {
        let elo = extreme.elo();
        assert!(
            -1200.0 <= elo.low()
                && elo.low() <= elo.estimate()
                && elo.estimate() <= elo.high()
                && elo.high() <= 1200.0,
            "{elo}"
        );
    }
}

#[test]
fn the_interval_and_the_test_err_as_often_as_they_say() {
    let play = |settings: Match<'_, TicTacToe>, seed| {
        settings.seed(seed).play(RandomPlayer, RandomPlayer, |_| {}).unwrap()
    };
    let settings = || Match::new(&TicTacToe, [None; 9]).random_plies(2);
    let elos = (0..1000).map(|seed| play(settings().games(100), seed).elo());
    let misses = elos.filter(|elo| elo.low() > 0.0 || elo.high() < 0.0).count();
    assert!((25..=70).contains(&misses), "{misses} in 1000");

    let test = Sprt::new(0.0, 40.0);
    let verdicts =
        (0..1000).map(|seed| test.verdict(&play(settings().games(u64::MAX).sprt(test), seed)));
    let false_alarms = verdicts.filter(|&verdict| verdict == Some(Ordering::Greater)).count();
    assert!((25..=70).contains(&false_alarms), "{false_alarms} in 1000");
}
