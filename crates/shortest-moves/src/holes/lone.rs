//! One piece alone on a board, which can only step.

use board_geometry::Hex;
use num_bigint::BigUint;

use super::grid::Cell;
use super::{Board, HoleError};
use crate::Count;

/// The length and the number of the shortest paths between two holes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShortestPaths {
    distance: usize,
    count: Count,
}

impl ShortestPaths {
    /// The fewest steps.
    pub fn distance(&self) -> usize {
        self.distance
    }

    /// How many paths have that many steps, exactly.
    pub fn count(&self) -> &Count {
        &self.count
    }
}

const UNSEEN: u32 = u32::MAX;

impl Board {
    /// The fewest steps from one hole to another, or `None` if there is no way.
    ///
    /// # Errors
    /// If either is not a hole.
    pub fn distance(&self, from: Hex, to: Hex) -> Result<Option<usize>, HoleError> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        let distance = self.distances(from, to)[to as usize];
        Ok((distance != UNSEEN).then_some(distance as usize))
    }

    /// The fewest steps and the number of ways to take them, or `None` if there is no way.
    ///
    /// # Errors
    /// If either is not a hole.
    pub fn shortest_paths(&self, from: Hex, to: Hex) -> Result<Option<ShortestPaths>, HoleError> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        let distances = self.distances(from, to);
        let distance = distances[to as usize];
        if distance == UNSEEN {
            return Ok(None);
        }
        // Counting back from the goal touches only holes that lie on a shortest path.
        let mut layer = vec![(to, BigUint::from(1u8))];
        let mut place_in_layer = vec![UNSEEN; distances.len()];
        for nearer in (0..distance).rev() {
            for (cell, ways) in std::mem::take(&mut layer) {
                for next in self.adjacent(cell).filter(|&next| distances[next as usize] == nearer) {
                    let place = &mut place_in_layer[next as usize];
                    match layer.get_mut(*place as usize) {
                        Some((_, total)) => *total += &ways,
                        None => {
                            *place = layer.len() as u32;
                            layer.push((next, ways.clone()));
                        }
                    }
                }
            }
        }
        Ok(layer
            .pop()
            .map(|(_, ways)| ShortestPaths { distance: distance as usize, count: Count(ways) }))
    }

    /// Breadth-first search, which stops with the layer that holds `goal`.
    fn distances(&self, start: Cell, goal: Cell) -> Vec<u32> {
        let mut distances = vec![UNSEEN; self.is_hole.len()];
        distances[start as usize] = 0;
        let mut layer = vec![start];
        while !layer.is_empty() && distances[goal as usize] == UNSEEN {
            for cell in std::mem::take(&mut layer) {
                for next in self.adjacent(cell) {
                    if distances[next as usize] == UNSEEN {
                        distances[next as usize] = distances[cell as usize] + 1;
                        layer.push(next);
                    }
                }
            }
        }
        distances
    }
}
