//! The visited set. States lie in a list, in the order of their discovery, and these types only map
//! a state to its index there.

use std::fmt;
use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::Stop;

/// The entries that a [`Numbered`] adds beyond the number that made it grow.
const GROWTH_MARGIN: usize = 4096;

/// The visited set of a search: [`Hashed`] or [`Numbered`]. It cannot be implemented elsewhere.
///
/// ```
/// use shortest_moves::{Bfs, Distances, Visited};
///
/// fn moves_to_seven(distances: Distances<usize, impl Visited<usize>>) -> Option<usize> {
///     distances.get(&7)
/// }
///
/// let ring = || Bfs::new(0, |&n: &usize| [(n + 1) % 10]);
/// assert_eq!(moves_to_seven(ring().distances()), Some(7));
/// assert_eq!(moves_to_seven(ring().numbered(|&n| n).distances()), Some(7));
/// ```
#[doc(alias = "closed_set")]
pub trait Visited<N>: sealed::StateIndex<N> {}

pub(crate) mod sealed {
    use crate::Stop;

    #[doc(hidden)]
    pub trait StateIndex<N> {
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

/// A visited set that is a hash table. This is the default.
#[derive(Clone, Debug, Default)]
pub struct Hashed {
    indices: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Hashed {
    /// Rebuilds a larger table from `states`. That reads them in order and never holds two tables.
    #[cold]
    fn grow<N: Hash>(&mut self, states: &[N]) {
        self.indices = HashTable::new();
        self.indices = HashTable::with_capacity(states.len() + states.len() / 2 + 1);
        for (index, state) in (0..).zip(states) {
            self.indices.insert_unique(self.hasher.hash_one(state), index, |_| {
                unreachable!("there is room")
            });
        }
    }
}

impl<N: Eq + Hash> Visited<N> for Hashed {}

impl<N: Eq + Hash> sealed::StateIndex<N> for Hashed {
    #[inline]
    fn find(&self, states: &[N], state: &N) -> Option<u32> {
        self.indices
            .find(self.hasher.hash_one(state), |&index| states[index as usize] == *state)
            .copied()
    }

    #[inline]
    fn find_or_add(&mut self, states: &[N], state: &N, _: usize) -> Result<Option<u32>, Stop> {
        let hash = self.hasher.hash_one(state);
        let known = self.indices.find(hash, |&index| states[index as usize] == *state).copied();
        if known.is_none() {
            if self.indices.len() == self.indices.capacity() {
                self.grow(states);
            }
            self.indices
                .insert_unique(hash, next_index(states)?, |_| unreachable!("there is room"));
        }
        Ok(known)
    }

    fn bytes(&self) -> usize {
        self.indices.allocation_size()
    }
}

/// A visited set that is an array, indexed by a perfect hash. See
/// [`Bfs::numbered`](crate::Bfs::numbered).
#[derive(Clone)]
pub struct Numbered<F> {
    number: F,
    /// By number: one more than the index, or 0.
    indices: Vec<u32>,
}

impl<F> Numbered<F> {
    pub(super) fn new(number: F) -> Self {
        Self { number, indices: Vec::new() }
    }

    #[cold]
    fn grow_to_fit(&mut self, number: usize, memory: usize) -> Result<(), Stop> {
        let max_length = memory.min(isize::MAX as usize) / size_of::<u32>();
        if number >= max_length {
            return Err(Stop::Memory);
        }
        let length = (number + GROWTH_MARGIN).min(max_length);
        self.indices.try_reserve(length - self.indices.len()).map_err(|_| Stop::Memory)?;
        self.indices.resize(length, 0);
        Ok(())
    }
}

impl<N, F: Fn(&N) -> usize> Visited<N> for Numbered<F> {}

impl<N, F: Fn(&N) -> usize> sealed::StateIndex<N> for Numbered<F> {
    #[inline]
    fn find(&self, _: &[N], state: &N) -> Option<u32> {
        self.indices.get((self.number)(state))?.checked_sub(1)
    }

    #[inline]
    fn find_or_add(&mut self, states: &[N], state: &N, memory: usize) -> Result<Option<u32>, Stop> {
        let number = (self.number)(state);
        if number >= self.indices.len() {
            self.grow_to_fit(number, memory)?;
        }
        let known = self.indices[number].checked_sub(1);
        if known.is_none() {
            self.indices[number] = next_index(states)? + 1;
        }
        Ok(known)
    }

    fn bytes(&self) -> usize {
        size_of_val(self.indices.as_slice())
    }
}

impl<F> fmt::Debug for Numbered<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Numbered").finish_non_exhaustive()
    }
}

#[inline]
fn next_index<N>(states: &[N]) -> Result<u32, Stop> {
    u32::try_from(states.len()).ok().filter(|&index| index < u32::MAX).ok_or(Stop::Memory)
}
