use crate::network::Row;
use crate::{FeatureError, Patterns};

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
    pub(crate) sum: Row,
    /// By feature.
    pub(crate) rows: &'a [Row],
    /// The part of `rows` that is listed by index.
    pub(crate) indexed_rows: &'a [Row],
    pub(crate) bucket: usize,
    pub(crate) offset: i32,
    /// Training lists the features instead of summing their weights.
    pub(crate) listing: Option<&'a mut Listing>,
}

#[derive(Debug, Default)]
pub(crate) struct Listing {
    pub(crate) indexed: Vec<usize>,
    pub(crate) patterns: Vec<u32>,
    pub(crate) error: Option<FeatureError>,
}

impl Active<'_> {
    /// Adds one of your own features, by its index below the count given to
    /// [`FeatureSet::new`](crate::FeatureSet::new).
    #[inline(always)]
    pub fn add(&mut self, index: usize) {
        if let Some(row) = self.indexed_rows.get(index) {
            self.sum.add(row);
        } else if let Some(listing) = &mut self.listing {
            listing.indexed.push(index);
        }
    }

    /// Adds the pattern in each window, given each cell's state. A state that is too large counts as
    /// the last.
    #[inline(always)]
    pub fn add_cells(&mut self, patterns: &Patterns, state_of_cell: impl Fn(usize) -> usize) {
        patterns.of_cells(state_of_cell, |features| self.add_patterns(features));
    }

    /// Like [`add_cells`](Self::add_cells), and faster, for bitboards. The cells are the bits: those of the
    /// first set are in state 1, those of the second in state 2, and so on. All others are in state 0.
    #[inline(always)]
    pub fn add_sets<B: Into<u128>, const N: usize>(&mut self, patterns: &Patterns, sets: [B; N]) {
        let sets = sets.map(Into::into);
        if let Some(listing) = &mut self.listing {
            listing.check_sets(&sets, patterns.states - 1);
        }
        patterns.of_sets(sets, size_of::<B>(), |features| self.add_patterns(features));
    }

    /// Chooses the state's [bucket](crate::FeatureSet::buckets), which is otherwise 0.
    #[inline(always)]
    pub fn bucket(&mut self, index: usize) {
        self.bucket = index;
    }

    /// Adds what you know already, such as the lead in material or the score so far. Only the
    /// difference is learned, and the first games are played by this alone. It is in the unit of
    /// [`Trainer::scale`](crate::Trainer::scale), or of the game's margins.
    #[inline(always)]
    pub fn offset(&mut self, value: i32) {
        self.offset = self.offset.saturating_add(value);
    }

    #[inline(always)]
    fn add_patterns(&mut self, features: &[u32]) {
        if let Some(listing) = &mut self.listing {
            return listing.patterns.extend(features);
        }
        let mut sum = self.sum;
        for row in features.iter().filter_map(|&feature| self.rows.get(feature as usize)) {
            sum.add(row);
        }
        self.sum = sum;
    }
}

impl Listing {
    fn check_sets(&mut self, sets: &[u128], expected: usize) {
        let disjoint_union = |all: u128, &set: &u128| (all & set == 0).then_some(all | set);
        if sets.len() != expected || sets.iter().try_fold(0, disjoint_union).is_none() {
            self.error = Some(FeatureError::BadSets { expected });
        }
    }
}
