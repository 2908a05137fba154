//! A match is played in rounds. A round has a game for each player, from one opening, and rotates the seats.

use crate::{Game, Match, Player, SearchError, Side, Standings, Tally};

/// The streams of a round's generator that seat the players and give them seeds.
const SEATING_STREAM: u64 = 3;
const FIRST_GAME_STREAM: u64 = 4;

/// Who takes part in a match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    /// The first player opens a round, and the last round of an odd match is a single game.
    Pair,
    Many(usize),
}

/// `None` if the match was cancelled.
pub(super) type Round = Result<Option<Standings>, SearchError>;

impl<G: Game<Move: PartialEq>> Match<'_, G> {
    /// Plays a match of two players, and shows `progress` the first one's tally after each pair of games.
    ///
    /// # Errors
    /// If the game has more than two sides or a fault, or is over in one of the openings, or if a player fails.
    pub fn play(
        &self,
        mut first: impl Player<G>,
        mut second: impl Player<G>,
        mut progress: impl FnMut(&Tally),
    ) -> Result<Tally, SearchError> {
        let progress = &mut |standings: &Standings| progress(&standings.players[0]);
        Ok(self.play_rounds(Field::Pair, &mut [&mut first, &mut second], progress)?.players[0])
    }

    /// Plays a match for any number of sides, and shows `progress` the standings after each round.
    ///
    /// A round has a game for each player, from one opening and with the same dice. The players are
    /// put in a random order, which moves on one seat with each game, so each has every seat once.
    /// The number of [games](Self::games) is rounded up to whole rounds. With more players than sides,
    /// the others sit out, which is how to compare players of a game for one.
    ///
    /// ```
    /// # use example_games::pig::*;
    /// use game_search::{Match, Player, RandomPlayer, Turn};
    ///
    /// let holds_at_20 = |turn: &Turn<'_, Pig>| Some(if turn.state().pot() < 20 { Action::Roll } else { Action::Hold });
    /// let mut players: [Box<dyn Player<Pig>>; 3] = [Box::new(holds_at_20), Box::new(RandomPlayer), Box::new(RandomPlayer)];
    /// let standings = Match::new(&Pig::to(100).players(3), Table::START).games(90).play_many(&mut players, |_| {})?;
    /// assert!(standings.players()[0].share_interval().low() > 1.0 / 3.0);
    /// # Ok::<(), game_search::SearchError>(())
    /// ```
    ///
    /// # Errors
    /// If there are fewer players than sides, if the game has a fault or is over in one of the openings, or if
    /// a player fails.
    #[doc(alias("tournament", "multiplayer"))]
    pub fn play_many(
        &self,
        players: &mut [impl Player<G>],
        mut progress: impl FnMut(&Standings),
    ) -> Result<Standings, SearchError> {
        let mut players: Vec<_> =
            players.iter_mut().map(|player| player as &mut dyn Player<G>).collect();
        self.play_rounds(Field::Many(players.len()), &mut players, &mut progress)
    }

    fn play_rounds(
        &self,
        field: Field,
        players: &mut [&mut dyn Player<G>],
        progress: &mut dyn FnMut(&Standings),
    ) -> Result<Standings, SearchError> {
        let mut rounds =
            (0..self.count_rounds(field)?).map(|round| self.play_round(field, round, players));
        self.add_up(field, &mut rounds, progress)
    }

    /// Also checks that the match can be played.
    pub(super) fn count_rounds(&self, field: Field) -> Result<u64, SearchError> {
        self.check_starts()?;
        match (field.players(), self.game.sides()) {
            (_, 3..) if field == Field::Pair => Err(SearchError::NeedsTwoSides),
            (players, sides) if players < sides => {
                Err(SearchError::TooFewPlayers { players, sides })
            }
            (_, 1) if self.sprt.is_some() => Err(SearchError::NoOpponent),
            (players, _) => Ok(self.games.div_ceil(players as u64)),
        }
    }

    pub(super) fn play_round(
        &self,
        field: Field,
        round: u64,
        players: &mut [&mut dyn Player<G>],
    ) -> Round {
        let (deal, count, is_pair) = (self.deal(round)?, players.len(), field == Field::Pair);
        let mut order: Vec<usize> = (0..count).collect();
        let (games, seats) = if is_pair {
            order.rotate_left(self.game.side_to_move(&deal.opening).index() % 2);
            ((self.games - 2 * round).min(2), 2)
        } else {
            // A fixed order would always put the same player after another, which matters in most games.
            let mut random = deal.random.fork(SEATING_STREAM);
            (1..count).for_each(|last| order.swap(last, random.below(last as u64 + 1) as usize));
            (count as u64, self.game.sides())
        };
        let mut tallies = vec![Tally::default(); count];
        for game in 0..games {
            let player_of = |side: Side| order[(game as usize + side.index()) % count];
            let seeds = deal.random.fork(if is_pair { 1 - game } else { FIRST_GAME_STREAM + game });
            let Some(ending) = self.play_game(&deal, players, &player_of, seeds)? else {
                return Ok(None);
            };
            for side in (0..seats).map(Side::new) {
                let tally = &mut tallies[player_of(side)];
                tally.add_game(&ending, side, seats);
                // In a game for one, a player of a pair has no margin in the other's game.
                tally.has_margins &= seats == self.game.sides();
                tally.forfeits +=
                    u64::from(ending.forfeiter.is_some_and(|it| it == side || is_pair));
            }
        }
        let players = tallies.into_iter().map(|tally| tally.into_round(is_pair)).collect();
        Ok(Some(Standings { players }))
    }

    /// Adds up `rounds` until they run out, or the match is decided or cancelled.
    pub(super) fn add_up(
        &self,
        field: Field,
        rounds: &mut dyn Iterator<Item = Round>,
        progress: &mut dyn FnMut(&Standings),
    ) -> Result<Standings, SearchError> {
        let mut standings = Standings { players: vec![Tally::default(); field.players()] };
        while let Some(round) = rounds.next().transpose()?.flatten() {
            standings += round;
            progress(&standings);
            if self.sprt.is_some_and(|test| test.verdict(&standings.players[0]).is_some()) {
                break;
            }
        }
        Ok(standings)
    }
}

impl Field {
    pub(super) fn players(self) -> usize {
        if let Self::Many(count) = self { count } else { 2 }
    }
}
