//! Games that a search cannot handle, or that have bad weights, get an error that says so.

use game_search::{
    BestReply, Expectimax, Limits, Match, MaxN, MonteCarlo, Outcome, Random, RandomPlayer, Request,
    Search, SearchError, Searcher, Searching, Side, Solver, check, expectimax, minimax,
};

use super::random_game::{DiceGame, Estimates, Vertex};

/// `plies` forced moves, and then a roll with `weights` that each side can win.
fn roll_after(plies: usize, weights: [u32; 2]) -> DiceGame {
    let vertex = |edges: &[usize], weights: &[u32], winner| Vertex {
        mover: 0,
        edges: edges.to_vec(),
        weights: weights.to_vec(),
        outcome: Outcome::win(Side::new(winner)),
        values: [0; 4],
        priority: 0,
    };
    let forced = (1..=plies).map(|next| vertex(&[next], &[], 0));
    let end =
        [vertex(&[plies + 1, plies + 2], &weights, 0), vertex(&[], &[], 0), vertex(&[], &[], 1)];
    DiceGame {
        vertices: forced.chain(end).collect(),
        sides: 2,
        has_margins: false,
        has_keys: true,
        doubts: false,
        has_policy: false,
    }
}

#[test]
fn the_searches_for_games_without_chance_refuse_it_wherever_they_meet_it() {
    let refusal = Some(SearchError::HasChance);
    for plies in [0, 1, 2, 9] {
        let (game, limits) = (&roll_after(plies, [1, 1]), || Limits::new().depth(plies as u32));
        let mut searcher = Searcher::new(game, Estimates);
        assert_eq!(searcher.search(&0, limits()).err(), refusal);
        assert_eq!(Solver::new(game).table_mb(1).solve(&0, Limits::new()).err(), refusal);
        assert_eq!(minimax(&game, Estimates, &0, plies as u32).err(), refusal);

        let sliced =
            searcher.start(Request::new(&0, Limits::new())).and_then(|()| searcher.resume(1_000));
        assert_eq!(sliced.err(), refusal);
        assert_eq!(searcher.threads(2).search(&0, limits()).err(), refusal);
    }
    assert!(SearchError::HasChance.to_string().contains("use Expectimax"));
}

#[test]
fn a_match_ends_if_a_player_cannot_handle_chance() {
    let mut game = roll_after(2, [1, 1]);
    // An only move would be played with no search.
    game.vertices[0].edges.push(2);
    let game = &game;
    let player = Searching::new(Searcher::new(game, Estimates), Limits::new());
    let error =
        Match::new(&game, 0).random_plies(0).play(player, RandomPlayer, |_| {}).unwrap_err();
    assert_eq!(
        error,
        SearchError::PlayerFailed { player: 0, cause: SearchError::HasChance.into() }
    );
}

#[test]
fn there_is_nothing_to_choose_where_chance_moves() {
    let (game, error) = (&roll_after(0, [1, 1]), Some(SearchError::ChanceToMove));
    assert_eq!(Expectimax::new(game, Estimates).search(&0, Limits::new()).err(), error);
    assert_eq!(MonteCarlo::new(game, 0).search(&0, Limits::new()).err(), error);
}

#[test]
fn bad_weights_are_an_error_everywhere() {
    for (weights, error) in
        [([0, 0], SearchError::ZeroWeights), ([u32::MAX, 1], SearchError::WeightsOverflow)]
    {
        let (game, request) = (&roll_after(3, weights), || Request::new(&0, Limits::new()));
        let (mut sliced, mut playouts) =
            (Expectimax::new(game, Estimates), MonteCarlo::new(game, 0));
        let errors = [
            sliced.run(request()).err(),
            expectimax(&game, Estimates, &0, 5, 100).err(),
            BestReply::new(game, Estimates).run(request()).err(),
            MaxN::new(game, Estimates).run(request()).err(),
            playouts.run(request()).err(),
            Random::new(0).roll(game, &3).err(),
        ];
        assert_eq!(errors.to_vec(), vec![Some(error.clone()); 6]);
        for search in [&mut sliced as &mut dyn Search<_>, &mut playouts.threads(2)] {
            search.start(request()).unwrap();
            assert_eq!(search.resume(100), Err(error.clone()));
            assert_eq!(search.resume(100), Err(SearchError::NotStarted));
        }

        for plies in [0, 4] {
            let settings = Match::new(game, 0).random_plies(plies);
            assert_eq!(settings.play(RandomPlayer, RandomPlayer, |_| {}), Err(error.clone()));
            assert_eq!(settings.play_many(&mut [RandomPlayer; 2], |_| {}), Err(error.clone()));
        }
        assert_eq!(check(game, &0).unwrap_err().code(), "weights");
    }
    assert_eq!(check(&roll_after(3, [u32::MAX, 0]), &0), Ok(()));
}

#[test]
fn the_checker_finds_a_margin_that_rewards_the_loser() {
    let mut game = DiceGame { has_margins: true, ..roll_after(1, [1, 1]) };
    (game.vertices[2].values, game.vertices[3].values) = ([2, -2, 0, 0], [-1, 1, 0, 0]);
    assert_eq!(check(&game, &0), Ok(()));
    game.vertices[3].values = [1, -1, 0, 0];
    assert_eq!(check(&game, &0).unwrap_err().code(), "margin");
}
