//! The best capture, for every position that has one.

use super::captors::Captor;
use super::cells::{Code, mask_of};
use super::simd::vectorised;
use super::threats::{Route, Threats, Victims};
use super::{Cells, Chunk, Matrix, SmallerTables, without_moves};
use crate::army::Army;
use crate::index::LANES;
use crate::material::{Force, Material};

/// A *key* is a capture's priority and then its code, so the greatest key is the best legal capture.
const PRIORITY_SHIFT: u32 = Code::BITS;
/// Makes the key of a capture that the move generator has found greater than that of any route.
const GENERATED: u32 = u32::MAX << PRIORITY_SHIFT;

/// Scores the captures of the armies of one chunk.
pub(crate) struct Captures<'a, C> {
    smaller: &'a SmallerTables<C>,
    mover: &'a Chunk<'a>,
    /// For a capture that ends the game.
    last_capture: Code,
}

impl<'a, C: Cells> Captures<'a, C> {
    pub(crate) fn new(smaller: &'a SmallerTables<C>, mover: &'a Chunk<'a>) -> Self {
        let last_capture = without_moves::<C>(mover.generator.index).one_ply_earlier().get(0);
        Self { smaller, mover, last_capture }
    }

    /// Sets the values of the positions with a capture, and returns the *quiet* ones: those with none and with no
    /// two pieces on a square. It also counts all positions. `values` has a row for each of `victims`.
    pub(crate) fn score(&self, victims: &Victims, values: &mut Matrix<C>) -> (Matrix<u64>, u64) {
        let mut quiet = Matrix::new(victims.armies.len(), self.mover.len(), 0);
        let (mut keys, mut scratch, mut positions) =
            (vec![0; self.mover.len()], Threats::default(), 0);
        vectorised(
            #[inline(always)]
            || {
                for (row, victim) in victims.armies.iter().enumerate() {
                    let (&Some(victim), quiet) = (victim, quiet.row_mut(row)) else { continue };
                    self.mover.leaving_empty(victim.pieces(), quiet);
                    let threats =
                        victims.threats(row, self.mover.generator, self.mover.force, &mut scratch);
                    for route in &threats.routes {
                        self.try_route(route, &mut keys);
                    }
                    self.try_blocked_chains(victim, threats, &mut keys);
                    let words =
                        keys.as_chunks_mut().0.iter_mut().zip(values.row_mut(row)).zip(quiet);
                    for ((keys, values), quiet) in words {
                        positions += u64::from(quiet.count_ones());
                        let captures = *quiet & mask_of(keys, |key| key != 0);
                        *values = values.replaced(&C::from_keys(keys), captures);
                        (*quiet, *keys) = (*quiet & !captures, [0; LANES]);
                    }
                }
            },
        );
        (quiet, positions)
    }

    /// Raises the key of each army that can take `route`.
    #[inline(always)]
    fn try_route(&self, route: &Route, keys: &mut [u32]) {
        let (generator, force) = (self.mover.generator, self.mover.force);
        let Route { path, remnant, from, to, by_king, ends_as_king, priority } = *route;
        let (captors, priority) =
            (self.mover.captors().on(from, by_king), u32::from(priority) << PRIORITY_SHIFT);
        if captors.is_empty() {
            return;
        }
        let crowns = u8::from(ends_as_king && !by_king);
        let after = Force { men: force.men - crowns, kings: force.kings + crowns };
        let mut raise = |captor: &Captor, code: Code| {
            let is_clear = u32::from(!captor.others.intersects(path)).wrapping_neg();
            let key = &mut keys[captor.column as usize];
            *key = (*key).max((priority | u32::from(code)) & is_clear);
        };
        let Some(values) =
            self.smaller.row(Material { mover: remnant.force, other: after }, remnant.number)
        else {
            return captors.iter().for_each(|captor| raise(captor, self.last_capture));
        };
        // The captor joins the other men or the other kings, and the rest of the army keeps its rank.
        let (shape, joined) = (generator.index.shape(after), usize::from(ends_as_king));
        let ranks = generator.ranks_with([after.men, after.kings][joined] - 1, ends_as_king, to);
        let units = [shape.stride, shape.runs];
        let (joined_unit, kept_unit) = (units[joined], units[1 - joined]);
        for captor in captors {
            let number = ranks[captor.ranks[joined] as usize] * joined_unit
                + captor.ranks[1 - joined] * kept_unit;
            raise(captor, values[number as usize / LANES].get(number as usize % LANES));
        }
    }

    /// Asks the move generator about the armies whose own pieces cut a chain short.
    #[inline(always)]
    fn try_blocked_chains(&self, victim: Army, threats: &Threats, keys: &mut [u32]) {
        for chain in &threats.chains {
            let ruled_out = chain.first_jump | victim.pieces();
            for captor in self.mover.captors().on(chain.from, chain.by_king) {
                if captor.others.intersects(chain.all_jumps) & !captor.others.intersects(ruled_out)
                {
                    let key = &mut keys[captor.column as usize];
                    if *key < GENERATED {
                        *key = GENERATED | u32::from(self.best_capture(victim, captor.column));
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn best_capture(&self, victim: Army, column: u32) -> Code {
        let (generator, mut best) = (self.mover.generator, 0);
        let captor = self.mover.armies()[column as usize].unwrap_or_default();
        generator.moves.captures(generator.index, victim, captor, &mut |[remnant, captor]| {
            let values = self
                .smaller
                .row(Material { mover: remnant.force, other: captor.force }, remnant.number);
            let number = captor.number as usize;
            best = best.max(
                values.map_or(self.last_capture, |row| row[number / LANES].get(number % LANES)),
            );
        });
        best
    }
}
