//! Allocates large tables, with huge pages and prefetching.
#![allow(unsafe_code)]

/// A table of `units` times `unit` empty entries, or of fewer units if the system refuses that.
pub(crate) fn table<T: Default>(units: usize, unit: usize) -> Vec<T> {
    let (units, mut entries) = reserve_with_backoff(units, |units| {
        let mut entries = Vec::new();
        entries.try_reserve_exact(units.saturating_mul(unit)).is_ok().then_some(entries)
    });
    advise_huge_pages(entries.spare_capacity_mut());
    entries.resize_with(units * unit, T::default);
    entries
}

/// A system that overcommits may grant all its memory and then kill the process that uses it. So
/// after a refusal, this takes only half of the next size that is granted.
fn reserve_with_backoff<T>(mut units: usize, reserve: impl Fn(usize) -> Option<T>) -> (usize, T) {
    let mut was_refused = false;
    loop {
        match reserve(units) {
            Some(room) if !was_refused => return (units, room),
            room => (units, was_refused) = (units / 2, room.is_none()),
        }
    }
}

/// A table is read at random, so with small pages nearly every read also misses the TLB.
pub fn advise_huge_pages<T>(memory: &mut [T]) {
    #[cfg(all(target_os = "linux", not(miri)))]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
        let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range is empty or lies within `memory`, and this advice changes neither its
        // contents nor its protection. If the kernel refuses, the pages simply stay small.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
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

#[test]
fn a_table_that_is_too_large_leaves_half_of_the_memory_free() {
    let granted = |units| reserve_with_backoff(units, |units| (units <= 1000).then_some(())).0;
    assert_eq!([0, 1000, 1001, usize::MAX].map(granted), [0, 1000, 250, 255]);
}
