//! The visited set. States lie in a list, in the order of their discovery, and these types only map
//! a state to its index there.

use std::fmt;
use std::hash::{BuildHasher, Hash};

use crate::Stop;
use crate::index_table::{Capacity, Vacancy};
use crate::memory::{heap_bytes, make_room, try_refill};
use sealed::{Index, Room};

/// The entries that a [`Numbered`] adds beyond the number that made it grow.
const GROWTH_MARGIN: usize = 4096;
/// A hash table starts with room for so many states. Clearing it costs less than growing to this size would.
const FIRST_CAPACITY: usize = 1 << 10;
/// A search of fewer states than this fits the cache.
pub(crate) const MIN_LARGE_SEARCH: usize = 1 << 14;
/// A small hash table grows fourfold, which saves more time than it costs memory.
const MAX_STATES_TO_QUADRUPLE: usize = 1 << 20;
/// The array of a [`Numbered`] is cleared once its entries for earlier searches have reached this value.
const MAX_BASE: usize = 1 << 30;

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
/// assert_eq!(moves_to_seven(ring().distances()?), Some(7));
/// assert_eq!(moves_to_seven(ring().numbered(|&n| n).distances()?), Some(7));
/// # Ok::<(), shortest_moves::Stop>(())
/// ```
#[doc(alias = "closed_set")]
pub trait Visited<N>: sealed::StateIndex<N> {}

pub(crate) mod sealed {
    use foldhash::quality::RandomState;

    use crate::Stop;
    use crate::index_table::{IndexTable, Vacancy};

    /// The memory that the visited set shares with the lists of states.
    #[doc(hidden)]
    #[derive(Clone, Copy, Debug)]
    pub struct Room {
        pub(crate) bytes: usize,
        /// What the lists take for each state.
        pub(crate) bytes_per_state: usize,
    }

    /// The memory of either kind of visited set.
    #[doc(hidden)]
    #[derive(Clone, Debug, Default)]
    pub struct Index {
        pub(super) table: IndexTable<Vec<u32>>,
        pub(crate) hasher: RandomState,
        /// By number: the state's index plus `base` plus 1. A lower entry is left from an earlier search.
        pub(super) numbered: Vec<u32>,
        pub(super) base: usize,
        /// What the states own on the heap.
        pub(crate) heap_bytes: usize,
    }

    #[doc(hidden)]
    pub trait StateIndex<N> {
        /// The state's hash or number.
        fn place(&self, index: &Index, state: &N) -> u64;

        /// Reads what a lookup at `place` will read first, so that it is in the cache by then.
        fn touch(&self, index: &Index, place: u64) -> u32;

        /// The index of `state`, or else where the lookup has ended.
        fn find(
            &self,
            index: &Index,
            states: &[N],
            state: &N,
            place: u64,
        ) -> Result<usize, Vacancy>;

        /// Enters the state that is about to be pushed onto `states`.
        fn insert(
            &self,
            index: &mut Index,
            states: &[N],
            place: u64,
            vacancy: Vacancy,
            room: impl FnOnce() -> Room,
        ) -> Result<(), Stop>;

        /// An estimate of what `state` owns on the heap, or 0 if there is no way to tell.
        fn heap_bytes(&self, state: &N) -> usize;
    }
}

impl Index {
    /// Forgets a search of so many `states`, in a time that does not depend on the memory that is kept.
    pub(super) fn clear(&mut self, states: usize, budget: usize) {
        self.table.slots.clear();
        (self.table.capacity, self.heap_bytes) = Default::default();
        self.base += states;
        // The array counts against the next search, which may have a smaller budget and need none of it.
        if self.base > MAX_BASE || size_of_val(&self.numbered[..]) > budget / 16 {
            self.numbered.clear();
            self.base = 0;
        }
    }

