use std::collections::BTreeSet;

use crate::listing::MAX_REAL;
use crate::table::{Table, max_images};
use crate::{Patterns, Windows};

/// Which features there are: a number of your own, and the patterns of any [`Windows`]. Weights
/// record it, and are refused by any other.
///
/// ```
/// use game_learning::{FeatureSet, Windows};
///
/// // 20 features of your own, and the 81 patterns of one window.
/// let mut set = FeatureSet::new("my game, second try", 20);
/// let patterns = set.add_windows(&Windows::new(3).window(0..4))?;
/// assert_eq!((set.feature_count(), patterns.window_count()), (101, 1));
/// # Ok::<(), game_learning::FeatureError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct FeatureSet {
    name: String,
    /// The features that are listed by index. They come before the patterns.
    pub(crate) indexed: usize,
    pub(crate) buckets: usize,
    tables: Vec<Table>,
}

/// Why features cannot be used. Windows and symmetries are numbered from 0, in the order given.
///
/// ```
/// use game_learning::{FeatureSet, Windows};
///
/// let error = FeatureSet::new("go", 0).add_windows(&Windows::new(3).window(0..19)).unwrap_err();
/// assert!(error.to_string().starts_with("window 0 has 3^19 patterns"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum FeatureError {
    #[error("a cell needs from 2 to {MAX_STATES} states, not {states}")]
    #[non_exhaustive]
    BadStates { states: usize },
    #[error("window {window} has no cell")]
    #[non_exhaustive]
    EmptyWindow { window: usize },
    #[error("window {window} has cell {cell} twice")]
    #[non_exhaustive]
    RepeatedCell { window: usize, cell: usize },
    #[error("window {window} has cell {cell}, but cells are numbered below {cells}")]
    #[non_exhaustive]
    NoSuchCell { window: usize, cell: usize, cells: usize },
    #[error(
        "window {window} has {states}^{cells} patterns, which makes more than {} features in all",
        FeatureSet::MAX_FEATURES
    )]
    #[non_exhaustive]
    TooManyPatterns { window: usize, states: usize, cells: usize },
    #[error("symmetry {symmetry} must list each of the cells below {cells} once")]
    #[non_exhaustive]
    NotAPermutation { symmetry: usize, cells: usize },
    #[error("the symmetries give window {window} more than {most} images")]
    #[non_exhaustive]
    TooManyImages { window: usize, most: usize },
    #[error("a grid needs from 1 to {} cells, not {columns} by {rows}", Windows::MAX_CELLS)]
    #[non_exhaustive]
    BadGrid { columns: usize, rows: usize },
    #[error("there are {count} features, and the most is {}", FeatureSet::MAX_FEATURES)]
    #[non_exhaustive]
    TooManyFeatures { count: usize },
    #[error("there must be from 1 to {} buckets, not {count}", FeatureSet::MAX_BUCKETS)]
    #[non_exhaustive]
    BadBucketCount { count: usize },
    #[error("feature {index} was listed, but the feature set's own must be below {count}")]
    #[non_exhaustive]
    NoSuchFeature { index: usize, count: usize },
    #[error("feature {index} was given the value {value}, but its size must be below {MAX_REAL}")]
    #[non_exhaustive]
    BadReal { index: usize, value: String },
    #[error("bucket {index} was chosen, but buckets must be below {count}")]
    #[non_exhaustive]
    NoSuchBucket { index: usize, count: usize },
    #[error("add_sets needs {expected} disjoint sets: one for each state but 0")]
    #[non_exhaustive]
    BadSets { expected: usize },
    #[error("the patterns that were listed belong to another feature set")]
    ForeignPatterns,
}

const MAX_STATES: usize = 256;

impl FeatureSet {
    /// The most features, patterns included. In a plain table, which is what a set of many millions gets,
    /// each takes 2 bytes to evaluate with and about 20 to train.
    pub const MAX_FEATURES: usize = 1 << 28;
    /// The most rows of 16 weights that a hidden layer can have for its features.
    pub(crate) const MAX_ROWS: usize = 1 << 24;
    /// The most [buckets](Self::buckets).
    pub const MAX_BUCKETS: usize = 1 << 12;

    /// A set with `count` features of your own, which are numbered from 0. Change the `name`
    /// whenever their meaning changes, so that older weights are refused.
    pub fn new(name: impl Into<String>, count: usize) -> Self {
        Self { name: name.into(), indexed: count, buckets: 1, tables: Vec::new() }
    }

    /// Output buckets: the last layer gets separate weights for each of `count` kinds of state, such
    /// as the phases of a game. [`Active::bucket`](crate::Active::bucket) tells a state's kind. A plain table has no such layer, and so ignores it.
    pub fn buckets(self, count: usize) -> Self {
        Self { buckets: count, ..self }
    }

