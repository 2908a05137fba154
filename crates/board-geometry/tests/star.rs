//! The star's formulas, held to its definition.

use std::collections::HashSet;

use board_geometry::{Hex, HexSymmetry, Star};

#[test]
fn holes_come_in_reading_order_and_match_the_definition() {
    for size in 1..=9 {
        let star = Star::new(size).unwrap();
        let span = || -2 * size as i32..=4 * size as i32;
        let mut expected: Vec<_> = span()
            .flat_map(|x| span().map(move |y| Hex::new(x, y)))
            .filter(|&hex| star.contains(hex))
            .collect();
        expected.sort_by_key(|hex| (hex.x() + hex.y(), hex.x()));
        assert_eq!(star.holes().collect::<Vec<_>>(), expected);
        assert_eq!(star.hole_count(), expected.len());
        let ends: usize = expected.iter().map(|&hole| star.neighbours(hole).count()).sum();
        assert_eq!(star.edge_count(), ends / 2);
        for (index, &hole) in expected.iter().enumerate() {
            assert_eq!(star.index(hole), Some(index));
            assert_eq!(star.hole(index), Some(hole));
        }
        assert_eq!(star.hole(expected.len()), None);
    }
}

#[test]
fn the_extremes_do_not_overflow() {
    let star = Star::new(Star::MAX_SIZE).unwrap();
    assert_eq!(star.hole(star.hole_count() - 1), Some(star.tips()[3]));
    let (low, high) = (Hex::new(i32::MIN, i32::MIN), Hex::new(i32::MAX, i32::MAX));
    assert_eq!([star.index(low), star.index(high)], [None; 2]);
    assert_eq!(low.distance(high), 2 * u64::from(u32::MAX));
    assert_eq!(Star::new(0).unwrap_err().to_string(), "a star's size is from 1 to 10000, not 0");
    assert!(Star::new(Star::MAX_SIZE + 1).is_err());
}

#[test]
fn the_twelve_symmetries_map_the_star_onto_itself() {
    let star = Star::STANDARD;
    let image = |symmetry: HexSymmetry, hex| symmetry.apply(hex, star.centre());
    let images: HashSet<_> = HexSymmetry::ALL.map(|s| image(s, Hex::new(1, 0))).into();
    assert_eq!(images.len(), 12);
    for symmetry in HexSymmetry::ALL {
        for hole in star.holes() {
            assert!(star.contains(image(symmetry, hole)));
            assert_eq!(image(symmetry.inverse(), image(symmetry, hole)), hole);
        }
    }
    for seat in 0..6 {
        assert_eq!(image(HexSymmetry::turn(seat), star.tips()[0]), star.tips()[seat as usize]);
    }
}

#[test]
fn holes_are_read_as_people_type_them() {
    for text in [
        "3,-1",
        " 3 , -1 ",
        "(3, -1)",
        "3;-1",
        "3.0,-1.00",
        "3\t-1",
        "\"3\",\"-1\"",
        "+3,\u{2212}1",
    ] {
        assert_eq!(text.parse(), Ok(Hex::new(3, -1)), "{text}");
    }
    for text in ["", "3", "3,4,5", "3.5,1", "x,y", "3,(1)", "(3),(1)", "99999999999,0"] {
        assert!(text.parse::<Hex>().is_err(), "{text}");
    }
}
