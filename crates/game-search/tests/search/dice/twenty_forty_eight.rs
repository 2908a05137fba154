//! 2048, which has one side.

use example_games::twenty_forty_eight::{Grid, TwentyFortyEight, evaluate};
use game_search::{Checker, Expectimax, Limits, Match, Player, RandomPlayer, Searching};

#[test]
fn expectimax_makes_the_512_tile_and_random_play_does_not() {
    let game = TwentyFortyEight { goal: 9 };
    Checker::new().games(10).run(&game, &Grid::START).unwrap();
    let search =
        Searching::new(Expectimax::new(game, evaluate).table_mb(1), Limits::new().depth(3));
    let mut players: [Box<dyn Player<_>>; 2] = [Box::new(search), Box::new(RandomPlayer)];
    let standings =
        Match::new(&game, Grid::START).games(20).play_many(&mut players, |_| {}).unwrap();
    let results = standings.players().iter().map(|player| (player.wins(), player.losses()));
    assert_eq!(results.collect::<Vec<_>>(), [(10, 0), (0, 10)]);
}
