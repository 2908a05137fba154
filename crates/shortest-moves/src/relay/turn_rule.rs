//! The rule of one turn, applied to pieces whose places are only partly known.
//!
//! It removes cells that no legal turn could use. It may leave some that none does, but once every
//! place is known it is exactly the rule of the game.

use std::ops::Range;

use super::Relay;
use super::domains::Domains;
use crate::Board;
use crate::holes::Cell;

/// A family of sets of the five other pieces: bit `s` stands for the set whose members are the bits
/// of `s`. A cell's family has the sets that suffice as rungs for a chain of hops to it.
type Family = u32;

/// By piece: the sets that lack it.
const WITHOUT: [Family; 5] = [0x5555_5555, 0x3333_3333, 0x0f0f_0f0f, 0x00ff_00ff, 0x0000_ffff];

/// A cell's flags: in the low bits, the other pieces that may stand there, and then these.
const OTHERS: u8 = 0x1f;
const START: u8 = 0x20;
const END: u8 = 0x40;
/// It is no hole, or another piece certainly stands there.
const CLOSED: u8 = 0x80;

/// The family after one more hop, over `rung`. The board must let a chain use a rung only once.
#[inline]
fn over(family: Family, rung: usize) -> Family {
    (family & WITHOUT[rung]) << (1 << rung)
}

/// Where chains of hops can lead from some cells.
struct Chains {
    /// By cell, for one hop or more.
    families: Vec<Family>,
    queue: Vec<Cell>,
    /// The flag of the cells that they start from.
    source: u8,
}

impl Chains {
    /// The family for no hop or more.
    #[inline]
    fn at(&self, cell: Cell, flags: &[u8]) -> Family {
        if flags[cell as usize] & (self.source | CLOSED) == self.source {
            Family::MAX
        } else {
            self.families[cell as usize]
        }
    }

    /// `sources` must be exactly the cells that have the flag.
    fn flood(&mut self, sources: &[Cell], board: &Board, flags: &[u8]) {
        self.queue.drain(..).for_each(|cell| self.families[cell as usize] = 0);
        self.queue.extend(sources);
        let mut expanded = 0;
        while let Some(&cell) = self.queue.get(expanded) {
            expanded += 1;
            let family = self.at(cell, flags);
            for &step in &board.steps {
                let (rungs, landing) = (
                    flags[cell.wrapping_add_signed(step) as usize] & OTHERS,
                    cell.wrapping_add_signed(2 * step),
                );
                if rungs == 0 || flags[landing as usize] & CLOSED != 0 {
                    continue;
                }
                let gained = (0..5).fold(0, |all, rung| {
                    all | if rungs >> rung & 1 == 1 { over(family, rung) } else { 0 }
                });
                let known = &mut self.families[landing as usize];
                if gained & !*known != 0 {
                    *known |= gained;
                    if flags[landing as usize] & self.source == 0 {
                        self.queue.push(landing);
                    }
                }
            }
        }
    }
}

pub(super) struct TurnRule<'a> {
    relay: &'a Relay,
    /// By cell.
    flags: Vec<u8>,
    flagged: Vec<Cell>,
    /// From the mover's starts, and back from its ends.
    chains: [Chains; 2],
}

impl<'a> TurnRule<'a> {
    pub(super) fn new(relay: &'a Relay) -> Self {
        let flags: Vec<u8> =
            relay.board.is_hole.iter().map(|&is_hole| if is_hole { 0 } else { CLOSED }).collect();
        let chains = [START, END].map(|source| Chains {
            families: vec![0; flags.len()],
            queue: Vec::new(),
            source,
        });
        Self { relay, flags, flagged: Vec::new(), chains }
    }

    /// Narrows the unknowns of turn `ply`: the mover's start, the other pieces, and the mover's end,
    /// in that order from index `ply`. Returns whether the turn is still possible.
    pub(super) fn narrow(&mut self, ply: usize, domains: &mut Domains) -> bool {
        let ends = [ply, ply + self.relay.pieces.len()];
        let others = ends[0] + 1..ends[1];

        // Whether the move might be a step or a pass, and else the rungs that would do for it.
        let (mut may_be_plain, mut sufficient) = (false, 0);
        for side in [0, 1] {
            self.flag(ends, domains);
            let (sources, fixed_source) = (domains.of(ends[side]), domains.fixed(ends[side]));
            self.chains[side].flood(sources, &self.relay.board, &self.flags);
            let chains = &self.chains[side];
            domains.retain(ends[1 - side], |cell| {
                if self.flags[cell as usize] & CLOSED != 0 {
                    return false;
                }
                let is_source = |cell: Cell| {
                    self.flags[cell as usize] & (chains.source | CLOSED) == chains.source
                };
                let is_plain = self.relay.board.adjacent(cell).any(is_source)
                    || is_source(cell) && self.may_stay(cell);
                let family =
                    if fixed_source == Some(cell) { 0 } else { chains.families[cell as usize] };
                (may_be_plain, sufficient) = (may_be_plain | is_plain, sufficient | family);
                is_plain || family != 0
            });
        }
        if !may_be_plain {
            self.place_needed_rungs(others.clone(), sufficient, domains);
        }
        let taken = ends.map(|end| domains.fixed(end));
        if taken != [None; 2] {
            others.for_each(|other| domains.retain(other, |cell| !taken.contains(&Some(cell))));
        }
        (ends[0]..=ends[1]).all(|unknown| !domains.of(unknown).is_empty())
    }

    fn flag(&mut self, ends: [usize; 2], domains: &Domains) {
        self.flagged.drain(..).for_each(|cell| self.flags[cell as usize] = 0);
        let others = (ends[0] + 1..ends[1]).enumerate().map(|(rung, other)| {
            (other, 1 << rung | if domains.fixed(other).is_some() { CLOSED } else { 0 })
        });
        for (unknown, flag) in others.chain([(ends[0], START), (ends[1], END)]) {
            domains.of(unknown).iter().for_each(|&cell| self.flags[cell as usize] |= flag);
            self.flagged.extend(domains.of(unknown));
        }
    }

    /// Whether the mover may pass on `cell`, by choice or because the others may shut it in.
    fn may_stay(&self, cell: Cell) -> bool {
        let board = &self.relay.board;
        let walls = board.adjacent(cell).flat_map(|next| [next, next + next - cell]);
        let mut walls = walls.filter(|&wall| board.is_hole[wall as usize]);
        let is_enough = board.adjacent(cell).count() < self.relay.pieces.len();
        self.relay.may_pass
            || is_enough && walls.all(|wall| self.flags[wall as usize] & OTHERS != 0)
    }

    /// A piece that every chain needs must stand where some chain can use it.
    fn place_needed_rungs(&self, others: Range<usize>, sufficient: Family, domains: &mut Domains) {
        let [forward, backward] = &self.chains;
        for (rung, other) in others.enumerate().filter(|&(rung, _)| sufficient & WITHOUT[rung] == 0)
        {
            domains.retain(other, |cell| {
                self.relay.board.steps.iter().any(|&step| {
                    let before =
                        over(forward.at(cell.wrapping_add_signed(-step), &self.flags), rung);
                    // Reversing a family's bits turns each set into its complement.
                    before & backward.at(cell.wrapping_add_signed(step), &self.flags).reverse_bits()
                        != 0
                })
            });
        }
    }
}
