//! Numbers for *profiles*: armies of which only the men in each row are known.

use crate::holes::Rows;

/// Numbers the ways to put so many men into rows of limited size, in lexical order and with no gap.
pub(super) struct Census {
    men: usize,
    /// By row, men in it and later rows, and men in it: the earlier ways, which have fewer in it.
    earlier: Vec<u32>,
    ways: usize,
}

impl Census {
    /// `None` if there are more than `most` ways.
    pub(super) fn new(rows: &Rows, men: usize, most: usize) -> Option<Self> {
        let most = most.min(u32::MAX as usize) as u64;
        let size = rows.len().checked_mul((men + 1) * (men + 1)).filter(|&size| size <= 1 << 20)?;
        // By men left: the ways to put them into the rows after this one.
        let (mut earlier, mut later) = (vec![0; size], vec![0u64; men + 1]);
        later[0] = 1;
        for (row, &capacity) in rows.capacities.iter().enumerate().rev() {
            for left in (0..=men).rev() {
                let mut ways = 0;
                for here in 0..=left {
                    earlier[(row * (men + 1) + left) * (men + 1) + here] = ways.min(most) as u32;
                    ways += if here <= capacity { later[left - here] } else { 0 };
                }
                later[left] = ways.min(most + 1);
            }
        }
        (later[men] <= most).then(|| Self { men, earlier, ways: later[men] as usize })
    }

    pub(super) fn ways(&self) -> usize {
        self.ways
    }

    #[inline]
    fn earlier(&self, row: usize, left: usize, here: usize) -> u32 {
        self.earlier[(row * (self.men + 1) + left) * (self.men + 1) + here]
    }

    /// The number of an army with these men in each row.
    pub(super) fn number(&self, counts: &[usize]) -> u32 {
        let mut numbering = Numbering::default();
        numbering.look_at(self, counts);
        numbering.number
    }

    pub(super) fn unnumber(&self, mut number: u32, rows: &Rows, counts: &mut [usize]) {
        let mut left = self.men;
        for (row, count) in counts.iter_mut().enumerate() {
            let fuller = 1..=left.min(rows.capacities[row]);
            *count = fuller.take_while(|&here| self.earlier(row, left, here) <= number).count();
            number -= self.earlier(row, left, *count);
            left -= *count;
        }
    }
}

/// The number of one way, and the sums that give the number after any move in constant time.
#[derive(Clone, Default)]
pub(super) struct Numbering {
    number: u32,
    /// By row: the change if a man leaves it for a later row, or arrives there from an earlier
    /// one; then the same for a move the other way. Their sum for two rows is the whole change.
    changes: Vec<[u32; 4]>,
}

impl Numbering {
    #[inline]
    pub(super) fn look_at(&mut self, census: &Census, counts: &[usize]) {
        self.number = 0;
        self.changes.clear();
        // What the rows so far would add if a man went past them, forwards or backwards.
        let (mut left, mut forwards, mut backwards) = (census.men, 0u32, 0u32);
        for (row, &here) in counts.iter().enumerate() {
            let now = census.earlier(row, left, here);
            let change = |more_left: isize, more_here: isize| {
                let clamped =
                    |count: usize, more| count.saturating_add_signed(more).min(census.men);
                census
                    .earlier(row, clamped(left, more_left), clamped(here, more_here))
                    .wrapping_sub(now)
            };
            let (arrives_forwards, leaves_backwards) =
                (forwards.wrapping_add(change(1, 1)), backwards.wrapping_add(change(-1, -1)));
            (forwards, backwards) =
                (forwards.wrapping_add(change(1, 0)), backwards.wrapping_add(change(-1, 0)));
            let (leaves_forwards, arrives_backwards) =
                (change(0, -1).wrapping_sub(forwards), change(0, 1).wrapping_sub(backwards));
            self.changes.push([
                leaves_forwards,
                arrives_forwards,
                leaves_backwards,
                arrives_backwards,
            ]);
            self.number += now;
            left -= here;
        }
    }

    /// The number after a man moves between two rows.
    #[inline]
    pub(super) fn after(&self, from: usize, to: usize) -> u32 {
        let way = 2 * usize::from(to < from);
        let change = self.changes[from][way].wrapping_add(self.changes[to][way + 1]);
        self.number.wrapping_add(if from == to { 0 } else { change })
    }
}
