//! A game's main line as a game in progress, and the other way round.

use draughts_rules::{History, Position, Variant};

use crate::item::plies;
use crate::{Comment, Game, GameResult, Item, Ply, SetUp};

impl Game {
    /// Where the main line's last stretch begins: after its last set-up, or at the start.
    pub(crate) fn last_stretch(&self) -> (Option<&Position>, usize) {
        let mut set_ups =
            self.items.iter().enumerate().rev().filter_map(|(index, item)| match item {
                Item::SetUp(set_up) => Some((set_up.position(), index + 1)),
                _ => None,
            });
        set_ups.next().unwrap_or((self.start(), 0))
    }

    /// The main line as a game to go on with, or `None` where there is no position to start from.
    /// It runs from the last set-up to the last legal move, or to where a draw rule ends it: a file
    /// may play on where nobody claimed.
    pub fn history(&self) -> Option<History> {
        let (start, first) = self.last_stretch();
        let mut history = History::new(*start?);
        let mut moves = plies(&self.items[first..]).map_while(Ply::legal);
        _ = moves.try_for_each(|mv| history.play(mv));
        Some(history)
    }

    /// The comments of the main line from its last set-up on, each with the number of plies
    /// between the two. It counts as [`history`](Self::history) does, but goes on past its end.
    pub fn comments(&self) -> impl Iterator<Item = (usize, &Comment)> {
        let mut plies = 0;
        self.items[self.last_stretch().1..].iter().filter_map(move |item| {
            plies += usize::from(matches!(item, Item::Ply(_)));
            if let Item::Comment(comment) = item { Some((plies, comment)) } else { None }
        })
    }

    /// Makes the main line follow `played`, which went on from [`history`](Self::history) or left
    /// it. Nothing is lost: where the two part, the old moves become a variation. If `played` starts
    /// from another position, it is added after a set-up. A recorded result stands unless moves are added.
    ///
    /// # Errors
    /// If `played` is of another variant.
    pub fn follow(&mut self, played: &History) -> Result<(), OtherVariant> {
        let (game, other) = (self.variant(), played.start().variant());
        (game == other).then(|| self.take_in(played)).ok_or(OtherVariant { game, other })
    }

    fn take_in(&mut self, played: &History) {
        let (start, mut next) = self.last_stretch();
        let is_same_start = start == Some(played.start());
        let mut new = played.earlier_states().iter().zip(played.moves()).peekable();
        while let Some(item) = self.items.get(next).filter(|_| is_same_start) {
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
                    items.extend((!old.is_empty()).then_some(Item::Variation(old)));
                } else {
                    items.push(Item::SetUp(SetUp::new(*played.start())));
                }
                items.extend(new);
            });
        } else if next < self.items.len() {
            // The file goes further, so its result stands.
            return;
        }
        if let Some(outcome) = played.outcome().filter(|_| self.result().is_none()) {
            self.set_result(outcome.winner().map_or(GameResult::Draw, GameResult::Win));
        }
    }
}

impl From<&History> for Game {
    /// The moves so far, and the result if the game is over.
    fn from(played: &History) -> Self {
        let mut game = Self::new(*played.start());
        game.take_in(played);
        game
    }
}

/// Moves of one variant, offered to a game of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game's variant is {game}, and that of the moves is {other}")]
pub struct OtherVariant {
    game: Variant,
    other: Variant,
}
