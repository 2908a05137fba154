//! Solves a 15-puzzle in the fewest moves, with IDA* and pattern databases.
//!
//! The arguments are the tiles in reading order, with 0 for the blank. The goal is 0, 1, 2 … 15.

#[expect(dead_code, reason = "the benchmark uses the larger databases")]
mod puzzle;

use std::error::Error;

use puzzle::{Databases, FIVE_FIVE_FIVE, GOAL, from_cells, slides};
use shortest_moves::IdaStar;

const FIRST_OF_KORF: [u32; 16] = [14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3];

fn main() -> Result<(), Box<dyn Error>> {
    let mut cells: Vec<u32> =
        std::env::args().skip(1).map(|word| word.parse()).collect::<Result<_, _>>()?;
    if cells.is_empty() {
        cells.extend(FIRST_OF_KORF);
    }
    if cells.len() != 16 || !(0..16).all(|tile| cells.contains(&tile)) {
        return Err("give each number from 0 to 15 once".into());
    }
    // A slide is a swap, and moves the blank to a cell of the other colour. IDA* would never give up.
    let inversions: usize =
        (0..16).map(|at| cells[..at].iter().filter(|&&tile| tile > cells[at]).count()).sum();
    let blank = cells.iter().take_while(|&&tile| tile != 0).count();
    if (inversions + blank / 4 + blank % 4) % 2 == 1 {
        return Err("this puzzle has no solution".into());
    }

    let databases = Databases::new(FIVE_FIVE_FIVE)?;
    let search = IdaStar::new(from_cells(cells), slides, |tiles| databases.lower_bound(tiles));
    if let Some(path) = search.path(|&tiles| tiles == GOAL)?.path() {
        println!("{} moves, of the tiles {:?}", path.cost(), path.moves());
    }
    Ok(())
}
