//! Divides the budget among the generations.

use std::time::Duration;

use game_search::Stopwatch;

use super::settings::Settings;
use super::survey::{Method, Plan};

/// The first generations play badly, so each is half the size of the next.
const SMALL_GENERATIONS: u32 = 4;
/// A budget of time is for about this many generations of full size.
const GENERATIONS_IN_TIME: u32 = 12;
/// A run that is killed loses no more than this.
const MAX_GENERATION_TIME: Duration = Duration::from_secs(600);
/// Setting up and storing a generation takes about a fiftieth of a second for this many weights, so a
/// generation lasts at least a second for each such number.
const WEIGHTS_PER_SECOND: f64 = 3e6;
/// Under a budget of time, the first shards have this many plies, and show how fast the game is.
const TRIAL_PLIES: u64 = 2_000;
/// The plies a second of a first generation. Too many would make it learn slowly.
const GUESSED_SPEED: f32 = 50_000.0;
/// The share of an online generation's time that is not left for its match.
const PLAYING_SHARE: f64 = 0.95;

/// What one generation is to do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    pub(super) generation: u32,
    pub(super) plies: u64,
    /// About how many the whole run has.
    pub(super) run_plies: u64,
    /// Online learning also ends after this.
    time: Option<Duration>,
    /// The share of the full learning rate at its start and at its end, for online learning.
    rates: [f32; 2],
    /// What the run will have spent after it, at least. It keeps a last scrap of time from being a generation.
    pub(super) least_spent: Duration,
    pub(super) stopwatch: Stopwatch,
}

impl Stage {
    /// Whether three quarters of the budget are spent after it.
    pub(super) fn is_late(&self) -> bool {
        self.rates[1] <= 0.25
    }

    /// The share of the full learning rate after so many plies, or `None` if the generation is over.
    pub(super) fn rate_after(&self, plies: u64) -> Option<f32> {
        let by_time = self
            .time
            .filter(|_| plies > 0)
            .map(|time| self.stopwatch.elapsed().div_duration_f32(time));
        let (done, [first, last]) =
            ((plies as f32 / self.plies as f32).max(by_time.unwrap_or(0.0)), self.rates);
        (done < 1.0).then_some(first + (last - first) * done)
    }
}

/// What a run has used of its budget.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Spent {
    pub(super) time: Duration,
    /// The plies a second of the last generation, or 0 if that is not known.
    pub(super) speed: f32,
}

impl Plan {
    /// The size of a generation, if no clock decides it.
    pub(super) fn plies_of(&self, generation: u32) -> u64 {
        self.positions >> self.halvings(generation)
    }

    fn halvings(&self, generation: u32) -> u32 {
        let is_small = self.is_from_nothing && self.method == Method::Replay;
        if is_small { SMALL_GENERATIONS.saturating_sub(generation - 1) } else { 0 }
    }

    /// The generation after `last`, or `None` once the budget is spent.
    pub(super) fn stage_after(
        &self,
        last: u32,
        settings: &Settings,
        spent: Spent,
    ) -> Option<Stage> {
        let generation = last.checked_add(1).filter(|&next| next <= self.generations)?;
        let mut plies = self.plies_of(generation);
        // The share of the budget that is spent before it, and after.
        let mut shares =
            [last, generation].map(|done| f64::from(done) / f64::from(self.generations));

        let (mut time, mut least_spent) = (None, Duration::ZERO);
        if let Some(total) = settings.time {
            let left = total.checked_sub(spent.time).filter(|left| !left.is_zero())?;
            let least = Duration::from_secs_f64(self.weight_count as f64 / WEIGHTS_PER_SECOND);
            let usual = (total / GENERATIONS_IN_TIME).min(MAX_GENERATION_TIME).max(least)
                / (1 << self.halvings(generation));
            let allowed = if left < usual + usual / 2 { left } else { usual };
            let sized = (allowed.as_secs_f64() * f64::from(spent.speed)) as u64;
            let expected = match settings.positions {
                None if self.method == Method::Online => {
                    (plies, time) = (u64::MAX, Some(allowed.mul_f64(PLAYING_SHARE)));
                    allowed
                }
                None if sized > 0 => {
                    plies = sized;
                    allowed
                }
                None => {
                    plies = TRIAL_PLIES;
                    Duration::ZERO
                }
                Some(_) if sized > 0 => allowed.mul_f64((plies as f64 / sized as f64).min(1.0)),
                Some(_) => Duration::ZERO,
            };
            if expected == left {
                least_spent = total;
            }
            for (share, more) in shares.iter_mut().zip([Duration::ZERO, expected]) {
                *share = share.max((spent.time + more).div_duration_f64(total));
            }
        }
        let rates = match self.method {
            // A job runner asks for one generation at a time, so these rates cannot depend on the last one.
            Method::OnlineFromShards => [1.0 / (generation as f32).sqrt(), 0.0],
            _ => shares.map(|share| (1.0 - share).max(0.0) as f32),
        };
        let run_plies = match settings.time {
            _ if self.method != Method::Online => plies.saturating_mul(generation.into()),
            Some(total) if self.generations == u32::MAX => {
                let speed = if spent.speed > 0.0 { spent.speed } else { GUESSED_SPEED };
                (total.as_secs_f32() * speed) as u64
            }
            _ => self.positions.saturating_mul(self.generations.into()),
        };
        Some(Stage {
            run_plies,
            generation,
            plies: plies.max(1),
            time,
            rates,
            least_spent,
            stopwatch: Stopwatch::start(),
        })
    }
}
