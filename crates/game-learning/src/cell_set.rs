/// A bitboard, in which bit n stands for cell n: an unsigned integer, or for more than 128 cells an array
/// of `u64` with the lowest cells first. See [`Active::add_sets`](crate::Active::add_sets).
pub trait CellSet: sealed::Bytes {}

impl<T: sealed::Bytes> CellSet for T {}

mod sealed {
    pub trait Bytes: Copy {
        /// The cells from `8 * index` on. `index` is below the size of the type.
        fn byte(&self, index: usize) -> u8;
    }

    macro_rules! integers {
        ($($integer:ty),*) => {$(
            impl Bytes for $integer {
                #[inline(always)]
                fn byte(&self, index: usize) -> u8 {
                    self.to_le_bytes()[index]
                }
            }
        )*};
    }
    integers!(u8, u16, u32, u64, u128);

    impl<const N: usize> Bytes for [u64; N] {
        #[inline(always)]
        fn byte(&self, index: usize) -> u8 {
            self[index / 8].byte(index % 8)
        }
    }
}
