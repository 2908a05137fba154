use example_games::gomoku::{Board, SIZE};
use game_learning::{FeatureError, FeatureSet, Features, Windows};

/// Of a state: every line of six cells. Of a move: the four cells on each side of it, along each of its lines.
pub(crate) fn features() -> Result<Features<Board, u8>, FeatureError> {
    let lines = Windows::new(3).square_symmetries(SIZE).sliding(SIZE, SIZE);
    let mut set = FeatureSet::new("gomoku", 0);
    let lines =
        set.add_windows(&lines.window(0..6).window((0..6).map(|step| (SIZE + 1) * step)))?;
    let states = Features::new(set, move |board: &Board, side, active| {
        active.add_sets(&lines, [board.stones(side), board.stones(side.opponent())]);
    });
    Ok(states.with_moves(FeatureSet::new("gomoku moves", 1 << 16), |board, &cell: &u8, active| {
        for line in board.lines_around(cell) {
            let sides = line.map(|cells| (cells & 0x0f | cells >> 1 & 0xf0) as u8);
            // A line means the same from either end.
            active.add(
                u16::from_le_bytes(sides)
                    .min(u16::from_le_bytes(sides.map(u8::reverse_bits)))
                    .into(),
            );
        }
    }))
}
