use game_learning::{FeatureError, FeatureSet, Features, Windows};
use game_search::Game;

use example_games::othello::{Board, Move, Othello, placements};

/// Of a state: patterns of discs, and each side's number of moves. Of a move: the discs around it, what it
/// flips, and the moves that it leaves.
pub(crate) fn features() -> Result<Features<Board, Move>, FeatureError> {
    let mut windows = Windows::new(3).square_symmetries(8);
    for row in 0..4 {
        windows = windows.window(8 * row..8 * row + 8);
    }
    for file in 0..5 {
        windows = windows.window((0..8 - file).map(|step| file + 9 * step));
    }
    windows = windows.window([0, 1, 2, 8, 9, 10, 16, 17, 18]);
    // The edge with its two X-squares, and a corner's two rows of five.
    windows = windows.window((0..8).chain([9, 14])).window((0..5).chain(8..13));

    let mut set = FeatureSet::new("othello", 2 * 64).buckets(16);
    let discs = set.add_windows(&windows)?;
    let states = Features::new(set, move |&Board { own, other, .. }, _, active| {
        active.add_sets(&discs, [own, other]);
        active.add(placements(own, other).count_ones() as usize);
        active.add(64 + placements(other, own).count_ones() as usize);
        active.bucket(((own | other).count_ones() as usize - 1) / 4);
    });

    let digits = |bits: usize| {
        [0, 1, 2, 3, 5, 6, 7, 8].iter().fold(0, |all, bit| 3 * all + (bits >> bit & 1))
    };
    let in_base_3: [usize; 512] = std::array::from_fn(digits);
    let set = FeatureSet::new("othello moves", 6 * 64 + 9 * 6561).buckets(8);
    Ok(states.with_moves(set, move |board: &Board, mv: &Move, active| {
        let (&Move::Place(square), mut next) = (mv, *board) else { return };
        let [column, row] =
            [square % 8, square / 8].map(|line| usize::from(line > 0) + usize::from(line == 7));
        let around = |discs: u64| {
            let rows = (u128::from(discs) << 9 >> square) as usize
                & [0x06_0606, 0x07_0707, 0x03_0303][column];
            in_base_3[(rows | rows >> 5 | rows >> 10) % 512]
        };
        active.add(square.into());
        active
            .add(6 * 64 + 6561 * (3 * row + column) + around(board.own) + 2 * around(board.other));
        active.bucket(((board.own | board.other).count_ones() as usize - 1) / 8);

        Othello.play(&mut next, mv);
        let (flips, empty) = (board.other & next.other, !(next.own | next.other));
        let beside =
            empty | (empty << 1 & !0x0101_0101_0101_0101) | (empty >> 1 & !0x8080_8080_8080_8080);
        let (frontier, replies) =
            (beside | beside << 8 | beside >> 8, placements(next.own, next.other));
        let counted = [
            flips & frontier,
            flips & !frontier,
            replies,
            replies & 0x8100_0000_0000_0081,
            placements(next.other, next.own),
        ];
        for (kind, squares) in (1..).zip(counted) {
            active.add(64 * kind + squares.count_ones() as usize);
        }
    }))
}
