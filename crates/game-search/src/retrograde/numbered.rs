use super::entry::{Entry, after, final_verdict, list_moves};
use super::graph::{Edge, Graph};
use super::job::Job;
use super::{Result, RetrogradeError};
use crate::{Game, Verdict};

/// A game that can number its states, so that [`Retrograde`](crate::Retrograde) needs no keys and no
/// list of moves. `board_geometry::Subsets` numbers placings of pieces.
///
/// The analysis sweeps through the numbers in rising order until nothing changes. It is fastest
/// if states near the end of the game come first, and if a move changes a number little.
///
/// `Morris` in the crate `example-games` has a simple numbering.
///
/// ```
/// # use example_games::morris::*;
/// use game_search::{Limits, Retrograde, Score};
///
/// let table = Retrograde::new(Morris::DIAGONAL).threads(2).solve_numbered(Limits::new())?;
/// assert_eq!(table.score(&Board::EMPTY), Some(Score::WinIn(9)));
/// # Ok::<(), game_search::RetrogradeError>(())
/// ```
#[doc(alias("perfect_hash", "ranking", "index"))]
#[allow(unused_variables, reason = "the default names its arguments for the reader")]
pub trait NumberedGame: Game {
    /// Every number is below this. Some may be unused.
    fn state_count(&self) -> u64;

    /// The number of `state`. Mirror images, and any other states with the same result and distance
    /// for their movers, may share one; the least of their own numbers will do.
    ///
    /// `None` is for a state outside the table. No move may lead to one that is unfinished.
    /// Return `None` for finished states if [`side_to_move`](Game::side_to_move) is arbitrary there,
    /// since one number could then stand for both a win and a loss.
    fn number(&self, state: &Self::State) -> Option<u64>;

    /// A state that has this number. If the number is unused, `None`, or a state with another number.
    fn state(&self, number: u64) -> Option<Self::State>;

    /// Pushes states from which a legal move leads to `state`, onto `states`, which is empty. The
    /// analysis then spreads results backwards instead of looking at every open state again.
    ///
    /// Some may be missing, such as those before a capture: that costs only time. Finished ones
    /// are ignored. One that has no such move is a fault, for which a sample of the table is checked.
    #[doc(alias("unmoves", "retro_moves"))]
    fn predecessors(&self, state: &Self::State, states: &mut Vec<Self::State>) {}
}

/// The state that `number` stands for, unless the number is unused.
#[inline(always)]
pub(super) fn state_of<G: NumberedGame>(game: &G, number: u64) -> Option<G::State> {
    game.state(number).filter(|state| game.number(state) == Some(number))
}

/// The number of `state`, checked against the size of the table.
#[inline(always)]
pub(super) fn number_of<G: NumberedGame>(
    game: &G,
    state: &G::State,
    count: u64,
) -> Result<Option<u64>> {
    match game.number(state) {
        Some(number) if number >= count => Err(RetrogradeError::NumberOutOfRange { number, count }),
        number => Ok(number),
    }
}

/// Every move, by numbers. The finished states that have no number are three more states, one for each verdict.
pub(super) fn graph<G: NumberedGame>(game: &G, pass: u32, job: &mut Job<'_>) -> Result<Graph> {
    let (count, mut moves) = (game.state_count(), Vec::new());
    let endings = [Verdict::Loss, Verdict::Draw, Verdict::Win];
    let size = count + endings.len() as u64;
    if size > Edge::MAX_STATES as u64 {
        return Err(RetrogradeError::TooManyStates);
    }
    let mut graph = Graph {
        entries: job.allowance.table(size)?,
        move_counts: job.allowance.table(size)?,
        moves: Vec::new(),
    };
    graph.entries[count as usize..].copy_from_slice(&endings.map(Entry::ended));
    for from in 0..count {
        job.visit(pass, from, count)?;
        let Some(state) = state_of(game, from) else { continue };
        if let Some(verdict) = final_verdict(game, &state)? {
            graph.entries[from as usize] = Entry::ended(verdict);
            continue;
        }
        list_moves(game, &state, &mut moves)?;
        graph.move_counts[from as usize] = moves.len() as u32;
        for (child, turn_passes) in moves.iter().map(|mv| after(game, &state, mv)) {
            let to = match number_of(game, &child, count)? {
                Some(number) => number,
                None => {
                    count
                        + final_verdict(game, &child)?
                            .ok_or(RetrogradeError::Unnumbered { from })?
                            as u64
                }
            };
            job.allowance.push(&mut graph.moves, Edge::new(to as u32, turn_passes))?;
        }
    }
    Ok(graph)
}
