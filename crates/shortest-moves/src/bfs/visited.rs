//! How a search tells whether it has met a state. States lie in a list, in the order of meeting,
//! and these only find a state's place in it.

use std::fmt;
use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::Stop;

/// A way to recognise states: [`Hashed`] or [`Numbered`]. It cannot be implemented elsewhere.
pub trait Visited<N>: sealed::Places<N> {}

pub(crate) mod sealed {
    use crate::Stop;

    #[doc(hidden)]
    pub trait Places<N> {
        fn find(&self, states: &[N], state: &N) -> Option<u32>;

        /// Like `find`, but a new state is noted as the next of `states`.
        fn find_or_add(
            &mut self,
            states: &[N],
            state: &N,
            memory: usize,
        ) -> Result<Option<u32>, Stop>;

        fn bytes(&self) -> usize;
    }
}

/// Recognises states by their hash. This is the default.
#[derive(Clone, Debug, Default)]
pub struct Hashed {
    places: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Hashed {
    /// Starts afresh, which reads the states in order and never holds two tables.
    #[cold]
    fn grow<N: Hash>(&mut self, states: &[N]) {
        self.places = HashTable::new();
        self.places = HashTable::with_capacity(states.len() + states.len() / 2 + 1);
        for (place, state) in (0..).zip(states) {
            self.places.insert_unique(self.hasher.hash_one(state), place, |_| {
                unreachable!("there is room")
            });
        }
    }
}

impl<N: Eq + Hash> Visited<N> for Hashed {}

impl<N: Eq + Hash> sealed::Places<N> for Hashed {
    #[inline]
    fn find(&self, states: &[N], state: &N) -> Option<u32> {
        self.places
            .find(self.hasher.hash_one(state), |&place| states[place as usize] == *state)
            .copied()
    }

    #[inline]
    fn find_or_add(&mut self, states: &[N], state: &N, _: usize) -> Result<Option<u32>, Stop> {
        let hash = self.hasher.hash_one(state);
        let known = self.places.find(hash, |&place| states[place as usize] == *state).copied();
        if known.is_none() {
            if self.places.len() == self.places.capacity() {
                self.grow(states);
            }
            self.places.insert_unique(hash, next_place(states)?, |_| unreachable!("there is room"));
        }
        Ok(known)
    }

    fn bytes(&self) -> usize {
        self.places.allocation_size()
    }
}

/// Recognises states by a number, with no hashing. See [`Bfs::numbered`](crate::Bfs::numbered).
#[derive(Clone)]
pub struct Numbered<F> {
    number: F,
    /// By number: one more than the place, or 0.
    places: Vec<u32>,
}

impl<F> Numbered<F> {
    pub(super) fn new(number: F) -> Self {
        Self { number, places: Vec::new() }
    }

    #[cold]
    fn make_room(&mut self, number: usize, memory: usize) -> Result<(), Stop> {
        let most = memory.min(isize::MAX as usize) / size_of::<u32>();
        if number >= most {
            return Err(Stop::Memory);
        }
        let length = (number + 4096).min(most);
        self.places.try_reserve(length - self.places.len()).map_err(|_| Stop::Memory)?;
        self.places.resize(length, 0);
        Ok(())
    }
}

impl<N, F: Fn(&N) -> usize> Visited<N> for Numbered<F> {}

impl<N, F: Fn(&N) -> usize> sealed::Places<N> for Numbered<F> {
    #[inline]
    fn find(&self, _: &[N], state: &N) -> Option<u32> {
        self.places.get((self.number)(state))?.checked_sub(1)
    }

    #[inline]
    fn find_or_add(&mut self, states: &[N], state: &N, memory: usize) -> Result<Option<u32>, Stop> {
        let number = (self.number)(state);
        if number >= self.places.len() {
            self.make_room(number, memory)?;
        }
        let known = self.places[number].checked_sub(1);
        if known.is_none() {
            self.places[number] = next_place(states)? + 1;
        }
        Ok(known)
    }

    fn bytes(&self) -> usize {
        size_of_val(self.places.as_slice())
    }
}

impl<F> fmt::Debug for Numbered<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Numbered").finish_non_exhaustive()
    }
}

#[inline]
fn next_place<N>(states: &[N]) -> Result<u32, Stop> {
    u32::try_from(states.len()).ok().filter(|&place| place < u32::MAX).ok_or(Stop::Memory)
}
