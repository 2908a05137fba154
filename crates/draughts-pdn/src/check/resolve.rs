//! Finds the legal move that a written move means, and disambiguates short captures.

use draughts_rules::{Move, MoveList, Position, Rules, Square};

use crate::item::plies_before_set_up;
use crate::written_move::WrittenSquare;
use crate::{Item, WrittenMove};

/// Disambiguation gives up beyond so many branches. Real games need two or three at the most.
const MAX_BRANCHES: usize = 64;

/// The legal moves that match `written`.
#[inline(always)]
pub(super) fn candidates<V: Rules>(position: &Position<V>, written: &WrittenMove) -> MoveList<V> {
    let variant = position.variant();
    if let [from, to] = written.squares[..]
        && let (Some(from), Some(to)) = (from.on(variant), to.on(variant))
    {
        return position.matching_moves(&[from, to]);
    }
    let moves = other_candidates(&position.to_dynamic(), written);
    moves.into_iter().filter_map(|mv| mv.with_rules(position.rules())).collect()
}

/// The rarer notations. Not generic, so that they are compiled once.
#[cold]
fn other_candidates(position: &Position, written: &WrittenMove) -> MoveList {
    if let WrittenSquare::File(file) = written.squares[0] {
        return from_file(position, file, &written.squares[1..]);
    }
    let squares = written.squares(position.variant()).unwrap_or_default();
    let by_route = position.matching_moves(&squares);
    if by_route.is_empty() { by_victims(position, &squares) } else { by_route }
}

/// The moves that match a start, an end and the captured squares in any order, as Hub and the
/// French federation write them.
fn by_victims(position: &Position, squares: &[Square]) -> MoveList {
    let [from, to, ref victims @ ..] = *squares else { return MoveList::default() };
    let takes_them = |mv: &Move| {
        mv.captured().len() == victims.len()
            && mv.captured().iter().all(|victim| victims.contains(&victim))
    };
    position
        .legal_moves()
        .into_iter()
        .filter(|mv| (mv.from(), mv.to()) == (from, to) && takes_them(mv))
        .collect()
}

/// The moves that match short notation, which gives only the `file` of the first square.
fn from_file(position: &Position, file: u8, rest: &[WrittenSquare]) -> MoveList {
    let pieces =
        position.pieces(position.side_to_move()).iter().filter(|from| from.column() == file);
    let matches = |from| {
        let squares =
            [Some(from)].into_iter().chain(rest.iter().map(|square| square.on(position.variant())));
        position.matching_moves(&squares.collect::<Option<Vec<_>>>().unwrap_or_default())
    };
    pieces.flat_map(matches).collect()
}

/// The move that `written` means, and whether it is in short form: written by its two ends, which
/// match no other move. Of several matches, it takes the one that the `following` moves allow.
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
            let moves = several.iter().map(|mv| mv.to_dynamic()).collect();
            let mv = disambiguate(position.to_dynamic(), moves, following)?;
            Some((mv.with_rules(position.rules())?, false))
        }
    }
}

/// Plays the `following` plies after each of `moves`, breadth first, until the branches that are
/// still legal all begin with the same move.
#[cold]
fn disambiguate(position: Position, moves: Vec<Move>, following: &[Item]) -> Option<Move> {
    let after = |mut position: Position, mv| {
        position.play_unchecked(mv);
        position
    };
    let mut branches: Vec<(Move, Position)> =
        moves.into_iter().map(|mv| (mv, after(position, mv))).collect();
    for ply in plies_before_set_up(following) {
        if branches.len() > MAX_BRANCHES {
            return None;
        }
        let extend = |(root_move, position): (Move, Position)| {
            candidates(&position, &ply.written)
                .into_iter()
                .map(move |mv| (root_move, after(position, mv)))
        };
        branches = branches.into_iter().flat_map(extend).collect();
        branches.dedup();
        let (first, _) = *branches.first()?;
        if branches.iter().all(|&(root_move, _)| root_move == first) {
            return Some(first);
        }
    }
    None
}
