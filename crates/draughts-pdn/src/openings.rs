//! Reads a file as an opening suite: the positions that the games of a match begin in.

use std::io::{self, Read};

use draughts_rules::{GameState, Rules};

use crate::{Diagnostic, Reader};

/// Every opening is kept in memory, so their number is limited.
const MAX_OPENINGS: usize = 1_000_000;

impl<R: Read> Reader<R> {
    /// Reads an opening suite for a match: the [final position](crate::Game::final_position) of
    /// each game, with its draw counts at zero. A game can be as short as a line of moves with
    /// `*` after it, or a FEN on a line of its own.
    ///
    /// Every game is checked under `rules`, whatever its tags say. Warnings are dropped.
    ///
    /// ```
    /// use draughts_pdn::Reader;
    /// use draughts_rules::variants::English;
    ///
    /// let file = "9-13 21-17 5-9 *\n[FEN \"W:W18,32:B9\"] *";
    /// let openings = Reader::new(file.as_bytes()).openings(English)?;
    /// assert_eq!(openings.len(), 2);
    /// assert_eq!(openings[1].position().to_string(), "W:W18,32:B9");
    /// # Ok::<(), draughts_pdn::OpeningsError>(())
    /// ```
    ///
    /// # Errors
    /// The file's first fault. A bad game is not skipped, since that would change the match.
    #[doc(alias = "book", alias = "ballots")]
    pub fn openings<V: Rules>(self, rules: V) -> Result<Vec<GameState<V>>, OpeningsError> {
        let mut reader = self.variant(rules.variant()).syntax_only(false);
        let mut openings = Vec::new();
        while let Some(game) = reader.next() {
            let game = game.map_err(|cause| OpeningsError::Unreadable { cause })?;
            if reader.ends_in_bare_lines {
                return Err(OpeningsError::Unterminated { game: game.number });
            }
            check_no_error(game.diagnostics())?;
            if openings.len() == MAX_OPENINGS {
                return Err(OpeningsError::TooMany);
            }
            let end = game.final_position().and_then(|position| position.with_rules(rules));
            match end.map(GameState::new) {
                Some(state) if state.outcome().is_none() => openings.push(state),
                _ => return Err(OpeningsError::GameOver { game: game.number }),
            }
        }
        // A file that is merely empty has `no-game` as its only diagnostic.
        if reader.stray_diagnostics().len() > 1 {
            check_no_error(reader.stray_diagnostics())?;
        }
        if openings.is_empty() { Err(OpeningsError::Empty) } else { Ok(openings) }
    }
}

fn check_no_error(diagnostics: &[Diagnostic]) -> Result<(), OpeningsError> {
    match diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
        Some(diagnostic) => Err(OpeningsError::Invalid { diagnostic: diagnostic.clone() }),
        None => Ok(()),
    }
}

/// Why [`Reader::openings`] cannot use a file.
///
/// ```
/// use draughts_pdn::{OpeningsError, Reader};
/// use draughts_rules::Variant;
///
/// let error = Reader::new("9-13 *\n9-18 *".as_bytes()).openings(Variant::English).unwrap_err();
/// let OpeningsError::Invalid { diagnostic, .. } = error else { panic!("{error}") };
/// assert_eq!((diagnostic.game(), diagnostic.code()), (2, "too-far"));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's fields are named in its message")]
pub enum OpeningsError {
    /// The source failed.
    #[error("cannot read the openings: {cause}")]
    #[non_exhaustive]
    Unreadable { cause: io::Error },
    /// The file has an error, such as an illegal move.
    #[error("{diagnostic}")]
    #[non_exhaustive]
    Invalid { diagnostic: Diagnostic },
    /// A game is over in its final position. Games are numbered from 1.
    #[error("game {game} leaves nothing to play")]
    #[non_exhaustive]
    GameOver { game: u64 },
    /// The file ends in several lines of moves with no tag, no move number and no terminator.
    #[error("the lines of game {game} may be one opening or several; end each opening with *")]
    #[non_exhaustive]
    Unterminated { game: u64 },
    /// The file has more than a million games.
    #[error("there are more than {MAX_OPENINGS} openings")]
    TooMany,
    /// The file has no game.
    #[error("there is no opening")]
    Empty,
}

impl OpeningsError {
    /// A stable error code for programs to act on: `unreadable-file` or `bad-file`.
    ///
    /// ```
    /// use draughts_pdn::Reader;
    /// use draughts_rules::Variant;
    ///
    /// let error = Reader::new(std::io::empty()).openings(Variant::English).unwrap_err();
    /// assert_eq!(error.code(), "bad-file");
    /// ```
    pub fn code(&self) -> &'static str {
        match self {
            Self::Unreadable { .. } => "unreadable-file",
            _ => "bad-file",
        }
    }
}
