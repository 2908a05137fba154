//! The randomness that makes self-play varied: noise in the root's priors, and a temperature in the
//! choice of move. `libm` gives the same results on every machine, which the standard library does not.

use crate::Random;

/// Replaces `share` of `priors` by a draw from the symmetric Dirichlet distribution of `alpha`.
pub(super) fn add_dirichlet(priors: &mut [f32], alpha: f64, share: f64, random: &mut Random) {
    // A small alpha gives numbers that only their logarithms can hold.
    let logarithms: Vec<f64> = priors.iter().map(|_| log_gamma_variate(alpha, random)).collect();
    let greatest = logarithms.iter().copied().fold(f64::MIN, f64::max);
    let weights = logarithms.iter().map(|logarithm| libm::exp(logarithm - greatest));
    let total: f64 = weights.clone().sum();
    for (prior, weight) in priors.iter_mut().zip(weights) {
        *prior = ((1.0 - share) * f64::from(*prior) + share * weight / total) as f32;
    }
}

/// The logarithm of a draw from the gamma distribution, by Marsaglia and Tsang's method (2000). That
/// needs a shape of 1 or more, so it draws for `shape + 1` and scales the result down.
fn log_gamma_variate(shape: f64, random: &mut Random) -> f64 {
    let d = shape + 2.0 / 3.0;
    loop {
        let x = normal_variate(random);
        let cube_root = 1.0 + x / (9.0 * d).sqrt();
        let v = cube_root * cube_root * cube_root;
        if v > 0.0 && libm::log(random.fraction()) < x * x / 2.0 + d * (1.0 - v + libm::log(v)) {
            return libm::log(d * v) + libm::log(random.fraction()) / shape;
        }
    }
}

/// By Box and Muller's method.
fn normal_variate(random: &mut Random) -> f64 {
    (-2.0 * libm::log(random.fraction())).sqrt()
        * libm::cos(std::f64::consts::TAU * random.fraction())
}

/// An index with a probability in proportion to its visits to the power of `1 / temperature`.
/// `ticket` is a random fraction.
pub(super) fn sample(visits: &[u64], temperature: f64, ticket: f64) -> usize {
    let most = visits.iter().copied().max().unwrap_or(0).max(1) as f64;
    let weights = visits.iter().map(|&count| libm::pow(count as f64 / most, 1.0 / temperature));
    let mut left = ticket * weights.clone().sum::<f64>();
    let holds_ticket = |weight| {
        left -= weight;
        left < 0.0
    };
    { weights }.position(holds_ticket).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_has_the_moments_of_the_dirichlet_distribution() {
        for alpha in [0.03, 0.3, 4.0] {
            let (mut random, draws) = (Random::new(1), 40_000);
            let (mut mean, mut square) = (0.0, 0.0);
            for _ in 0..draws {
                let mut priors = [0.25; 4];
                add_dirichlet(&mut priors, alpha, 1.0, &mut random);
                assert!((priors.iter().sum::<f32>() - 1.0).abs() < 1e-5);
                mean += f64::from(priors[0]) / f64::from(draws);
                square += f64::from(priors[0]).powi(2) / f64::from(draws);
            }
            let variance = 0.25 * 0.75 / (4.0 * alpha + 1.0);
            assert!((mean - 0.25).abs() < 0.006, "{alpha}: {mean}");
            assert!(((square - mean * mean) / variance - 1.0).abs() < 0.03, "{alpha}: {square}");
        }
    }
}
