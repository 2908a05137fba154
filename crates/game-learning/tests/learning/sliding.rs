//! Sliding windows, on a board of more than 128 cells.

use std::thread;

use game_learning::{FeatureSet, Features, LearnedEvaluator, Trainer, Windows};
use game_search::{Game, Outcome, Random, Side};

const SIZE: usize = 13;

/// Each cell is 0, or 1 for the mover's stone and 2 for the opponent's.
#[derive(Clone, Copy)]
struct Board {
    cells: [u8; SIZE * SIZE],
    mover: Side,
}

/// Whoever makes three in a row or a column wins.
struct Three;

impl Game for Three {
    type State = Board;
    type Move = usize;

    fn legal_moves(&self, board: &Board, moves: &mut Vec<usize>) {
        moves.extend((0..SIZE * SIZE).filter(|&cell| board.cells[cell] == 0));
    }
    fn play(&self, board: &mut Board, &cell: &usize) {
        board.cells[cell] = 1;
        *board = Board {
            cells: board.cells.map(|state| (3 - state) % 3),
            mover: board.mover.opponent(),
        };
    }
    fn side_to_move(&self, board: &Board) -> Side {
        board.mover
    }
    fn outcome(&self, &Board { cells, mover }: &Board) -> Option<Outcome> {
        let is_line =
            |first: usize, step: usize| (0..3).all(|n| cells.get(first + n * step) == Some(&2));
        let is_lost = (0..SIZE * SIZE)
            .any(|cell| is_line(cell, SIZE) || (cell % SIZE + 2 < SIZE && is_line(cell, 1)));
        is_lost.then(|| Outcome::loss(mover)).or((!cells.contains(&0)).then_some(Outcome::DRAW))
    }
}

fn features(by_sets: bool) -> Features<Board> {
    let mut set = FeatureSet::new("three", 0);
    let lines = Windows::new(3).square_symmetries(SIZE).sliding(SIZE, SIZE).window(0..3);
    let lines = set.add_windows(&lines).unwrap();
    assert_eq!((lines.window_count(), set.feature_count()), (2 * SIZE * (SIZE - 2), 27));
    Features::new(set, move |board: &Board, _, active| {
        if !by_sets {
            return active.add_cells(&lines, |cell| board.cells[cell].into());
        }
        // The last bit is in no window.
        let mut sets = [[0, 0, 1 << 63], [0u64; 3]];
        for (cell, &state) in board.cells.iter().enumerate().filter(|(_, state)| **state > 0) {
            sets[usize::from(state) - 1][cell / 64] |= 1 << (cell % 64);
        }
        active.add_sets(&lines, sets);
    })
}

fn board_with(stones: impl IntoIterator<Item = (usize, u8)>) -> Board {
    let mut board = Board { cells: [0; SIZE * SIZE], mover: Side::FIRST };
    stones.into_iter().for_each(|(cell, state)| board.cells[cell] = state);
    board
}

#[test]
fn a_shape_is_known_everywhere_and_an_update_gives_what_a_fresh_sum_does() {
    let mut evaluators = Vec::new();
    for width in [1, 16, 64] {
        let trainer = Trainer::new(Three, board_with([]), features(false)).width(width);
        let weights = trainer.generations(1).positions(1_500).match_games(0).run(|_| {}).unwrap();
        evaluators
            .extend([false, true].map(|by_sets| features(by_sets).evaluator(&weights).unwrap()));
    }
    let value =
        |evaluator: &LearnedEvaluator<Board>, board: &Board| evaluator.value(board, Side::FIRST);

    for evaluator in &evaluators {
        // The mover has a pair to complete.
        let pair =
            |first: usize, step| value(evaluator, &board_with([(first, 1), (first + step, 1)]));
        assert_eq!([pair(7 * SIZE + 8, 1), pair(9 * SIZE + 3, SIZE)], [pair(2 * SIZE + 2, 1); 2]);
        assert!(pair(2 * SIZE + 2, 1) > pair(2 * SIZE + 2, 5 * SIZE + 5));
    }

    let (mut random, mut board) = (Random::new(1), board_with([]));
    for _ in 0..100 {
        for _ in 0..random.below(20) {
            board.cells[random.below((SIZE * SIZE) as u64) as usize] = random.below(3) as u8;
        }
        for pair in evaluators.chunks(2) {
            // A new thread has seen no earlier board.
            let fresh =
                thread::scope(|scope| scope.spawn(|| value(&pair[0], &board)).join().unwrap());
            assert_eq!([value(&pair[0], &board), value(&pair[1], &board)], [fresh; 2]);
        }
    }
}
