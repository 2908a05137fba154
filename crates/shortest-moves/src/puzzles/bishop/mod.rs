//! The fewest moves until a bishop lands on a white piece.

mod kogge_stone;
mod parse;

use board_geometry::Square;

use crate::{Answer, Drawing, Grid, Place};
use kogge_stone::Diagonals;
pub use parse::BishopError;

/// A chess board with one black bishop, which alone moves.
///
/// It slides any distance along a diagonal, never onto or through a black piece and never
/// through a white one. The square that it has left is empty.
///
/// ```
/// use shortest_moves::BishopPuzzle;
///
/// let board = ".oo.oooo.o..o.....o..................o...........*.*....*.**.*..";
/// let answer = BishopPuzzle::parse(board, "f8")?.solve();
/// assert_eq!(format!("{:?}", answer.path().unwrap()), "[f8, h6, c1]");
/// # Ok::<(), shortest_moves::BishopError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BishopPuzzle {
    white: u64,
    /// Without the bishop.
    black: u64,
    bishop: u64,
}

fn bit(square: Square) -> u64 {
    if square.is_within(8) { 1 << (8 * square.rank() + square.file()) } else { 0 }
}

fn square_at(index: u32) -> Square {
    Square::new(index as u8 % 8, index as u8 / 8).expect("a bit number makes a small square")
}

fn place(square: Square) -> Place {
    Place::new(7 - usize::from(square.rank()), square.file().into())
}

impl BishopPuzzle {
    /// A puzzle from two bitboards, with `a1` as bit 0, `b1` as bit 1 and `h8` as bit 63.
    ///
    /// # Errors
    /// If a square holds two pieces, or `bishop` is not one of `black`.
    pub fn new(white: u64, black: u64, bishop: Square) -> Result<Self, BishopError> {
        if white & black != 0 {
            return Err(BishopError::TwoPieces {
                square: square_at((white & black).trailing_zeros()),
            });
        }
        let puzzle = Self { white, black: black & !bit(bishop), bishop: bit(bishop) };
        match puzzle.bishop {
            0 => Err(BishopError::OffBoard { square: bishop }),
            bit if bit & black != 0 => Ok(puzzle),
            bit => Err(BishopError::NoBishop {
                square: bishop,
                found: if bit & white != 0 { 'o' } else { '.' },
            }),
        }
    }

    /// Where the bishop starts.
    pub fn bishop(&self) -> Square {
        square_at(self.bishop.trailing_zeros())
    }

    /// The white pieces, in the layout of [`new`](Self::new).
    pub fn white(&self) -> u64 {
        self.white
    }

    /// The black pieces, the bishop included, in the layout of [`new`](Self::new).
    pub fn black(&self) -> u64 {
        self.black | self.bishop
    }

    /// The fewest moves, or `None` if no white piece can be reached.
    #[inline]
    pub fn fewest_moves(&self) -> Option<usize> {
        self.flood_fill(&Diagonals::new(self.white, self.black), |_, _| {})
            .map(|(moves, _)| moves as usize)
    }

    /// The squares of a shortest path, the start first.
    pub fn solve(&self) -> Answer<Vec<Square>> {
        let diagonals = Diagonals::new(self.white, self.black);
        // Each move reaches a new square, and the bishop's colour has 32.
        let mut layers = [0; 32];
        let record = |moves: u32, reached| layers[moves as usize % 32] = reached;
        let Some((moves, mut at)) = self.flood_fill(&diagonals, record) else {
            return Answer::Unreachable;
        };
        let mut path = vec![self.bishop(); moves as usize + 1];
        for (stop, earlier) in path[1..].iter_mut().zip(&layers).rev() {
            *stop = square_at(at.trailing_zeros());
            // A slide can be made backwards, so it leads to the layer before.
            at = diagonals.slide(at & at.wrapping_neg()) & earlier;
        }
        Answer::Shortest(path)
    }

    /// BFS on a bitboard: widens the set of reached squares a move at a time, passing each set to
    /// `record`. Returns the number of moves and the white pieces first reached.
    #[inline(always)]
    fn flood_fill(
        &self,
        diagonals: &Diagonals,
        mut record: impl FnMut(u32, u64),
    ) -> Option<(u32, u64)> {
        let (mut reached, mut moves) = (self.bishop, 0);
        loop {
            record(moves, reached);
            let wider = diagonals.slide(reached);
            moves += 1;
            if wider & self.white != 0 {
                return Some((moves, wider & self.white));
            }
            if wider == reached {
                return None;
            }
            reached = wider;
        }
    }

    /// The puzzle as a case of the general one: a [`Grid`] with rank 8 at the top and the black
    /// pieces as obstacles, the bishop's place, and the white pieces as goals. A shortest path to
    /// any goal passes through no other, so the answers are the same.
    pub fn to_grid(&self) -> (Grid, Place, Vec<Place>) {
        let places = |set: u64| {
            (0..64).filter(move |index| set >> index & 1 == 1).map(|index| place(square_at(index)))
        };
        let grid = Grid::new(8, 8, places(self.black)).expect("a chess board is a grid");
        (grid, place(self.bishop()), places(self.white).collect())
    }

    /// A picture of the board with `path` on it.
    pub fn drawing(&self, path: &[Square]) -> Drawing {
        let (grid, bishop, goals) = self.to_grid();
        let path: Vec<Place> =
            path.iter().copied().filter(|square| square.is_within(8)).map(place).collect();
        Drawing::of_grid(&grid, bishop, &goals, &path)
    }

    /// The board as text, rank 8 first, with `#` on every square of `path` but its two ends.
    pub fn draw(&self, path: &[Square]) -> String {
        let passed = path.windows(2).flat_map(|leg| leg[0].between(leg[1]));
        let turns = path.iter().copied().skip(1).take(path.len().saturating_sub(2));
        let marked = passed.chain(turns).fold(0, |marked, square| marked | bit(square));
        let mut text = String::from("  a b c d e f g h\n");
        for rank in (0..8).rev() {
            text.push(char::from(b'1' + rank));
            for here in (0..8).map(|file| 1 << (8 * rank + file)) {
                let symbol = if marked & here != 0 {
                    '#'
                } else if self.white & here != 0 {
                    'o'
                } else if self.black() & here != 0 {
                    '*'
                } else {
                    '.'
                };
                text.extend([' ', symbol]);
            }
            text.push('\n');
        }
        text
    }
}
