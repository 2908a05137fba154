//! The driver of a relay: it holds the best run so far, and chooses between the searches.

use super::csp::{Csp, CspOutcome};
use super::layered_bfs::{BfsOutcome, LayeredBfs, Mode, WORDS};
use super::lower_bound::LowerBound;
use super::{Relay, RelayRun};
use crate::budget::Monitor;
use crate::puzzles::anytime::AnytimeSearch;
use crate::puzzles::holes::Cell;
use crate::puzzles::layers::Layers;
use crate::{Answer, Stop};

/// From this many players on, the constraint solver replaces the BFS as the exact search.
const MIN_PLAYERS_FOR_CSP: usize = 5;
/// The failures before the constraint solver first restarts. Each restart raises the limit by half.
const FIRST_FAILURE_LIMIT: usize = 32;
/// The pattern database is built only if the memory budget has this many bytes for each entry.
const BUDGET_BYTES_PER_ENTRY: usize = 16;

struct Search<'a> {
    relay: &'a Relay,
    /// By cell.
    steps_to_goal: &'a [u32],
    bound: LowerBound,
    has_tried_database: bool,
    /// The undecided constraint problem for the present lower bound, and its next failure limit.
    csp: Option<(Csp<'a>, usize)>,
    /// Where the mover stands after each turn.
    best: Option<Vec<Cell>>,
}

pub(super) fn run(relay: &Relay, mut monitor: Monitor<'_>) -> Answer<RelayRun> {
    let steps_to_goal = &relay.board.steps_to_any(&relay.goals);
    match steps_to_goal[relay.pieces[relay.runner] as usize] {
        0 => return Answer::Shortest(RelayRun::new(relay, &[])),
        // A hop passes a hole that is next to both of its ends, so steps could go that way too.
        u32::MAX => return Answer::Unreachable,
        _ => {}
    }
    let bound = LowerBound::new(relay);
    monitor.raise_lower_bound(relay.moves_in(bound.plies_left(&relay.pieces, 0)).max(1));
    let mut search =
        Search { relay, steps_to_goal, bound, has_tried_database: false, csp: None, best: None };
    let result = search.run_anytime(&mut monitor);
    monitor.answer(search.best.map(|destinations| RelayRun::new(relay, &destinations)), result)
}

impl Search<'_> {
    fn run_bfs(&mut self, moves: usize, mode: Mode, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let bfs =
            LayeredBfs { relay: self.relay, bound: &self.bound, steps_to_goal: self.steps_to_goal };
        monitor.reserved_bytes =
            self.bound.bytes() + self.csp.as_ref().map_or(0, |(csp, _)| csp.bytes());
        match bfs.search(self.relay.plies_for(moves), mode, monitor)? {
            BfsOutcome::Found(destinations) => self.keep_if_shorter(destinations, monitor),
            BfsOutcome::NotFound => {}
            BfsOutcome::Impossible => monitor.mark_unreachable(),
        }
        Ok(())
    }

    /// Runs the constraint solver until its next restart, on whether the lower bound can be met.
    fn run_csp(&mut self, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let moves = monitor.progress().lower_bound();
        let (mut csp, failure_limit) = match self.csp.take() {
            Some(suspended) => suspended,
            None => (
                Csp::new(self.relay, self.steps_to_goal, self.relay.plies_for(moves), monitor)?,
                FIRST_FAILURE_LIMIT,
            ),
        };
        match csp.search(failure_limit, monitor)? {
            CspOutcome::Found(destinations) => self.keep_if_shorter(destinations, monitor),
            CspOutcome::Impossible => monitor.raise_lower_bound(moves + 1),
            CspOutcome::Undecided => {
                self.csp = Some((csp, failure_limit.saturating_add(failure_limit / 2)))
            }
        }
        Ok(())
    }

    fn keep_if_shorter(&mut self, destinations: Vec<Cell>, monitor: &mut Monitor<'_>) {
        if monitor.record_solution(self.relay.moves_in(destinations.len())) {
            self.best = Some(destinations);
        }
    }
}

impl AnytimeSearch for Search<'_> {
    fn beam_search(&mut self, width: usize, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let steps_alone =
            self.steps_to_goal[self.relay.pieces[self.relay.runner] as usize] as usize;
        let moves = match monitor.progress().best() {
            Some(best) => best - 1,
            // With no run known, the depth limit is a guess that grows with the beam.
            None => 2 * steps_alone + width / 4,
        };
        let width = width.min(Layers::max_beam_width(WORDS, self.relay.plies_for(moves), monitor));
        self.run_bfs(moves, Mode::Beam(width.max(1)), monitor)
    }

    fn exact_search(&mut self, limit: usize, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        // The propagator assumes that a chain hops over each piece at most once.
        if self.relay.pieces.len() >= MIN_PLAYERS_FOR_CSP
            && self.relay.board.max_hops_over_one_piece() == 1
        {
            return self.run_csp(monitor);
        }
        if !self.has_tried_database {
            self.has_tried_database = true;
            let max_entries = monitor.memory() / BUDGET_BYTES_PER_ENTRY;
            self.bound.build_database(self.relay, max_entries, monitor)?;
            monitor.raise_lower_bound(
                self.relay.moves_in(self.bound.plies_left(&self.relay.pieces, 0)),
            );
            return Ok(());
        }
        self.run_bfs(limit, Mode::Exact, monitor)?;
        monitor.raise_lower_bound(
            monitor.progress().best().map_or(limit + 1, |best| best.min(limit + 1)),
        );
        Ok(())
    }
}
