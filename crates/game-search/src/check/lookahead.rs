//! What a short search can prove about a state, trusting only the four required methods.

use crate::shared::{Value, chance};
use crate::{Game, Score};

const MAX_NODES: u32 = 400;
const MAX_PLIES: usize = 30;

/// The least and the greatest that a value can be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Interval(pub(super) Value, pub(super) Value);

impl Interval {
    /// What the mover gets by choosing among `intervals`.
    fn best(intervals: impl IntoIterator<Item = Self>) -> Option<Self> {
        intervals.into_iter().reduce(|a, b| Self(a.0.max(b.0), a.1.max(b.1)))
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.0 <= other.1 && other.0 <= self.1
    }

    pub(super) fn describe(self) -> String {
        let (lowest, highest) = (self.0.score(true), self.1.score(true));
        if lowest == highest {
            format!("a {lowest}")
        } else {
            format!("between a {lowest} and a {highest}")
        }
    }
}

/// What the mover gets by the best of `moves`, from the deepest search that the budget allows.
pub(super) fn best_of<G: Game>(game: &G, state: &G::State, moves: &[G::Move]) -> Option<Interval> {
    let (mut nodes_left, mut found) = (MAX_NODES + moves.len() as u32, None);
    for horizon in 1..MAX_PLIES {
        let intervals =
            moves.iter().map(|mv| interval(game, state, mv, 1, horizon, &mut nodes_left));
        let Some(intervals) = intervals.collect::<Option<Vec<Interval>>>() else { break };
        found = Interval::best(intervals);
        if found.is_some_and(|Interval(lowest, highest)| lowest == highest) {
            break;
        }
    }
    found
}

/// Out of line, so that a large state is not in each frame of the recursion.
#[inline(never)]
fn boxed<T: Clone>(state: &T) -> Box<T> {
    Box::new(state.clone())
}

/// `None` when the nodes run out.
fn interval<G: Game>(
    game: &G,
    before: &G::State,
    mv: &G::Move,
    ply: usize,
    horizon: usize,
    nodes_left: &mut u32,
) -> Option<Interval> {
    *nodes_left = nodes_left.checked_sub(1)?;
    let (mover, mut state) = (game.side_to_move(before), boxed(before));
    game.play(&mut state, mv);
    if let Some(outcome) = game.outcome(&state) {
        let value = Value::of_verdict(outcome.verdict(mover), ply);
        return Some(Interval(value, value));
    }
    let mut moves = Vec::new();
    // Nothing is proved past a move of chance.
    if ply < horizon && !chance::moves_next(game, &state) {
        game.legal_moves(&state, &mut moves);
    }
    let intervals: Option<Vec<Interval>> =
        moves.iter().map(|mv| interval(game, &state, mv, ply + 1, horizon, nodes_left)).collect();
    let unknown =
        Interval(Value::of_score(Score::LossIn(1), ply), Value::of_score(Score::WinIn(1), ply));
    let Interval(lowest, highest) = Interval::best(intervals?).unwrap_or(unknown);
    Some(if game.side_to_move(&state) == mover {
        Interval(lowest, highest)
    } else {
        Interval(-highest, -lowest)
    })
}
