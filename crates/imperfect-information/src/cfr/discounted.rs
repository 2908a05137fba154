//! Predictive discounted CFR+ with alternating updates, and only a little prediction.

use super::sequence_form::{SequenceForm, expectation};
use crate::rules::normalise;

/// After iteration t, regrets keep the share t^α / (t^α + 1).
const ALPHA: f64 = 1.5;
/// Iteration t has the weight t^γ in the average.
const GAMMA: f64 = 4.0;
/// The next regrets are predicted to be this share of the last ones. The paper's 1 is five times worse in Leduc
/// poker, and 0 is a thousand times worse in Kuhn poker.
const PREDICTION: f64 = 0.15;

/// All its lists are by sequence.
pub(super) struct Discounted {
    regrets: Vec<f64>,
    current: Vec<f64>,
    reaches: Vec<f64>,
    /// A weighted sum of the reaches so far. Within a set, it is in proportion to the average strategy.
    pub(super) average: Vec<f64>,
    values: Vec<f64>,
}

impl Discounted {
    pub(super) fn new(form: &SequenceForm) -> Self {
        let zeros = vec![0.0; form.sets.sequences];
        let mut current = zeros.clone();
        form.sets.list.iter().for_each(|set| normalise(&mut current[set.moves.clone()]));
        Self {
            regrets: zeros.clone(),
            reaches: form.reaches(&current),
            current,
            average: zeros,
            values: Vec::new(),
        }
    }

    /// Iterations count from 1.
    pub(super) fn iterate(&mut self, form: &SequenceForm, iteration: u64) {
        let Self { regrets, current, reaches, average, values } = self;
        let discount = |age: u64| 1.0 - 1.0 / (libm::pow(age as f64, ALPHA) + 1.0);
        let (kept, next_kept) = (discount(iteration - 1), discount(iteration));
        for side in 0..form.sides {
            form.sweep(side, reaches, values, |set, values| {
                let (current, regrets) =
                    (&mut current[set.moves.clone()], &mut regrets[set.moves.clone()]);
                let expected = expectation(current, values);
                for ((regret, next), value) in regrets.iter_mut().zip(&mut *current).zip(values) {
                    *regret = (kept * *regret + value - expected).max(0.0);
                    *next = next_kept * *regret + PREDICTION * (value - expected);
                }
                normalise(current);
                expected
            });
            form.realise(side, current, reaches);
        }
        let kept = libm::pow(1.0 - 1.0 / iteration as f64, GAMMA);
        for (sum, reach) in average.iter_mut().zip(reaches) {
            *sum = kept * *sum + *reach;
        }
    }
}
