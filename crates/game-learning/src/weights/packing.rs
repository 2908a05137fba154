//! Packs rows of weights, of which most are zero and the rest small.
//!
//! The first byte is a shift: the low bits that are zero in every weight. Then, for each row that is
//! not all zero, a varint holds 16 times the zero rows before it plus its bits a weight less one. The
//! weights follow, shifted and zigzag-encoded, from the least significant bit on.

use crate::aligned::Aligned;
use crate::fixed_point::NARROW;
use game_search::bytes::{Reader, push_varint};

type Row = [i16; NARROW];

const MAX_BITS: usize = u16::BITS as usize;

pub(super) fn pack(rows: &[Row], bytes: &mut Vec<u8>) {
    let all_bits = rows.as_flattened().iter().fold(i16::MIN, |all, weight| all | weight);
    let shift = all_bits.trailing_zeros();
    bytes.push(shift as u8);
    let mut next = 0;
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| **row != Row::default()) {
        let codes = row.map(|weight| zigzag(weight >> shift));
        let bits = codes.iter().fold(0, |all, code| all | code).ilog2() as usize + 1;
        push_varint(bytes, (index - next) * MAX_BITS + bits - 1);
        // Eight weights fill whole bytes.
        for codes in codes.chunks(8) {
            let word = codes.iter().rev().fold(0, |word, &code| word << bits | u128::from(code));
            bytes.extend(&word.to_le_bytes()[..bits]);
        }
        next = index + 1;
    }
}

/// `None` unless `reader` holds just such a list, of no more than `count` rows.
pub(super) fn unpack(mut reader: Reader<'_>, count: usize) -> Option<Aligned<i16>> {
    let [shift @ ..16] = reader.array()? else { return None };
    let mut rows = Aligned::try_zeros(count * NARROW)?;
    let mut unread = rows.as_chunks_mut::<NARROW>().0.iter_mut();
    while !reader.0.is_empty() {
        let header = reader.varint()?;
        let (row, bits) = (unread.nth(header / MAX_BITS)?, header % MAX_BITS + 1);
        for weights in row.chunks_mut(8) {
            let mut word = [0; size_of::<u128>()];
            word[..bits].copy_from_slice(reader.take(bits)?);
            let mut word = u128::from_le_bytes(word);
            for weight in weights {
                *weight = unzigzag(word as u16 & u16::MAX >> (MAX_BITS - bits)) << shift;
                word >>= bits;
            }
        }
    }
    Some(rows)
}

fn zigzag(weight: i16) -> u16 {
    (weight << 1 ^ weight >> 15) as u16
}

fn unzigzag(code: u16) -> i16 {
    (code >> 1) as i16 ^ -((code & 1) as i16)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn any_rows_come_back(rows: Vec<([i16; NARROW], u8)>, shift in 0..16) {
            let narrowed = |&(row, bits): &([i16; NARROW], u8)| {
                row.map(|weight| weight.checked_shr(u32::from(bits) % 24).unwrap_or(0) << shift)
            };
            let (rows, mut bytes) = (rows.iter().map(narrowed).collect::<Vec<_>>(), Vec::new());
            pack(&rows, &mut bytes);
            prop_assert_eq!(&unpack(Reader(&bytes), rows.len()).unwrap()[..], rows.as_flattened());
        }
    }
}
