//! What one piece is worth on one square. The figures are the textbooks' advice, not fitted.

use draughts_rules::{Color, Piece, Square};

use super::tally::Tally;

const MAN: i16 = 100;
const SHORT_KING: i16 = 135;
const FLYING_KING: i16 = 280;

pub(super) fn worth(piece: Piece, square: Square) -> Tally {
    let last = i16::from(square.variant().layout().size()) - 1;
    let (row, column) = (i16::from(square.row()), i16::from(square.column()));
    let advance = if piece.color() == Color::White { last - row } else { row };
    let from_side = column.min(last - column).min(3);
    let from_end = row.min(last - row).min(3);
    let (material, opening, ending) = match piece {
        Piece::Man(_) => {
            // Early, men guard the back row and hold the centre. Late, they run for a crown.
            let guard = if advance == 0 && from_side > 0 { 12 } else { 0 };
            let centre = if advance > 0 { from_side * (1 + from_end / 2) } else { 0 };
            (MAN, guard + centre, 20 * advance * advance / (last * last) + advance + from_side)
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
