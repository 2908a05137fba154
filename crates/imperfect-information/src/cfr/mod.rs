//! Counterfactual regret minimisation (Zinkevich and others, 2007).

mod assessment;
mod deal;
mod discounted;
mod error;
mod fingerprint;
mod sampling;
mod sequence_form;
mod sets;
mod strategy;

use std::fmt;
use std::sync::Arc;

use game_search::{Cancel, Game, SearchError, Side};

pub use assessment::Assessment;
use discounted::Discounted;
pub use error::CfrError;
use sampling::Sampling;
use sequence_form::SequenceForm;
use sets::{Allowance, Sets};
pub use strategy::Strategy;

use crate::rules::normalise;

type Result<T> = std::result::Result<T, CfrError>;

/// It bounds the depth of sampling's recursion too.
const MAX_PLIES: usize = 1_000;
/// Progress is shown after each power of two of iterations, and after each part in this many.
const PROGRESS_PARTS: u64 = 16;

/// Counterfactual regret minimisation (CFR). In a zero-sum game for two, its strategy approaches a Nash equilibrium. In other
/// games it often plays well, but nothing is promised, and [`assess`](Self::assess) tells how near it has come.
///
/// The game needs an [`information_key`](Game::information_key) with perfect recall, and must always end, with no repetition rule. By default its whole tree
/// is listed once, at about 50 bytes for each end of a game for two. Larger games need [`sampling`](Self::sampling).
///
/// ```
/// use example_games::poker::{CHIP, Poker, Table};
/// use imperfect_information::Cfr;
///
/// let cfr = Cfr::new(Poker::LEDUC);
/// let strategy = cfr.solve_with(&Table::START, 500, |progress| println!("{progress}"))?;
/// assert!(cfr.assess(&Table::START, &strategy)?.exploitability() < 1e-3 * f64::from(CHIP));
/// # Ok::<(), imperfect_information::CfrError>(())
/// ```
#[doc(alias("nash", "equilibrium", "mccfr"))]
#[must_use]
pub struct Cfr<G> {
    game: Arc<G>,
    allowance: Allowance,
    sampling_seed: Option<u64>,
}

/// How far [`Cfr::solve_with`] has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    iterations: u64,
    information_sets: usize,
    exploitability: Option<f64>,
}

impl Progress {
    /// The iterations that are done.
    pub fn iterations(&self) -> u64 {
        self.iterations
    }

    /// The information sets that have been met.
    pub fn information_sets(&self) -> usize {
        self.information_sets
    }

    /// The exploitability of the strategy so far. Sampling does not know it.
    pub fn exploitability(&self) -> Option<f64> {
        self.exploitability
    }
}

impl<G: Game> Cfr<G> {
    /// With a budget of 1,024 MiB.
    pub fn new(game: G) -> Self {
        let allowance = Allowance { budget_mb: 1_024, used: 0, cancel: Cancel::new() };
        Self { game: game.into(), allowance, sampling_seed: None }
    }

    /// About the most memory to use, in MiB. A game that needs more is refused.
    pub fn memory_mb(mut self, mebibytes: usize) -> Self {
        self.allowance.budget_mb = mebibytes;
        self
    }