    /// The bytes of the set itself, and the bytes that its states own on the heap.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.table.slots[..]) + size_of_val(&self.numbered[..]) + self.heap_bytes
    }

    #[cold]
    fn grow_table<N: Hash>(&mut self, states: &[N], room: Room) -> Result<(), Stop> {
        let bytes = room.bytes.saturating_sub(self.heap_bytes);
        let affordable = bytes / (room.bytes_per_state + Capacity::BYTES_PER_STATE);
        let factor = if states.len() < MAX_STATES_TO_QUADRUPLE { 4 } else { 2 };
        let wanted = (factor * states.len()).max(FIRST_CAPACITY);
        // A sparse table takes more for each state, so it needs memory to spare.
        let capacity = if wanted <= MIN_LARGE_SEARCH.min(affordable / 4) && wanted.is_power_of_two()
        {
            Capacity::sparse(wanted)
        } else {
            self.table.capacity.grown(factor, states.len() + 1, affordable)?
        };
        try_refill(&mut self.table.slots, capacity.slots(), 0)?;
        self.table.capacity = capacity;
        self.table.fill(states.len(), |index| self.hasher.hash_one(&states[index]));
        Ok(())
    }

    #[cold]
    fn grow_to_fit(&mut self, number: usize, states: usize, room: Room) -> Result<(), Stop> {
        let bytes = room.bytes.saturating_sub(states * room.bytes_per_state);
        let max_length = bytes.min(isize::MAX as usize) / size_of::<u32>();
        if number >= max_length {
            return Err(Stop::Memory);
        }
        let length = (number + GROWTH_MARGIN).min(max_length);
        let more = length - self.numbered.len();
        make_room(&mut self.numbered, more)?;
        self.numbered.resize(length, 0);
        Ok(())
    }
}

/// A visited set that is a hash table. This is the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hashed;

impl<N: Eq + Hash> Visited<N> for Hashed {}

impl<N: Eq + Hash> sealed::StateIndex<N> for Hashed {
    #[inline]
    fn place(&self, index: &Index, state: &N) -> u64 {
        index.hasher.hash_one(state)
    }

    #[inline]
    fn touch(&self, index: &Index, hash: u64) -> u32 {
        index.table.touch(hash)
    }

    #[inline(always)]
    fn find(&self, index: &Index, states: &[N], state: &N, hash: u64) -> Result<usize, Vacancy> {
        index.table.find(hash, |index| states[index] == *state).map(|index| index as usize)
    }

    #[inline(always)]
    fn insert(
        &self,
        index: &mut Index,
        states: &[N],
        hash: u64,
        mut vacancy: Vacancy,
        room: impl FnOnce() -> Room,
    ) -> Result<(), Stop> {
        if states.len() == index.table.capacity.states() {
            index.grow_table(states, room())?;
            vacancy = index.table.vacancy(hash);
        }
        index.table.insert(vacancy, hash, states.len());
        Ok(())
    }

    #[inline]
    fn heap_bytes(&self, state: &N) -> usize {
        heap_bytes(state)
    }
}

/// A visited set that is an array, indexed by a perfect hash. See
/// [`Bfs::numbered`](crate::Bfs::numbered).
#[derive(Clone)]
pub struct Numbered<F>(pub(crate) F);

impl<N, F: Fn(&N) -> usize> Visited<N> for Numbered<F> {}

impl<N, F: Fn(&N) -> usize> sealed::StateIndex<N> for Numbered<F> {
    #[inline]
    fn place(&self, _: &Index, state: &N) -> u64 {
        (self.0)(state) as u64
    }

    #[inline]
    fn touch(&self, index: &Index, number: u64) -> u32 {
        index.numbered.get(number as usize).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn find(&self, index: &Index, _: &[N], _: &N, number: u64) -> Result<usize, Vacancy> {
        (self.touch(index, number) as usize)
            .checked_sub(index.base + 1)
            .ok_or_else(Vacancy::default)
    }

    #[inline(always)]
    fn insert(
        &self,
        index: &mut Index,
        states: &[N],
        number: u64,
        _: Vacancy,
        room: impl FnOnce() -> Room,
    ) -> Result<(), Stop> {
        let number = number as usize;
        if number >= index.numbered.len() {
            index.grow_to_fit(number, states.len(), room())?;
        }
        index.numbered[number] =
            u32::try_from(index.base + states.len() + 1).map_err(|_| Stop::Memory)?;
        Ok(())
    }

    #[inline]
    fn heap_bytes(&self, _: &N) -> usize {
        0
    }
}

impl<F> fmt::Debug for Numbered<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Numbered").finish_non_exhaustive()
    }
}
