//! How a game ends: what its tags say, and what the rules say of its main line.

use draughts_rules::{Color, Outcome, WinReason};

use crate::{EditError, Game, GameResult, Tag};

/// The value of the `Termination` tag after a resignation, which a result alone does not show.
const RESIGNATION: &str = "resignation";

impl Game {
    /// What the `Result` tag says, if it gives a result. `1-0` is a win for the side that starts
    /// a game of this variant: Black, in English draughts.
    pub fn result(&self) -> Option<GameResult> {
        GameResult::parse(self.tag("Result")?, self.game_type.first_mover)
    }

    /// Why the game ended: by the rules, unless its result says otherwise, or by a
    /// [resignation](Self::resign). `None` if it goes on, or has a result that neither explains.
    ///
    /// ```
    /// use draughts_pdn::Reader;
    /// use draughts_rules::Color;
    ///
    /// let mut game = Reader::new("1. 11-15 *".as_bytes()).next().unwrap()?;
    /// game.resign(Color::White)?;
    /// assert_eq!(game.outcome().unwrap().to_string(), "Black wins, as White resigned");
    /// game.remove_result();
    /// assert_eq!(game.outcome(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        let by_rule = self.outcome_by_rule();
        match self.result() {
            result if result.is_none() || result == by_rule.map(GameResult::from) => by_rule,
            Some(GameResult::Win(winner)) if self.is_resigned() => {
                Some(Outcome::Win(winner, WinReason::Resignation))
            }
            _ => None,
        }
    }

    fn outcome_by_rule(&self) -> Option<Outcome> {
        self.tree().root().end_of_line().history()?.outcome()
    }

    fn is_resigned(&self) -> bool {
        self.tag("Termination").is_some_and(|reason| reason.eq_ignore_ascii_case(RESIGNATION))
    }

    /// Sets the `Result` tag, in this variant's spelling.
    ///
    /// # Errors
    /// If the game would pass a [limit](crate::limits).
    pub fn set_result(&mut self, result: GameResult) -> Result<(), EditError> {
        self.change(|game| game.put_result(result))
    }

    pub(crate) fn put_result(&mut self, result: GameResult) {
        let spelling = result.spelling(self.variant(), self.game_type.first_mover);
        self.put_tag(Tag::standard("Result", spelling));
    }

    /// Sets the `Result` tag if the game has no result and the rules have ended its main line. Call it
    /// after adding moves.
    ///
    /// # Errors
    /// If the game would pass a [limit](crate::limits).
    pub fn settle_result(&mut self) -> Result<(), EditError> {
        match self.result().is_none().then(|| self.outcome_by_rule()).flatten() {
            Some(outcome) => self.set_result(outcome.into()),
            None => Ok(()),
        }
    }

    /// `loser` resigns at the end of the main line, which sets the `Result` and `Termination` tags. A draw by
    /// rule is then taken to be unclaimed.
    ///
    /// # Errors
    /// If the game has another result or is won by the rules, or would pass a [limit](crate::limits).
    pub fn resign(&mut self, loser: Color) -> Result<(), EditError> {
        let result = GameResult::Win(loser.opponent());
        let is_won = matches!(self.outcome_by_rule(), Some(Outcome::Win(..)));
        if is_won || self.result().is_some_and(|recorded| recorded != result) {
            return Err(EditError::GameOver);
        }
        self.change(|game| {
            game.put_result(result);
            game.put_tag(Tag::standard("Termination", RESIGNATION));
        })
    }

    /// Removes the `Result` and `Termination` tags, which withdraws a resignation.
    pub fn remove_result(&mut self) {
        self.remove_tag("Result");
        self.remove_tag("Termination");
    }
}
