//! A match of two players, in pairs of games.

use super::game::Interruption;
use crate::{Game, Match, MatchError, Player, SearchError, Tally};

impl<G: Game<Move: PartialEq>> Match<'_, G> {
    /// Plays the match, and shows `progress` the tally after each pair.
    ///
    /// # Errors
    /// If the game has more than two sides, is over or stuck in one of the openings, or has bad
    /// weights, or if a player fails.
    pub fn play(
        &self,
        mut first: impl Player<G>,
        mut second: impl Player<G>,
        progress: impl FnMut(&Tally),
    ) -> Result<Tally, MatchError> {
        self.check_two_sides()?;
        let pairs = 0..self.games.div_ceil(2);
        self.count(pairs.map(|pair| self.play_pair(pair, [&mut first, &mut second])), progress)
    }

    pub(super) fn check_two_sides(&self) -> Result<(), SearchError> {
        if self.game.sides() > 2 { Err(SearchError::NeedsTwoSides) } else { self.check_starts() }
    }

    /// Adds up `pairs` until they run out or the match is decided.
    pub(super) fn count(
        &self,
        pairs: impl Iterator<Item = Result<Tally, Interruption>>,
        mut progress: impl FnMut(&Tally),
    ) -> Result<Tally, MatchError> {
        let mut tally = Tally::default();
        for pair in pairs {
            tally += match pair {
                Ok(pair) => pair,
                Err(Interruption::Cancelled) => break,
                Err(Interruption::Fault(error)) => return Err(error.into()),
                Err(Interruption::Failed { player, reason }) => {
                    return Err(MatchError::PlayerFailed { is_first: player == 0, reason, tally });
                }
            };
            progress(&tally);
            if self.sprt.is_some_and(|test| test.verdict(&tally).is_some()) {
                break;
            }
        }
        Ok(tally)
    }

    /// The last pair of an odd match is a single game.
    pub(super) fn play_pair(
        &self,
        pair: u64,
        mut players: [&mut dyn Player<G>; 2],
    ) -> Result<Tally, Interruption> {
        let (deal, mut forfeits, mut cut_off) = (self.deal(pair)?, 0, 0);
        let opener = self.game.side_to_move(&deal.opening);
        let mut firsts_verdict = |first_opens: bool| {
            let firsts_side = if first_opens { opener } else { opener.opponent() };
            let (player_of, seeds) =
                (|side| usize::from(side != firsts_side), deal.random.fork(first_opens.into()));
            let ending = self.play_game(&deal, &mut players, &player_of, seeds)?;
            forfeits += u64::from(ending.forfeiter.is_some());
            cut_off += u64::from(ending.is_cut_off);
            Ok(ending.outcome.verdict(firsts_side))
        };
        let opened = firsts_verdict(true)?;
        let tally = if 2 * pair + 1 == self.games {
            Tally::of_game(opened)
        } else {
            Tally::of_pair(opened, firsts_verdict(false)?)
        };
        Ok(Tally { forfeits, cut_off, ..tally })
    }
}
