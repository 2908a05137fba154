use std::cmp::Reverse;

use super::{Handicap, own_information};
use crate::shared::{chance, opaque_debug};
use crate::{Game, LimitTracker, Limits, Line, Random, Report, Request, Score, SearchError};

/// A [`Request`] that has been checked, for a [`Search`](crate::Search) of your own that estimates each move. It turns the
/// estimates into the report that was asked for, at the level that was asked for.
///
/// It holds nothing that the mover cannot see: all [hidden information](Game::information_key) has been drawn anew.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{LimitTracker, Limits, Request, Root, Side};
///
/// let root = Root::new(&Sticks, Request::new(&(9, Side::FIRST), Limits::new()).only(|&take| take > 1), 0)?;
/// let tracker = LimitTracker::start(root.limits().clone());
/// assert_eq!(root.moves(), [2, 3]);
/// assert_eq!(*root.report(&[-5, 40], &tracker, 1, true).best(), 3);
/// # Ok::<(), game_search::SearchError>(())
/// ```
pub struct Root<G: Game> {
    state: G::State,
    history: Vec<G::State>,
    is_hidden: bool,
    moves: Vec<G::Move>,
    limits: Limits,
    lines: usize,
    handicap: Handicap,
    random: Random,
}

impl<G: Game> Root<G> {
    /// `seed` is the search's own, for a request that has none.
    ///
    /// # Errors
    /// If the game is over, chance moves next, the request allows no move, or the game has a fault.
    pub fn new(game: &G, request: Request<'_, G>, seed: u64) -> Result<Self, SearchError> {
        let ((_, moves), _) = request.checked_root(game)?;
        let (side, mut state) = (game.side_to_move(request.state), request.state.clone());
        let (information, mut history) = (own_information(game, &state), request.history.to_vec());
        let mut random = Random::new(request.seed.unwrap_or(seed)).fork(information.unwrap_or(0));
        let is_hidden = information.is_some();
        if is_hidden {
            game.determinize(&mut state, side, &mut random);
            if own_information(game, &state) != information {
                return Err(SearchError::BadDeterminization);
            }
            history.retain(|state| !chance::moves_next(game, state));
            // The history's own stream keeps its length from changing any other number.
            let mut past = random.fork(0);
            history.iter_mut().rev().for_each(|state| game.determinize(state, side, &mut past));
        }
        let mut limits = request.limits.clone();
        if let Some(nodes) = request.skill.map(|(skill, _)| skill.nodes_for(moves.len())) {
            let nodes = nodes.max(moves.len() as u64);
            limits.nodes = Some(limits.nodes.map_or(nodes, |limit| limit.min(nodes)));
        }
        let (lines, handicap) = (request.lines_wanted(), request.handicap(game));
        Ok(Self { state, history, is_hidden, moves, limits, lines, handicap, random })
    }

    /// The state to move in.
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// The states before it, oldest first. With hidden information, those in which chance moves are left out.
    pub fn history(&self) -> &[G::State] {
        &self.history
    }

    /// The part of the [history](Self::history) that counts for the repetition rule. With hidden information it is empty,
    /// since the mover cannot know whether the hidden parts of two states were the same.
    pub fn repeatable_history(&self) -> &[G::State] {
        if self.is_hidden { &[] } else { &self.history }
    }

    /// The moves to choose from. There is at least one.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The request's limits, with the nodes of its skill.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Random numbers for this search, which are independent for each `stream`.
    pub fn random(&self, stream: u64) -> Random {
        self.random.fork(stream.wrapping_add(1))
    }

    /// The report for an estimate of each of [`moves`](Self::moves). The greatest is the best.
    pub fn report(
        &self,
        estimates: &[i32],
        tracker: &LimitTracker,
        depth: u32,
        is_finished: bool,
    ) -> Report<G::Move> {
        self.ranked(|index| estimates.get(index).copied(), estimates, tracker, depth, is_finished)
    }

    /// Like [`report`](Self::report), for a Monte Carlo search. It plays the move of index `chosen`, and ranks the
    /// others by their `visits`.
    #[doc(hidden)]
    pub fn report_visits(
        &self,
        (chosen, estimates, visits): (usize, &[i32], &[u64]),
        tracker: &LimitTracker,
        depth: u32,
        is_finished: bool,
    ) -> Report<G::Move> {
        let rank = |index| (index == chosen, visits.get(index));
        let visits = self.moves.iter().cloned().zip(visits.iter().copied()).collect();
        Report { visits, ..self.ranked(rank, estimates, tracker, depth, is_finished) }
    }

    fn ranked<K: Ord>(
        &self,
        rank: impl Fn(usize) -> K,
        estimates: &[i32],
        tracker: &LimitTracker,
        depth: u32,
        is_finished: bool,
    ) -> Report<G::Move> {
        let mut order: Vec<_> = (0..self.moves.len()).collect();
        order.sort_by_key(|&index| Reverse(rank(index)));
        let line = |&index: &usize| {
            let estimate = estimates.get(index).copied().unwrap_or(0);
            let score = Score::Estimate(estimate.clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE));
            Line::new(vec![self.moves[index].clone()], score, false)
        };
        let lines = order.iter().take(self.lines).map(line).collect();
        self.handicap.choose(Report::new(lines, (depth, depth), &tracker.0, is_finished), 0)
    }
}

opaque_debug!(Root<G>: limits);
