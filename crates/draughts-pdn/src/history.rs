//! Converts between a game's main line and a [`History`], which can be played on.

use draughts_rules::{History, Position, Variant};

use crate::item::plies;
use crate::{Comment, Game, GameResult, Item, Ply, SetUp};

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
    /// let mut game = Reader::new("1. 11-15 {Old Faithful} 23-19 *".as_bytes()).next().unwrap()?;
    /// let mut history = game.history().unwrap();
    /// history.play_line("8-11 22-17")?;
    /// game.follow(&history)?;
    /// assert!(game.to_string().ends_with("{Old Faithful} 1... 23-19 2. 8-11 22-17 *\n"));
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

    /// The comments of the main line from its last set-up on, each with the number of plies
    /// before it. Plies count as in [`history`](Self::history), but go on past its end.
    pub fn comments(&self) -> impl Iterator<Item = (usize, &Comment)> {
        let mut plies = 0;
        self.items[self.last_set_up().1..].iter().filter_map(move |item| {
            plies += usize::from(matches!(item, Item::Ply(_)));
            if let Item::Comment(comment) = item { Some((plies, comment)) } else { None }
        })
    }

    /// Merges `played` into the game as its main line. It may extend [`history`](Self::history) or
    /// branch off it. Nothing is lost: where the two diverge, the old moves become a variation. If
    /// `played` starts from another position, it is added after a set-up. A recorded result stands
    /// unless moves are added.
    ///
    /// # Errors
    /// If `played` is of another variant.
    #[doc(alias = "merge")]
    pub fn follow(&mut self, played: &History) -> Result<(), OtherVariant> {
        let (game, other) = (self.variant(), played.start().variant());
        if game != other {
            return Err(OtherVariant { game, other });
        }
        self.merge(played);
        Ok(())
    }

    fn merge(&mut self, played: &History) {
        let (start, mut next) = self.last_set_up();
        let is_same_start = start == Some(played.start());
        let mut new = played.earlier_states().iter().zip(played.moves()).peekable();
        // Skip the moves that the two have in common.
        while is_same_start && let Some(item) = self.items.get(next) {
            if let Item::Ply(ply) = item
                && new.next_if(|&(_, &mv)| ply.legal() == Some(mv)).is_none()
            {
                break;
            }
            next += 1;
        }
        let mut new =
            new.filter_map(|(state, &mv)| Ply::new(state.position(), mv)).map(Item::Ply).peekable();
        if new.peek().is_some() || !is_same_start {
            self.remove_tag("Result");
            self.edit(|items| {
                if is_same_start {
                    let old = items.split_off(next);
                    items.extend(new.next());
                    if !old.is_empty() {
                        items.push(Item::Variation(old));
                    }
                } else {
                    items.push(Item::SetUp(SetUp::new(*played.start())));
                }
                items.extend(new);
            });
        } else if next < self.items.len() {
            // The file goes further, so its result stands.
            return;
        }
        if self.result().is_none()
            && let Some(outcome) = played.outcome()
        {
            self.set_result(outcome.winner().map_or(GameResult::Draw, GameResult::Win));
        }
    }
}

impl From<&History> for Game {
    /// The moves so far, and the result if the game is over.
    fn from(played: &History) -> Self {
        let mut game = Self::new(*played.start());
        game.merge(played);
        game
    }
}

/// A variant mismatch: [`Game::follow`] was given moves of another variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game's variant is {game}, and that of the moves is {other}")]
#[doc(alias = "VariantMismatch")]
pub struct OtherVariant {
    game: Variant,
    other: Variant,
}
