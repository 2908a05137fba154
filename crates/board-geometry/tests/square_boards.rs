//! Squares, layouts and their symmetries, held to plain coordinates.

use std::collections::HashSet;

use board_geometry::{BitSet, Direction, Layout, Square, SquareSymmetry, Subsets, Wide};

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

fn squares(size: u8) -> impl Iterator<Item = Square> {
    (0..size).flat_map(move |rank| (0..size).map(move |file| Square::new(file, rank).unwrap()))
}

#[test]
fn squares_read_back_as_written() {
    for each in squares(Square::MAX_SIZE) {
        assert_eq!(square(&each.to_string()), each);
        assert_eq!(square(&format!("\t{} ", each.to_string().to_uppercase())), each);
    }
}

#[test]
fn text_that_is_no_square_is_quoted_in_the_error() {
    for text in ["", "a", "8", "a0", "a27", "a-1", "a+1", "é1", "{1", "aa1", "a1b"] {
        let error = text.parse::<Square>().unwrap_err().to_string();
        assert!(error.starts_with(&format!("{text:?} is not a square")), "{error}");
    }
}

#[test]
fn between_lists_the_squares_of_a_line_only() {
    let between = |from, to| square(from).between(square(to)).collect::<Vec<_>>();
    assert_eq!(between("h6", "e3"), [square("g5"), square("f4")]);
    assert_eq!(between("a1", "a3"), [square("a2")]);
    assert_eq!(between("a1", "b3"), []);
    assert_eq!(between("a1", "a1"), []);
}

#[test]
fn layouts_take_the_documented_bits() {
    let bits = |make: fn(u8) -> Option<Layout>| [8, 10, 12].map(|n| make(n).map(|l| l.bit_count()));
    assert_eq!(bits(Layout::dark), [Some(35), Some(54), Some(77)]);
    assert_eq!(bits(Layout::mirrored), [Some(36), Some(55), Some(78)]);
    assert_eq!(bits(Layout::dark_with_orthogonals), [Some(42), Some(63), Some(88)]);
    assert_eq!(bits(Layout::full), [Some(71), Some(109), Some(155)]);
    assert_eq!([0, 7, 16, 255].map(Layout::dark), [None; 4]);
}

#[test]
fn numbers_follow_the_rule_books() {
    let english = Layout::dark(8).unwrap();
    let italian = Layout::mirrored(8).unwrap();
    let international = Layout::dark(10).unwrap();
    for (layout, number, name) in [
        (english, 1, "b8"),
        (english, 5, "a7"),
        (english, 29, "a1"),
        (international, 5, "j10"),
        (international, 46, "a1"),
        (italian, 1, "a8"),
        (italian, 32, "h1"),
        (italian.numbered_from_bottom(), 1, "h1"),
        (italian.numbered_from_bottom(), 5, "g2"),
    ] {
        assert_eq!(layout.numbered(number), Some(square(name)));
        assert_eq!(layout.number(square(name)), Some(number));
    }
    assert_eq!([0, 33].map(|number| english.numbered(number)), [None; 2]);
    assert_eq!(english.number(square("a8")), None);
}

#[test]
fn a_shift_is_a_step_and_never_wraps_round_the_board() {
    for size in [2, 4, 6, 8, 10] {
        for (layout, directions, orthogonal_steps) in [
            (Layout::dark(size), &Direction::DIAGONAL[..], 0),
            (Layout::mirrored(size), &Direction::DIAGONAL, 0),
            (Layout::dark_with_orthogonals(size), &Direction::ALL, 2),
            (Layout::full(size), &Direction::ALL, 1),
        ] {
            let layout = layout.unwrap();
            let playing: Vec<_> = squares(size).filter(|&s| layout.bit(s).is_some()).collect();
            assert_eq!(playing.len() as u32, layout.square_count());
            for from in playing {
                let bit = layout.bit(from).unwrap();
                assert_eq!(layout.square(bit), Some(from));
                assert_eq!(layout.numbered(layout.number(from).unwrap()), Some(from));
                for &direction in directions {
                    let steps = if direction.is_diagonal() { 1 } else { orthogonal_steps };
                    let expected = (0..steps).try_fold(from, |at, _| at.step(direction, size));
                    let moved = BitSet::<u128>::single(bit).shifted(layout.shift(direction));
                    let landed = (moved & layout.squares()).first();
                    assert_eq!(landed.map(|bit| layout.square(bit).unwrap()), expected);
                }
            }
        }
    }
}

#[test]
fn a_board_of_more_than_128_bits_steps_and_counts_as_plain_coordinates_do() {
    type Set = BitSet<Wide<11>>;
    for size in [3, 11, 15, 19, Square::MAX_SIZE] {
        let layout = Layout::full(size).unwrap();
        let set_of = |squares: &mut dyn Iterator<Item = Square>| -> Set {
            squares.map(|square| layout.bit(square).unwrap()).collect()
        };
        let all: Set = layout.squares();
        let found: HashSet<_> = (0..800).filter_map(|bit| layout.square(bit)).collect();
        assert_eq!((found, all.len()), (squares(size).collect(), layout.square_count()));
        assert_eq!(all, set_of(&mut squares(size)));
        assert_eq!(layout.top_row(), set_of(&mut squares(size).filter(|s| s.rank() == size - 1)));
        assert_eq!(layout.bottom_row(), set_of(&mut squares(size).filter(|s| s.rank() == 0)));
        let some = || squares(size).filter(|s| (s.file() + 2 * s.rank()) % 3 > 0);
        for direction in Direction::ALL {
            let moved = set_of(&mut some()).shifted(layout.shift(direction)) & all;
            assert_eq!(moved, set_of(&mut some().filter_map(|s| s.step(direction, size))));
        }
    }
    let far = Set::single(3).shifted(200);
    assert_eq!(
        (Vec::from_iter(far), far.shifted(-130).resized::<u128>().word()),
        (vec![203], 1 << 73)
    );
    let pairs: Vec<_> = Subsets::<Wide<3>>::new(140, 2).unwrap().iter().collect();
    assert!(pairs.len() == 140 * 139 / 2 && pairs.is_sorted_by(|one, next| one < next));
}

#[test]
fn the_eight_symmetries_differ_and_have_inverses() {
    let images: HashSet<_> = SquareSymmetry::ALL.map(|s| s.apply(square("b1"), 8)).into();
    assert_eq!(images.len(), 8);
    for symmetry in SquareSymmetry::ALL {
        for each in squares(8) {
            assert_eq!(symmetry.inverse().apply(symmetry.apply(each, 8).unwrap(), 8), Some(each));
        }
    }
}
