//! Chooses vector instructions at run time. No result depends on the choice.
#![allow(unsafe_code)]

/// Runs `work`, compiled for AVX2 if the processor has it. Only what is inlined into it gains, so mark
/// it `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi2,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has just been seen to have these instructions.
        return unsafe { with_avx2(work) };
    }
    work()
}
