//! A minimal perfect hash of *profiles*. An army's profile is its number of men in each row.

use super::Rows;

/// The most entries in the table of offsets.
const MAX_OFFSETS: usize = 1 << 20;

/// Ranks and unranks the ways to put a number of men into rows of limited capacity, in
/// lexicographic order.
pub(crate) struct ProfileIndex {
    men: usize,
    /// By row, men left for this and later rows, and men here: the number of ways that put fewer
    /// men here. A profile's rank is the sum of its rows' offsets.
    offsets: Vec<u32>,
    profile_count: usize,
}

impl ProfileIndex {
    /// `None` if there are more than `max_profiles`, or too many offsets.
    pub(crate) fn new(rows: &Rows, men: usize, max_profiles: usize) -> Option<Self> {
        let max_profiles = max_profiles.min(u32::MAX as usize) as u64;
        let size =
            rows.len().checked_mul((men + 1) * (men + 1)).filter(|&size| size <= MAX_OFFSETS)?;
        // By men left: the ways to put them into the rows after this one.
        let (mut offsets, mut later_ways) = (vec![0; size], vec![0u64; men + 1]);
        later_ways[0] = 1;
        for (row, &capacity) in rows.capacities.iter().enumerate().rev() {
            for left in (0..=men).rev() {
                let mut ways = 0;
                for here in 0..=left {
                    offsets[(row * (men + 1) + left) * (men + 1) + here] =
                        ways.min(max_profiles) as u32;
                    ways += if here <= capacity { later_ways[left - here] } else { 0 };
                }
                later_ways[left] = ways.min(max_profiles + 1);
            }
        }
        (later_ways[men] <= max_profiles).then(|| Self {
            men,
            offsets,
            profile_count: later_ways[men] as usize,
        })
    }

    pub(crate) fn profile_count(&self) -> usize {
        self.profile_count
    }

    #[inline]
    fn offset(&self, row: usize, left: usize, here: usize) -> u32 {
        self.offsets[(row * (self.men + 1) + left) * (self.men + 1) + here]
    }

    /// The rank of the profile `counts`.
    pub(crate) fn rank(&self, counts: &[usize]) -> u32 {
        let mut ranks = IncrementalRank::default();
        ranks.set_parent(self, counts);
        ranks.rank
    }

    /// Fills `counts` with the profile that has `rank`.
    pub(crate) fn unrank(&self, mut rank: u32, rows: &Rows, counts: &mut [usize]) {
        let mut left = self.men;
        for (row, count) in counts.iter_mut().enumerate() {
            let fuller = 1..=left.min(rows.capacities[row]);
            *count = fuller.take_while(|&here| self.offset(row, left, here) <= rank).count();
            rank -= self.offset(row, left, *count);
            left -= *count;
        }
    }
}

/// The rank of one profile, with prefix sums that give the rank after any move in constant time.
#[derive(Clone, Default)]
pub(crate) struct IncrementalRank {
    rank: u32,
    /// By row: what the rank gains if a man leaves this row for a later one, and if a man arrives from an earlier
    /// one. Then the same two for a move backwards. A move changes the rank by the sum of its two rows' entries.
    deltas: Vec<[u32; 4]>,
}

impl IncrementalRank {
    #[inline]
    pub(crate) fn set_parent(&mut self, index: &ProfileIndex, counts: &[usize]) {
        self.rank = 0;
        self.deltas.clear();
        // What the rows so far would add if a man went past them, forwards or backwards.
        let (mut left, mut forwards, mut backwards) = (index.men, 0u32, 0u32);
        for (row, &here) in counts.iter().enumerate() {
            let now = index.offset(row, left, here);
            let delta = |more_left: isize, more_here: isize| {
                let clamped = |count: usize, more| count.saturating_add_signed(more).min(index.men);
                index
                    .offset(row, clamped(left, more_left), clamped(here, more_here))
                    .wrapping_sub(now)
            };
            let (arrives_forwards, leaves_backwards) =
                (forwards.wrapping_add(delta(1, 1)), backwards.wrapping_add(delta(-1, -1)));
            (forwards, backwards) =
                (forwards.wrapping_add(delta(1, 0)), backwards.wrapping_add(delta(-1, 0)));
            let (leaves_forwards, arrives_backwards) =
                (delta(0, -1).wrapping_sub(forwards), delta(0, 1).wrapping_sub(backwards));
            self.deltas.push([
                leaves_forwards,
                arrives_forwards,
                leaves_backwards,
                arrives_backwards,
            ]);
            self.rank += now;
            left -= here;
        }
    }

    /// The rank after a man moves between two rows.
    #[inline]
    pub(crate) fn after(&self, from: usize, to: usize) -> u32 {
        let direction = 2 * usize::from(to < from);
        let delta = self.deltas[from][direction].wrapping_add(self.deltas[to][direction + 1]);
        self.rank.wrapping_add(if from == to { 0 } else { delta })
    }
}
