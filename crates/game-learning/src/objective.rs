/// What an evaluation estimates, and so its unit. Training chooses the one that suits the game.
///
/// ```
/// # mod sticks { include!("../tests/learning/sticks.rs"); } use sticks::*;
/// use game_learning::Objective;
///
/// assert_eq!(trainer().run(|_| {})?.objective(), Objective::Lead);
/// let weights = trainer().objective(Objective::ExpectedResult).run(|_| {})?;
/// assert_eq!(weights.objective(), Objective::ExpectedResult);
/// # Ok::<(), game_learning::TrainingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// How far a side is ahead, with no upper limit, as in chess. A lead of x, at a scale of s, has
    /// the expected result x / √(x² + s²), where a win is 1 and a loss -1. It suits alpha-beta's margins,
    /// and is for games of two sides with no chance.
    Lead,
    /// The expected result, from -10,000 for a certain loss to 10,000 for a certain win. Unlike
    /// leads, these can be averaged, so it is for games with chance or any other number of sides.
    ExpectedResult,
    /// The expected [margin](game_search::Game::margin), for games that have one.
    Margin,
}

/// What [`Objective::ExpectedResult`] gives for a certain win.
pub(crate) const WIN: i32 = 10_000;

/// The expected result of a lead, at a scale of 1. It is an algebraic sigmoid, since `tanh` is not
/// the same to the last bit on every machine.
#[inline(always)]
pub(crate) fn expected_result(lead: f32) -> f32 {
    lead / (lead * lead + 1.0).sqrt()
}

/// A game with no more margins than this, such as backgammon's six, gets an output for each step between two.
pub(crate) const MAX_MARGINS: usize = 8;

/// The expected margin, where each output is the lead for getting past one step between the rising `margins`.
/// Unlike one unbounded output, this can stay level at a margin that has become certain.
#[inline(always)]
pub(crate) fn expected_margin(margins: &[i32], outputs: &[f32; MAX_MARGINS]) -> f32 {
    let (mut results, mut margin) = (*outputs, margins[0] as f32);
    for result in &mut results {
        *result = expected_result(*result);
    }
    for (step, result) in margins.windows(2).zip(results) {
        margin += (step[1] as f32 - step[0] as f32) * 0.5 * (1.0 + result);
    }
    margin
}
