use std::fmt;

use num_bigint::BigUint;

/// An unsigned big integer, for counting paths. It prints in decimal.
///
/// ```
/// use shortest_moves::Bfs;
///
/// let answer = Bfs::new((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)]).all_paths(|&at| at == (8, 8));
/// let count = answer.path().unwrap().count();
/// assert_eq!(count.to_u128(), Some(12_870));
/// assert_eq!(count.to_string(), "12870");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "BigUint")]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        (&self.0).try_into().ok()
    }

    /// The number in base 256, the least significant digit first, for other big-number types.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }
}

impl From<u128> for Count {
    fn from(number: u128) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
