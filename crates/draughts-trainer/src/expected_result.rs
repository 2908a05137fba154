//! The expected result of a game for the mover, from -1 to 1, which is what the weights are fitted to.
//!
//! Only operations that IEEE 754 defines exactly are used, so every machine gets the same bits.

use game_search::Score;

/// The discount factor for each ply until the result. Without it, all won positions would look
/// alike, and the engine would not make progress in them.
pub(crate) const DISCOUNT: f32 = 0.997;
/// Sets the evaluation's scale, so that a man up is about 100.
const SIGMOID_SCALE: f32 = 70.0;

/// An algebraic sigmoid, since `tanh` is not the same to the last bit on every machine.
pub(crate) fn of_estimate(estimate: f32) -> f32 {
    estimate / (estimate * estimate + SIGMOID_SCALE * SIGMOID_SCALE).sqrt()
}

/// The derivative of [`of_estimate`].
pub(crate) fn derivative(estimate: f32) -> f32 {
    let square = estimate * estimate + SIGMOID_SCALE * SIGMOID_SCALE;
    SIGMOID_SCALE * SIGMOID_SCALE / (square * square.sqrt())
}

pub(crate) fn of_score(score: Score) -> f32 {
    match score {
        Score::Estimate(estimate) => of_estimate(estimate as f32),
        Score::Draw => 0.0,
        // Not `powi`, whose rounding is unspecified.
        Score::WinIn(plies) => (0..plies).fold(1.0, |expected, _| expected * DISCOUNT),
        Score::Win => 1.0,
        Score::LossIn(_) | Score::Loss => -of_score(-score),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slope_is_that_of_the_curve() {
        for estimate in [-300.0, -20.0, 0.0, 90.0] {
            let rise = of_estimate(estimate + 0.5) - of_estimate(estimate - 0.5);
            assert!((rise / derivative(estimate) - 1.0).abs() < 0.01, "at {estimate}");
        }
    }
}
