//! Plays a user's game at random and holds each of its methods to what the trait promises.

mod fault;
mod information;
mod invariants;
mod keys;
mod lookahead;

use std::fmt::Debug;

use crate::shared::{Distribution, Path};
use crate::{Game, Random, SearchError, Side};
pub use fault::Fault;
use invariants::InvariantChecker;
use keys::Place;

/// Chance is taken to be endless if it moves this many times in a row.
const MAX_ROLLS: usize = 100_000;

/// A fault's code and its explanation.
type Violation = (&'static str, String);

/// Returns a violation with this code and explanation, unless the condition holds.
macro_rules! require {
    ($holds:expr, $code:literal, $($explanation:tt)+) => {
        if !$holds {
            return Err(($code, format!($($explanation)+)));
        }
    };
}
use require;

/// Looks for faults in a [`Game`] by playing 200 random games from `start`. Put it in a test:
/// `game_search::check(&MyGame, &start).unwrap()`.
///
/// # Errors
/// The first fault found, with the state and the moves that lead to it.
///
/// # Examples
/// ```
/// use game_search::{Game, Outcome, Side, check};
///
/// /// Counts down, and forgets to end.
/// struct Countdown;
///
/// impl Game for Countdown {
///     type State = u32;
///     type Move = ();
///
///     fn legal_moves(&self, left: &u32, moves: &mut Vec<()>) {
///         moves.extend((*left > 0).then_some(()));
///     }
///     fn play(&self, left: &mut u32, _: &()) {
///         *left -= 1;
///     }
///     fn side_to_move(&self, left: &u32) -> Side {
///         Side::new(*left as usize % 2)
///     }
///     fn outcome(&self, _: &u32) -> Option<Outcome> {
///         None
///     }
/// }
///
/// assert_eq!(check(&Countdown, &3).unwrap_err().code(), "stuck");
/// ```
pub fn check<G>(game: &G, start: &G::State) -> Result<(), Fault>
where
    G: Game<State: Debug + PartialEq, Move: Debug + PartialEq>,
{
    Checker::new().run(game, start)
}

/// [`check`], with settings.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Checker, Side};
///
/// let checker = Checker::new().games(20).max_plies(50).seed(3);
/// assert_eq!(checker.run(&Sticks, &(100, Side::FIRST)), Ok(()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Checker {
    games: u32,
    max_plies: usize,
    seed: u64,
    needs_recall: bool,
}

impl Default for Checker {
    fn default() -> Self {
        Self { games: 200, max_plies: 500, seed: 0, needs_recall: false }
    }
}

impl Checker {
    /// 200 games of at most 500 plies.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many games to play.
    pub fn games(self, games: u32) -> Self {
        Self { games, ..self }
    }

    /// The plies after which a game is abandoned.
    pub fn max_plies(self, plies: usize) -> Self {
        Self { max_plies: plies, ..self }
    }

    /// The seed of the random moves.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether to require perfect recall of a game with [hidden information](Game::information_key), as `Cfr` does: no side
    /// ever forgets what it has seen or played. Off by default, since Monte Carlo search needs no such memory.
    pub fn perfect_recall(self, is_required: bool) -> Self {
        Self { needs_recall: is_required, ..self }
    }

    /// Plays the games.
    ///
    /// # Errors
    /// The first fault found, with the state and the moves that lead to it.
    pub fn run<G>(&self, game: &G, start: &G::State) -> Result<(), Fault>
    where
        G: Game<State: Debug + PartialEq, Move: Debug + PartialEq>,
    {
        if !(1..=Side::MAX_COUNT).contains(&game.sides()) {
            let explanation = format!("{}.", SearchError::SideCount(game.sides()));
            return Err(Fault::new("side", &explanation, start, &[(); 0]));
        }
        let mut random = Random::new(self.seed);
        let mut checker = InvariantChecker::new(game, start, self.needs_recall, random.fork(0));
        let played =
            (0..self.games).try_for_each(|_| self.play(game, start, &mut checker, &mut random));
        let result = played
            .and_then(|()| checker.information.check_end().map_err(|fault| (fault, 0)))
            .and_then(|()| checker.keys.hunt_collision(&mut random));
        result.map_err(|((code, what), place)| {
            Fault::new(code, &what, &checker.keys.state_at(place), &checker.keys.moves_to(place))
        })
    }

    fn play<G: Game<State: Debug + PartialEq, Move: Debug + PartialEq>>(
        &self,
        game: &G,
        start: &G::State,
        checker: &mut InvariantChecker<'_, G>,
        random: &mut Random,
    ) -> Result<(), (Violation, Place)> {
        let (mut path, mut place, mut keys) = (Path::new(game, start, &[]), 0, Vec::new());
        checker.information.new_game();
        loop {
            let state = path.state();
            checker.check_state((state, place), &keys).map_err(|fault| (fault, place))?;
            if keys.len() >= self.max_plies || path.outcome(game).is_some() {
                return check_chance_ends(game, path.parts_mut().0, random)
                    .map_err(|it| (it, place));
            }
            // `check_state` has accepted the weights.
            let rolled = random.roll(game, state).ok().flatten();
            let mv = rolled.or_else(|| {
                let moves = options(game, state);
                let index = random.below(moves.len() as u64) as usize;
                checker.information.remember(game, state, index);
                moves.into_iter().nth(index)
            });
            let Some(mv) = mv else { return Ok(()) };
            keys.push(path.key());
            path.advance(game, &mv);
            place = checker.keys.step(place, &mv);
        }
    }
}

fn check_chance_ends<G: Game>(
    game: &G,
    state: &mut G::State,
    random: &mut Random,
) -> Result<(), Violation> {
    for _ in 0..MAX_ROLLS {
        let Ok(Some(roll)) = random.roll(game, state) else { return Ok(()) };
        game.play(state, &roll);
    }
    let explanation = format!(
        "chance moves {MAX_ROLLS} times in a row from here. Once its move is played, a side must get to choose, or the game must end."
    );
    Err(("endless-chance", explanation))
}

/// The moves that can be played in `state`, whether a side or chance makes them. Of sampled chance it gives one.
fn options<G: Game>(game: &G, state: &G::State) -> Vec<G::Move> {
    let (mut moves, mut rolls) = (Vec::new(), Distribution::new());
    match game.outcome(state).is_none().then(|| rolls.fill(game, state)) {
        Some(Ok(false)) => game.legal_moves(state, &mut moves),
        Some(Err(SearchError::SampledChance)) => {
            moves.extend(game.sample_chance(state, &mut Random::new(0)))
        }
        _ => {}
    }
    moves.extend(rolls.moves.into_iter().map(|(roll, _)| roll));
    moves
}

/// All of `moves`, or evenly spaced ones if they are many. A check that lists the moves again for each
/// of them then stays linear in their number.
fn sample<'a, M>(moves: &'a [M], random: &mut Random) -> impl Iterator<Item = &'a M> + use<'a, M> {
    const MAX_SAMPLE: usize = 32;
    let step = moves.len().div_ceil(MAX_SAMPLE).max(1);
    moves.iter().skip(random.below(step as u64) as usize).step_by(step)
}
