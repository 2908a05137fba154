//! Breadth-first search and beam search over whole positions, with a layer for each turn.

use super::Relay;
use super::lower_bound::LowerBound;
use crate::Stop;
use crate::budget::Monitor;
use crate::puzzles::holes::{Cell, Content, Occupancy};
use crate::puzzles::layers::{Children, Expander, Layers};

/// The words of a packed position.
pub(super) const WORDS: usize = 2;
/// A packed position has each piece's cell in this many bits, and the player to move above them.
const CELL_BITS: usize = Relay::MAX_CELLS.ilog2() as usize;
const TURN_SHIFT: usize = CELL_BITS * Relay::MAX_PLAYERS;

/// The beam heuristic's weight for a ply of the lower bound. A step between a helper and the runner
/// weighs 1.
const BEAM_BOUND_WEIGHT: u64 = 2;
/// The weight of a step between the runner and a goal. It is multiplied by the number of players.
const BEAM_STEP_WEIGHT: u64 = 2;

#[inline]
fn pack(pieces: &[Cell], turn: usize) -> [u64; WORDS] {
    let cells = pieces.iter().rev().fold(0, |cells, &cell| cells << CELL_BITS | u128::from(cell));
    let position = cells | (turn as u128) << TURN_SHIFT;
    [position as u64, (position >> 64) as u64]
}

/// Fills `pieces`, and returns whose turn it is.
#[inline]
fn unpack(position: &[u64], pieces: &mut [Cell]) -> usize {
    let position = u128::from(position[0]) | u128::from(position[1]) << 64;
    for (player, piece) in pieces.iter_mut().enumerate() {
        *piece = (position >> (CELL_BITS * player)) as Cell & ((1 << CELL_BITS) - 1);
    }
    (position >> TURN_SHIFT) as usize
}

/// Which positions each layer keeps.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    /// All that the lower bound allows to finish in time.
    Exact,
    /// This many of the most promising.
    Beam(usize),
}

pub(super) enum BfsOutcome {
    /// Where the mover stands after each turn.
    Found(Vec<Cell>),
    NotFound,
    /// Every reachable position has been visited, and none has the runner on a goal.
    Impossible,
}

pub(super) struct LayeredBfs<'a> {
    pub(super) relay: &'a Relay,
    pub(super) bound: &'a LowerBound,
    /// By cell: the steps to the nearest goal.
    pub(super) steps_to_goal: &'a [u32],
}

struct PositionExpander<'a> {
    bfs: &'a LayeredBfs<'a>,
    mode: Mode,
    occupancy: Occupancy<'a>,
    pieces: Vec<Cell>,
}

impl Expander for PositionExpander<'_> {
    fn expand(&mut self, position: &[u64], cutoff: u32, children: &mut Children<'_>) {
        let Self { bfs, mode, occupancy, pieces } = self;
        let turn = unpack(position, pieces);
        let (from, next_turn) = (pieces[turn], (turn + 1) % pieces.len());
        occupancy.fill(pieces, Content::Piece);
        let destinations = occupancy.destinations(from);
        let pass = (bfs.relay.may_pass || destinations.is_empty()).then_some(&from);
        for &to in destinations.iter().chain(pass) {
            pieces[turn] = to;
            let cost = bfs.cost(pieces, next_turn, *mode);
            if cost <= cutoff {
                children.push(cost, &pack(pieces, next_turn));
            }
        }
        pieces[turn] = from;
        occupancy.fill(pieces, Content::Empty);
    }
}

impl LayeredBfs<'_> {
    /// The lower bound. For a beam, an inadmissible heuristic that adds the runner's distance from
    /// a goal and the other pieces' distance from the runner.
    #[inline]
    fn cost(&self, pieces: &[Cell], turn: usize, mode: Mode) -> u32 {
        let plies = self.bound.plies_left(pieces, turn) as u64;
        let Mode::Beam(_) = mode else { return plies as u32 };
        let (mailbox, runner) = (&self.relay.board.mailbox, pieces[self.relay.runner]);
        let spread: u64 =
            pieces.iter().map(|&piece| mailbox.hex(piece).distance(mailbox.hex(runner))).sum();
        let steps = u64::from(self.steps_to_goal[runner as usize]);
        let cost =
            BEAM_BOUND_WEIGHT * plies + spread + BEAM_STEP_WEIGHT * pieces.len() as u64 * steps;
        // `u32::MAX` is the cutoff of a beam that has dropped nothing.
        cost.min(u64::from(u32::MAX - 1)) as u32
    }

    /// Looks for a run of at most `plies` turns. With [`Mode::Exact`], it finds the shortest.
    pub(super) fn search(
        &self,
        plies: usize,
        mode: Mode,
        monitor: &mut Monitor<'_>,
    ) -> Result<BfsOutcome, Stop> {
        let mut layers = Layers::new(&pack(&self.relay.pieces, 0))?;
        let new_expander = &|| -> Box<dyn Expander> {
            Box::new(PositionExpander {
                bfs: self,
                mode,
                occupancy: Occupancy::new(&self.relay.board),
                pieces: self.relay.pieces.clone(),
            })
        };
        let mut pieces = self.relay.pieces.clone();
        // Only a beam that has dropped nothing visits every position, since the exact mode prunes.
        let mut is_exhaustive = matches!(mode, Mode::Beam(_));

        for ply in 1..=plies {
            match mode {
                Mode::Exact => layers.expand_layer(new_expander, (plies - ply) as u32, monitor)?,
                Mode::Beam(width) => {
                    is_exhaustive &= !layers.expand_beam_layer(new_expander, width, monitor)?
                }
            }
            if layers.frontier_len() == 0 {
                return Ok(if is_exhaustive {
                    BfsOutcome::Impossible
                } else {
                    BfsOutcome::NotFound
                });
            }
            let is_at_goal = |position: &[u64]| {
                unpack(position, &mut pieces);
                self.steps_to_goal[pieces[self.relay.runner] as usize] == 0
            };
            let runner_has_moved = (ply - 1) % self.relay.pieces.len() == self.relay.runner;
            if runner_has_moved && let Some(finish) = layers.find_in_frontier(is_at_goal) {
                return Ok(BfsOutcome::Found(self.reconstruct_path(&layers, finish)));
            }
        }
        Ok(BfsOutcome::NotFound)
    }

    fn reconstruct_path(&self, layers: &Layers, mut position: Vec<u64>) -> Vec<Cell> {
        let (mut pieces, mut destinations) = (self.relay.pieces.clone(), vec![0; layers.depth()]);
        let mut occupancy = Occupancy::new(&self.relay.board);
        for (ply, destination) in destinations.iter_mut().enumerate().rev() {
            unpack(&position, &mut pieces);
            let mover = ply % pieces.len();
            *destination = pieces[mover];
            occupancy.fill(&pieces, Content::Piece);
            // A move can be made backwards, and a piece that could not move has passed.
            let mut sources = occupancy.destinations(*destination).to_vec();
            if self.relay.may_pass || sources.is_empty() {
                sources.push(*destination);
            }
            occupancy.fill(&pieces, Content::Empty);
            let mut earlier = sources.into_iter().map(|source| {
                pieces[mover] = source;
                pack(&pieces, mover)
            });
            position = earlier
                .find(|earlier| layers.depth_of(earlier) == Some(ply))
                .expect("each position has a parent")
                .into();
        }
        destinations
    }
}
