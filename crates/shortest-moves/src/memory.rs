//! Allocation that stops the search when the system refuses, where a plain `Vec` would abort.

use std::hash::{Hash, Hasher};
use std::mem::needs_drop;

use crate::Stop;

/// A list starts this large, so that a short search grows none.
const FIRST_BYTES: usize = 1 << 11;
/// Lists double up to this size. Beyond it they grow by an eighth, so that little lies idle.
const DOUBLING_BYTES: usize = 1 << 23;
/// After an allocation of this size, the system must have [`SPARE_BYTES`] more to give.
const LARGE_BYTES: usize = 1 << 20;
/// The room that is left for small allocations, which abort if they fail. It is above glibc's greatest
/// mmap threshold, since freeing a smaller probe would make glibc keep later freed memory of that size.
const SPARE_BYTES: usize = 33 << 20;
/// About what the allocator adds to a small allocation, with the idle part of a small `Vec`.
const ALLOCATION_OVERHEAD: usize = 32;

/// Checks that the system would grant `bytes`, and [`SPARE_BYTES`] more.
pub(crate) fn check_room(bytes: usize) -> Result<(), Stop> {
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(bytes.saturating_add(SPARE_BYTES)).map_err(|_| Stop::Memory)?;
    // An allocation that is never used could be optimised away.
    std::hint::black_box(probe);
    Ok(())
}

/// The path of a search with no budget, or `None` if there is none. If the system refused it memory, this aborts
/// as a `Vec` would, since `None` would pass for a proof.
#[cfg(feature = "puzzles")]
pub(crate) fn or_abort<P>(answer: crate::Answer<P>) -> Option<P> {
    if !answer.is_proved() {
        std::alloc::handle_alloc_error(std::alloc::Layout::new::<[u8; SPARE_BYTES]>());
    }
    answer.into_path()
}

fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
    if list.capacity() - list.len() >= more {
        return Ok(());
    }
    list.try_reserve_exact(more).map_err(|_| Stop::Memory)?;
    if list.capacity().saturating_mul(size_of::<T>()) < LARGE_BYTES {
        Ok(())
    } else {
        check_room(0)
    }
}

#[inline]
pub(crate) fn try_push<T>(list: &mut Vec<T>, item: T) -> Result<(), Stop> {
    make_room(list, 1)?;
    list.push(item);
    Ok(())
}

#[cfg(feature = "puzzles")]
#[inline]
pub(crate) fn try_enqueue<T>(
    queue: &mut std::collections::VecDeque<T>,
    item: T,
) -> Result<(), Stop> {
    if queue.len() == queue.capacity() {
        let mut list = Vec::from(std::mem::take(queue));
        grow(&mut list, 1)?;
        *queue = list.into();
    }
    queue.push_back(item);
    Ok(())
}

/// Afterwards, `count` items can be pushed with no allocation.
#[inline]
pub(crate) fn make_room<T>(list: &mut Vec<T>, count: usize) -> Result<(), Stop> {
    if list.capacity() - list.len() < count { grow(list, count) } else { Ok(()) }
}

#[cold]
fn grow<T>(list: &mut Vec<T>, count: usize) -> Result<(), Stop> {
    reserve(list, growth(list).max(count))
}

fn growth<T>(list: &[T]) -> usize {
    let more = if size_of_val(list) < DOUBLING_BYTES { list.len() } else { list.len() / 8 };
    more.max(FIRST_BYTES / size_of::<T>().max(1)).max(4)
}

#[inline]
pub(crate) fn is_full<T>(list: &Vec<T>) -> bool {
    list.len() == list.capacity()
}

/// Grows a full list by at least one item and at most `affordable`, and gives the bytes that it gained. The
/// user's states may be of any size, so a list of them cannot wait for the next checkpoint to be measured.
#[cold]
pub(crate) fn grow_within<T>(list: &mut Vec<T>, affordable: usize) -> Result<usize, Stop> {
    match growth(list).min(affordable) {
        0 => Err(Stop::Memory),
        more => reserve(list, more).map(|()| more * size_of::<T>()),
    }
}

/// An estimate of the heap memory that `state` owns. Rust cannot measure that, but a state's hash nearly
/// always reads all of its contents. So whatever it reads beyond the state's own size lies on the heap.
#[inline]
pub(crate) fn heap_bytes<N: Hash>(state: &N) -> usize {
    struct Counter(usize);

    impl Hasher for Counter {
        #[inline]
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    if !needs_drop::<N>() {
        return 0;
    }
    let mut counter = Counter(0);
    state.hash(&mut counter);
    counter.0.saturating_sub(size_of::<N>()) + ALLOCATION_OVERHEAD
}

/// Makes `list` hold `length` copies of `value`. If the system refuses, it is left as it was.
pub(crate) fn try_refill<T: Clone>(list: &mut Vec<T>, length: usize, value: T) -> Result<(), Stop> {
    reserve(list, length.saturating_sub(list.len()))?;
    list.clear();
    list.resize(length, value);
    Ok(())
}

pub(crate) fn try_filled<T: Clone>(length: usize, value: T) -> Result<Vec<T>, Stop> {
    let mut list = Vec::new();
    try_refill(&mut list, length, value).map(|()| list)
}

/// Gives a large list's memory back to the system. If it were freed whole, glibc would take all later
/// lists up to that size from its heap, where the gaps between them overrun the budget.
#[cfg(feature = "puzzles")]
pub(crate) fn release<T>(list: &mut Vec<T>) {
    list.clear();
    list.shrink_to(1);
}
