//! Two bits for each numbered state, and the sweep that decides them.
//!
//! A visit asks whether every move loses. If so the state is lost, and its predecessors are won
//! without a visit of their own. In a good order that decides most states in the first sweep.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::allowance::Allowance;
use super::entry::{after, final_verdict, first_side_moves, list_moves};
use super::numbered::{number_of, state_of};
use super::sweeps::{Mode, Worker};
use super::{NumberedGame, Result, RetrogradeError};
use crate::Verdict;

/// To be visited. In a finished table, a draw.
const OPEN: u64 = 0;
/// Undecided, with no cause for a visit. In a finished table, an unused number.
const IDLE: u64 = 1;
const WIN: u64 = 2;
const LOSS: u64 = 3;

const CODES_PER_WORD: u64 = 32;
/// The low bit of every code.
const LOW_BITS: u64 = u64::MAX / 3;

pub(super) struct Results {
    count: u64,
    pub(super) words: Vec<AtomicU64>,
}

#[inline(always)]
fn place_of(number: u64) -> (usize, u64) {
    ((number / CODES_PER_WORD) as usize, 2 * (number % CODES_PER_WORD))
}

#[inline(always)]
fn verdict_of(code: u64) -> Verdict {
    match code {
        WIN => Verdict::Win,
        LOSS => Verdict::Loss,
        _ => Verdict::Draw,
    }
}

impl Results {
    pub(super) fn new(count: u64, allowance: &mut Allowance) -> Result<Self> {
        Ok(Self { count, words: allowance.table(count.div_ceil(CODES_PER_WORD))? })
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    /// The result in a finished table, unless the number is unused.
    pub(super) fn get(&self, number: u64) -> Option<Verdict> {
        (number < self.count)
            .then(|| self.codes().get(number))
            .filter(|&code| code != IDLE)
            .map(verdict_of)
    }

    /// How many numbers of a finished table have `verdict`.
    pub(super) fn count_of(&self, verdict: Verdict) -> u64 {
        let code = [LOSS, OPEN, WIN][verdict as usize];
        let matching = |(word, first): (&AtomicU64, u64)| {
            let difference = word.load(Relaxed) ^ (code * LOW_BITS);
            u64::from((!(difference | difference >> 1) & self.in_range(first)).count_ones())
        };
        self.words.iter().zip((0..).step_by(CODES_PER_WORD as usize)).map(matching).sum()
    }

    pub(super) fn decide(&self, number: u64, verdict: Verdict) {
        if verdict != Verdict::Draw {
            self.codes().set(number, if verdict == Verdict::Win { WIN } else { LOSS });
        }
    }

    /// The low bits of the codes that are in the table, in the word that starts with `first`.
    #[inline(always)]
    fn in_range(&self, first: u64) -> u64 {
        LOW_BITS >> (2 * (first + CODES_PER_WORD).saturating_sub(self.count))
    }

    fn codes(&self) -> Codes<'_> {
        Codes { words: &self.words, count: self.count }
    }

    /// Visits the states of a chunk, which starts with a word. The game is an argument of its own, so
    /// that the compiler knows that no write changes it.
    #[inline(never)]
    pub(super) fn sweep<G: NumberedGame>(
        &self,
        game: &G,
        chunk: Range<u64>,
        worker: &mut Worker<'_, G>,
    ) -> Result<()> {
        let codes = self.codes();
        for first in chunk.step_by(CODES_PER_WORD as usize) {
            let word = self.words[place_of(first).0].load(Relaxed);
            let resting = if worker.mode == Mode::Full { 0 } else { word };
            let mut to_visit = !(word >> 1 | resting) & self.in_range(first);
            while to_visit != 0 {
                codes.visit(game, first + u64::from(to_visit.trailing_zeros() / 2), worker)?;
                to_visit &= to_visit - 1;
            }
        }
        Ok(())
    }
}

/// The words of a table. Unlike a `Vec` behind a reference, they stay in registers in a loop.
#[derive(Clone, Copy)]
struct Codes<'a> {
    words: &'a [AtomicU64],
    count: u64,
}

