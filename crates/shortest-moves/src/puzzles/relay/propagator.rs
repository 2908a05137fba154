//! Constraint propagation for one turn: removes from the domains the cells that no legal turn could
//! use.
//!
//! Some impossible cells may remain. But once every variable is fixed, propagation accepts exactly the legal
//! turns. A *hurdle* is one of the other pieces, seen as something to hop over.

use std::ops::Range;

use super::Relay;
use super::domains::Domains;
use crate::Board;
use crate::puzzles::holes::Cell;

const MAX_HURDLES: usize = Relay::MAX_PLAYERS - 1;

/// A set of subsets of the five hurdles: bit `s` stands for the subset whose members are the bits
/// of `s`. A cell's mask has the subsets that suffice for a chain of hops to it.
type SubsetMask = u32;

/// By hurdle: the subsets that lack it.
const WITHOUT: [SubsetMask; MAX_HURDLES] =
    [0x5555_5555, 0x3333_3333, 0x0f0f_0f0f, 0x00ff_00ff, 0x0000_ffff];

/// A cell's flags: in the low bits, the other pieces that may stand there, and then these.
const OTHERS: u8 = 0x1f;
const START: u8 = 0x20;
const END: u8 = 0x40;
/// It is no hole, or another piece certainly stands there.
const CLOSED: u8 = 0x80;

/// The subsets that suffice after one more hop, over `hurdle`. The board must let a chain hop over
/// a piece only once.
#[inline]
fn after_hop_over(subsets: SubsetMask, hurdle: usize) -> SubsetMask {
    (subsets & WITHOUT[hurdle]) << (1 << hurdle)
}

/// Where chains of hops can lead from some cells.
struct Chains {
    /// By cell: the subsets that suffice for one or more hops to it.
    subsets: Vec<SubsetMask>,
    queue: Vec<Cell>,
    /// The flag of the cells that they start from.
    source: u8,
}

impl Chains {
    /// The subsets that suffice for zero or more hops to `cell`.
    #[inline]
    fn at(&self, cell: Cell, flags: &[u8]) -> SubsetMask {
        if flags[cell as usize] & (self.source | CLOSED) == self.source {
            SubsetMask::MAX
        } else {
            self.subsets[cell as usize]
        }
    }

    /// Flood fill along hops. `sources` must be exactly the cells that have the flag.
    fn flood(&mut self, sources: &[Cell], board: &Board, flags: &[u8]) {
        self.queue.drain(..).for_each(|cell| self.subsets[cell as usize] = 0);
        self.queue.extend(sources);
        let mut expanded = 0;
        while let Some(&cell) = self.queue.get(expanded) {
            expanded += 1;
            let subsets = self.at(cell, flags);
            for &step in &board.steps {
                let (hurdles, landing) = (
                    flags[cell.wrapping_add_signed(step) as usize] & OTHERS,
                    cell.wrapping_add_signed(2 * step),
                );
                if hurdles == 0 || flags[landing as usize] & CLOSED != 0 {
                    continue;
                }
                let gained = (0..MAX_HURDLES).fold(0, |all, hurdle| {
                    all | if hurdles >> hurdle & 1 == 1 {
                        after_hop_over(subsets, hurdle)
                    } else {
                        0
                    }
                });
                let known = &mut self.subsets[landing as usize];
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

pub(super) struct TurnPropagator<'a> {
    relay: &'a Relay,
    /// By cell.
    flags: Vec<u8>,
    flagged: Vec<Cell>,
    /// From the mover's starts, and back from its ends.
    chains: [Chains; 2],
}

impl<'a> TurnPropagator<'a> {
    pub(super) fn new(relay: &'a Relay) -> Self {
        let flags: Vec<u8> =
            relay.board.is_hole.iter().map(|&is_hole| if is_hole { 0 } else { CLOSED }).collect();
        let chains = [START, END].map(|source| Chains {
            subsets: vec![0; flags.len()],
            queue: Vec::new(),
            source,
        });
        Self { relay, flags, flagged: Vec::new(), chains }
    }

    /// Narrows the domains of turn `ply`: the mover's start, the other pieces, and the mover's end,
    /// in that order from index `ply`. Returns whether the turn is still possible.
    pub(super) fn propagate(&mut self, ply: usize, domains: &mut Domains) -> bool {
        let ends = [ply, ply + self.relay.pieces.len()];
        let others = ends[0] + 1..ends[1];

        // Whether the move might be a step or a pass, and else the hurdles that suffice for it.
        let (mut may_step_or_pass, mut sufficient) = (false, 0);
        for side in [0, 1] {
            self.set_flags(ends, domains);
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
                let is_step_or_pass = self.relay.board.adjacent(cell).any(is_source)
                    || is_source(cell) && self.may_pass_on(cell);
                let subsets =
                    if fixed_source == Some(cell) { 0 } else { chains.subsets[cell as usize] };
                (may_step_or_pass, sufficient) =
                    (may_step_or_pass | is_step_or_pass, sufficient | subsets);
                is_step_or_pass || subsets != 0
            });
        }
        if !may_step_or_pass {
            self.restrict_needed_hurdles(others.clone(), sufficient, domains);
        }
        let taken = ends.map(|end| domains.fixed(end));
        if taken != [None; 2] {
            others.for_each(|other| domains.retain(other, |cell| !taken.contains(&Some(cell))));
        }
        (ends[0]..=ends[1]).all(|variable| !domains.of(variable).is_empty())
    }

    fn set_flags(&mut self, ends: [usize; 2], domains: &Domains) {
        self.flagged.drain(..).for_each(|cell| self.flags[cell as usize] = 0);
        let others = (ends[0] + 1..ends[1]).enumerate().map(|(hurdle, other)| {
            (other, 1 << hurdle | if domains.fixed(other).is_some() { CLOSED } else { 0 })
        });
        for (variable, flag) in others.chain([(ends[0], START), (ends[1], END)]) {
            domains.of(variable).iter().for_each(|&cell| self.flags[cell as usize] |= flag);
            self.flagged.extend(domains.of(variable));
        }
    }

    /// Whether the mover may pass on `cell`, by choice or because the others may shut it in.
    fn may_pass_on(&self, cell: Cell) -> bool {
        let board = &self.relay.board;
        let walls = board.adjacent(cell).flat_map(|next| [next, next + next - cell]);
        let mut walls = walls.filter(|&wall| board.is_hole[wall as usize]);
        let has_enough_blockers = board.adjacent(cell).count() < self.relay.pieces.len();
        self.relay.may_pass
            || has_enough_blockers && walls.all(|wall| self.flags[wall as usize] & OTHERS != 0)
    }

    /// A piece that every chain needs must stand where some chain can use it.
    fn restrict_needed_hurdles(
        &self,
        others: Range<usize>,
        sufficient: SubsetMask,
        domains: &mut Domains,
    ) {
        let [forward, backward] = &self.chains;
        for (hurdle, other) in
            others.enumerate().filter(|&(hurdle, _)| sufficient & WITHOUT[hurdle] == 0)
        {
            domains.retain(other, |cell| {
                self.relay.board.steps.iter().any(|&step| {
                    let before = after_hop_over(
                        forward.at(cell.wrapping_add_signed(-step), &self.flags),
                        hurdle,
                    );
                    // Reversing a mask's bits turns each subset into its complement.
                    before & backward.at(cell.wrapping_add_signed(step), &self.flags).reverse_bits()
                        != 0
                })
            });
        }
    }
}
