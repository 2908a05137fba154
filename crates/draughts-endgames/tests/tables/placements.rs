//! Positions made without the crate's own indexing.

use draughts_rules::variants::English;
use draughts_rules::{Color, Piece, Position, Setup, SquareSet, Variant};
use proptest::prelude::*;

/// Black's men and kings, then White's, in the bits of a [`SquareSet`].
type Sets = [u64; 4];

fn bit(square: u32) -> u64 {
    1 << (square - 1 + (square - 1) / 8)
}

fn squares_for(kind: usize) -> std::ops::RangeInclusive<u32> {
    [1..=28, 1..=32, 5..=32, 1..=32][kind].clone()
}

fn position(sets: Sets, turn: Color) -> Position<English> {
    let [black_men, black_kings, white_men, white_kings] =
        sets.map(|bits| SquareSet::from_bits(Variant::English, bits.into()));
    let (white, black) = (white_men | white_kings, black_men | black_kings);
    let setup = Setup::from_sets(white, black, white_kings | black_kings, turn);
    Position::from_setup(English, &setup).unwrap()
}

/// Visits every position with Black to move and these numbers of Black's men and kings and White's.
pub(crate) fn for_each(counts: [usize; 4], visit: &mut impl FnMut(Position<English>)) {
    fn place(mut left: [usize; 4], sets: Sets, visit: &mut impl FnMut(Position<English>)) {
        let Some(kind) = left.iter().position(|&count| count > 0) else {
            return visit(position(sets, Color::Black));
        };
        left[kind] -= 1;
        let occupied = sets.iter().fold(0, |all, set| all | set);
        for bit in squares_for(kind).map(bit).filter(|&bit| bit > sets[kind] && bit & occupied == 0)
        {
            let mut sets = sets;
            sets[kind] |= bit;
            place(left, sets, visit);
        }
    }
    place(counts, [0; 4], visit);
}

/// Any position of at most `pieces`, with either side to move. A side may have nothing. The pieces
/// often keep to a few rows, where long captures and blocks are common.
pub(crate) fn any_position(variant: Variant, pieces: usize) -> impl Strategy<Value = Position> {
    let squares = Vec::from_iter(variant.squares().iter());
    let pieces = prop::collection::vec((0..4usize, 0..squares.len(), 0..4u8), pieces);
    let region = prop_oneof![Just((0, squares.len())), (0..=squares.len() - 20, Just(20))];
    (pieces, region, 0..2usize).prop_map(move |(pieces, (first, length), turn)| {
        let mut setup = Setup::empty(variant);
        let mut taken = Vec::new();
        for (kind, place, run) in pieces {
            let (square, color) = (squares[first + place % length], Color::ALL[kind % 2]);
            // In breakthrough a king has ended the game.
            let is_king = kind > 1 && (variant != Variant::Breakthrough || place == 0);
            if !taken.contains(&square) {
                taken.push(square);
                setup.place(
                    square,
                    Some(if is_king { Piece::King(color) } else { Piece::Man(color) }),
                );
                if is_king && variant.king_move_limit().is_some() {
                    setup.set_king_run(color, Some((square, run)));
                }
            }
        }
        setup.crown_men_on_far_rows();
        setup.set_side_to_move(Color::ALL[turn]);
        Position::from_setup(variant, &setup).unwrap()
    })
}
