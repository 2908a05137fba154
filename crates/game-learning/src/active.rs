use crate::fixed_point::{NARROW, add, add_times};
use crate::listing::{Listing, Summing};
use crate::{CellSet, Patterns};

/// Takes the features that a state has. One may be added more than once, and then counts that often.
///
/// A mistake, such as a feature or a bucket that is out of range, is an error in training. An evaluation only
/// gets a wrong value from it.
///
/// ```
/// use game_learning::{FeatureSet, Features, Windows};
///
/// /// The mover's discs and the opponent's.
/// struct Board(u64, u64);
///
/// let mut set = FeatureSet::new("corners", 65).buckets(2);
/// let corners = set.add_windows(&Windows::new(3).square_symmetries(8).window([0, 1, 8, 9]))?;
/// let features = Features::new(set, move |&Board(own, other), _, active| {
///     active.add_sets(&corners, [own, other]);
///     active.add(own.count_ones() as usize);
///     active.bucket(usize::from((own | other).count_ones() > 40));
/// });
/// assert_eq!(features.set().feature_count(), 65 + 81);
/// # Ok::<(), game_learning::FeatureError>(())
/// ```
#[derive(Debug)]
pub struct Active<'a> {
    /// A narrow network is summed as the features come, which is fastest.
    pub(crate) sum: [i16; NARROW],
    /// The rows of your own features in such a network, and else none.
    pub(crate) indexed_rows: &'a [[i16; NARROW]],
    pub(crate) summing: Summing<'a>,
    /// Takes the features in all other cases.
    pub(crate) listing: Option<&'a mut Listing>,
    pub(crate) bucket: usize,
    pub(crate) offset: i32,
}

impl<'a> Active<'a> {
    #[inline(always)]
    pub(crate) fn new(summing: Summing<'a>, listing: Option<&'a mut Listing>) -> Self {
        Self { sum: [0; NARROW], indexed_rows: &[], summing, listing, bucket: 0, offset: 0 }
    }

    /// Adds one of your own features, by its index below the count given to
    /// [`FeatureSet::new`](crate::FeatureSet::new).
    #[inline(always)]
    pub fn add(&mut self, index: usize) {
        if let Some(row) = self.indexed_rows.get(index) {
            add(&mut self.sum, row);
        } else if let Some(listing) = &mut self.listing {
            listing.add(index);
        }
    }

    /// Adds one of your own features as a real-valued input, which counts `value` times. Scale a quantity
    /// so that it is usually between -2 and 2. Training refuses a value of 16 or more in size.
    #[inline(always)]
    pub fn add_real(&mut self, index: usize, value: f32) {
        if let Some(row) = self.indexed_rows.get(index) {
            add_times(&mut self.sum, row, value);
        } else if let Some(listing) = &mut self.listing {
            listing.add_real(index, value);
        }
    }

    /// Adds the pattern in each window, given each cell's state. A state that is too large counts as
    /// the last.
    #[inline(always)]
    pub fn add_cells(&mut self, patterns: &Patterns, state_of_cell: impl Fn(usize) -> usize) {
        if let Some(listing) = &mut self.listing {
            return listing.add_cells(patterns, self.summing, state_of_cell);
        }
        patterns.distinct.groups.of_cells(state_of_cell, |features| self.sum_up(features));
    }

    /// Like [`add_cells`](Self::add_cells), and faster, for bitboards. The cells are the bits: those of the
    /// first set are in state 1, those of the second in state 2, and so on. All others are in state 0.
    #[inline(always)]
    pub fn add_sets<B: CellSet, const N: usize>(&mut self, patterns: &Patterns, sets: [B; N]) {
        if let Some(listing) = &mut self.listing {
            return listing.add_sets(patterns, self.summing, sets);
        }
        patterns.distinct.groups.of_sets(sets, |features| self.sum_up(features));
    }

    /// Chooses the state's [bucket](crate::FeatureSet::buckets), which is otherwise 0.
    #[inline(always)]
    pub fn bucket(&mut self, index: usize) {
        self.bucket = index;
    }

    /// Adds what you know already, such as the lead in material or the score so far. Only the
    /// difference is learned, and the first games are played by this alone. It is in the unit of
    /// [`Trainer::scale`](crate::Trainer::scale), or of the game's margins. With the default scale, give 100 for a lead that
    /// wins about 85% of the points. A rough size is enough, since training corrects it.
    #[inline(always)]
    pub fn offset(&mut self, value: i32) {
        self.offset = self.offset.saturating_add(value);
    }

    #[inline(always)]
    fn sum_up(&mut self, features: &[u32]) {
        let (mut sum, rows) = (self.sum, self.summing.rows.as_chunks::<NARROW>().0);
        for row in features.iter().filter_map(|&feature| rows.get(feature as usize)) {
            add(&mut sum, row);
        }
        self.sum = sum;
    }
}
