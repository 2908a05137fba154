//! Which legal move a written one means.

use draughts_rules::{Move, MoveList, Position, Rules};

use crate::{Item, WrittenMove};

/// Real games keep two or three readings alive at the most.
const MOST_READINGS: usize = 64;

#[inline(always)]
pub(super) fn candidates<V: Rules>(position: &Position<V>, written: &WrittenMove) -> MoveList<V> {
    let variant = position.variant();
    if let [from, to] = written.squares[..]
        && let (Some(from), Some(to)) = (from.on(variant), to.on(variant))
    {
        return position.matching_moves(&[from, to]);
    }
    position.matching_moves(&written.squares(variant).unwrap_or_default())
}

/// The one move that `written` can mean, and whether its two ends were all that was written and
/// all that was needed. Of several meanings, it takes the one that the `following` moves allow.
#[inline(always)]
pub(super) fn resolve<V: Rules>(
    position: &Position<V>,
    written: &WrittenMove,
    following: &[Item],
) -> Option<(Move<V>, bool)> {
    match *candidates(position, written) {
        [] => None,
        [mv] => Some((mv, written.squares.len() == 2)),
        ref several => {
            let meanings = several.iter().map(|mv| mv.to_dynamic()).collect();
            Some((
                by_later_moves(position.to_dynamic(), meanings, following)?
                    .with_rules(position.rules())?,
                false,
            ))
        }
    }
}

#[cold]
fn by_later_moves(position: Position, meanings: Vec<Move>, following: &[Item]) -> Option<Move> {
    let after = |mut position: Position, mv| {
        position.play_unchecked(mv);
        position
    };
    let mut readings: Vec<(Move, Position)> =
        meanings.into_iter().map(|mv| (mv, after(position, mv))).collect();
    for ply in super::lines::plies_before_set_up(following) {
        if readings.len() > MOST_READINGS {
            return None;
        }
        let go_on = |(meaning, position): (Move, Position)| {
            candidates(&position, &ply.written)
                .into_iter()
                .map(move |mv| (meaning, after(position, mv)))
        };
        readings = readings.into_iter().flat_map(go_on).collect();
        readings.dedup();
        let (first, _) = *readings.first()?;
        if readings.iter().all(|&(meaning, _)| meaning == first) {
            return Some(first);
        }
    }
    None
}
