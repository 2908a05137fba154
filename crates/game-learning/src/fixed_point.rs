//! The network's arithmetic, in 16-bit fixed point. Each step is in the shape of a vector instruction.

/// The width of a network that is summed as its features come, and of every network in format version 1.
pub(crate) const NARROW: usize = 16;
/// The widths that a network can have. One of width 1 has no hidden layer, and is a plain table.
pub(crate) const WIDTHS: [usize; 6] = [1, 16, 32, 64, 128, 256];
/// The fixed-point scale of the hidden layer's weights and sums, and of real inputs.
pub(crate) const HIDDEN_UNIT: i32 = 1 << 11;
/// Beyond this in the high half of a product, it does not fit a sum.
const MAX_HIGH: i16 = HIDDEN_UNIT as i16 / 2;
/// The activation is a squared clipped `ReLU`: a sum is clamped between 0 and this, and squared.
pub(crate) const CLIP: i32 = 4;
/// The fixed-point scale of the output layer's weights.
pub(crate) const OUTPUT_UNIT: i32 = 1 << 12;
/// The fixed-point scale of an activation.
const ACTIVATION_UNIT: i32 = 1 << 10;
/// The fixed-point scale of the output and its bias.
pub(crate) const BIAS_UNIT: i32 = OUTPUT_UNIT * ACTIVATION_UNIT;

/// In the hidden layer of a network of this width.
pub(crate) fn neurons(width: usize) -> usize {
    if width == 1 { 0 } else { width }
}

#[inline(always)]
pub(crate) fn add(sums: &mut [i16], row: &[i16]) {
    for (sum, &weight) in sums.iter_mut().zip(row) {
        *sum = sum.saturating_add(weight);
    }
}

#[inline(always)]
pub(crate) fn add_times(sums: &mut [i16], row: &[i16], input: f32) {
    let factor = (input * HIDDEN_UNIT as f32) as i16;
    for (sum, &weight) in sums.iter_mut().zip(row) {
        // The product in two halves, each of which is one instruction.
        let high = ((i32::from(weight) * i32::from(factor)) >> 16) as i16;
        let low = weight.wrapping_mul(factor) as u16;
        let whole = high.clamp(-MAX_HIGH, MAX_HIGH - 1) << (16 - HIDDEN_UNIT.ilog2());
        *sum = sum.saturating_add(whole | (low >> HIDDEN_UNIT.ilog2()) as i16);
    }
}

#[inline(always)]
pub(crate) fn add_wide(sums: &mut [i16], others: &[i32]) {
    for (sum, &other) in sums.iter_mut().zip(others) {
        *sum = other.saturating_add((*sum).into()).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    }
}

#[inline(always)]
pub(crate) fn activations<const WIDTH: usize>(mut sums: [i16; WIDTH]) -> [i16; WIDTH] {
    for sum in &mut sums {
        let full_range = i32::from((*sum).clamp(0, (CLIP * HIDDEN_UNIT - 1) as i16) << 2);
        *sum = ((full_range * full_range) >> 16) as i16;
    }
    sums
}

/// In [`BIAS_UNIT`]s. Only the total has to fit, so it wraps.
#[inline(always)]
pub(crate) fn output<const WIDTH: usize>(
    activations: &[i16; WIDTH],
    weights: &[i16; WIDTH],
) -> i32 {
    let mut total = 0i32;
    for (&activation, &weight) in activations.iter().zip(weights) {
        total = total.wrapping_add(i32::from(activation) * i32::from(weight));
    }
    total
}
