//! Exact values and best responses.

use super::sequence_form::{SequenceForm, expectation};

/// What a strategy is worth when every side plays it, and what each could get by a best response to the others. Values
/// are margins, or 1 for a win and -1 for a loss.
///
/// ```
/// use example_games::poker::{CHIP, Poker, Table};
/// use imperfect_information::Cfr;
///
/// let cfr = Cfr::new(Poker::KUHN);
/// let uniform = cfr.tabulate(&Table::START, |_, moves| vec![1.0; moves.len()])?;
/// let chips = cfr.assess(&Table::START, &uniform)?.nash_conv() / f64::from(CHIP);
/// assert!((chips - 11.0 / 12.0).abs() < 1e-12);
/// # Ok::<(), imperfect_information::CfrError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Assessment {
    values: Vec<f64>,
    best_responses: Vec<f64>,
}

impl Assessment {
    /// `strategy` has the probability of each move in its set, by sequence.
    pub(super) fn new(form: &SequenceForm, strategy: &[f64]) -> Self {
        let (reaches, mut buffer) = (form.reaches(strategy), Vec::new());
        let value = |side| {
            form.sweep(side, &reaches, &mut buffer, |set, values| {
                expectation(&strategy[set.moves.clone()], values)
            })
        };
        let values = (0..form.sides).map(value).collect();
        let best_responses = (0..form.sides)
            .map(|side| respond(form, side, &reaches, &mut strategy.to_vec()))
            .collect();
        Self { values, best_responses }
    }

    /// By side: what it expects.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// By side: what it would expect from a best response.
    pub fn best_responses(&self) -> &[f64] {
        &self.best_responses
    }

    /// The sum of what the sides would each gain by a best response. It is 0 in a Nash equilibrium.
    pub fn nash_conv(&self) -> f64 {
        self.best_responses
            .iter()
            .zip(&self.values)
            .map(|(best, value)| (best - value).max(0.0))
            .sum()
    }

    /// The mean of those gains.
    pub fn exploitability(&self) -> f64 {
        self.nash_conv() / self.values.len() as f64
    }
}

/// Puts a best response of `side` to the others' `reaches` into `strategy`, and gives its value.
pub(super) fn respond(
    form: &SequenceForm,
    side: usize,
    reaches: &[f64],
    strategy: &mut [f64],
) -> f64 {
    form.sweep(side, reaches, &mut Vec::new(), |set, values| {
        let best = (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b])).unwrap_or(0);
        strategy[set.moves.clone()].fill(0.0);
        strategy[set.moves.start + best] = 1.0;
        values[best]
    })
}
