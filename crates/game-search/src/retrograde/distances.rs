//! Sixteen bits for each numbered state, and the sweep that finds their distances.
//!
//! It is label correcting, like Bellman-Ford: a stored result is true, and its distance is an upper
//! bound, which falls until it agrees with the state's best move.

use std::ops::Range;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::allowance::Allowance;
use super::entry::{Entry, after, final_verdict, list_moves};
use super::numbered::{number_of, state_of};
use super::sweeps::{Mode, Worker};
use super::{NumberedGame, Result, RetrogradeError};

/// Set while no successor has changed since the last visit. The bits below are an [`Entry`].
const IDLE: u16 = 1 << 15;
const UNUSED: u16 = IDLE - 1;

pub(super) struct Distances {
    pub(super) cells: Vec<AtomicU16>,
}

impl Distances {
    pub(super) fn new(count: u64, allowance: &mut Allowance) -> Result<Self> {
        Ok(Self { cells: allowance.table(count)? })
    }

    pub(super) fn count(&self) -> u64 {
        self.cells.len() as u64
    }

    /// The entry, unless the number is unused.
    #[inline]
    pub(super) fn get(&self, number: u64) -> Option<Entry> {
        let bits = self.cells.get(usize::try_from(number).ok()?)?.load(Relaxed) & !IDLE;
        (bits != UNUSED).then_some(Entry(bits.into()))
    }

    /// A distance that is too long is left for the next sweep to notice.
    pub(super) fn decide(&self, number: u64, Entry(entry): Entry) {
        if let Ok(entry @ 1..UNUSED) = u16::try_from(entry) {
            self.cells[number as usize].store(entry, Relaxed);
        }
    }

    pub(super) fn sweep<G: NumberedGame>(
        &self,
        chunk: Range<u64>,
        worker: &mut Worker<'_, G>,
    ) -> Result<()> {
        for number in chunk {
            let cell = &self.cells[number as usize];
            let bits = cell.load(Relaxed);
            let old = bits & !IDLE;
            if old == UNUSED || bits & IDLE != 0 && worker.mode != Mode::Full {
                continue;
            }
            let Some(state) = state_of(worker.game, number) else {
                cell.store(UNUSED | IDLE, Relaxed);
                continue;
            };
            worker.begin_visit(&state)?;
            let Entry(entry) = match final_verdict(worker.game, &state)? {
                Some(verdict) => Entry::ended(verdict),
                None => self.best_move(number, &state, worker)?,
            };
            let fitting = u16::try_from(entry).ok().filter(|&entry| entry < UNUSED);
            worker.tally.has_overflow |= fitting.is_none();
            let new = fitting.unwrap_or(old);
            cell.store(new | IDLE, Relaxed);
            if new != old {
                worker.tally.changes += 1;
                worker.list_predecessors(&state);
                for parent in &worker.predecessors {
                    if let Some(number) = number_of(worker.game, parent, self.count())? {
                        self.open(number);
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn open(&self, number: u64) {
        let cell = &self.cells[number as usize];
        if cell.load(Relaxed) & IDLE != 0 {
            cell.fetch_and(!IDLE, Relaxed);
        }
    }

    #[inline]
    fn best_move<G: NumberedGame>(
        &self,
        from: u64,
        state: &G::State,
        worker: &mut Worker<'_, G>,
    ) -> Result<Entry> {
        let (game, mut best) = (worker.game, Entry::ended(crate::Verdict::Loss));
        list_moves(game, state, &mut worker.moves)?;
        for mv in &worker.moves {
            let (child, turn_passes) = after(game, state, mv);
            let entry = match number_of(game, &child, self.count())? {
                Some(number) => {
                    self.get(number).ok_or(RetrogradeError::NumberMismatch { number })?
                }
                None => Entry::ended(
                    final_verdict(game, &child)?.ok_or(RetrogradeError::Unnumbered { from })?,
                ),
            };
            let entry = entry.one_ply_earlier(turn_passes);
            best = std::cmp::max_by_key(best, entry, |entry| entry.preference());
        }
        Ok(best)
    }
}