    /// Stops when `cancel` is set, with the strategy so far.
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.allowance.cancel = cancel.clone();
        self
    }

    /// Solves by Monte Carlo CFR, which keeps only the information sets that it meets, and handles [sampled chance](Game::sample_chance).
    /// An iteration follows one drawn deal for each side, so it takes millions of them.
    pub fn sampling(self, seed: u64) -> Self {
        Self { sampling_seed: Some(seed), ..self }
    }

    /// The average strategy after so many iterations from `start`, which must be before the deal.
    ///
    /// # Errors
    /// If the game is too large, lacks perfect recall, hides nothing or has a fault, or if it is cancelled before the first iteration.
    pub fn solve(&self, start: &G::State, iterations: u64) -> Result<Strategy<G>> {
        self.solve_dyn(start, iterations, None)
    }

    /// Like [`solve`](Self::solve), and shows its `progress` now and then.
    ///
    /// # Errors
    /// As for `solve`.
    pub fn solve_with(
        &self,
        start: &G::State,
        iterations: u64,
        mut progress: impl FnMut(&Progress),
    ) -> Result<Strategy<G>> {
        self.solve_dyn(start, iterations, Some(&mut progress))
    }

    fn solve_dyn(
        &self,
        start: &G::State,
        total: u64,
        mut progress: Option<&mut dyn FnMut(&Progress)>,
    ) -> Result<Strategy<G>> {
        let is_due = |done: u64| {
            done.is_power_of_two() || done == total || done.is_multiple_of(total / PROGRESS_PARTS)
        };
        let iterations = (1..=total).take_while(|_| !self.allowance.cancel.is_cancelled());
        if self.allowance.cancel.is_cancelled() {
            return Err(CfrError::Cancelled);
        }
        if let Some(seed) = self.sampling_seed {
            let sets = Sets::new(&*self.game, start, self.allowance.clone())?;
            let mut solver = Sampling::new(&*self.game, start, sets, seed);
            for iterations in iterations {
                match solver.iterate(start, iterations) {
                    Err(CfrError::Cancelled) if iterations > 1 => break,
                    result => result?,
                }
                if let Some(progress) = progress.as_mut().filter(|_| is_due(iterations)) {
                    progress(&Progress {
                        iterations,
                        information_sets: solver.sets.list.len(),
                        exploitability: None,
                    });
                }
            }
            return Ok(Strategy::new(self.game.clone(), &solver.sets, &solver.average).sampled());
        }
        let form = self.list(start)?;
        let mut solver = Discounted::new(&form);
        for iterations in iterations {
            solver.iterate(&form, iterations);
            if let Some(progress) = progress.as_mut().filter(|_| is_due(iterations)) {
                let mut strategy = solver.average.clone();
                form.sets.list.iter().for_each(|set| normalise(&mut strategy[set.moves.clone()]));
                let exploitability = Some(Assessment::new(&form, &strategy).exploitability());
                progress(&Progress {
                    iterations,
                    information_sets: form.sets.list.len(),
                    exploitability,
                });
            }
        }
        Ok(Strategy::new(self.game.clone(), &form.sets, &solver.average))
    }

    /// The exact values of `strategy` from `start`, and of the best responses to it. It lists the whole tree, even under [`sampling`](Self::sampling).
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), or if the strategy was made for another game or start.
    pub fn assess(&self, start: &G::State, strategy: &Strategy<G>) -> Result<Assessment> {
        let form = self.list(start)?;
        Ok(Assessment::new(&form, &strategy.numbered(&form.sets)?))
    }

    /// `strategy`, with the part of `side` replaced by a best response to the others.
    ///
    /// # Errors
    /// As for [`assess`](Self::assess), or if the game has no such side.
    pub fn best_response(
        &self,
        start: &G::State,
        strategy: &Strategy<G>,
        side: Side,
    ) -> Result<Strategy<G>> {
        if side.index() >= self.game.sides() {
            return Err(SearchError::UnknownSide(side).into());
        }
        let form = self.list(start)?;
        let mut strategy = strategy.numbered(&form.sets)?;
        assessment::respond(&form, side.index(), &form.reaches(&strategy), &mut strategy);
        Ok(Strategy::new(self.game.clone(), &form.sets, &strategy))
    }

    /// Makes a strategy of any player, so that it can be assessed or saved. `weights` is given one state of each information set
    /// and its moves, and gives each move a weight, in proportion to which it is played.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), or if a weight is missing, negative or not finite.
    pub fn tabulate(
        &self,
        start: &G::State,
        mut weights: impl FnMut(&G::State, &[G::Move]) -> Vec<f64>,
    ) -> Result<Strategy<G>> {
        let mut all = vec![0.0; self.game.sides().min(Side::MAX_COUNT)];
        let form =
            SequenceForm::new(&*self.game, start, self.allowance.clone(), &mut |state, moves| {
                let own = weights(state, moves);
                all.extend(&own);
                let is_sound =
                    own.iter().all(|&weight| weight >= 0.0) && own.iter().sum::<f64>().is_finite();
                (is_sound && own.len() == moves.len()).then_some(()).ok_or(CfrError::BadWeights)
            })?;
        Ok(Strategy::new(self.game.clone(), &form.sets, &all))
    }

    fn list(&self, start: &G::State) -> Result<SequenceForm> {
        SequenceForm::new(&*self.game, start, self.allowance.clone(), &mut |_, _| Ok(()))
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "iteration {}: {} information sets", self.iterations, self.information_sets)?;
        self.exploitability
            .map_or(Ok(()), |exploitability| write!(f, ", exploitability {exploitability:.3e}"))
    }
}

impl<G> fmt::Debug for Cfr<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cfr")
            .field("memory_mb", &self.allowance.budget_mb)
            .field("sampling", &self.sampling_seed)
            .finish_non_exhaustive()
    }
}
