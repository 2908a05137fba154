//! Allocation that stops the search when the system refuses, where a plain `Vec` would abort.

use crate::Stop;

/// Lists double up to this size. Beyond it they grow by an eighth, so that little lies idle.
const DOUBLING_BYTES: usize = 1 << 16;

#[inline]
pub(crate) fn try_push<T>(list: &mut Vec<T>, item: T) -> Result<(), Stop> {
    make_room(list, 1)?;
    list.push(item);
    Ok(())
}

/// Afterwards, `count` items can be pushed with no allocation.
#[inline]
pub(crate) fn make_room<T>(list: &mut Vec<T>, count: usize) -> Result<(), Stop> {
    if list.capacity() - list.len() < count { grow(list, count) } else { Ok(()) }
}

#[cold]
fn grow<T>(list: &mut Vec<T>, count: usize) -> Result<(), Stop> {
    let more = if size_of_val(&list[..]) < DOUBLING_BYTES { list.len() } else { list.len() / 8 };
    list.try_reserve_exact(more.max(count).max(4)).map_err(|_| Stop::Memory)
}

/// Makes `list` hold `length` copies of `value`. If the system refuses, it is left as it was.
pub(crate) fn try_refill<T: Clone>(list: &mut Vec<T>, length: usize, value: T) -> Result<(), Stop> {
    list.try_reserve_exact(length.saturating_sub(list.len())).map_err(|_| Stop::Memory)?;
    list.clear();
    list.resize(length, value);
    Ok(())
}

pub(crate) fn try_filled<T: Clone>(length: usize, value: T) -> Result<Vec<T>, Stop> {
    let mut list = Vec::new();
    try_refill(&mut list, length, value).map(|()| list)
}
