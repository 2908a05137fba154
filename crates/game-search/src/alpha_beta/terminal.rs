//! States that need no search: the game is over, the state repeats, or enough is known about it.

use super::finding::Finding;
use super::worker::Worker;
use crate::shared::{Basis, Repetition, Value, Window, chance};
use crate::{Evaluator, Game, Limits, Score, SearchError, Verdict};

/// The distance at which a known win of unknown distance is ranked when it is only an estimate.
const UNKNOWN_PLIES: u32 = 1 << 12;

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// The answer for this state, if it takes no search. Every node begins here.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn terminal_value(&mut self, window: Window, is_leaf: bool) -> Option<Finding> {
        let ply = self.ply();
        self.workspace.stack.frames[ply].line.clear();
        if let Some(outcome) = self.game.outcome(self.state()) {
            return Some(match outcome.verdict(self.workspace.root_side) {
                Verdict::Draw if self.game.plies_to_draw(self.state()) == Some(0) => {
                    self.draw(Basis::COUNT)
                }
                Verdict::Draw => self.draw(Basis::PROOF),
                verdict => Finding::proof(self.for_mover(Value::of_verdict(verdict, ply))),
            });
        }
        if chance::moves_next(self.game, self.state()) {
            self.workspace.budget.fail(SearchError::HasChance);
            return Some(Finding::guess(Value::DRAW));
        }
        // Mate distance pruning, unless the game's bounds do the same below.
        if self.has_draw_rules_or_many_sides()
            && let Some(value) = cutoff(Value::mate_distance_bounds(ply), window)
        {
            return Some(Finding::proof(value));
        }
        match self.workspace.path.repetition(self.game) {
            Some(Repetition::History) => return Some(self.draw(Basis::PROOF)),
            Some(Repetition::Cycle) if !self.searches_cycles() => {
                return Some(self.draw(Basis::PATH));
            }
            _ => {}
        }
        if self.has_two_sides_at_most()
            && let Some(finding) =
                self.bounds_cutoff(window).or_else(|| self.known_score_cutoff(is_leaf))
        {
            return Some(finding);
        }
        (ply >= Limits::MAX_DEPTH as usize).then(|| self.evaluate())
    }

    #[inline(always)]
    fn has_draw_rules_or_many_sides(&self) -> bool {
        self.game.repetition_limit().is_some()
            || self.game.plies_to_draw(self.state()).is_some()
            || !self.has_two_sides_at_most()
    }

    #[inline(always)]
    fn draw(&self, basis: Basis) -> Finding {
        Finding { value: self.for_mover(self.options.draw_value()), basis }
    }

    /// A proof of distance may ignore the repetition rule, because its window ends every line and a fastest
    /// win has no cycle. Its results then hold on every path, so the table can keep them.
    fn searches_cycles(&self) -> bool {
        self.is_proving_with_table()
            && !self.workspace.path.repetitions.count_was_reset(self.game, self.state())
    }

    #[inline(always)]
    fn bounds_cutoff(&self, window: Window) -> Option<Finding> {
        let (mut lowest, mut highest) =
            Value::of_bounds(self.game.bounds(self.state()), self.ply());
        if (lowest > Value::DRAW || highest < Value::DRAW)
            && self.workspace.path.repetition_may_matter(self.game)
        {
            (lowest, highest) = (lowest.min(Value::DRAW), highest.max(Value::DRAW));
        }
        if lowest == Value::DRAW || highest == Value::DRAW {
            let draw = self.draw(Basis::PROOF).value;
            let with_contempt = |value| if value == Value::DRAW { draw } else { value };
            (lowest, highest) = (with_contempt(lowest), with_contempt(highest));
        }
        let value = cutoff((lowest, highest), window)?;
        Some(Finding { value, basis: self.basis_of_knowledge() })
    }

    #[inline(always)]
    fn known_score_cutoff(&mut self, is_leaf: bool) -> Option<Finding> {
        let score = self.evaluator.known_score(self.game, self.workspace.path.state())?;
        let (value, basis) = (Value::of_score(score, self.ply()), self.basis_of_knowledge());
        match score {
            Score::Estimate(_) => Some(Finding::guess(value)),
            Score::Draw => Some(self.draw(basis)),
            _ if self.workspace.path.repetition_may_matter(self.game) => {
                is_leaf.then(|| Finding::guess(as_estimate(score)))
            }
            Score::Win | Score::Loss => {
                Some(Finding { value, basis: basis | Basis::UNKNOWN_DISTANCE })
            }
            Score::WinIn(_) | Score::LossIn(_) => Some(Finding { value, basis }),
        }
    }

    /// Bounds and known scores depend on the state's draw count, which the table's key leaves out.
    #[inline(always)]
    fn basis_of_knowledge(&self) -> Basis {
        if self.game.plies_to_draw(self.state()).is_some() { Basis::COUNT } else { Basis::PROOF }
    }
}

/// The answer to `window`, if the bounds on the value give one.
#[inline(always)]
fn cutoff((lowest, highest): (Value, Value), window: Window) -> Option<Value> {
    if lowest >= window.beta || lowest == highest {
        Some(lowest)
    } else {
        (highest <= window.alpha).then_some(highest)
    }
}

/// A win or loss that a repetition may spoil, as one of the largest estimates.
fn as_estimate(result: Score) -> Value {
    let plies = match result {
        Score::WinIn(plies) | Score::LossIn(plies) => plies.min(UNKNOWN_PLIES),
        _ => UNKNOWN_PLIES,
    };
    let for_winner = Value::estimate(Score::MAX_ESTIMATE - plies as i32);
    if result.is_win() { for_winner } else { -for_winner }
}
