//! Breadth-first search over whole positions, a layer for each turn.

use super::Relay;
use super::bound::Bound;
use crate::Stop;
use crate::budget::Meter;
use crate::holes::{Cell, Content, Pegs};
use crate::layers::{Expander, Layers, Packed};

/// A position is each piece's cell, and above those whose turn it is.
const CELL_BITS: usize = Relay::MAX_CELLS.ilog2() as usize;
const TURN_SHIFT: usize = CELL_BITS * Relay::MAX_PLAYERS;

#[inline]
fn pack(pieces: &[Cell], turn: usize) -> Packed<2> {
    let cells = pieces.iter().rev().fold(0, |cells, &cell| cells << CELL_BITS | u128::from(cell));
    let position = cells | (turn as u128) << TURN_SHIFT;
    [position as u64, (position >> 64) as u64]
}

/// Fills `pieces`, and returns whose turn it is.
#[inline]
fn unpack(position: &Packed<2>, pieces: &mut [Cell]) -> usize {
    let position = u128::from(position[0]) | u128::from(position[1]) << 64;
    for (player, piece) in pieces.iter_mut().enumerate() {
        *piece = (position >> (CELL_BITS * player)) as Cell & ((1 << CELL_BITS) - 1);
    }
    (position >> TURN_SHIFT) as usize
}

/// Which positions a sweep keeps.
#[derive(Clone, Copy)]
pub(super) enum Keep {
    /// Each one that might finish in time.
    All,
    /// So many of the most promising in each layer.
    Best(usize),
}

pub(super) enum Swept {
    /// Where the mover stands after each turn.
    Found(Vec<Cell>),
    NotFound,
    /// Every position has been seen, and none is a finish.
    Impossible,
}

pub(super) struct Sweep<'a> {
    pub(super) relay: &'a Relay,
    pub(super) bound: &'a Bound,
    /// By cell: the steps to the nearest goal.
    pub(super) steps_to_goal: &'a [u32],
}

struct Mover<'a> {
    sweep: &'a Sweep<'a>,
    keep: Keep,
    pegs: Pegs<'a>,
    pieces: Vec<Cell>,
}

impl Expander<2> for Mover<'_> {
    #[inline]
    fn expand(&mut self, position: &Packed<2>, cutoff: u32, mut emit: impl FnMut(u32, Packed<2>)) {
        let Self { sweep, keep, pegs, pieces } = self;
        let turn = unpack(position, pieces);
        let (from, next_turn) = (pieces[turn], (turn + 1) % pieces.len());
        pegs.fill(pieces, Content::Piece);
        let destinations = pegs.destinations(from);
        let pass = (sweep.relay.may_pass || destinations.is_empty()).then_some(&from);
        for &to in destinations.iter().chain(pass) {
            pieces[turn] = to;
            let cost = sweep.cost(pieces, next_turn, *keep);
            if cost <= cutoff {
                emit(cost, pack(pieces, next_turn));
            }
        }
        pieces[turn] = from;
        pegs.fill(pieces, Content::Empty);
    }
}

impl Sweep<'_> {
    /// The bound, or for a beam a guess: it also wants the runner near a goal and the others near it.
    #[inline]
    fn cost(&self, pieces: &[Cell], turn: usize, keep: Keep) -> u32 {
        let plies = self.bound.plies_left(pieces, turn) as u64;
        let Keep::Best(_) = keep else { return plies as u32 };
        let (frame, runner) = (&self.relay.board.frame, pieces[self.relay.runner]);
        let spread: u64 =
            pieces.iter().map(|&piece| frame.hex(piece).distance(frame.hex(runner))).sum();
        let steps = u64::from(self.steps_to_goal[runner as usize]);
        (2 * plies + spread + 2 * pieces.len() as u64 * steps).min(u64::from(u32::MAX - 1)) as u32
    }

    /// Looks for a run of at most `plies` turns. With [`Keep::All`], it finds the shortest.
    pub(super) fn search(
        &self,
        plies: usize,
        keep: Keep,
        meter: &mut Meter<'_>,
    ) -> Result<Swept, Stop> {
        let mut layers = Layers::new(pack(&self.relay.pieces, 0))?;
        let mover = || Mover {
            sweep: self,
            keep,
            pegs: Pegs::new(&self.relay.board),
            pieces: self.relay.pieces.clone(),
        };
        let (mut pieces, mut is_whole) = (self.relay.pieces.clone(), matches!(keep, Keep::Best(_)));

        for ply in 1..=plies {
            match keep {
                Keep::All => layers.grow(mover, (plies - ply) as u32, meter)?,
                Keep::Best(width) => is_whole &= !layers.grow_beam(mover, width, meter)?,
            }
            if layers.frontier_len() == 0 {
                return Ok(if is_whole { Swept::Impossible } else { Swept::NotFound });
            }
            let is_home = |position: &&Packed<2>| {
                unpack(position, &mut pieces);
                self.steps_to_goal[pieces[self.relay.runner] as usize] == 0
            };
            let has_run = (ply - 1) % self.relay.pieces.len() == self.relay.runner;
            if has_run && let Some(&finish) = layers.frontier().find(is_home) {
                return Ok(Swept::Found(self.trace(&layers, finish)));
            }
        }
        Ok(Swept::NotFound)
    }

    fn trace(&self, layers: &Layers<2>, mut position: Packed<2>) -> Vec<Cell> {
        let (mut pieces, mut stops) = (self.relay.pieces.clone(), vec![0; layers.depth()]);
        let mut pegs = Pegs::new(&self.relay.board);
        for (ply, stop) in stops.iter_mut().enumerate().rev() {
            unpack(&position, &mut pieces);
            let mover = ply % pieces.len();
            *stop = pieces[mover];
            pegs.fill(&pieces, Content::Piece);
            // A move can be made backwards, and a piece that could not move has passed.
            let mut sources = pegs.destinations(*stop).to_vec();
            sources.extend((self.relay.may_pass || sources.is_empty()).then_some(*stop));
            pegs.fill(&pieces, Content::Empty);
            let mut earlier = sources.into_iter().map(|source| {
                pieces[mover] = source;
                pack(&pieces, mover)
            });
            position = earlier
                .find(|earlier| layers.depth_of(earlier) == Some(ply))
                .expect("each position has a parent");
        }
        stops
    }
}
