//! Tic-tac-toe in four methods.

use game_search::{Game, Outcome, Side};

/// The rules.
#[derive(Clone, Copy, Debug)]
pub struct TicTacToe;

/// The cells, row by row.
pub type Board = [Option<Side>; 9];

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

impl Game for TicTacToe {
    type State = Board;
    type Move = usize;

    #[inline]
    fn legal_moves(&self, board: &Board, moves: &mut Vec<usize>) {
        moves.extend((0..9).filter(|&cell| board[cell].is_none()));
    }
    #[inline]
    fn play(&self, board: &mut Board, &cell: &usize) {
        board[cell] = Some(self.side_to_move(board));
    }
    #[inline]
    fn side_to_move(&self, board: &Board) -> Side {
        Side::new(board.iter().flatten().count() % 2)
    }
    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        let owner = |[a, b, c]: [Option<Side>; 3]| a.filter(|_| a == b && b == c);
        let winner = LINES.iter().find_map(|line| owner(line.map(|cell| board[cell])));
        winner.map(Outcome::win).or((!board.contains(&None)).then_some(Outcome::DRAW))
    }
}
