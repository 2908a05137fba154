//! What a tally says about strength. The two games of a pair share an opening, so the pair and
//! not the game is the independent trial.

use std::fmt;

use crate::Tally;

/// The standard deviations that hold 95% of a normal distribution.
pub(super) const Z: f64 = 1.959_964;

/// A difference in strength, with its 95% interval.
///
/// ```
/// use game_search::{Tally, Verdict::{Draw, Win}};
///
/// // One pair at 75% shows nothing yet.
/// let elo = Tally::of_pair(Win, Draw).elo();
/// assert_eq!(elo.estimate().round(), 191.0);
/// assert!(elo.low() < 0.0 && elo.estimate() < elo.high());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    estimate: f64,
    low: f64,
    high: f64,
}

impl Elo {
    /// A score of 100% is an infinite difference, so every figure is kept within this of 0.
    pub const LIMIT: f64 = 1200.0;

    /// The difference that the share of points stands for.
    pub fn estimate(self) -> f64 {
        self.estimate
    }

    /// The lower end of the interval.
    pub fn low(self) -> f64 {
        self.low
    }

    /// The upper end of the interval.
    pub fn high(self) -> f64 {
        self.high
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.0} Elo (95%: {:+.0} to {:+.0})", self.estimate, self.low, self.high)
    }
}

fn elo_of(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    (400.0 * (share / (1.0 - share)).log10()).clamp(-Elo::LIMIT, Elo::LIMIT)
}

fn share_of(elo: f64, opponents: f64) -> f64 {
    1.0 / (1.0 + opponents * 10f64.powf(-elo / 400.0))
}

/// The number of trials, and the mean and variance of a trial's share, from the sum of the shares and
/// of their squares. A prior of one trial, half won and half lost, keeps the variance of a run of
/// equal results above zero.
pub(super) fn share_moments(trials: f64, sum: f64, squares: f64) -> (f64, f64, f64) {
    let moment = |seen: f64| (seen + 0.5) / (trials + 1.0);
    (trials, moment(sum), moment(squares) - moment(sum).powi(2))
}

/// Wilson's interval for `share`, with the effective sample size that gives the trials' variance.
pub(super) fn wilson_interval(share: f64, (count, mean, variance): (f64, f64, f64)) -> (f64, f64) {
    let trials = (count * mean * (1.0 - mean) / variance).max(1e-9);
    let centre = share + Z * Z / (2.0 * trials);
    let spread = Z * (share * (1.0 - share) / trials + Z * Z / (4.0 * trials * trials)).sqrt();
    let end = |share: f64| (share / (1.0 + Z * Z / trials)).clamp(0.0, 1.0);
    (end(centre - spread), end(centre + spread))
}

impl Tally {
    fn pair_moments(&self) -> (f64, f64, f64) {
        let sum = |power| {
            let shares = (0..).map(|points| f64::from(points) / 4.0);
            shares.zip(self.pairs).map(|(share, pairs)| share.powi(power) * pairs as f64).sum()
        };
        share_moments(self.pairs.iter().sum::<u64>() as f64, sum(1), sum(2))
    }

    /// The first player's lead. The interval is Wilson's, with the effective sample size that
    /// gives the variance of the pairs.
    pub fn elo(&self) -> Elo {
        let (low, high) = wilson_interval(self.share(), self.pair_moments());
        Elo { estimate: elo_of(self.share()), low: elo_of(low), high: elo_of(high) }
    }
}

/// A sequential probability ratio test, which ends a match as soon as it is decided whether the
/// first player leads by the greater of two margins or by the lesser.
///
/// ```
/// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Match, RandomPlayer, Side, Sprt, SprtVerdict, Turn};
///
/// let test = Sprt::new(0.0, 50.0);
/// let leaves_fours = |turn: &Turn<'_, Sticks>| Some((turn.state().0 % 4).max(1));
/// let settings = Match::new(&Sticks, (40, Side::FIRST)).games(10_000).sprt(test);
/// let tally = settings.play(leaves_fours, RandomPlayer, |_| {})?;
/// assert!(test.verdict(&tally) == Some(SprtVerdict::Greater) && tally.games() < 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sprt {
    lesser: f64,
    greater: f64,
    error_rate: f64,
}

/// Which margin an [`Sprt`] has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SprtVerdict {
    /// The lesser: the first player is not shown to be better.
    Lesser,
    /// The greater: the first player is better.
    Greater,
}

impl Sprt {
    /// A test between two margins in Elo, such as 0 and 10, which errs 5% of the time each way.
    pub fn new(one_margin: f64, other_margin: f64) -> Self {
        Self {
            lesser: one_margin.min(other_margin),
            greater: one_margin.max(other_margin),
            error_rate: 0.05,
        }
    }

    /// How often the test may accept one margin when the other is true, from 0 to 0.5.
    pub fn error_rate(self, rate: f64) -> Self {
        Self { error_rate: rate.clamp(0.0, 0.5), ..self }
    }

    /// The logarithm of how much likelier the results are under the greater margin, in the
    /// normal approximation.
    pub fn log_likelihood_ratio(&self, tally: &Tally) -> f64 {
        self.ratio(tally.pair_moments(), 1.0)
    }

    pub(super) fn ratio(&self, (trials, mean, variance): (f64, f64, f64), opponents: f64) -> f64 {
        let [lesser, greater] = [self.lesser, self.greater].map(|elo| share_of(elo, opponents));
        trials * (greater - lesser) * (2.0 * mean - lesser - greater) / (2.0 * variance)
    }

    /// The verdict, once there is one.
    pub fn verdict(&self, tally: &Tally) -> Option<SprtVerdict> {
        self.decide(self.log_likelihood_ratio(tally))
    }

    pub(super) fn decide(&self, ratio: f64) -> Option<SprtVerdict> {
        let bound = ((1.0 - self.error_rate) / self.error_rate).ln();
        (ratio.abs() > bound).then_some(if ratio > 0.0 {
            SprtVerdict::Greater
        } else {
            SprtVerdict::Lesser
        })
    }
}