impl Codes<'_> {
    #[inline(always)]
    fn get(self, number: u64) -> u64 {
        let (word, shift) = place_of(number);
        self.words[word].load(Relaxed) >> shift & 3
    }

    /// Sets the code, unless the state is already decided. In a race this can undo another thread's
    /// write to the same word. That is rare, and the last sweep finds the lost result again. An atomic
    /// update would make every lookup after it wait.
    #[inline(always)]
    fn set(self, number: u64, code: u64) {
        let (index, shift) = place_of(number);
        let word = self.words[index].load(Relaxed);
        let old = word >> shift & 3;
        if old < WIN && old != code {
            self.words[index].store(word ^ (old ^ code) << shift, Relaxed);
        }
    }

    #[inline(always)]
    fn visit<G: NumberedGame>(
        self,
        game: &G,
        number: u64,
        worker: &mut Worker<'_, G>,
    ) -> Result<()> {
        let Some(state) = state_of(game, number) else {
            self.set(number, IDLE);
            return Ok(());
        };
        worker.begin_visit(&state)?;
        let verdict = match final_verdict(game, &state)? {
            Some(verdict) => verdict,
            None => {
                list_moves(game, &state, &mut worker.moves)?;
                self.best_move(game, (number, &state), &worker.moves, worker.mode)?
            }
        };
        let code = match (verdict, worker.mode) {
            (Verdict::Win, _) => WIN,
            (Verdict::Loss, _) => LOSS,
            (Verdict::Draw, Mode::Tracking) => IDLE,
            (Verdict::Draw, _) => OPEN,
        };
        self.set(number, code);
        if verdict != Verdict::Draw {
            worker.tally.changes += 1;
            worker.list_predecessors(&state);
            let tracking = (worker.mode == Mode::Tracking).then_some(&mut worker.earlier);
            self.tell_predecessors(game, (&state, verdict), &worker.predecessors, tracking)?;
        }
        Ok(())
    }

    /// What the mover is known to get, with a draw for what is not yet known.
    #[inline(always)]
    fn best_move<G: NumberedGame>(
        self,
        game: &G,
        (from, state): (u64, &G::State),
        moves: &[G::Move],
        mode: Mode,
    ) -> Result<Verdict> {
        let mut best = Verdict::Loss;
        for mv in moves {
            let (child, turn_passes) = after(game, state, mv);
            let verdict = match number_of(game, &child, self.count)? {
                Some(number) => match self.get(number) {
                    WIN if turn_passes => continue,
                    IDLE if mode == Mode::Full && state_of(game, number).is_none() => {
                        return Err(RetrogradeError::NumberMismatch { number });
                    }
                    code => verdict_of(code),
                },
                None => final_verdict(game, &child)?.ok_or(RetrogradeError::Unnumbered { from })?,
            };
            best = best.max(if turn_passes { verdict.for_opponent() } else { verdict });
            if best == Verdict::Win || best == Verdict::Draw && mode != Mode::Full {
                break;
            }
        }
        Ok(best)
    }

    /// Marks as won each predecessor that wins by moving to `state`. A tracking sweep passes a buffer, and then
    /// the other predecessors are reopened, as are the predecessors of the new wins.
    #[inline(always)]
    fn tell_predecessors<G: NumberedGame>(
        self,
        game: &G,
        (state, verdict): (&G::State, Verdict),
        predecessors: &[G::State],
        mut tracking: Option<&mut Vec<G::State>>,
    ) -> Result<()> {
        let is_first = first_side_moves(game, state);
        for parent in predecessors {
            let Some(number) = number_of(game, parent, self.count)? else { continue };
            if self.get(number) >= WIN || game.outcome(parent).is_some() {
                continue;
            }
            if (first_side_moves(game, parent) == is_first) == (verdict == Verdict::Win) {
                self.set(number, WIN);
                if let Some(buffer) = &mut tracking {
                    self.open_predecessors(game, parent, buffer)?;
                }
            } else if tracking.is_some() {
                self.set(number, OPEN);
            }
        }
        Ok(())
    }

    fn open_predecessors<G: NumberedGame>(
        self,
        game: &G,
        state: &G::State,
        buffer: &mut Vec<G::State>,
    ) -> Result<()> {
        buffer.clear();
        game.predecessors(state, buffer);
        for parent in buffer {
            if let Some(number) = number_of(game, parent, self.count)? {
                self.set(number, OPEN);
            }
        }
        Ok(())
    }
}
