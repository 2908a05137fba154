//! A result and its distance in one integer, and what every analysis asks of a state.

use super::{Result, RetrogradeError};
use crate::search::own_information;
use crate::shared::chance;
use crate::{Game, Outcome, Score, SearchError, Side, Verdict};

/// For the mover: 0 is a draw or not yet known, `2n + 1` a win in `n` plies, and `2n + 2` a loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry(pub(super) u32);

impl Entry {
    pub(super) const DRAW: Self = Self(0);

    /// The entry of a state in which the game has ended.
    #[inline]
    pub(super) fn ended(verdict: Verdict) -> Self {
        Self(match verdict {
            Verdict::Draw => 0,
            Verdict::Win => 1,
            Verdict::Loss => 2,
        })
    }

    #[inline]
    pub(super) fn verdict(self) -> Verdict {
        match self.0 {
            0 => Verdict::Draw,
            code if code % 2 == 1 => Verdict::Win,
            _ => Verdict::Loss,
        }
    }

    /// What a move into this state is worth to the side that makes it.
    #[inline]
    pub(super) fn one_ply_earlier(self, turn_passes: bool) -> Self {
        match self.0 {
            0 => self,
            code => Self(((code - 1) ^ u32::from(turn_passes)).saturating_add(3)),
        }
    }

    /// Greater is better: the fastest win, and the slowest loss.
    #[inline]
    pub(super) fn preference(self) -> i64 {
        let speed = (1 << u32::BITS) - i64::from(self.0);
        (self.verdict() as i64 - Verdict::Draw as i64) * speed
    }

    pub(super) fn score(self) -> Score {
        let plies = self.0.saturating_sub(1) / 2;
        match self.verdict() {
            Verdict::Draw => Score::Draw,
            Verdict::Win => Score::WinIn(plies),
            Verdict::Loss => Score::LossIn(plies),
        }
    }
}

/// Once the game is over any side may be named, and all but the first count as the second.
#[inline(always)]
pub(super) fn first_side_moves<G: Game>(game: &G, state: &G::State) -> bool {
    game.side_to_move(state) == Side::FIRST
}

/// How the game has ended for the side to move, if it has.
#[inline]
pub(super) fn final_verdict<G: Game>(game: &G, state: &G::State) -> Result<Option<Verdict>> {
    let verdict_of = |outcome: Outcome| {
        let first = outcome.verdict(Side::FIRST);
        let is_zero_sum = game.sides() < 2 || outcome.verdict(Side::SECOND) == first.for_opponent();
        is_zero_sum
            .then(|| if first_side_moves(game, state) { first } else { first.for_opponent() })
    };
    game.outcome(state).map(|end| verdict_of(end).ok_or(RetrogradeError::NotZeroSum)).transpose()
}

/// Replaces `moves` with those of an unfinished state.
#[inline]
pub(super) fn list_moves<G: Game>(
    game: &G,
    state: &G::State,
    moves: &mut Vec<G::Move>,
) -> Result<()> {
    if chance::moves_next(game, state) {
        return Err(SearchError::HasChance.into());
    }
    if own_information(game, state).is_some() {
        return Err(SearchError::HiddenInformation.into());
    }
    moves.clear();
    game.legal_moves(state, moves);
    if moves.is_empty() { Err(SearchError::Stuck.into()) } else { Ok(()) }
}

/// The state after `mv`, and whether the other side moves there.
#[inline(always)]
pub(super) fn after<G: Game>(game: &G, state: &G::State, mv: &G::Move) -> (G::State, bool) {
    let mut child = state.clone();
    game.play(&mut child, mv);
    let turn_passes = first_side_moves(game, &child) != first_side_moves(game, state);
    (child, turn_passes)
}
