use crate::shared::{Distribution, GOLDEN_RATIO, mix};
use crate::{Game, SearchError};

/// Seeded random numbers, for rolling a game's dice and for playout policies. A seed gives the same
/// numbers on every machine and in every release. They are easy to predict, so not for stakes.
///
/// ```
/// use game_search::Random;
///
/// let mut random = Random::new(7);
/// assert!(random.below(6) < 6);
/// assert_eq!(random.pick(&["only"]), Some(&"only"));
/// assert_eq!(random.weighted([0, 5, 0].into_iter()), Some(1));
/// assert_eq!(Random::new(1).below(1 << 40), Random::new(1).below(1 << 40));
/// ```
#[derive(Clone, Debug)]
#[doc(alias("rng", "dice", "SplitMix64"))]
pub struct Random(u64);

impl Random {
    /// The generator that `seed` starts.
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    /// An independent generator for each `stream`.
    pub(crate) fn fork(&self, stream: u64) -> Self {
        Self::new(self.0 ^ mix(!stream))
    }

    #[inline]
    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        mix(self.0)
    }

    /// Between 0 and 1, and never either.
    pub(crate) fn fraction(&mut self) -> f64 {
        ((self.next() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    /// A number below `bound`, or 0 if that is 0.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.next()) * u128::from(bound)) >> 64) as u64
    }

    /// One of `items`, each as likely as the others. `None` if there is none.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u64) as usize)
    }

    /// The index of one of `weights`, drawn in proportion to it. `None` if they are all 0.
    #[inline]
    pub fn weighted(&mut self, weights: impl Iterator<Item = u32> + Clone) -> Option<usize> {
        let total = weights.clone().map(u64::from).sum();
        let (ticket, mut cumulative, mut index) = (self.below(total), 0, 0);
        // Counting has no branch to mispredict, as stopping at the ticket would.
        for weight in weights {
            cumulative += u64::from(weight);
            index += usize::from(cumulative <= ticket);
        }
        (total > 0).then_some(index)
    }

    /// One of the [moves of chance](Game::chance_moves) in `state`, drawn by weight. `None` if a
    /// side chooses there, or the game is over.
    ///
    /// # Errors
    /// If the weights are all 0, or their sum overflows.
    ///
    /// # Examples
    /// ```
    /// # use example_games::pig::*;
    /// use game_search::{Game, Random};
    ///
    /// let (game, mut table, mut dice) = (Pig::to(100), Table::START, Random::new(1));
    /// assert_eq!(dice.roll(&game, &table)?, None);
    /// game.play(&mut table, &Action::Roll);
    /// assert!(matches!(dice.roll(&game, &table)?, Some(Action::Die(1..=6))));
    /// # Ok::<(), game_search::SearchError>(())
    /// ```
    pub fn roll<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
    ) -> Result<Option<G::Move>, SearchError> {
        if game.outcome(state).is_some() {
            return Ok(None);
        }
        Ok(Distribution::new().roll(game, state, self)?.cloned())
    }
}
