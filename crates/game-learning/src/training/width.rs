//! Chooses the width of the network.

use super::TrainingError;
use super::settings::Settings;
use super::survey::{GENERATIONS, Method, ONLINE_POSITIONS};
use crate::fixed_point::{NARROW, WIDTHS};
use crate::{FeatureSet, Weights};

/// A hidden layer is quantised whole many times a second, so a larger set gets a plain table.
const MAX_ONLINE_FEATURES: usize = 1 << 20;
/// A wide layer has at most this many weights, so that it stays in the processor's cache.
const MAX_WIDE_WEIGHTS: usize = 1 << 20;
/// What a budget of time is taken to be worth.
const PLIES_PER_SECOND: u64 = 400_000;
/// The least plies for each width. A wider network ends stronger, but starts more slowly.
const BUDGETS: [(u64, usize); 3] = [(0, 64), (20_000_000, 128), (200_000_000, 256)];

/// `first` has the weights that the run starts from, if any.
pub(super) fn width_for(
    set: &FeatureSet,
    settings: &Settings,
    first: Option<&Weights>,
    method: Method,
    is_noisy: bool,
) -> Result<usize, TrainingError> {
    let width = settings.width.or(first.map(Weights::width));
    let width = width.unwrap_or_else(|| suited(set, settings, method, is_noisy));
    let allowed = if !WIDTHS.contains(&width) {
        "1, 16, 32, 64, 128 or 256"
    } else if set.feature_count() * (width / NARROW) > FeatureSet::MAX_ROWS {
        "small enough for at most 2^28 weights"
    } else {
        return Ok(width);
    };
    Err(TrainingError::BadSetting { name: "width", allowed })
}

fn suited(set: &FeatureSet, settings: &Settings, method: Method, is_noisy: bool) -> usize {
    let count = set.feature_count().max(1);
    if count > if method == Method::Replay { FeatureSet::MAX_ROWS } else { MAX_ONLINE_FEATURES } {
        return 1;
    }
    // Windows already tell cells apart in combination, and alpha-beta gains more from a quick evaluation.
    // Sliding windows are the exception, since they have so few weights.
    if method == Method::Replay || (!is_noisy && count > set.indexed && !set.slides()) {
        return NARROW;
    }
    let generations = settings.generations.unwrap_or(GENERATIONS);
    let plies = match settings.time {
        // A job runner asks for one generation at a time, so its budget says nothing.
        _ if method == Method::OnlineFromShards => 0,
        Some(time) => time.as_secs().saturating_mul(PLIES_PER_SECOND),
        None => settings.positions.unwrap_or(ONLINE_POSITIONS).saturating_mul(generations.into()),
    };
    let afforded =
        BUDGETS.iter().rfind(|&&(least, _)| plies >= least).map_or(NARROW, |&(_, width)| width);
    let cached = 1 << (MAX_WIDE_WEIGHTS / count).ilog2();
    (if is_noisy { afforded } else { afforded / 4 }).min(cached).max(NARROW)
}
