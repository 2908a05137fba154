//! Chess pieces on large grids and the generic search, beside `pathfinding`, and how they scale.

use crownhead_benches::{PeakAlloc, compare, scaling};
use shortest_moves::{Bfs, Grid, Piece, Place};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

type Square = (i32, i32);

/// A fifth of the squares are obstacles, but none near the two corners that the piece joins.
fn grid(side: usize) -> (Grid, Place, Place) {
    let mut random = fastrand::Rng::with_seed(1110);
    let squares = (0..side).flat_map(|row| (0..side).map(move |column| Place::new(row, column)));
    let is_far = |place: &Place| (20..2 * side - 20).contains(&(place.row() + place.column()));
    let obstacles = squares.filter(is_far).filter(|_| random.u8(..5) == 0);
    (Grid::new(side, side, obstacles).unwrap(), Place::new(0, 0), Place::new(side - 1, side - 1))
}

fn is_free(grid: &Grid, (row, column): Square) -> bool {
    grid.is_free(Place::new(row as usize, column as usize))
}

fn slides(grid: &Grid, (row, column): Square) -> impl Iterator<Item = Square> {
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().flat_map(move |(down, across)| {
        let line = (1..).map(move |count| (row + count * down, column + count * across));
        line.take_while(|&square| is_free(grid, square))
    })
}

fn bishop_moves((grid, from, to): &(Grid, Place, Place)) -> usize {
    grid.path(&Piece::bishop(), *from, *to).unwrap().path().unwrap().len()
}

fn main() {
    let small = grid(1500);
    let (next, is_goal) =
        (|&square: &Square| slides(&small.0, square), |&square: &Square| square == (1499, 1499));
    let peer = || pathfinding::prelude::bfs(&(0, 0), next, is_goal).unwrap().len();
    compare("reach/bishop-1500", 9, || bishop_moves(&small), peer);
    compare("bfs/hashed", 9, || Bfs::new((0, 0), next).path(is_goal).path().unwrap().len(), peer);
    let numbered =
        || Bfs::new((0, 0), next).numbered(|&(row, column)| (1500 * row + column) as usize);
    compare("bfs/numbered", 9, || numbered().path(is_goal).path().unwrap().len(), peer);

    scaling("reach/scaling", [474, 1500, 4743], grid, bishop_moves);
}
