//! A relay being solved: the best run so far, and the searches that improve on it.

use super::bound::Bound;
use super::schedule::{Schedule, Scheduled};
use super::sweep::{Keep, Sweep, Swept};
use super::{Relay, RelayRun};
use crate::budget::Meter;
use crate::holes::Cell;
use crate::layers::Layers;
use crate::squeeze::Squeeze;
use crate::{Answer, Stop};

struct Search<'a> {
    relay: &'a Relay,
    /// By cell.
    steps_to_goal: &'a [u32],
    bound: Bound,
    is_bound_sharp: bool,
    /// The question about the present lower bound, and how many failures it gets next.
    schedule: Option<(Schedule<'a>, usize)>,
    /// Where the mover stands after each turn.
    best: Option<Vec<Cell>>,
}

pub(super) fn run(relay: &Relay, mut meter: Meter<'_>) -> Answer<RelayRun> {
    let steps_to_goal = &relay.board.steps_to_any(&relay.goals);
    match steps_to_goal[relay.pieces[relay.runner] as usize] {
        0 => return Answer::Shortest(RelayRun::new(relay, &[])),
        // A hop passes a hole that is next to both of its ends, so steps could go that way too.
        u32::MAX => return Answer::Unreachable,
        _ => {}
    }
    let bound = Bound::new(relay);
    meter.raise_bound(relay.moves_in(bound.plies_left(&relay.pieces, 0)).max(1));
    let mut search =
        Search { relay, steps_to_goal, bound, is_bound_sharp: false, schedule: None, best: None };
    let ended = search.squeeze(&mut meter);
    meter.answer(search.best.map(|stops| RelayRun::new(relay, &stops)), ended)
}

impl Search<'_> {
    fn sweep(&mut self, moves: usize, keep: Keep, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let sweep =
            Sweep { relay: self.relay, bound: &self.bound, steps_to_goal: self.steps_to_goal };
        meter.held =
            self.bound.bytes() + self.schedule.as_ref().map_or(0, |(schedule, _)| schedule.bytes());
        match sweep.search(self.relay.plies_for(moves), keep, meter)? {
            Swept::Found(stops) => self.offer(stops, meter),
            Swept::NotFound => {}
            Swept::Impossible => meter.rule_out_any_path(),
        }
        Ok(())
    }

    /// Spends a while on the question whether the lower bound can be met.
    fn schedule(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let moves = meter.progress().lower_bound();
        let (mut schedule, patience) = match self.schedule.take() {
            Some(begun) => begun,
            None => (
                Schedule::new(self.relay, self.steps_to_goal, self.relay.plies_for(moves), meter)?,
                32,
            ),
        };
        match schedule.search(patience, meter)? {
            Scheduled::Found(stops) => self.offer(stops, meter),
            Scheduled::Impossible => meter.raise_bound(moves + 1),
            Scheduled::Undecided => {
                self.schedule = Some((schedule, patience.saturating_add(patience / 2)))
            }
        }
        Ok(())
    }

    fn offer(&mut self, stops: Vec<Cell>, meter: &mut Meter<'_>) {
        if meter.improve(self.relay.moves_in(stops.len())) {
            self.best = Some(stops);
        }
    }
}

impl Squeeze for Search<'_> {
    fn beam(&mut self, width: usize, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let steps_alone =
            self.steps_to_goal[self.relay.pieces[self.relay.runner] as usize] as usize;
        let moves = meter.progress().best().map_or(2 * steps_alone + width / 4, |best| best - 1);
        let width = width.min(Layers::<2>::widest_beam(self.relay.plies_for(moves), meter));
        self.sweep(moves, Keep::Best(width.max(1)), meter)
    }

    fn exhaust(&mut self, limit: usize, meter: &mut Meter<'_>) -> Result<(), Stop> {
        if self.relay.pieces.len() >= 5 && self.relay.board.most_hops_over_one_piece() == 1 {
            return self.schedule(meter);
        }
        if !std::mem::replace(&mut self.is_bound_sharp, true) {
            self.bound.sharpen(self.relay, meter.memory() / 16, meter)?;
            meter.raise_bound(self.relay.moves_in(self.bound.plies_left(&self.relay.pieces, 0)));
            return Ok(());
        }
        self.sweep(limit, Keep::All, meter)?;
        meter.raise_bound(meter.progress().best().map_or(limit + 1, |best| best.min(limit + 1)));
        Ok(())
    }
}
