//! Retrograde analysis: results spread backwards from the finished states, and what they never
//! reach is drawn.
//!
//! | file | its job |
//! |---|---|
//! | `reachable`, `successors`, `graph` | By keys: lists the states and their moves, then works backwards with a count of undecided moves |
//! | `numbered`, `numbering_checks`, `schedule`, `sweeps` | By numbers: the trait and its graph, its faults, which sweeps are made, and how threads share one |
//! | `results`, `distances` | What a sweep does with a state, in two bits or in sixteen |
//! | `tablebase`, `sample`, `file`, `evaluator` | The answer: probing it, checking it, storing it, and giving it to a search |

mod allowance;
mod distances;
mod entry;
mod error;
mod evaluator;
mod file;
mod graph;
mod job;
mod keys;
mod numbered;
mod numbering_checks;
mod reachable;
mod results;
mod sample;
mod schedule;
mod successors;
mod sweeps;
mod tablebase;

use crate::shared::{Budget, opaque_debug};
use crate::{Game, Limits};
use distances::Distances;
pub use error::RetrogradeError;
pub use evaluator::WithTablebase;
use job::Job;
pub use numbered::NumberedGame;
use results::Results;
use successors::{Follow, Successors};
use sweeps::{Sweep, Sweeper, Sweeps, Table};
use tablebase::Entries;
pub use tablebase::Tablebase;

type Result<T> = std::result::Result<T, RetrogradeError>;

const DEFAULT_MEMORY_BYTES: usize = 1 << 30;

/// Retrograde analysis: solves every state of a game for two, cycles included, and gives a
/// [`Tablebase`]. Play that neither side can bring to a win is a draw.
///
/// [`solve`](Self::solve) needs only [`Game::key`]. A [`NumberedGame`] can use
/// [`solve_numbered`](Self::solve_numbered), which takes two bytes a state, or two bits without distances.
///
/// ```
/// # use example_games::morris::*;
/// use game_search::{Limits, Retrograde, Score};
///
/// let table = Retrograde::new(Morris::ORTHOGONAL).solve(&Board::EMPTY, Limits::new())?;
/// assert_eq!(table.score(&Board::EMPTY), Some(Score::Draw));
///
/// // With diagonals, the first player wins by taking the centre.
/// let table = Retrograde::new(Morris::DIAGONAL).solve(&Board::EMPTY, Limits::new())?;
/// assert_eq!(table.score(&Board::EMPTY), Some(Score::WinIn(9)));
/// assert_eq!(table.best_moves(&Board::EMPTY), [Step::Place(4)]);
/// # Ok::<(), game_search::RetrogradeError>(())
/// ```
#[doc(alias("backward_induction", "strong_solution", "endgame_table"))]
#[must_use]
pub struct Retrograde<'a, G: Game> {
    game: G,
    memory: usize,
    has_distances: bool,
    listener: Box<dyn FnMut(u32, u64, u64) + 'a>,
    /// How many threads work, and how they follow moves. Only `threads` needs the game to be `Sync`.
    threads: (usize, Follow<G>),
    share: Share<G>,
}

/// Runs a helper's work on so many further threads, and the last argument on this one.
type Share<G> = fn(&G, usize, &Budget, &(dyn Fn(&G) + Sync), &mut dyn FnMut());

impl<'a, G: Game> Retrograde<'a, G> {
    /// An analysis that may use 1,024 MiB.
    pub fn new(game: G) -> Self {
        let listener = Box::new(|_, _, _| {});
        let (threads, share): (_, Share<G>) =
            ((1, Successors::follow_alone as _), |_, _, _, _, work| work());
        Self { game, memory: DEFAULT_MEMORY_BYTES, has_distances: true, listener, threads, share }
    }

