//! What a short search can prove about a state, trusting only the four required methods.

use crate::value::Value;
use crate::{Game, Score};

const MOST_NODES: u32 = 400;
const MOST_PLIES: usize = 30;

/// The least and the greatest that a value can be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Span(pub(super) Value, pub(super) Value);

impl Span {
    /// What the mover gets by choosing among `spans`.
    pub(super) fn best(spans: impl IntoIterator<Item = Self>) -> Option<Self> {
        spans.into_iter().reduce(|a, b| Self(a.0.max(b.0), a.1.max(b.1)))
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

/// The span of each move for the mover, from the deepest search that the budget allows.
pub(super) fn spans<G: Game>(game: &G, state: &G::State, moves: &[G::Move]) -> Vec<Span> {
    let (mut nodes_left, mut found) = (MOST_NODES + moves.len() as u32, Vec::new());
    for horizon in 1..MOST_PLIES {
        let spans = moves.iter().map(|mv| span(game, state, mv, 1, horizon, &mut nodes_left));
        match spans.collect::<Option<Vec<Span>>>() {
            Some(spans) if spans.iter().all(|span| span.0 == span.1) => return spans,
            Some(spans) => found = spans,
            None => break,
        }
    }
    found
}

/// `None` when the nodes run out.
fn span<G: Game>(
    game: &G,
    before: &G::State,
    mv: &G::Move,
    ply: usize,
    horizon: usize,
    nodes_left: &mut u32,
) -> Option<Span> {
    *nodes_left = nodes_left.checked_sub(1)?;
    let (mover, mut state) = (game.side_to_move(before), before.clone());
    game.play(&mut state, mv);
    if let Some(outcome) = game.outcome(&state) {
        let value = Value::of_verdict(outcome.verdict(mover), ply);
        return Some(Span(value, value));
    }
    let mut moves = Vec::new();
    if ply < horizon {
        game.legal_moves(&state, &mut moves);
    }
    let spans: Option<Vec<Span>> =
        moves.iter().map(|mv| span(game, &state, mv, ply + 1, horizon, nodes_left)).collect();
    let unknown =
        Span(Value::of_score(Score::LossIn(1), ply), Value::of_score(Score::WinIn(1), ply));
    let Span(lowest, highest) = Span::best(spans?).unwrap_or(unknown);
    Some(if game.side_to_move(&state) == mover {
        Span(lowest, highest)
    } else {
        Span(-highest, -lowest)
    })
}
