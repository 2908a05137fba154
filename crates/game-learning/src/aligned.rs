//! The memory that weights live in.

use std::ops::{Deref, DerefMut};

const CACHE_LINE: usize = 64;

/// A slice that begins on a cache line, so that no vector load straddles two. A large one is in huge pages,
/// since weights are read at random.
#[derive(Default)]
pub(crate) struct Aligned<T> {
    items: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> Aligned<T> {
    /// `None` if there is not enough memory.
    pub(crate) fn try_zeros(count: usize) -> Option<Self> {
        let mut items = Vec::new();
        items.try_reserve_exact(count.checked_add(CACHE_LINE)?).ok()?;
        Some(Self::in_room(items, count))
    }

    pub(crate) fn zeros(count: usize) -> Self {
        Self::in_room(Vec::with_capacity(count + CACHE_LINE), count)
    }

    /// `convert` of each of `others`.
    pub(crate) fn mapped<U>(others: &[U], convert: impl Fn(&U) -> T) -> Self {
        let mut aligned = Self::in_room(Vec::with_capacity(others.len() + CACHE_LINE), 0);
        aligned.items.extend(others.iter().map(convert));
        aligned
    }

    fn in_room(mut items: Vec<T>, count: usize) -> Self {
        game_search::advise_huge_pages(items.spare_capacity_mut());
        let start = items.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE);
        items.resize(start + count, T::default());
        Self { items, start }
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[self.start..]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[self.start..]
    }
}

impl<T: Copy + Default> Clone for Aligned<T> {
    fn clone(&self) -> Self {
        Self::mapped(self, |&item| item)
    }
}

impl<T: PartialEq> PartialEq for Aligned<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for Aligned<T> {}
