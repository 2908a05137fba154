//! Chooses vector instructions at run time. No result depends on the choice.
#![allow(unsafe_code)]

/// Runs `work`, compiled for the widest vectors that the processor has. Only what is inlined into it gains,
/// so mark it `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx512bw")]
        fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        if is_x86_feature_detected!("avx512bw") {
            // SAFETY: the processor has just been seen to have these instructions.
            return unsafe { with_avx512(work) };
        }
        if is_x86_feature_detected!("avx2") {
            // SAFETY: as above.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}

/// Calls a method with the width of a hidden layer as its const parameter, so that the layer can stay in registers.
macro_rules! by_width {
    ($width:expr, $self:ident.$method:ident($($argument:expr),*)) => {
        $crate::simd::vectorised(#[inline(always)] || match $width {
            16 => $self.$method::<16>($($argument),*),
            32 => $self.$method::<32>($($argument),*),
            64 => $self.$method::<64>($($argument),*),
            128 => $self.$method::<128>($($argument),*),
            _ => $self.$method::<256>($($argument),*),
        })
    };
}
pub(crate) use by_width;
