//! The moves of chance in one state, with their weights checked.

use crate::{Game, Random, SearchError};

/// Whether chance moves in `state`, which must be unfinished. In a game with no chance this
/// compiles to `false`.
#[inline(always)]
pub fn moves_next<G: Game>(game: &G, state: &G::State) -> bool {
    let mut moves = Vec::new();
    game.chance_moves(state, &mut moves);
    !moves.is_empty() || is_sampled(game, state)
}

/// Whether chance moves in `state`, and its moves are too many to list.
#[inline(always)]
pub fn is_sampled<G: Game>(game: &G, state: &G::State) -> bool {
    game.sample_chance(state, &mut Random::new(0)).is_some()
}

/// A reusable list of the moves that chance can make. Those of weight 0 are left out.
#[derive(Clone, Debug)]
pub(crate) struct Distribution<M> {
    pub(crate) moves: Vec<(M, u32)>,
    total: u32,
    is_uniform: bool,
}

impl<M> Distribution<M> {
    pub(crate) fn new() -> Self {
        Self { moves: Vec::new(), total: 0, is_uniform: false }
    }

    /// Asks the game for the moves in `state`, which must be unfinished. False if a side chooses.
    #[inline(always)]
    pub(crate) fn fill<G>(&mut self, game: &G, state: &G::State) -> Result<bool, SearchError>
    where
        G: Game<Move = M>,
    {
        self.moves.clear();
        game.chance_moves(state, &mut self.moves);
        if self.moves.is_empty() {
            return if is_sampled(game, state) {
                Err(SearchError::SampledChance)
            } else {
                Ok(false)
            };
        }
        let weights = self.moves.iter().map(|&(_, weight)| weight);
        let (total, least) = (weights.clone().map(u64::from).sum::<u64>(), weights.min());
        if least == Some(0) {
            self.drop_impossible_moves();
        }
        self.total = u32::try_from(total).map_err(|_| SearchError::WeightsOverflow)?;
        self.is_uniform =
            least.is_some_and(|least| u64::from(least) * self.moves.len() as u64 == total);
        if self.total == 0 { Err(SearchError::ZeroWeights) } else { Ok(true) }
    }

    #[cold]
    fn drop_impossible_moves(&mut self) {
        self.moves.retain(|&(_, weight)| weight > 0);
    }

    #[inline]
    pub(crate) fn probability(&self, index: usize) -> f64 {
        f64::from(self.moves[index].1) / f64::from(self.total)
    }

    /// The index of a move drawn by weight. It takes just one number from `random`, so that two
    /// games with one seed keep getting the same dice.
    #[inline]
    pub(crate) fn sample(&self, random: &mut Random) -> usize {
        if self.is_uniform {
            return random.below(self.moves.len() as u64) as usize;
        }
        random.weighted(self.moves.iter().map(|&(_, weight)| weight)).unwrap_or(0)
    }

    /// A move drawn by weight, or `None` if a side chooses in `state`.
    #[inline(always)]
    pub(crate) fn roll<G: Game<Move = M>>(
        &mut self,
        game: &G,
        state: &G::State,
        random: &mut Random,
    ) -> Result<Option<&M>, SearchError> {
        if let Some(mv) = game.sample_chance(state, random) {
            self.moves.clear();
            self.moves.push((mv, 1));
            return Ok(Some(&self.moves[0].0));
        }
        Ok(self.fill(game, state)?.then(|| &self.moves[self.sample(random)].0))
    }
}
