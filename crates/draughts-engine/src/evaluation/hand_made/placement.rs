//! What one piece is worth on one square. The figures are the textbooks' advice, checked in matches.

use draughts_rules::{Color, Piece, Square, Variant};

use super::tally::Tally;

const MAN: i16 = 100;
const SHORT_KING: i16 = 135;
const FLYING_KING: i16 = 280;

/// What a man gains for each step towards the centre or the far row.
struct Style {
    back_row: i16,
    early_centre: i16,
    late_centre: i16,
    early_advance: i16,
    /// On the far row, falling off with the square of the distance.
    late_advance: i16,
}

impl Style {
    fn of(variant: Variant) -> Self {
        let (back_row, early_centre, late_centre, early_advance, late_advance) = match variant {
            // Where men are also taken along ranks and files, the edges are the safe place.
            Variant::Frisian => (12, -2, -2, -2, 10),
            Variant::Turkish => (0, -2, -3, 3, 40),
            _ => (12, 1, 1, 0, 20),
        };
        Self { back_row, early_centre, late_centre, early_advance, late_advance }
    }
}

pub(super) fn worth(piece: Piece, square: Square) -> Tally {
    let last = i16::from(square.variant().layout().size()) - 1;
    let (row, column) = (i16::from(square.row()), i16::from(square.column()));
    let advance = if piece.color() == Color::White { last - row } else { row };
    let from_side = column.min(last - column).min(3);
    let from_end = row.min(last - row).min(3);
    let (material, opening, ending) = match piece {
        Piece::Man(_) => {
            let style = Style::of(square.variant());
            let post = match advance {
                0 => style.back_row * from_side.min(1),
                _ => style.early_centre * from_side * (1 + from_end / 2),
            };
            let run = style.late_advance * advance * advance / (last * last) + advance;
            (MAN, post + style.early_advance * advance, run + style.late_centre * from_side)
        }
        Piece::King(_) if square.variant().kings_fly() => {
            let on_long_diagonal = row == column || row + column == last;
            (FLYING_KING, 0, if on_long_diagonal { 10 } else { 0 })
        }
        Piece::King(_) => {
            let centre = 3 * from_side.min(from_end) + from_side + from_end;
            (SHORT_KING, centre, centre)
        }
    };
    Tally { pieces: 1, material, opening, ending }
}
