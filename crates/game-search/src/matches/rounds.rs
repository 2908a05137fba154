//! A match of any number of players, in rounds that rotate the seats.

use super::game::Interruption;
use super::standings::Round;
use crate::{Game, Match, MatchError, Player, Side, Standings};

/// The streams of a round's generator that seat the players and give them seeds.
const SEATING_STREAM: u64 = 3;
const FIRST_GAME_STREAM: u64 = 4;

impl<G: Game<Move: PartialEq>> Match<'_, G> {
    /// Plays a match for any number of sides, and shows `progress` the standings after each round.
    ///
    /// A round has a game for each player, from one opening and with the same dice. The players are
    /// put in a random order, which moves on one seat with each game, so each has every seat once.
    /// The number of [games](Self::games) is rounded up to whole rounds. With more players than sides,
    /// the others sit out, which is how to compare players of a game for one.
    ///
    /// # Errors
    /// If there are fewer players than sides, if the game is over or stuck in one of the openings or
    /// has bad weights, or if a player fails.
    ///
    /// # Examples
    /// ```
    /// # mod pig { include!("../../examples/pig/game.rs"); } use pig::*;
    /// use game_search::{Match, Player, RandomPlayer, Turn};
    ///
    /// let holds_at_20 = |turn: &Turn<'_, Pig>| Some(if turn.state().pot() < 20 { Action::Roll } else { Action::Hold });
    /// let mut players: [Box<dyn Player<Pig>>; 3] = [Box::new(holds_at_20), Box::new(RandomPlayer), Box::new(RandomPlayer)];
    /// let game = Pig::to(100).players(3);
    /// let standings = Match::new(&game, Table::START).games(90).play_many(&mut players, |_| {})?;
    /// assert!(standings.players()[0].share().low() > 1.0 / 3.0);
    /// # Ok::<(), game_search::MatchError>(())
    /// ```
    #[doc(alias("tournament", "multiplayer"))]
    pub fn play_many(
        &self,
        players: &mut [impl Player<G>],
        progress: impl FnMut(&Standings),
    ) -> Result<Standings, MatchError> {
        let count = players.len();
        let rounds = (0..self.count_rounds(count)?).map(|round| self.play_round(round, players));
        self.add_up(count, rounds, progress)
    }

    /// Checks that the match can be played.
    pub(super) fn count_rounds(&self, players: usize) -> Result<u64, MatchError> {
        let sides = self.game.sides();
        self.check_starts()?;
        if players < sides {
            return Err(MatchError::TooFewPlayers { players, sides });
        }
        if sides == 1 && self.sprt.is_some() {
            return Err(MatchError::NoOpponent);
        }
        Ok(self.games.div_ceil(players as u64))
    }

    pub(super) fn play_round(
        &self,
        round: u64,
        players: &mut [impl Player<G>],
    ) -> Result<Standings, Interruption> {
        let mut players: Vec<_> =
            players.iter_mut().map(|player| player as &mut dyn Player<G>).collect();
        let (deal, count) = (self.deal(round)?, players.len());
        // A fixed order would always put the same player after another, which matters in most games.
        let (mut order, mut random): (Vec<usize>, _) =
            ((0..count).collect(), deal.random.fork(SEATING_STREAM));
        (1..count).for_each(|last| order.swap(last, random.below(last as u64 + 1) as usize));
        let mut results = Round::new(count);
        for game in 0..count {
            let player_of = |side: Side| order[(game + side.index()) % count];
            let seeds = deal.random.fork(FIRST_GAME_STREAM + game as u64);
            let ending = self.play_game(&deal, &mut players, &player_of, seeds)?;
            results.add(&ending, self.game.sides(), player_of);
        }
        Ok(results.finish())
    }

    pub(super) fn add_up(
        &self,
        players: usize,
        rounds: impl Iterator<Item = Result<Standings, Interruption>>,
        mut progress: impl FnMut(&Standings),
    ) -> Result<Standings, MatchError> {
        let mut standings = Standings::of(players);
        for round in rounds {
            standings += match round {
                Ok(round) => round,
                Err(Interruption::Cancelled) => break,
                Err(Interruption::Fault(error)) => return Err(error.into()),
                Err(Interruption::Failed { player, reason }) => {
                    return Err(MatchError::OneOfManyFailed { player, reason, standings });
                }
            };
            progress(&standings);
            if self.sprt.is_some_and(|test| standings.verdict(test).is_some()) {
                break;
            }
        }
        Ok(standings)
    }
}
