use game_learning::{FeatureError, FeatureSet, Features, Windows};

use example_games::othello::{Board, placements};

/// Patterns of discs, and each side's number of moves.
pub(crate) fn features() -> Result<Features<Board>, FeatureError> {
    let mut windows = Windows::new(3).square_symmetries(8);
    for row in 0..4 {
        windows = windows.window(8 * row..8 * row + 8);
    }
    for file in 0..3 {
        windows = windows.window((0..8 - file).map(|step| file + 9 * step));
    }
    windows = windows.window([0, 1, 2, 8, 9, 10, 16, 17, 18]);

    let mut set = FeatureSet::new("othello", 2 * 64).buckets(16);
    let discs = set.add_windows(&windows)?;
    Ok(Features::new(set, move |&Board { own, other, .. }, _, active| {
        active.add_sets(&discs, [own, other]);
        active.add(placements(own, other).count_ones() as usize);
        active.add(64 + placements(other, own).count_ones() as usize);
        active.bucket(((own | other).count_ones() as usize - 1) / 4);
    }))
}
