//! Converts between a game's main line and a [`History`], which can be played on.

use draughts_rules::{History, Position};

use crate::item::plies;
use crate::{Game, GameResult, Item, Ply};

impl Game {
    /// The position of the main line's last set-up and the index of the item after it, or else the
    /// starting position and 0.
    pub(crate) fn last_set_up(&self) -> (Option<&Position>, usize) {
        let mut set_ups =
            self.items.iter().enumerate().rev().filter_map(|(index, item)| match item {
                Item::SetUp(set_up) => Some((set_up.position(), index + 1)),
                _ => None,
            });
        set_ups.next().unwrap_or((self.start(), 0))
    }

    /// The main line as a [`History`] to play on from, or `None` if there is no starting position.
    /// It runs from the last set-up to the last legal move. If the moves or the result go past a draw
    /// that nobody claimed, it has [claimable draws](History::with_claimable_draws).
    ///
    /// ```
    /// use draughts_pdn::Reader;
    ///
    /// let game = Reader::new("1. 11-15 {Old Faithful} 23-19 *".as_bytes()).next().unwrap()?;
    /// let mut history = game.history().unwrap();
    /// history.play_line("8-11 22-17")?;
    /// assert_eq!(history.moves().len(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn history(&self) -> Option<History> {
        let (start, first) = self.last_set_up();
        let mut history = History::new(*start?);
        for mv in plies(&self.items[first..]).map_while(Ply::legal) {
            history.waive_draw();
            if history.play(mv).is_err() {
                break;
            }
        }
        if matches!(self.result(), Some(GameResult::Win(_))) {
            history.waive_draw();
        }
        Some(history)
    }

    /// The position at the end of the main line, or before its first illegal move since the last
    /// set-up. `None` if that set-up, or the start if there is none, gives no position.
    ///
    /// ```
    /// use draughts_pdn::Reader;
    ///
    /// let file = "[GameType \"21\"] [FEN \"B:W18,32:B9\"] 1. 9-14 (1. 9-13) 18x9 *";
    /// let game = Reader::new(file.as_bytes()).next().unwrap()?;
    /// assert_eq!(game.final_position().unwrap().to_string(), "B:W9,32:B");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[doc(alias = "end_position")]
    pub fn final_position(&self) -> Option<Position> {
        let (start, first) = self.last_set_up();
        Some(plies(&self.items[first..]).map_while(Ply::legal).fold(*start?, Position::after))
    }
}

impl From<&History> for Game {
    /// The moves so far, and the result if the game is over.
    fn from(played: &History) -> Self {
        let mut game = Self::new(*played.start());
        let moves = played.earlier_states().iter().zip(played.moves());
        game.items
            .extend(moves.filter_map(|(state, &mv)| Ply::new(state.position(), mv)).map(Item::Ply));
        game.check_again();
        if let Some(outcome) = played.outcome() {
            game.put_result(outcome.into());
        }
        game
    }
}
