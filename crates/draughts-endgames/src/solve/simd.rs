//! Operations on 32 bytes at once, written so that compilers auto-vectorise them.

pub(super) const LANES: usize = 32;

pub(super) type Lanes = [u8; LANES];

/// Where tile `number` starts along a side of `length`. The last tile overlaps the one before it
/// rather than stick out, so that every tile is whole.
#[inline(always)]
pub(super) fn tile_start(number: usize, length: usize) -> usize {
    (number * LANES).min(length - LANES)
}

#[inline(always)]
pub(super) fn tile_starts(length: usize) -> impl Iterator<Item = usize> {
    (0..length.div_ceil(LANES)).map(move |number| tile_start(number, length))
}

#[inline(always)]
pub(super) fn lanes<T>(items: &[T], start: usize) -> &[T; LANES] {
    &items[start..start + LANES].as_chunks().0[0]
}

#[inline(always)]
pub(super) fn lanes_mut(bytes: &mut [u8], start: usize) -> &mut Lanes {
    &mut bytes[start..start + LANES].as_chunks_mut().0[0]
}

#[inline(always)]
pub(super) fn zip_lanes(a: &Lanes, b: &Lanes, combine: impl Fn(u8, u8) -> u8) -> Lanes {
    let mut combined = [0; LANES];
    for lane in 0..LANES {
        combined[lane] = combine(a[lane], b[lane]);
    }
    combined
}

/// All ones if `condition` holds, and otherwise zero.
#[inline(always)]
pub(super) fn mask(condition: bool) -> u8 {
    u8::from(condition).wrapping_neg()
}

/// The [`mask`] of `test` for each of `sets`.
#[inline(always)]
pub(super) fn masks(sets: &[u32; LANES], test: impl Fn(u32) -> bool) -> Lanes {
    let mut masks = [0; LANES];
    for lane in 0..LANES {
        masks[lane] = mask(test(sets[lane]));
    }
    masks
}
