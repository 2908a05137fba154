mod error;
mod file;
mod packing;

use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs};

pub use error::WeightsError;
#[cfg(feature = "training")]
pub(crate) use file::{MAX_SCALE, MAX_SHIFT};

use crate::aligned::Aligned;
use crate::{FeatureSet, Objective};

/// What training has learned. [`Features::evaluator`](crate::Features::evaluator) puts it to use.
///
/// As a file it has a format version, a checksum, and the identity of its [`FeatureSet`]. Later releases
/// read it. To ship it inside a program, as for WebAssembly, give `include_bytes!` to
/// [`from_bytes`](Self::from_bytes).
///
/// ```
/// # mod sticks { include!("../../tests/learning/sticks.rs"); } use sticks::*;
/// use game_learning::{Weights, WeightsError};
///
/// let mut bytes = weights().to_bytes();
/// assert_eq!(Weights::from_bytes(&bytes)?.name(), "sticks");
/// bytes[99] ^= 1;
/// assert!(matches!(Weights::from_bytes(&bytes), Err(WeightsError::Damaged)));
/// # Ok::<(), WeightsError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Weights {
    pub(crate) name: String,
    pub(crate) fingerprint: u32,
    pub(crate) objective: Objective,
    /// Whether they are of a game with hidden information, in which no side's view speaks for another.
    pub(crate) is_hidden: bool,
    /// The value of an output of 1.
    pub(crate) scale: u32,
    pub(crate) max_value: u32,
    pub(crate) generation: u32,
    pub(crate) width: usize,
    pub(crate) outputs: Outputs,
    /// How many the feature set has.
    pub(crate) parameters: usize,
    /// `width` weights for each parameter, one after another, and zeros up to a multiple of 16.
    pub(crate) rows: Arc<Aligned<i16>>,
    /// For the features of moves. They have no policy of their own.
    pub(crate) policy: Option<Box<Weights>>,
}

/// The output layer, by bucket and then by output.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Outputs {
    /// None for a plain table.
    pub(crate) weights: Vec<i16>,
    pub(crate) biases: Vec<i32>,
    /// A plain table's output is its sum, shifted left by this.
    pub(crate) shift: u32,
    /// The game's margins in rising order, if there is an output for each step between two.
    pub(crate) margins: Vec<i32>,
}

impl Outputs {
    pub(crate) fn per_bucket(&self) -> usize {
        Self::count_for(&self.margins)
    }

    /// One for each step between two `margins`, or else one.
    pub(crate) fn count_for(margins: &[i32]) -> usize {
        margins.len().max(2) - 1
    }
}

impl Weights {
    /// Reads the contents of a weights file.
    ///
    /// # Errors
    /// If they are something else, are damaged or cut short, or are from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        file::read(bytes)
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(self)
    }

    /// Reads a weights file.
    ///
    /// # Errors
    /// If it cannot be read, or as for [`from_bytes`](Self::from_bytes). The error names the path.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, WeightsError> {
        let bytes = fs::read(&path).map_err(WeightsError::Io);
        bytes
            .and_then(|bytes| Self::from_bytes(&bytes))
            .map_err(|error| error.in_file(path.as_ref()))
    }

    /// Writes a weights file. It appears whole or not at all, even after a power cut.
    ///
    /// # Errors
    /// If it cannot be written. The error names the path.
    #[cfg(feature = "training")]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), WeightsError> {
        crate::training::save(path.as_ref(), &self.to_bytes())
            .map_err(|error| WeightsError::Io(error).in_file(path.as_ref()))
    }

    /// The name of the feature set.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the evaluation estimates.
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// The neurons of the hidden layer, or 1 for a plain table.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The generation that fitted them, or 0 if they have learned nothing.
    pub fn generation(&self) -> u32 {
        self.generation
    }

    pub(crate) fn check_fits(&self, set: &FeatureSet) -> Result<(), WeightsError> {
        if self.name != set.name() {
            let (found, expected) = (self.name.clone(), set.name().into());
            return Err(WeightsError::OtherFeatures { found, expected });
        }
        let fits = set.check().is_ok()
            && self.fingerprint == set.fingerprint()
            && self.parameters == set.parameter_count(self.width)
            && self.outputs.biases.len() == set.buckets * self.outputs.per_bucket();
        if fits { Ok(()) } else { Err(WeightsError::ChangedFeatures { name: self.name.clone() }) }
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights")
            .field("name", &self.name)
            .field("objective", &self.objective)
            .field("width", &self.width)
            .field("generation", &self.generation)
            .finish_non_exhaustive()
    }
}
