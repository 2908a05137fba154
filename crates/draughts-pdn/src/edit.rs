//! What every edit shares: it is made whole or not at all, and leaves a game that reads back.

use draughts_rules::IllegalMove;

use crate::limits::{MAX_GAME_BYTES, MAX_NESTING, MAX_TAGS, MAX_TOKEN_BYTES};
use crate::{Game, Item, NodeId};

/// The reader counts a game's bytes from the terminator before it, so the blank lines between them count too.
const MAX_WRITTEN_BYTES: usize = MAX_GAME_BYTES as usize - 64;

impl Game {
    /// Applies `change` to a copy, and keeps that unless it passes a limit of the reader.
    pub(crate) fn change<T>(
        &mut self,
        change: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, EditError> {
        let mut changed = self.clone();
        let result = change(&mut changed);
        changed.check_limits()?;
        *self = changed;
        Ok(result)
    }

    fn check_limits(&self) -> Result<(), EditError> {
        if self.tags.len() > MAX_TAGS {
            return Err(EditError::TooManyTags);
        }
        self.tags.iter().try_for_each(|tag| check_token("tag", tag.to_string().len()))?;
        check_line(&self.items, 0)?;
        let bytes = self.to_string().len();
        if bytes > MAX_WRITTEN_BYTES { Err(EditError::TooLarge { bytes }) } else { Ok(()) }
    }
}

fn check_line(items: &[Item], depth: usize) -> Result<(), EditError> {
    items.iter().try_for_each(|item| match item {
        Item::Comment(comment) => check_token("comment", comment.text().len() + "{}".len()),
        Item::Ply(ply) => check_token("mark", ply.strength().map_or(0, str::len)),
        Item::Variation(_) if depth == MAX_NESTING => Err(EditError::TooDeep),
        Item::Variation(inner) => check_line(inner, depth + 1),
        Item::Nag(_) | Item::SetUp(_) => Ok(()),
    })
}

fn check_token(kind: &'static str, bytes: usize) -> Result<(), EditError> {
    if bytes > MAX_TOKEN_BYTES { Err(EditError::TooLong { kind, bytes }) } else { Ok(()) }
}

/// Why a game cannot be changed in that way. The game is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum EditError {
    #[error("the game has no node {}", node.number())]
    #[non_exhaustive]
    NoSuchNode { node: NodeId },
    #[error("the game has no move of index {index}")]
    #[non_exhaustive]
    NoSuchPly { index: usize },
    #[error("node {} has no position, since it follows an illegal move or a bad FEN", node.number())]
    #[non_exhaustive]
    NoPosition { node: NodeId },
    #[error("node {} is the start or a set-up, and only a move can have a mark", node.number())]
    #[non_exhaustive]
    NoMove { node: NodeId },
    #[error("a mark is made of ! and ?, in brackets or not; other text belongs in a comment")]
    BadMark,
    #[error("{0}")]
    Illegal(IllegalMove),
    #[error("the game has already ended in another way")]
    GameOver,
    #[error("variations may lie at most {MAX_NESTING} deep")]
    TooDeep,
    #[error("a {kind} of {bytes} bytes is longer than the {MAX_TOKEN_BYTES} that can be read back")]
    #[non_exhaustive]
    TooLong { kind: &'static str, bytes: usize },
    #[error("a game may have at most {MAX_TAGS} tags")]
    TooManyTags,
    #[error("a game of {bytes} bytes is longer than the {MAX_WRITTEN_BYTES} that can be read back")]
    #[non_exhaustive]
    TooLarge { bytes: usize },
}

impl From<IllegalMove> for EditError {
    fn from(reason: IllegalMove) -> Self {
        Self::Illegal(reason)
    }
}

impl EditError {
    /// A stable error code for programs to act on: `bad-node`, `bad-mark`, `game-over`, `beyond-limit`, or
    /// that of the illegal move.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoSuchNode { .. }
            | Self::NoSuchPly { .. }
            | Self::NoPosition { .. }
            | Self::NoMove { .. } => "bad-node",
            Self::BadMark => "bad-mark",
            Self::Illegal(reason) => reason.code(),
            Self::GameOver => "game-over",
            Self::TooDeep | Self::TooLong { .. } | Self::TooManyTags | Self::TooLarge { .. } => {
                "beyond-limit"
            }
        }
    }
}
