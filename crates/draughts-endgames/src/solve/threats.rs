//! The captures that an army is open to, whatever else its opponent has.
//!
//! The opponent's other pieces matter to a capture only by being in its way. So the routes of a lone man
//! and a lone king are generated once, and are then applied to every army that has such a piece.

use std::sync::OnceLock;

use super::Generator;
use super::generator::{Numbered, Threat};
use crate::army::{Army, Squares, rotated_bit};
use crate::index::Index;
use crate::material::Force;

/// Whether the threats to a chunk of `armies` are kept. They take much memory, and pay only if they serve several tiles.
pub(crate) fn keeps_threats(index: &Index, armies: usize, captor: Force) -> bool {
    armies <= 1 << 16 && index.shape(captor).chunks() > 1
}

/// A complete capture. It stays one wherever its path is clear.
#[derive(Clone, Copy)]
pub(super) struct Route {
    /// As the victim sees it, like `from`.
    pub(super) path: Squares,
    pub(super) remnant: Numbered,
    pub(super) from: u8,
    /// As the captor sees it.
    pub(super) to: u8,
    pub(super) by_king: bool,
    pub(super) ends_as_king: bool,
    /// From 1. Only the routes of the highest priority are legal.
    pub(super) priority: u16,
}

/// A capture of several pieces. If it can begin but not finish, a shorter capture takes its place, which is no [`Route`].
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Chain {
    pub(super) first_jump: Squares,
    pub(super) all_jumps: Squares,
    pub(super) from: u8,
    pub(super) by_king: bool,
}

#[derive(Clone, Default)]
pub(super) struct Threats {
    pub(super) routes: Vec<Route>,
    pub(super) chains: Vec<Chain>,
    victim: Army,
    priorities: Vec<u64>,
}

impl Threats {
    /// Finds the threats to `victim` from the kinds of piece that `captor` has.
    fn find(&mut self, generator: &Generator, victim: Army, captor: Force) {
        let last = std::mem::replace(&mut self.victim, victim);
        let Self { routes, chains, priorities, .. } = self;
        // Frisian's armies that differ only in their run of king moves follow each other, and face the same routes.
        if (last.men, last.kings) == (victim.men, victim.kings) {
            for Route { path, remnant, .. } in routes {
                let left = |run| Army { men: victim.men - *path, kings: victim.kings - *path, run };
                remnant.number =
                    remnant.number - left(last.run).run_number() + left(victim.run).run_number();
            }
            return;
        }
        routes.clear();
        chains.clear();
        priorities.clear();
        let (index, lines) = (generator.index, &generator.lines);
        for (by_king, _) in
            [(false, captor.men), (true, captor.kings)].into_iter().filter(|kind| kind.1 > 0)
        {
            generator.moves.threats(index, victim, by_king, &mut |threat| {
                let Threat { remnant, ends_as_king, priority, squares } = threat;
                let (from, mut at) = (squares[0], squares[0]);
                let (mut path, mut all_jumps) = (Squares::EMPTY, Squares::EMPTY);
                for &[victim, landing] in squares[1..].as_chunks().0 {
                    all_jumps = path | lines.jump(at, victim);
                    (path, at) = (path | lines.segment(at, landing), landing);
                }
                let chain =
                    Chain { first_jump: lines.jump(from, squares[1]), all_jumps, from, by_king };
                if all_jumps != chain.first_jump && chains.last() != Some(&chain) {
                    chains.push(chain);
                }
                if !priorities.contains(&priority) {
                    priorities.push(priority);
                }
                let priority =
                    priorities.iter().take_while(|&&other| other != priority).count() as u16;
                let to = rotated_bit(index.variant, at);
                routes.push(Route { path, remnant, from, to, by_king, ends_as_king, priority });
            });
        }
        for route in routes {
            let own = priorities[usize::from(route.priority)];
            route.priority = priorities.iter().filter(|&&other| other <= own).count() as u16;
        }
    }
}

/// Armies of one force, as the rows of a matrix in which the opponent is to move.
pub(crate) struct Victims {
    pub(crate) force: Force,
    /// `None` stands for padding, and for a man and a king on one square.
    pub(super) armies: Vec<Option<Army>>,
    threats: OnceLock<Vec<Threats>>,
}

impl Victims {
    pub(super) fn new(force: Force, armies: Vec<Option<Army>>) -> Self {
        Self { force, armies, threats: OnceLock::new() }
    }

    /// The threats to the army in `row`. Every call must give the same `captor`.
    #[inline(always)]
    pub(super) fn threats<'a>(
        &'a self,
        row: usize,
        generator: &Generator,
        captor: Force,
        scratch: &'a mut Threats,
    ) -> &'a Threats {
        let find = |army: &Option<Army>, threats: &mut Threats| {
            threats.find(generator, army.unwrap_or_default(), captor);
        };
        if !keeps_threats(generator.index, self.armies.len(), captor) {
            find(&self.armies[row], scratch);
            return scratch;
        }
        let keep = |army| {
            find(army, scratch);
            Threats {
                routes: scratch.routes.clone(),
                chains: scratch.chains.clone(),
                ..Threats::default()
            }
        };
        &self.threats.get_or_init(|| self.armies.iter().map(keep).collect())[row]
    }
}
