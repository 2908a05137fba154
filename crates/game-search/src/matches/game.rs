//! One game of a match, and its opening.

use crate::chance::Distribution;
use crate::path::Path;
use crate::{Game, Limits, Match, Outcome, Player, Random, Request, SearchError, Side, Turn};

/// How often an opening is drawn again because it has ended the game.
const OPENING_TRIES: usize = 20;
// The streams of a pair's or round's generator. Those of the games come first.
const OPENING_STREAM: u64 = 2;
const DICE_STREAM: u64 = u64::MAX;

/// Why a game was not finished.
pub(super) enum Interruption {
    Cancelled,
    Failed { player: usize, reason: String },
    Fault(SearchError),
}

/// What the games of one pair or round share.
pub(super) struct Deal<G: Game> {
    pub(super) opening: G::State,
    pub(super) random: Random,
}

pub(super) struct Ending {
    pub(super) outcome: Outcome,
    /// By side. Empty unless the game ended by its own rule and has margins.
    pub(super) margins: Vec<i32>,
    pub(super) forfeiter: Option<Side>,
}

impl<G: Game<Move: PartialEq>> Match<'_, G> {
    pub(super) fn check_starts(&self) -> Result<(), SearchError> {
        self.starts.iter().try_for_each(|start| {
            match Request::new(start, Limits::new()).root(self.game) {
                Ok(_) | Err(SearchError::ChanceToMove) => Ok(()),
                Err(error) => Err(error),
            }
        })
    }

    /// For the pair or round of this `index` within the shard.
    pub(super) fn deal(&self, index: u64) -> Result<Deal<G>, Interruption> {
        let number = self.first_pair.wrapping_add(index);
        let random = Random::new(self.seed).fork(number);
        let start = &self.starts[(number % self.starts.len() as u64) as usize];
        let mut stream = random.fork(OPENING_STREAM);
        let mut tries =
            (0..OPENING_TRIES).filter_map(|_| self.play_randomly(start, &mut stream).transpose());
        let opening = tries.next().transpose().map_err(Interruption::Fault)?;
        Ok(Deal { opening: opening.unwrap_or_else(|| start.clone()), random })
    }

    /// `None` if the game ends, or the match is cancelled.
    fn play_randomly(
        &self,
        start: &G::State,
        random: &mut Random,
    ) -> Result<Option<G::State>, SearchError> {
        let (mut state, mut moves) = (start.clone(), Vec::new());
        for _ in 0..self.random_plies {
            let mv = random.roll(self.game, &state)?.or_else(|| {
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
    pub(super) fn play_game(
        &self,
        deal: &Deal<G>,
        players: &mut [&mut dyn Player<G>],
        player_of: &dyn Fn(Side) -> usize,
        mut seeds: Random,
    ) -> Result<Ending, Interruption> {
        players.iter_mut().for_each(|player| player.new_game());
        let (game, mut dice) = (self.game, deal.random.fork(DICE_STREAM));
        let mut path = Path::new(game, &deal.opening, &[]);
        let (mut history, mut moves, mut rolls) = (Vec::new(), Vec::new(), Distribution::new());
        let ending = |outcome, forfeiter| Ok(Ending { outcome, margins: Vec::new(), forfeiter });
        loop {
            let state = path.state();
            if let Some(outcome) = game.outcome(state) {
                let margins =
                    (0..game.sides()).map_while(|side| game.margin(state, Side::new(side)));
                return Ok(Ending { outcome, margins: margins.collect(), forfeiter: None });
            }
            if self.cancel.is_cancelled() {
                return Err(Interruption::Cancelled);
            }
            if path.outcome(game).is_some() || path.ply() >= self.max_plies {
                return ending(Outcome::DRAW, None);
            }
            let mv = if let Some(roll) =
                rolls.roll(game, state, &mut dice).map_err(Interruption::Fault)?
            {
                roll.clone()
            } else {
                moves.clear();
                game.legal_moves(state, &mut moves);
                if moves.is_empty() {
                    return ending(Outcome::DRAW, None);
                }
                let mover = game.side_to_move(state);
                let turn = Turn { state, history: &history, moves: &moves, seed: seeds.next() };
                let player = player_of(mover);
                match players[player].choose(&turn).filter(|mv| moves.contains(mv)) {
                    Some(mv) => mv,
                    None => match players[player].failure() {
                        Some(reason) => return Err(Interruption::Failed { player, reason }),
                        None => return ending(Outcome::loss(mover), Some(mover)),
                    },
                }
            };
            history.push(state.clone());
            path.advance(game, &mv);
        }
    }
}
