//! What a tally says about strength. The games of a round share an opening, so the round and not the game
//! is the independent trial.

use std::cmp::Ordering;
use std::fmt;

use super::tally::{POINT, Sums};
use crate::Tally;

/// The standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.959_964;
const MAX_ELO: f64 = 1200.0;

/// An estimate, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mean {
    estimate: f64,
    low: f64,
    high: f64,
}

impl Mean {
    /// What the games that were played give.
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

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { estimate, low, high }, digits) = (self, f.precision().unwrap_or(1));
        write!(f, "{estimate:.digits$} (95%: {low:.digits$} to {high:.digits$})")
    }
}

impl Tally {
    /// The points for each game, from 0 to 1, or a half if there are no games. The sides with a game's best
    /// verdict share its point. A side that plays alone gets 1 for a win and a half for a draw.
    pub fn share(&self) -> f64 {
        if self.games() == 0 { 0.5 } else { self.per_game(self.points, POINT as f64).0 }
    }

    /// The share with Wilson's interval, for the effective sample size that gives the variance of the rounds.
    pub fn share_interval(&self) -> Mean {
        let (share, (rounds, mean, variance)) = (self.share(), self.moments());
        let trials = (rounds * mean * (1.0 - mean) / variance).max(1e-9);
        let centre = share + Z * Z / (2.0 * trials);
        let spread = Z * (share * (1.0 - share) / trials + Z * Z / (4.0 * trials * trials)).sqrt();
        let end = |share: f64| (share / (1.0 + Z * Z / trials)).clamp(0.0, 1.0);
        Mean { estimate: share, low: end(centre - spread), high: end(centre + spread) }
    }

    /// The player's lead in Elo. With n sides, a lead multiplies its odds of 1 to n - 1. A share of 100% would be
    /// an infinite lead, so every figure is kept within 1,200 of 0.
    pub fn elo(&self) -> Mean {
        let Mean { estimate, low, high } = self.share_interval();
        let odds = |share: f64| self.opponents() * share / (1.0 - share).max(0.0);
        let elo = |share| (400.0 * odds(share).log10()).clamp(-MAX_ELO, MAX_ELO);
        Mean { estimate: elo(estimate), low: elo(low), high: elo(high) }
    }

    /// The mean [margin](crate::Game::margin). `None` if the game has no margins, or if one of the games
    /// was forfeited or cut off and so has none. The interval is the normal one, and infinite after a single round.
    pub fn margin(&self) -> Option<Mean> {
        let ((mean, squares), rounds) = (self.per_game(self.margins, 1.0), self.rounds as f64);
        let variance = (squares - rounds * mean * mean).max(0.0) / (rounds - 1.0);
        let spread = if self.rounds > 1 { Z * (variance / rounds).sqrt() } else { f64::INFINITY };
        let is_whole = self.has_margins && !self.met_forfeit && self.cut_off == 0;
        is_whole.then_some(Mean { estimate: mean, low: mean - spread, high: mean + spread })
    }

    fn opponents(&self) -> f64 {
        self.further_sides as f64 + 1.0
    }

    /// The mean for a game, and the sum of the squares of each round's such mean.
    fn per_game(&self, sums: Sums, unit: f64) -> (f64, f64) {
        let (games, rounds) = (self.games().max(1) as f64, self.rounds.max(1) as f64);
        (sums.values as f64 / unit / games, sums.squares as f64 / (unit * games / rounds).powi(2))
    }

    /// The number of rounds, and the mean and variance of a round's share. A prior of one round, half won and
    /// half lost, keeps the variance of a run of equal results above zero.
    fn moments(&self) -> (f64, f64, f64) {
        let ((share, squares), rounds) =
            (self.per_game(self.points, POINT as f64), self.rounds as f64);
        let [mean, square] = [rounds * share, squares].map(|sum| (sum + 0.5) / (rounds + 1.0));
        (rounds, mean, square - mean * mean)
    }
}

/// A sequential probability ratio test, which ends a match as soon as it is decided whether the
/// first player leads by the greater of two margins or by the lesser.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Match, RandomPlayer, Side, Sprt, Turn};
///
/// let test = Sprt::new(0.0, 50.0);
/// let leaves_fours = |turn: &Turn<'_, Sticks>| Some((turn.state().0 % 4).max(1));
/// let settings = Match::new(&Sticks, (40, Side::FIRST)).games(10_000).sprt(test);
/// let tally = settings.play(leaves_fours, RandomPlayer, |_| {})?;
/// assert!(test.verdict(&tally).is_some_and(|verdict| verdict.is_gt()) && tally.games() < 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sprt {
    lesser: f64,
    greater: f64,
    error_rate: f64,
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
    fn log_likelihood_ratio(&self, tally: &Tally) -> f64 {
        let share_of = |elo: f64| 1.0 / (1.0 + tally.opponents() * 10f64.powf(-elo / 400.0));
        let ([lesser, greater], (rounds, mean, variance)) =
            ([self.lesser, self.greater].map(share_of), tally.moments());
        rounds * (greater - lesser) * (2.0 * mean - lesser - greater) / (2.0 * variance)
    }

    /// Which margin is accepted, once one is: `Greater` if the player is better, and `Less` if that is not shown.
    pub fn verdict(&self, tally: &Tally) -> Option<Ordering> {
        let (ratio, bound) =
            (self.log_likelihood_ratio(tally), ((1.0 - self.error_rate) / self.error_rate).ln());
        (ratio.abs() > bound).then(|| ratio.total_cmp(&0.0))
    }
}
