use std::ops::{Index, IndexMut};

use crate::Limits;

/// More than any search follows. It is a power of two, so an index needs a mask and no check.
const PLIES: usize = (Limits::MAX_DEPTH as usize + 1).next_power_of_two();

/// One value for each ply of a search.
#[derive(Clone)]
pub(crate) struct ByPly<T>(pub(crate) Box<[T; PLIES]>);

impl<T> ByPly<T> {
    pub(crate) fn filled_with(make: impl FnMut() -> T) -> Self {
        // By way of a vector, which keeps the array off the stack.
        let values: Vec<T> = std::iter::repeat_with(make).take(PLIES).collect();
        Self(values.try_into().ok().expect("the length is right"))
    }
}

impl<T> Index<usize> for ByPly<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, ply: usize) -> &T {
        &self.0[ply % PLIES]
    }
}

impl<T> IndexMut<usize> for ByPly<T> {
    #[inline(always)]
    fn index_mut(&mut self, ply: usize) -> &mut T {
        &mut self.0[ply % PLIES]
    }
}
