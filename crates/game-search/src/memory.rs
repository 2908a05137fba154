//! Hints that make large tables faster to reach. Neither changes what a program can see.
#![allow(unsafe_code)]

/// A table of `units` times `unit` empty entries. `units` is halved until the system grants it.
pub(crate) fn table<T: Default>(mut units: usize, unit: usize) -> Vec<T> {
    let mut entries = Vec::new();
    while entries.try_reserve_exact(units.saturating_mul(unit)).is_err() {
        units /= 2;
    }
    ask_for_huge_pages(entries.spare_capacity_mut());
    entries.resize_with(units * unit, T::default);
    entries
}

/// A table is read at random, so with small pages nearly every read also misses the cache of
/// page addresses.
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    #[cfg(all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64"),
        not(miri)
    ))]
    {
        use std::ffi::{c_int, c_void};
        unsafe extern "C" {
            fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
        }
        const HUGE_PAGE: usize = 2 << 20;
        const MADV_HUGEPAGE: c_int = 14;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
        let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range is empty or lies within `memory`, and this advice changes neither its
        // contents nor its protection. If the kernel refuses, the pages simply stay small.
        unsafe { madvise(start.wrapping_add(skipped).cast(), length, MADV_HUGEPAGE) };
    }
    let _ = memory;
}

/// Asks the processor to start loading `item` while the search does other work.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither faults nor changes anything
    // that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
