//! The tutorial's last step: learns Connect Four, and plays the result against the evaluation of step 2.

use example_games::connect_four::{Board, ConnectFour, evaluate};
use game_learning::{FeatureSet, Features, Trainer, Windows};
use game_search::{Limits, Match, Searcher, Searching};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A cell is bit 8 × column + row. Each window is three columns by three rows.
    let mirror = (0..56).map(|cell| 8 * (6 - cell / 8) + cell % 8);
    let mut windows = Windows::new(3).symmetry(mirror);
    for corner in [0, 1, 2, 3, 8, 9, 10, 11, 16, 17, 18, 19] {
        windows = windows.window([0, 1, 2, 8, 9, 10, 16, 17, 18].map(|cell| corner + cell));
    }
    let mut set = FeatureSet::new("connect four", 2 * 64);
    let stones = set.add_windows(&windows)?;
    let features = Features::new(set, move |board: &Board, _, active| {
        active.add_sets(&stones, [board.own, board.own ^ board.stones]);
        for (first, threats) in [(0, board.own_threats), (64, board.other_threats)] {
            let mut cells = threats & !board.stones;
            while cells != 0 {
                active.add(first + cells.trailing_zeros() as usize);
                cells &= cells - 1;
            }
        }
    });

    let trainer = Trainer::new(ConnectFour, Board::default(), features.clone());
    let weights = trainer.threads(2).run(|progress| println!("{progress}"))?;
    let learned = Searcher::new(ConnectFour, features.evaluator(&weights)?);

    let limits = Limits::new().nodes(10_000);
    let handcrafted = Searching::new(Searcher::new(ConnectFour, evaluate), limits.clone());
    let settings = Match::new(&ConnectFour, Board::default()).games(600);
    let tally = settings.play(Searching::new(learned, limits), handcrafted, |_| {})?;
    println!("Learned against handcrafted: {tally}");
    Ok(())
}
