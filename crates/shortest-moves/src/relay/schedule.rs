//! The relay as a constraint problem. The unknowns are the pieces' starts, and then where the mover
//! stands after each turn. The search splits the unknown that has had most to do with failures, so a
//! piece that does not matter is not tried in every place.

use std::collections::VecDeque;

use super::Relay;
use super::domains::Domains;
use super::turn_rule::TurnRule;
use crate::Stop;
use crate::budget::Meter;
use crate::holes::Cell;

/// How many cells are examined between looks at the budget.
const BATCH: usize = 1 << 14;

pub(super) enum Scheduled {
    /// Where the mover stands after each turn.
    Found(Vec<Cell>),
    Impossible,
    Undecided,
}

/// The question whether the runner can be home after exactly so many turns.
pub(super) struct Schedule<'a> {
    players: usize,
    steps_to_goal: &'a [u32],
    rule: TurnRule<'a>,
    domains: Domains,
    /// By unknown: one more than the failures of the turns that it takes part in.
    weights: Vec<u64>,
    /// The turns to be narrowed, and by turn whether it is among them.
    agenda: VecDeque<usize>,
    is_due: Vec<bool>,
    unmetered: usize,
    bytes: usize,
}

/// A split whose second half is still to be tried.
struct Choice {
    mark: usize,
    unknown: usize,
    pivot: (u32, Cell),
}

impl<'a> Schedule<'a> {
    pub(super) fn new(
        relay: &'a Relay,
        steps_to_goal: &'a [u32],
        plies: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let holes: Vec<Cell> = relay.board.cells().collect();
        let bytes = plies.saturating_mul(size_of_val(&holes[..]));
        meter.held = 0;
        meter.spend(0, bytes)?;
        let starts = relay.pieces.iter().map(|&piece| vec![piece]);
        let mut domains = Domains::new(starts.chain(std::iter::repeat_n(holes, plies)).collect());
        domains.retain(domains.count() - 1, |cell| steps_to_goal[cell as usize] == 0);
        Ok(Self {
            players: relay.pieces.len(),
            steps_to_goal,
            rule: TurnRule::new(relay),
            weights: vec![1; domains.count()],
            domains,
            agenda: (0..plies).collect(),
            is_due: vec![true; plies],
            unmetered: 0,
            bytes,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Searches until it knows, or has failed `patience` times. It can then be asked again, and
    /// starts afresh with what it has learnt about the unknowns.
    pub(super) fn search(
        &mut self,
        patience: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Scheduled, Stop> {
        let (mut choices, mut failures) = (Vec::<Choice>::new(), 0);
        loop {
            if self.propagate(meter)? {
                if failures >= patience
                    && let Some(first) = choices.first()
                {
                    self.domains.undo_to(first.mark);
                    return Ok(Scheduled::Undecided);
                }
                let Some(choice) = self.choose() else {
                    let stops = (self.players..self.domains.count())
                        .filter_map(|stop| self.domains.fixed(stop));
                    return Ok(Scheduled::Found(stops.collect()));
                };
                self.split(&choice, true);
                choices.push(choice);
            } else {
                let Some(choice) = choices.pop() else { return Ok(Scheduled::Impossible) };
                failures += 1;
                self.domains.undo_to(choice.mark);
                self.split(&choice, false);
            }
        }
    }

    fn rank(&self, cell: Cell) -> (u32, Cell) {
        (self.steps_to_goal[cell as usize], cell)
    }

    /// The open unknown with the fewest cells for its weight, split at its median distance.
    fn choose(&self) -> Option<Choice> {
        let size = |unknown: usize| self.domains.of(unknown).len() as u64;
        let open = (0..self.domains.count()).rev().filter(|&unknown| size(unknown) > 1);
        let unknown =
            open.min_by(|&a, &b| (size(a) * self.weights[b]).cmp(&(size(b) * self.weights[a])))?;
        let mut ranks: Vec<_> =
            self.domains.of(unknown).iter().map(|&cell| self.rank(cell)).collect();
        let pivot = *ranks.select_nth_unstable(size(unknown) as usize / 2).1;
        Some(Choice { mark: self.domains.mark(), unknown, pivot })
    }

    fn split(&mut self, choice: &Choice, is_near_half: bool) {
        let steps_to_goal = self.steps_to_goal;
        self.domains.retain(choice.unknown, |cell| {
            ((steps_to_goal[cell as usize], cell) < choice.pivot) == is_near_half
        });
        self.wake_since(choice.mark);
    }

    fn wake_since(&mut self, mark: usize) {
        for unknown in self.domains.narrowed_since(mark) {
            for ply in unknown.saturating_sub(self.players)..self.is_due.len().min(unknown + 1) {
                if !std::mem::replace(&mut self.is_due[ply], true) {
                    self.agenda.push_back(ply);
                }
            }
        }
    }

    /// Narrows turns until none changes. Returns whether all are still possible.
    fn propagate(&mut self, meter: &mut Meter<'_>) -> Result<bool, Stop> {
        while let Some(ply) = self.agenda.pop_front() {
            self.unmetered += self.domains.of(ply + self.players).len();
            if self.unmetered >= BATCH {
                meter.spend(std::mem::take(&mut self.unmetered), 0)?;
            }
            let mark = self.domains.mark();
            self.is_due[ply] = false;
            if !self.rule.narrow(ply, &mut self.domains) {
                self.weights[ply..=ply + self.players].iter_mut().for_each(|weight| *weight += 1);
                self.agenda.drain(..).for_each(|ply| self.is_due[ply] = false);
                return Ok(false);
            }
            self.wake_since(mark);
        }
        Ok(true)
    }
}
