//! A hand-made evaluation that suits any variant: material, where each piece stands, trading down
//! when ahead, and hunting the last pieces.

mod placement;
mod tally;

use std::sync::Arc;

use draughts_rules::{Color, Piece, Position, Rules, Square, Variant};

use tally::{Tally, TallyTable};

#[derive(Clone)]
pub(super) struct HandMade {
    /// By colour: men and kings.
    tables: Arc<[[TallyTable; 2]; 2]>,
    pieces_at_start: i32,
}

/// With no more pieces than this against it, the stronger side's short kings close in.
const HUNTED_PIECES: i16 = 3;

impl HandMade {
    pub(super) fn new(variant: Variant) -> Self {
        let table = |piece| TallyTable::new(variant, |square| placement::worth(piece, square));
        let tables = Color::ALL.map(|color| [Piece::Man(color), Piece::King(color)].map(table));
        let pieces_at_start = 2 * Position::start(variant).pieces(Color::White).len() as i32;
        Self { tables: Arc::new(tables), pieces_at_start }
    }

    #[inline]
    pub(super) fn of<V: Rules>(&self, position: &Position<V>) -> i32 {
        let mover = position.side_to_move();
        let (own, other) = (self.tally(position, mover), self.tally(position, mover.opponent()));
        let pieces = i32::from(own.pieces + other.pieces).min(self.pieces_at_start);
        let (opening, ending) =
            (i32::from(own.opening - other.opening), i32::from(own.ending - other.ending));
        let lead = i32::from(own.material - other.material);
        // Placement fades from its opening to its ending value, and a lead grows by half.
        let gone = self.pieces_at_start - pieces;
        let phased = (opening * pieces + (ending + lead / 2) * gone) / self.pieces_at_start;
        let pursuit = match lead {
            _ if position.variant().kings_fly() => 0,
            1.. if other.pieces <= HUNTED_PIECES => -distance_to_prey(position, mover),
            ..=-1 if own.pieces <= HUNTED_PIECES => distance_to_prey(position, mover.opponent()),
            _ => 0,
        };
        lead + phased + pursuit
    }

    #[inline]
    fn tally<V: Rules>(&self, position: &Position<V>, color: Color) -> Tally {
        let [men, kings] = &self.tables[color as usize];
        men.sum(position.men(color)) + kings.sum(position.kings(color))
    }
}

/// Two points for each king's move between each of the hunter's kings and its nearest prey.
fn distance_to_prey<V: Rules>(position: &Position<V>, hunter: Color) -> i32 {
    let moves =
        |a: Square, b: Square| a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column()));
    let prey = position.pieces(hunter.opponent());
    let nearest = |king| prey.iter().map(|piece| moves(king, piece)).min().unwrap_or(0);
    position.kings(hunter).iter().map(|king| 2 * i32::from(nearest(king))).sum()
}
