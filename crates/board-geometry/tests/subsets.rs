//! Ranking sets of squares, against counting through the integers.

use board_geometry::{BitSet, Subsets, binomial};

#[test]
fn ranks_count_the_integers_with_so_many_bits() {
    for squares in 0..=11 {
        for size in 0..=squares + 1 {
            let subsets = Subsets::new(squares, size).unwrap();
            let words = (0..1u64 << squares).filter(|word| word.count_ones() == size);
            let sets: Vec<_> = words.map(BitSet::from_word).collect();
            assert_eq!(subsets.iter().collect::<Vec<_>>(), sets);
            assert_eq!(
                (subsets.count(), subsets.unrank(subsets.count())),
                (sets.len() as u64, None)
            );
            assert!((0..).zip(sets).all(|(rank, set)| subsets.rank(set) == Some(rank)));
        }
    }
}

#[test]
fn binomials_make_pascals_triangle_until_they_overflow() {
    let mut row = vec![1u128];
    for squares in 0..=128 {
        for (size, &count) in (0..).zip(&row) {
            assert_eq!(binomial(squares, size), u64::try_from(count).ok());
        }
        let sums = row.windows(2).map(|pair| pair[0] + pair[1]);
        row = [1].into_iter().chain(sums).chain([1]).collect();
    }
    assert_eq!(binomial(u32::MAX, u32::MAX / 2), None);
}

#[test]
fn the_largest_ranks_come_back() {
    for (squares, size) in [(128, 14), (128, 120), (67, 33), (128, 128)] {
        let subsets = Subsets::<u128>::new(squares, size).unwrap();
        let last = subsets.count() - 1;
        assert_eq!(subsets.unrank(last), Some((squares - size..squares).collect()));
        for rank in [0, last / 3, last] {
            assert_eq!(subsets.rank(subsets.unrank(rank).unwrap()), Some(rank));
        }
    }
}

#[test]
fn what_does_not_fit_has_no_rank() {
    assert!(Subsets::<u64>::new(65, 1).is_none() && Subsets::<u128>::new(128, 64).is_none());
    let pairs = Subsets::<u64>::new(8, 2).unwrap();
    assert_eq!([0b1, 0b111, 0x101].map(|word| pairs.rank(BitSet::from_word(word))), [None; 3]);
}
