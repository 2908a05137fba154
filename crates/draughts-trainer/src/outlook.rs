//! The expected result of a game for the mover, from -1 to 1, which is what the weights are fitted to.
//!
//! Only operations that IEEE 754 defines exactly are used, so every machine gets the same bits.

use game_search::Score;

/// What a result is worth for each ply that it lies ahead. Without this, all won positions would
/// look alike, and the engine would not make progress in them.
pub(crate) const DISCOUNT: f32 = 0.997;
/// Sets the scale, so that a man up is about 100.
const SPREAD: f32 = 70.0;

pub(crate) fn of_estimate(estimate: f32) -> f32 {
    estimate / (estimate * estimate + SPREAD * SPREAD).sqrt()
}

/// The derivative of [`of_estimate`].
pub(crate) fn slope(estimate: f32) -> f32 {
    let square = estimate * estimate + SPREAD * SPREAD;
    SPREAD * SPREAD / (square * square.sqrt())
}

pub(crate) fn of_score(score: Score) -> f32 {
    match score {
        Score::Estimate(estimate) => of_estimate(estimate as f32),
        Score::Draw => 0.0,
        Score::WinIn(plies) => (0..plies).fold(1.0, |outlook, _| outlook * DISCOUNT),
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
            assert!((rise / slope(estimate) - 1.0).abs() < 0.01, "at {estimate}");
        }
    }
}
