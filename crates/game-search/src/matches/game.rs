//! One game of a match, and its opening.

use std::collections::HashSet;
use std::hash::BuildHasherDefault;

use super::observations::Observations;
use crate::search::{list_choices, own_information};
use crate::shared::{Distribution, KeyHasher, Path};
use crate::{Game, Limits, Match, Outcome, Player, Random, Request, SearchError, Side, Turn};

/// How often an opening is drawn again because it has ended the game.
const OPENING_TRIES: usize = 20;
const RANDOM_PLIES: usize = 4;
/// By default a game is taken to be endless after so many plies, or so many in a row with no new state.
const MAX_PLIES: usize = 100_000;
const MAX_PLIES_WITHOUT_NEW_STATE: usize = 1000;
// The streams of a pair's or round's generator. Those of the games come first.
const OPENING_STREAM: u64 = 2;
const DICE_STREAM: u64 = u64::MAX;
/// Of a game's own generator.
const OBSERVATION_STREAM: u64 = 0;

/// What the games of one pair or round share.
pub(super) struct Deal<G: Game> {
    pub(super) opening: G::State,
    pub(super) random: Random,
}

pub(super) struct Ending {
    pub(super) outcome: Outcome,
    /// By side. Empty unless the game ended by its rules and has margins.
    pub(super) margins: Vec<i32>,
    pub(super) forfeiter: Option<Side>,
    pub(super) is_cut_off: bool,
}

impl Ending {
    pub(super) fn of(outcome: Outcome) -> Self {
        Self { outcome, margins: Vec::new(), forfeiter: None, is_cut_off: false }
    }
}

impl<G: Game<Move: PartialEq>> Match<'_, G> {
    pub(super) fn check_starts(&self) -> Result<(), SearchError> {
        self.starts.iter().try_for_each(|start| {
            match Request::new(start, Limits::new()).checked_root(self.game) {
                Ok(_) | Err(SearchError::ChanceToMove) => Ok(()),
                Err(error) => Err(error),
            }
        })
    }

    /// For the pair or round of this `index` within the shard.
    pub(super) fn deal(&self, index: u64) -> Result<Deal<G>, SearchError> {
        let number = self.first_pair.wrapping_add(index);
        let random = Random::new(self.seed).fork(number);
        let start = &self.starts[(number % self.starts.len() as u64) as usize];
        let mut stream = random.fork(OPENING_STREAM);
        let is_new_opening = self.has_openings && number < self.starts.len() as u64;
        let plies = self.random_plies.unwrap_or(if is_new_opening { 0 } else { RANDOM_PLIES });
        let mut tries = (0..OPENING_TRIES)
            .filter_map(|_| self.play_randomly(start, plies, &mut stream).transpose());
        Ok(Deal { opening: tries.next().transpose()?.unwrap_or_else(|| start.clone()), random })
    }

    /// `None` if the game ends, or the match is cancelled.
    fn play_randomly(
        &self,
        start: &G::State,
        plies: usize,
        random: &mut Random,
    ) -> Result<Option<G::State>, SearchError> {
        let (mut state, mut moves) = (start.clone(), Vec::new());
        for _ in 0..plies {
            let roll = random.roll(self.game, &state)?;
            // A random move would mislead the others about what its side holds.
            if roll.is_none()
                && self.random_plies.is_none()
                && own_information(self.game, &state).is_some()
            {
                break;
            }
            let mv = roll.or_else(|| {
                moves.clear();
                self.game.legal_moves(&state, &mut moves);
                random.pick(&moves).cloned()
            });
            let Some(mv) = mv else { return Ok(None) };
            self.game.play(&mut state, &mv);
            if self.game.outcome(&state).is_some() || self.cancel.is_cancelled() {
                return Ok(None);
            }
        }
        Ok(Some(state))
    }

    /// Plays one game, in which `player_of` a side moves for it. The players' seeds come from `seeds`.
    /// `None` if the match is cancelled.
    pub(super) fn play_game(
        &self,
        deal: &Deal<G>,
        players: &mut [&mut dyn Player<G>],
        player_of: &dyn Fn(Side) -> usize,
        mut seeds: Random,
    ) -> Result<Option<Ending>, SearchError> {
        players.iter_mut().for_each(|player| player.new_game());
        let (game, mut dice) = (self.game, deal.random.fork(DICE_STREAM));
        let mut path = Path::new(game, &deal.opening, &[]);
        let (mut history, mut moves, mut rolls) = (Vec::new(), Vec::new(), Distribution::new());
        let hasher = BuildHasherDefault::<KeyHasher>::new();
        let (mut seen, mut last_new) = (HashSet::with_capacity_and_hasher(100, hasher), 0);
        let draw = Ending::of(Outcome::DRAW);
        let mut observations = Observations::new(seeds.fork(OBSERVATION_STREAM));
        loop {
            let state = path.state();
            if let Some(outcome) = game.outcome(state) {
                let margins =
                    (0..game.sides()).map_while(|side| game.margin(state, Side::new(side)));
                return Ok(Some(Ending { outcome, margins: margins.collect(), ..draw }));
            }
            if self.cancel.is_cancelled() {
                return Ok(None);
            }
            if path.key().is_none_or(|key| seen.insert(key)) {
                last_new = path.ply();
            } else if path.outcome(game).is_some() {
                return Ok(Some(draw));
            }
            let default_cap = MAX_PLIES.min(last_new + MAX_PLIES_WITHOUT_NEW_STATE);
            if path.ply() >= self.max_plies.unwrap_or(default_cap) {
                return Ok(Some(Ending { is_cut_off: true, ..draw }));
            }
            let mv = if let Some(roll) = rolls.roll(game, state, &mut dice)? {
                roll.clone()
            } else {
                let mover = list_choices(game, state, &mut moves)?;
                let (state, history) = observations.show(game, state).unwrap_or((state, &history));
                let turn = Turn { state, history, moves: (&moves).into(), seed: seeds.next() };
                let player = player_of(mover);
                let failed = |cause| SearchError::PlayerFailed { player, cause: Box::new(cause) };
                match players[player].choose(&turn).map_err(failed)? {
                    Some(mv) if moves.contains(&mv) => mv,
                    _ => {
                        return Ok(Some(Ending {
                            forfeiter: Some(mover),
                            ..Ending::of(Outcome::loss(mover))
                        }));
                    }
                }
            };
            if observations.is_empty() {
                history.push(state.clone());
            }
            path.advance(game, &mv);
        }
    }
}
