use std::borrow::Borrow;

use super::Tablebase;
use crate::shared::forward;
use crate::{Evaluator, Game, Score, Side};

/// An evaluator with a [`Tablebase`] as its [`known_score`](Evaluator::known_score). The table may be
/// owned, lent, or shared in an `Rc` or an `Arc`.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Limits, Retrograde, Score, Searcher, Side, WithTablebase};
///
/// let endings = Retrograde::new(Sticks).solve(&(100, Side::FIRST), Limits::new())?;
/// let mut searcher = Searcher::new(Sticks, WithTablebase::new(&endings, even));
/// let report = searcher.search(&(105, Side::FIRST), Limits::new().depth(10))?;
/// assert_eq!(report.score(), Score::WinIn(53));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct WithTablebase<T, E> {
    table: T,
    evaluator: E,
}

impl<T, E> WithTablebase<T, E> {
    /// `evaluator` values the states that `table` does not cover.
    pub fn new(table: T, evaluator: E) -> Self {
        Self { table, evaluator }
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Game, T: Borrow<Tablebase<G>>, E: Evaluator<G>> Evaluator<G> for WithTablebase<T, E> {
    #[inline]
    fn known_score(&mut self, game: &G, state: &G::State) -> Option<Score> {
        self.table.borrow().score(state).or_else(|| self.evaluator.known_score(game, state))
    }

    forward! { .evaluator
        mut evaluate(game: &G, state: &G::State) -> i32;
        mut evaluate_for(game: &G, state: &G::State, side: Side) -> i32;
        &max_value() -> Option<u32>;
        &expected_value(value: i32) -> i32;
        mut policy(game: &G, state: &G::State, moves: &[G::Move], logits: &mut Vec<f32>);
        mut start(game: &G, root: &G::State);
        mut push(game: &G, state: &G::State, mv: &G::Move);
        mut pop();
        mut push_pass(game: &G, state: &G::State);
        mut pop_pass();
    }
}