    /// Works on `count` threads, the calling one included: at least 1 and at most 256. The tablebase is the same.
    #[cfg(feature = "threads")]
    pub fn threads(self, count: usize) -> Self
    where
        G: Game<State: Send + Sync, Move: Send> + Sync,
    {
        use crate::shared::threads::{MAX_THREADS, run};
        let share: Share<G> = |game, helpers, budget, help, work| {
            run(budget, false, (0..helpers).map(|_| Box::new(|| help(game)) as _).collect(), work);
        };
        let follow =
            if count > 1 { Successors::follow_on_threads } else { Successors::follow_alone };
        Self { threads: (count.clamp(1, MAX_THREADS), follow), share, ..self }
    }

    /// How many MiB it may use. Heap memory that your own states own is not counted.
    pub fn memory_mb(self, mebibytes: usize) -> Self {
        Self { memory: mebibytes.saturating_mul(1 << 20), ..self }
    }

    /// Calls `listener(pass, done, total)` on the calling thread, at least every 65,536 states that it visits.
    /// To stop from there, use [`Limits::cancel`].
    ///
    /// By keys there are two passes: one lists the states, during which `total` grows, and one decides them. By
    /// numbers, passes go on until one changes nothing, and the later ones are mostly short.
    pub fn on_progress(self, listener: impl FnMut(u32, u64, u64) + 'a) -> Self {
        Self { listener: Box::new(listener), ..self }
    }

    /// Solves every state that can be reached from `start`, with distances. States with one
    /// [`symmetric_key`](Game::symmetric_key) are solved once, and each value of a
    /// [draw count](Game::plies_to_draw) makes a state of its own. It takes 45 to 75 bytes a state and 8 a move.
    ///
    /// Of the limits it minds time, cancelling and nodes, which are visits to a state.
    ///
    /// # Errors
    /// If a limit or the memory stops it, or the game has no key, has chance, or is not for two opponents.
    pub fn solve(mut self, start: &G::State, limits: Limits) -> Result<Tablebase<G>> {
        let mut job = Job::start(self.game.sides(), limits, self.memory, &mut *self.listener)?;
        let entries = reachable::solve(&self.game, start, self.threads, &mut job)?;
        Ok(Tablebase { game: self.game, entries: Entries::Keyed(entries) })
    }
}

impl<G: NumberedGame> Retrograde<'_, G> {
    /// Whether [`solve_numbered`](Self::solve_numbered) finds distances, as it does by default. Results
    /// alone take two bits a state instead of sixteen, and are found several times as fast. But all winning
    /// moves then look alike, so the table is for counting and for probing, and cannot play out a win.
    pub fn distances(self, has_distances: bool) -> Self {
        Self { has_distances, ..self }
    }

    /// Solves every state that has a number, reachable or not.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), or if the game has a draw count or its numbering has a fault.
    pub fn solve_numbered(mut self, limits: Limits) -> Result<Tablebase<G>> {
        let mut job = Job::start(self.game.sides(), limits, self.memory, &mut *self.listener)?;
        let count = self.game.state_count();
        let table = if self.has_distances {
            Table::Distances(Distances::new(count, &mut job.allowance)?)
        } else {
            Table::Results(Results::new(count, &mut job.allowance)?)
        };
        numbering_checks::check_shared_endings(&self.game)?;
        let with_helpers = &|sweep: &Sweep<'_>, budget: &Budget, work: &mut dyn FnMut()| {
            let help = |game: &G| game.work(sweep, &mut budget.fork(), &mut drop);
            (self.share)(&self.game, self.threads.0 - 1, budget, &help, work);
        };
        if !schedule::solve(Sweeps {
            table: &table,
            game: &self.game,
            with_helpers,
            job: &mut job,
        })? {
            numbering_checks::check_none_has_a_number(&self.game)?;
        }
        let tablebase = Tablebase { game: self.game, entries: Entries::Numbered(table, G::number) };
        match sample::contradicted_number(&tablebase) {
            Some(number) => Err(RetrogradeError::Contradiction { number }),
            None => Ok(tablebase),
        }
    }
}

opaque_debug!(Retrograde<'_, G>: memory has_distances);
