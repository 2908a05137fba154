//! What all the methods ask of a game.

use game_search::{Game, Outcome, Random, SearchError, Side, Verdict};

/// The mover and its information key.
pub(crate) type SetKey = (Side, u64);

/// In a game that hides nothing, each state is a set of its own.
#[inline]
pub(crate) fn set_key<G: Game>(game: &G, state: &G::State) -> Result<SetKey, SearchError> {
    let mover = game.side_to_move(state);
    if mover.index() >= game.sides() {
        return Err(SearchError::UnknownSide(mover));
    }
    let Some(key) = game.information_key(state, mover).or_else(|| game.key(state)) else {
        return Err(SearchError::NoKey);
    };
    Ok((mover, key))
}

/// What a finished game is worth to `side`: its margin, or else `win` for a win and as much below 0 for a loss. A draw by
/// repetition has no margin.
#[inline]
pub(crate) fn payoff<G: Game>(
    game: &G,
    state: &G::State,
    outcome: Outcome,
    side: Side,
    win: i32,
) -> i32 {
    let is_unfinished = outcome == Outcome::DRAW && game.outcome(state).is_none();
    let margin = if is_unfinished { None } else { game.margin(state, side) };
    margin.unwrap_or(match outcome.verdict(side) {
        Verdict::Win => win,
        Verdict::Draw => 0,
        Verdict::Loss => -win,
    })
}

/// An index, drawn in proportion to `weights`. They must not be negative, and some must be positive.
#[inline]
pub(crate) fn draw(weights: impl Iterator<Item = f64> + Clone, random: &mut Random) -> usize {
    draw_from(weights.clone().sum(), weights, random)
}

/// The same for weights whose `total` is known.
#[inline]
pub(crate) fn draw_from(
    total: f64,
    weights: impl Iterator<Item = f64>,
    random: &mut Random,
) -> usize {
    const STEPS: u64 = 1 << 52;
    let mut ticket = total * (random.below(STEPS) as f64 / STEPS as f64);
    let mut chosen = 0;
    for (index, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
        (chosen, ticket) = (index, ticket - weight);
        if ticket < 0.0 {
            break;
        }
    }
    chosen
}

/// Regret matching: makes `weights` into probabilities in proportion to their positive parts, or equal ones if
/// none is positive.
#[inline]
pub(crate) fn normalise(weights: &mut [f64]) {
    let total: f64 = weights.iter().map(|weight| weight.max(0.0)).sum();
    let uniform = 1.0 / weights.len() as f64;
    for weight in weights {
        *weight = if total > 0.0 { weight.max(0.0) / total } else { uniform };
    }
}
