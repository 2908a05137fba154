//! The positions that a match's games begin in.

use std::path::Path;

use draughts_pdn::{Diagnostic, Reader};
use draughts_rules::{GameState, Variant};

use crate::error::CommandError;
use crate::input;

const MAX_OPENINGS: usize = 1_000_000;

/// The final position of each game in a PDN file.
pub(super) fn read(path: &Path, variant: Variant) -> Result<Vec<GameState>, CommandError> {
    let refusal = |reason: String| CommandError::new("bad-file", reason).at(input::name(path));
    let check = |diagnostics: &[Diagnostic]| {
        let error = diagnostics.iter().find(|diagnostic| diagnostic.is_error());
        error.map_or(Ok(()), |error| Err(refusal(error.to_string())))
    };
    let (mut reader, mut openings) = (Reader::new(input::open(path)?).variant(variant), Vec::new());
    for (number, game) in (1..).zip(&mut reader) {
        let game = game.map_err(|error| input::unreadable(path, &error))?;
        check(game.diagnostics())?;
        let end = game.main_line().last().map(|(position, mv)| position.after(mv));
        match end.or(game.start().copied()).map(GameState::new) {
            _ if number > MAX_OPENINGS => {
                return Err(refusal(format!("there are more than {MAX_OPENINGS} openings")));
            }
            Some(state) if state.outcome().is_none() => openings.push(state),
            _ => return Err(refusal(format!("game {number} leaves nothing to play"))),
        }
    }
    check(reader.stray_diagnostics())?;
    if openings.is_empty() { Err(refusal("there is no opening".into())) } else { Ok(openings) }
}
