//! A handcrafted evaluation that suits any variant: material, tapered piece-square tables, a bonus
//! for trading down when ahead, and a mop-up term.

mod piece_square;
mod terms;

use std::sync::Arc;

use draughts_rules::{Color, Piece, Position, Rules, Square, Variant};

use terms::{Terms, TermsTable};

#[derive(Clone)]
pub(super) struct Handcrafted {
    /// By colour: men and kings.
    tables: Arc<[[TermsTable; 2]; 2]>,
    pieces_at_start: i32,
}

/// Mop-up: against at most this many pieces, the stronger side's short kings move towards them.
const MOP_UP_PIECES: i16 = 3;
/// The mop-up penalty for each step between a king and the nearest enemy piece.
const MOP_UP_PER_STEP: i32 = 2;

impl Handcrafted {
    pub(super) fn new(variant: Variant) -> Self {
        let table =
            |piece| TermsTable::new(variant, |square| piece_square::value_of(piece, square));
        let tables = Color::ALL.map(|color| [Piece::Man(color), Piece::King(color)].map(table));
        let pieces_at_start = 2 * Position::start(variant).pieces(Color::White).len() as i32;
        Self { tables: Arc::new(tables), pieces_at_start }
    }

    #[inline]
    pub(super) fn of<V: Rules>(&self, position: &Position<V>) -> i32 {
        let mover = position.side_to_move();
        let (own, other) = (self.terms(position, mover), self.terms(position, mover.opponent()));
        let pieces = i32::from(own.pieces + other.pieces).min(self.pieces_at_start);
        let (opening, endgame) =
            (i32::from(own.opening - other.opening), i32::from(own.endgame - other.endgame));
        let lead = i32::from(own.material - other.material);
        // Tapered evaluation: as pieces are captured, the opening value gives way to the endgame
        // value, and a material lead grows by half.
        let captured = self.pieces_at_start - pieces;
        let tapered = (opening * pieces + (endgame + lead / 2) * captured) / self.pieces_at_start;
        let mop_up = match lead {
            _ if position.variant().kings_fly() => 0,
            1.. if other.pieces <= MOP_UP_PIECES => -king_distance_penalty(position, mover),
            ..=-1 if own.pieces <= MOP_UP_PIECES => {
                king_distance_penalty(position, mover.opponent())
            }
            _ => 0,
        };
        lead + tapered + mop_up
    }

    #[inline]
    fn terms<V: Rules>(&self, position: &Position<V>, color: Color) -> Terms {
        let [men, kings] = &self.tables[color as usize];
        men.sum(position.men(color)) + kings.sum(position.kings(color))
    }
}

/// The penalty for the Chebyshev distance from each of `attacker`'s kings to its nearest target.
fn king_distance_penalty<V: Rules>(position: &Position<V>, attacker: Color) -> i32 {
    let steps =
        |a: Square, b: Square| a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column()));
    let targets = position.pieces(attacker.opponent());
    let nearest = |king| targets.iter().map(|piece| steps(king, piece)).min().unwrap_or(0);
    position.kings(attacker).iter().map(|king| MOP_UP_PER_STEP * i32::from(nearest(king))).sum()
}
