//! What max^n knows of a state besides its values, and how a side ranks its moves.

use std::cmp::Ordering;

use crate::shared::iterative::{Ranked, Summary};
use crate::shared::{MaxValue, is_sole_win};
use crate::{Outcome, Score, Side, Verdict};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Knowledge {
    /// How the game ends, if that is proved.
    pub(super) proof: Option<Outcome>,
    /// The most plies until it does.
    pub(super) plies: u16,
    /// Whether the evaluator went into the values, so that a deeper search may change them.
    pub(super) is_estimate: bool,
}

/// A state as one side sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finding {
    value: f64,
    verdict: Option<Verdict>,
    wins_alone: bool,
    plies: u16,
    is_estimate: bool,
}

impl Finding {
    #[inline]
    pub(super) fn new(value: f64, knowledge: Knowledge, side: Side, sides: usize) -> Self {
        let Knowledge { proof, plies, is_estimate } = knowledge;
        let verdict = proof.map(|outcome| outcome.verdict(side));
        let wins_alone = proof.is_some_and(|outcome| is_sole_win(outcome, side, sides));
        Self { value, verdict, wins_alone, plies, is_estimate }
    }
}

impl Ranked for Finding {
    /// By value. Of equal values, a proved win is best and a proved loss worst, and then the
    /// fastest win and the slowest loss.
    #[inline]
    fn compare(&self, other: &Self) -> Ordering {
        let tie_break = |finding: &Self| {
            let verdict = finding.verdict.unwrap_or(Verdict::Draw);
            (verdict, finding.wins_alone, (1 - verdict as i32) * i32::from(finding.plies))
        };
        let by_value = self.value.partial_cmp(&other.value).unwrap_or(Ordering::Equal);
        by_value.then_with(|| tie_break(self).cmp(&tie_break(other)))
    }

    /// A draw is not proved while another move might win.
    fn or(self, other: Self) -> Self {
        let verdict = self.verdict.filter(|&own| own == Verdict::Win || other.verdict.is_some());
        Self { verdict, is_estimate: self.is_estimate || other.is_estimate, ..self }
    }

    fn or_unsearched(self) -> Self {
        self.or(Self { verdict: None, is_estimate: true, ..self })
    }

    #[inline]
    fn is_loss(&self) -> bool {
        self.verdict == Some(Verdict::Loss)
    }

    fn summary(self, depth: u32, _: MaxValue) -> Summary {
        let score = match self.verdict {
            Some(Verdict::Win) => Score::Win,
            Some(Verdict::Draw) => Score::Draw,
            Some(Verdict::Loss) => Score::Loss,
            None => Score::Estimate(self.value.round() as i32),
        };
        let wins_within_depth = self.wins_alone && u32::from(self.plies) < depth;
        let is_exact = !self.is_estimate;
        Summary { score, is_exact, is_final: is_exact || wins_within_depth }
    }
}
