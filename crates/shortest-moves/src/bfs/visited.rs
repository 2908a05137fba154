//! The visited set. States lie in a list, in the order of their discovery, and these types only map
//! a state to its index there.

use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::mem::needs_drop;

use foldhash::quality::RandomState;

use crate::Stop;
use crate::index_table::{Capacity, IndexTable};
use crate::memory::{grow_within, heap_bytes, is_full, make_room, try_refill};
use sealed::Room;

/// The entries that a [`Numbered`] adds beyond the number that made it grow.
const GROWTH_MARGIN: usize = 4096;
/// A small [`Hashed`] grows fourfold, which saves more time than it costs memory.
const MAX_STATES_TO_QUADRUPLE: usize = 1 << 20;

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
    use crate::Stop;

    /// The memory that the visited set shares with the lists of states.
    #[doc(hidden)]
    #[derive(Clone, Copy, Debug)]
    pub struct Room {
        pub(crate) bytes: usize,
        /// What the lists take for each state.
        pub(crate) bytes_per_state: usize,
    }

    impl Room {
        /// How many states fit, if the visited set itself takes `bytes`.
        pub(super) fn states_beside(self, bytes: usize) -> usize {
            self.bytes.saturating_sub(bytes) / self.bytes_per_state
        }
    }

    #[doc(hidden)]
    pub trait StateIndex<N> {
        /// The state's hash or number.
        fn place(&self, state: &N) -> u64;

        /// Reads what a lookup at `place` will read first, so that it is in the cache by then.
        fn touch(&self, place: u64) -> u32;

        fn find(&self, states: &[N], state: &N) -> Option<u32>;

        /// The index of a known state. A new one is pushed onto `states`.
        fn find_or_push(
            &mut self,
            states: &mut Vec<N>,
            state: N,
            place: u64,
            room: Room,
        ) -> Result<Option<u32>, Stop>;

        /// An estimate of what `state` owns on the heap, or 0 if there is no way to tell.
        fn heap_bytes(&self, state: &N) -> usize;

        /// The bytes of the set itself, and the bytes that its states own on the heap.
        fn bytes(&self) -> usize;
    }
}

/// Pushes `state` if it fits beside a visited set of `bytes`.
#[inline(always)]
fn push_state<N>(
    states: &mut Vec<N>,
    state: N,
    room: Room,
    bytes: impl Fn() -> usize,
) -> Result<(), Stop> {
    #[cold]
    #[inline(never)]
    fn grow_and_push<N>(
        states: &mut Vec<N>,
        state: N,
        room: Room,
        bytes: usize,
    ) -> Result<(), Stop> {
        grow_within(states, room.states_beside(bytes).saturating_sub(states.len()))?;
        states.push(state);
        Ok(())
    }

    if is_full(states) {
        return grow_and_push(states, state, room, bytes());
    }
    states.push(state);
    Ok(())
}

/// A visited set that is a hash table. This is the default.
#[derive(Clone, Debug, Default)]
pub struct Hashed {
    table: IndexTable<Vec<u32>>,
    hasher: RandomState,
    /// What the states own on the heap.
    heap_bytes: usize,
}

impl Hashed {
    #[cold]
    fn grow<N: Hash>(&mut self, states: &[N], room: Room) -> Result<(), Stop> {
        let bytes = room.bytes.saturating_sub(self.heap_bytes);
        let affordable = bytes / (room.bytes_per_state + Capacity::BYTES_PER_STATE);
        let factor = if states.len() < MAX_STATES_TO_QUADRUPLE { 4 } else { 2 };
        let capacity = self.table.capacity.grown(factor, states.len() + 1, affordable)?;
        try_refill(&mut self.table.slots, capacity.slots(), 0)?;
        self.table.capacity = capacity;
        self.table.fill(states.len(), |index| self.hasher.hash_one(&states[index]));
        Ok(())
    }
}

impl<N: Eq + Hash> Visited<N> for Hashed {}

impl<N: Eq + Hash> sealed::StateIndex<N> for Hashed {
    #[inline]
    fn place(&self, state: &N) -> u64 {
        self.hasher.hash_one(state)
    }

    #[inline]
    fn touch(&self, hash: u64) -> u32 {
        self.table.touch(hash)
    }

    #[inline]
    fn find(&self, states: &[N], state: &N) -> Option<u32> {
        self.table.find(self.hasher.hash_one(state), |index| states[index] == *state).ok()
    }

    #[inline(always)]
    fn find_or_push(
        &mut self,
        states: &mut Vec<N>,
        state: N,
        hash: u64,
        room: Room,
    ) -> Result<Option<u32>, Stop> {
        let mut vacancy = match self.table.find(hash, |index| states[index] == state) {
            Ok(index) => return Ok(Some(index)),
            Err(vacancy) => vacancy,
        };
        if states.len() == self.table.capacity.states() {
            self.grow(states, room)?;
            vacancy = self.table.vacancy(hash);
        }
        self.heap_bytes += heap_bytes(&state);
        let bytes = || sealed::StateIndex::<N>::bytes(self);
        if needs_drop::<N>() && (states.len() + 1) * room.bytes_per_state + bytes() > room.bytes {
            return Err(Stop::Memory);
        }
        push_state(states, state, room, bytes)?;
        self.table.insert(vacancy, hash, states.len() - 1);
        Ok(None)
    }

    #[inline]
    fn heap_bytes(&self, state: &N) -> usize {
        heap_bytes(state)
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.table.slots[..]) + self.heap_bytes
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
    pub(crate) fn new(number: F) -> Self {
        Self { number, indices: Vec::new() }
    }

    #[cold]
    fn grow_to_fit(&mut self, number: usize, bytes: usize) -> Result<(), Stop> {
        let max_length = bytes.min(isize::MAX as usize) / size_of::<u32>();
        if number >= max_length {
            return Err(Stop::Memory);
        }
        let length = (number + GROWTH_MARGIN).min(max_length);
        let more = length - self.indices.len();
        make_room(&mut self.indices, more)?;
        self.indices.resize(length, 0);
        Ok(())
    }
}

impl<N, F: Fn(&N) -> usize> Visited<N> for Numbered<F> {}

impl<N, F: Fn(&N) -> usize> sealed::StateIndex<N> for Numbered<F> {
    #[inline]
    fn place(&self, state: &N) -> u64 {
        (self.number)(state) as u64
    }

    #[inline]
    fn touch(&self, number: u64) -> u32 {
        self.indices.get(number as usize).copied().unwrap_or(0)
    }

    #[inline]
    fn find(&self, _: &[N], state: &N) -> Option<u32> {
        self.indices.get((self.number)(state))?.checked_sub(1)
    }

    #[inline(always)]
    fn find_or_push(
        &mut self,
        states: &mut Vec<N>,
        state: N,
        number: u64,
        room: Room,
    ) -> Result<Option<u32>, Stop> {
        let number = number as usize;
        if number >= self.indices.len() {
            self.grow_to_fit(
                number,
                room.bytes.saturating_sub(states.len() * room.bytes_per_state),
            )?;
        }
        let known = self.indices[number].checked_sub(1);
        if known.is_none() {
            let count = u32::try_from(states.len() + 1).map_err(|_| Stop::Memory)?;
            push_state(states, state, room, || self.bytes())?;
            self.indices[number] = count;
        }
        Ok(known)
    }

    #[inline]
    fn heap_bytes(&self, _: &N) -> usize {
        0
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
