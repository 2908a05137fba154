//! Piece-square values. The figures are the textbooks' advice, checked in matches.

use draughts_rules::{Color, Piece, Square, Variant};

use super::terms::Terms;

const MAN: i16 = 100;
const SHORT_KING: i16 = 135;
const FLYING_KING: i16 = 280;
/// A flying king's endgame bonus on a long diagonal.
const LONG_DIAGONAL: i16 = 10;
/// A short king's bonus for each ring of squares between it and the edge.
const KING_RING: i16 = 3;
/// Squares at least this far from an edge are equally central.
const MAX_CENTRALITY: i16 = 3;

/// What a man gains for each step towards the centre or the far row.
struct ManWeights {
    /// For guarding its own back row, except at the side, in the opening.
    back_row: i16,
    opening_centre: i16,
    endgame_centre: i16,
    opening_advance: i16,
    /// On the far row, falling off with the square of the distance.
    endgame_advance: i16,
}

impl ManWeights {
    fn of(variant: Variant) -> Self {
        match variant {
            // Where men are also taken along ranks and files, the edges are the safe place.
            Variant::Frisian => Self {
                back_row: 12,
                opening_centre: -2,
                endgame_centre: -2,
                opening_advance: -2,
                endgame_advance: 10,
            },
            Variant::Turkish => Self {
                back_row: 0,
                opening_centre: -2,
                endgame_centre: -3,
                opening_advance: 3,
                endgame_advance: 40,
            },
            _ => Self {
                back_row: 12,
                opening_centre: 1,
                endgame_centre: 1,
                opening_advance: 0,
                endgame_advance: 20,
            },
        }
    }
}

pub(super) fn value_of(piece: Piece, square: Square) -> Terms {
    let last = i16::from(square.variant().layout().size()) - 1;
    let (row, column) = (i16::from(square.row()), i16::from(square.column()));
    let advance = if piece.color() == Color::White { last - row } else { row };
    let from_side = column.min(last - column).min(MAX_CENTRALITY);
    let from_end = row.min(last - row).min(MAX_CENTRALITY);
    let (material, opening, endgame) = match piece {
        Piece::Man(_) => {
            let weights = ManWeights::of(square.variant());
            let structure = match advance {
                0 => weights.back_row * from_side.min(1),
                _ => weights.opening_centre * from_side * (1 + from_end / 2),
            };
            let advancement = weights.endgame_advance * advance * advance / (last * last) + advance;
            (
                MAN,
                structure + weights.opening_advance * advance,
                advancement + weights.endgame_centre * from_side,
            )
        }
        Piece::King(_) if square.variant().kings_fly() => {
            let on_long_diagonal = row == column || row + column == last;
            (FLYING_KING, 0, if on_long_diagonal { LONG_DIAGONAL } else { 0 })
        }
        Piece::King(_) => {
            let centre = KING_RING * from_side.min(from_end) + from_side + from_end;
            (SHORT_KING, centre, centre)
        }
    };
    Terms { pieces: 1, material, opening, endgame }
}
