//! Converts a network's values to hundredths of a man. The network learns the odds of winning, and how much
//! a man changes those odds depends on the variant and the training.

use draughts_rules::{Color, Position, Setup, Variant};

const MAN: i64 = 100;
/// The fixed-point scale of the factor.
const ONE: i64 = 256;
/// Weights that see little or nothing in a man, as those of antidraughts do, get this factor.
const MAX_FACTOR: i64 = 4 * ONE;
/// Keeps evaluations below the estimates that stand for the endgame tables' results.
const MAX_VALUE: i64 = 75 * MAN;

#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    factor: i64,
}

impl Unit {
    /// Leaves the network's values as they are.
    pub(super) const NETWORK: Self = Self { factor: ONE };

    /// The unit in which a man more or less at the start changes `value` by 100, on average.
    pub(super) fn calibrated(variant: Variant, value: &dyn Fn(Position) -> Option<i32>) -> Self {
        let start = Position::start(variant);
        let without = |square| {
            let mut setup = Setup::from(start);
            setup.place(square, None);
            Position::from_setup(variant, &setup).ok().and_then(value).map_or(0, i64::from)
        };
        let sum = |color: Color| start.men(color).iter().map(without).sum::<i64>();
        let difference = sum(start.side_to_move().opponent()) - sum(start.side_to_move());
        let factor = ONE * MAN * start.occupied().len() as i64 / difference.max(1);
        Self { factor: factor.clamp(1, MAX_FACTOR) }
    }

    #[inline(always)]
    pub(super) fn hundredths(self, value: i32) -> i32 {
        (i64::from(value) * self.factor / ONE).clamp(-MAX_VALUE, MAX_VALUE) as i32
    }
}