    /// Adds a feature for each pattern of each window. [`Active`](crate::Active) takes the result,
    /// to list the patterns on a board.
    ///
    /// # Errors
    /// If a window or a symmetry is malformed, or there would be too many features.
    pub fn add_windows(&mut self, windows: &Windows) -> Result<Patterns, FeatureError> {
        let (states, cells) = (windows.states, checked_cell_count(windows)?);
        let (first, mut covered, mut tables) = (self.feature_count(), BTreeSet::new(), Vec::new());
        let mut count = first;
        for (window, members) in windows.windows.iter().enumerate() {
            check_window(window, members, cells)?;
            count = (states.checked_pow(members.len() as u32))
                .and_then(|patterns| patterns.checked_add(count))
                .filter(|&count| count <= Self::MAX_FEATURES)
                .ok_or(FeatureError::TooManyPatterns { window, states, cells: members.len() })?;
            let table = Table::new(members, windows, &mut covered);
            let most = max_images(windows);
            tables.push(table.ok_or(FeatureError::TooManyImages { window, most })?);
        }
        let patterns = Patterns::new(states, &tables, first);
        self.tables.extend(tables);
        Ok(patterns)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many features it has, patterns included.
    pub fn feature_count(&self) -> usize {
        self.tables.iter().map(Table::pattern_count).fold(self.indexed, usize::saturating_add)
    }

    pub(crate) fn check(&self) -> Result<(), FeatureError> {
        if self.feature_count() > Self::MAX_FEATURES {
            return Err(FeatureError::TooManyFeatures { count: self.feature_count() });
        }
        if !(1..=Self::MAX_BUCKETS).contains(&self.buckets) {
            return Err(FeatureError::BadBucketCount { count: self.buckets });
        }
        Ok(())
    }

    pub(crate) fn slides(&self) -> bool {
        self.tables.iter().any(|table| table.slides)
    }

    /// A parameter is `width` weights. There is one for each feature, then those of the windows'
    /// single cells, and last the hidden layer's bias. A plain table has only the first kind.
    pub(crate) fn parameter_count(&self, width: usize) -> usize {
        if width == 1 {
            return self.feature_count();
        }
        self.feature_count()
            + self.tables.iter().map(Table::cell_parameter_count).sum::<usize>()
            + 1
    }

    /// Calls `visit` for each feature in order, with the parameters that it is the sum of.
    pub(crate) fn for_each_feature(&self, visit: &mut dyn FnMut(&[u32])) {
        (0..self.indexed as u32).for_each(|feature| visit(&[feature]));
        let (mut first_pattern, mut first_cell) = (self.indexed, self.feature_count());
        for table in &self.tables {
            table.for_each_pattern(first_pattern, first_cell, visit);
            first_pattern += table.pattern_count();
            first_cell += table.cell_parameter_count();
        }
    }

    /// A hash of all but the name. Weights files hold it, so it must never change.
    pub(crate) fn fingerprint(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        let mut add = |number: usize| hasher.update(&(number as u32).to_le_bytes());
        add(self.indexed);
        add(self.buckets);
        for table in &self.tables {
            table.describe(&mut add);
        }
        hasher.finalize()
    }
}

/// The number of cells that the symmetries permute.
fn checked_cell_count(windows: &Windows) -> Result<usize, FeatureError> {
    if !(2..=MAX_STATES).contains(&windows.states) {
        return Err(FeatureError::BadStates { states: windows.states });
    }
    let cells = match windows.grid {
        None => windows.symmetries.first().map_or(usize::MAX, Vec::len).min(Windows::MAX_CELLS),
        Some([columns, rows]) => Some(columns.saturating_mul(rows))
            .filter(|cells| (1..=Windows::MAX_CELLS).contains(cells))
            .ok_or(FeatureError::BadGrid { columns, rows })?,
    };
    for (symmetry, images) in windows.symmetries.iter().enumerate() {
        let mut images = images.clone();
        images.sort_unstable();
        if !images.into_iter().eq(0..cells) {
            return Err(FeatureError::NotAPermutation { symmetry, cells });
        }
    }
    Ok(cells)
}

fn check_window(window: usize, members: &[usize], cells: usize) -> Result<(), FeatureError> {
    let mut seen = BTreeSet::new();
    for &cell in members {
        if cell >= cells {
            return Err(FeatureError::NoSuchCell { window, cell, cells });
        }
        if !seen.insert(cell) {
            return Err(FeatureError::RepeatedCell { window, cell });
        }
    }
    if members.is_empty() { Err(FeatureError::EmptyWindow { window }) } else { Ok(()) }
}
