//! Positions, moves and variants as Hub writes them. Beyond International draughts, which the
//! protocol defines, this follows pydraughts.

use draughts_rules::{Color, Move, Piece, Position, Setup, Square, Variant};

use super::message::excerpt;

/// Scan's names, which are the ones that we write, and then other programs'.
const ALIASES: [(&str, Variant); 6] = [
    ("normal", Variant::International),
    ("bt", Variant::Breakthrough),
    ("losing", Variant::Antidraughts),
    ("standard", Variant::International),
    ("american", Variant::English),
    ("frysk!", Variant::Frysk),
];
const SCANS_NAMES: usize = 3;

pub(super) fn variant_name(variant: Variant) -> &'static str {
    let alias = ALIASES[..SCANS_NAMES].iter().find(|alias| alias.1 == variant);
    alias.map_or(variant.name(), |alias| alias.0)
}

pub(super) fn read_variant(name: &str) -> Result<Variant, String> {
    match ALIASES.iter().find(|alias| alias.0.eq_ignore_ascii_case(name)) {
        Some(alias) => Ok(alias.1),
        None => name.parse().map_err(|error| format!("{error}")),
    }
}

/// The squares in reading order, with the side that moves first at the bottom. Hub calls that
/// side White, whatever its colour.
fn squares(variant: Variant) -> Vec<Square> {
    let mut squares: Vec<_> = variant.squares().iter().collect();
    if variant.first_mover() == Color::Black {
        squares.reverse();
    }
    squares
}

fn letter(variant: Variant, piece: Option<Piece>) -> char {
    let Some(piece) = piece else { return 'e' };
    let letter = if piece.color() == variant.first_mover() { 'w' } else { 'b' };
    if piece.is_king() { letter.to_ascii_uppercase() } else { letter }
}

pub(super) fn write_position(position: &Position) -> String {
    let variant = position.variant();
    let mover = Some(Piece::King(position.side_to_move()));
    let pieces = squares(variant).into_iter().map(|square| position.piece_at(square));
    std::iter::once(mover).chain(pieces).map(|piece| letter(variant, piece)).collect()
}

pub(super) fn read_position(variant: Variant, text: &str) -> Result<Position, String> {
    let (squares, length) = (squares(variant), text.chars().count());
    if length != squares.len() + 1 {
        let (title, wanted) = (variant.title(), squares.len() + 1);
        return Err(format!("a position of {title} has {wanted} characters, not {length}"));
    }
    let pieces = Color::ALL.into_iter().flat_map(|color| [Piece::Man(color), Piece::King(color)]);
    let piece = |wanted| pieces.clone().find(|&piece| letter(variant, Some(piece)) == wanted);
    let mut setup = Setup::empty(variant);
    let mover = text.chars().next().and_then(piece).filter(|piece| piece.is_king());
    setup.set_side_to_move(mover.ok_or("a position begins with W or B")?.color());
    for ((place, found), square) in (1..).zip(text.chars()).skip(1).zip(squares) {
        if found != 'e' {
            let unknown = || format!("character {place} of the position is not w, b, W, B or e");
            setup.place(square, Some(piece(found).ok_or_else(unknown)?));
        }
    }
    Position::from_setup(variant, &setup).map_err(|error| error.to_string())
}

/// A square's number. In variants with algebraic notation, Hub counts from `a1` along the ranks.
fn number(square: Square) -> u32 {
    let variant = square.variant();
    if !variant.is_algebraic() {
        return square.number();
    }
    let order = |square: Square| (square.coordinates().rank(), square.column());
    variant.squares().iter().filter(|&other| order(other) <= order(square)).count() as u32
}

/// From, to, and the captured squares in ascending order.
fn numbers(mv: Move) -> Vec<u32> {
    let squares = [mv.from(), mv.to()].into_iter().chain(mv.captured().iter());
    let mut numbers: Vec<_> = squares.map(number).collect();
    numbers[2..].sort_unstable();
    numbers
}

pub(super) fn write_move(mv: Move) -> String {
    let numbers: Vec<_> = numbers(mv).iter().map(u32::to_string).collect();
    numbers.join(if mv.is_capture() { "x" } else { "-" })
}

pub(super) fn write_moves(moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().map(write_move).collect::<Vec<_>>().join(" ")
}

/// The captured squares may come in any order, or be left out where that is unambiguous.
pub(super) fn read_move(position: &Position, text: &str) -> Result<Move, String> {
    let given: Result<Vec<u32>, _> = text.split(['-', 'x']).map(str::parse).collect();
    let Some(mut given) = given.ok().filter(|numbers| numbers.len() >= 2) else {
        return Err(format!("{} is not a move such as 32-28 or 28x19x23", excerpt(text)));
    };
    given[2..].sort_unstable();
    let mut matching = position.legal_moves().into_iter().filter(|&mv| match numbers(mv) {
        all if given.len() == 2 => all[..2] == given,
        all => all == given,
    });
    match (matching.next(), matching.next()) {
        (Some(mv), None) => Ok(mv),
        // Two routes can take the same pieces and differ only in whether they crown.
        (Some(one), Some(other)) if given.len() > 2 => Ok(if one.crowns() { one } else { other }),
        (Some(_), Some(_)) => Err(format!("{} must name the captured squares", excerpt(text))),
        (None, _) => Err(format!("{} is not a legal move in {position}", excerpt(text))),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn positions_and_moves_are_written_as_pydraughts_writes_them() {
        let position = Position::from_fen(Variant::English, "B:WK14,23,30:B9,K1").unwrap();
        assert_eq!(write_position(&position), "WeebeeeeeebeeeeeeeeBeeeeweeeeeeeW");
        assert_eq!(write_moves(position.legal_moves()), "9x27x14x23");
        assert_eq!(read_move(&position, "9x27x23x14"), Ok(position.legal_moves()[0]));
        assert!(read_move(&position, "9x18x27").is_err(), "a route is no Hub move");

        let russian = Position::start(Variant::Russian);
        assert_eq!(write_position(&russian), "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww");
        assert_eq!(read_move(&russian, "9-13").unwrap().to_string(), "a3-b4");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn whatever_is_written_reads_back(
            variant in prop::sample::select(Variant::ALL.to_vec()),
            choices in prop::collection::vec(any::<usize>(), 0..120),
        ) {
            prop_assert_eq!(read_variant(variant_name(variant)), Ok(variant));
            let mut position = Position::start(variant);
            for choice in choices {
                let read = read_position(variant, &write_position(&position)).unwrap();
                prop_assert!(variant.squares().iter().all(|s| read.piece_at(s) == position.piece_at(s)));
                prop_assert_eq!(read.side_to_move(), position.side_to_move());
                let moves = position.legal_moves();
                let Some(&mv) = moves.get(choice % moves.len().max(1)) else { break };
                prop_assert_eq!(read_move(&position, &write_move(mv)).map(numbers), Ok(numbers(mv)));
                position.play_unchecked(mv);
            }
        }
    }
}
