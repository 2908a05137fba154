//! Material signatures: how many men and kings each side has.

use std::fmt;
use std::str::FromStr;

pub(crate) const MIN_PIECES: usize = 2;
pub(crate) const MAX_PIECES: usize = 8;

/// One side's numbers of men and kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Force {
    pub(crate) men: u8,
    pub(crate) kings: u8,
}

impl Force {
    /// One more than the greatest [`id`](Self::id).
    pub(crate) const IDS: usize = MAX_PIECES * MAX_PIECES;

    /// Every split of `pieces` into men and kings, from all kings to all men.
    pub(crate) fn all_of(pieces: usize) -> impl Iterator<Item = Self> + Clone {
        (0..=pieces as u8).map(move |men| Self { men, kings: pieces as u8 - men })
    }

    #[inline(always)]
    pub(crate) fn id(self) -> usize {
        usize::from(self.men) * MAX_PIECES + usize::from(self.kings)
    }

    #[inline(always)]
    pub(crate) fn pieces(self) -> usize {
        usize::from(self.men + self.kings)
    }

    /// After a man has been crowned, if there is one.
    #[inline(always)]
    pub(crate) fn crowned(self) -> Option<Self> {
        Some(Self { men: self.men.checked_sub(1)?, kings: self.kings + 1 })
    }

    /// All that a capture can leave of it, unless it takes everything.
    pub(crate) fn remnants(self) -> impl Iterator<Item = Self> + Clone {
        let smaller = (1..self.pieces()).flat_map(Self::all_of);
        smaller.filter(move |rest| rest.men <= self.men && rest.kings <= self.kings)
    }
}

impl fmt::Display for Force {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut kinds = [(self.kings, 'k'), (self.men, 'm')].into_iter().filter(|kind| kind.0 > 0);
        kinds.try_for_each(|(count, letter)| write!(f, "{count}{letter}"))
    }
}

/// Both sides' forces, with one of them to move. Each has one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Material {
    pub(crate) mover: Force,
    pub(crate) other: Force,
}

impl Material {
    /// One more than the greatest [`id`](Self::id).
    pub(crate) const IDS: usize = Force::IDS * Force::IDS;

    #[inline(always)]
    pub(crate) fn id(self) -> usize {
        self.mover.id() * Force::IDS + self.other.id()
    }

    /// The same forces with the other side to move.
    pub(crate) fn swapped(self) -> Self {
        Self { mover: self.other, other: self.mover }
    }

    pub(crate) fn ending(self) -> Ending {
        let strength = |force: Force| (force.pieces(), force.kings);
        Ending(if strength(self.mover) >= strength(self.other) { self } else { self.swapped() })
    }
}

/// The men and kings of both sides, with either side to move. It is the unit of building and of storage.
///
/// Its name gives each side's kings and men, as in `2k1m-v-2m`.
///
/// ```
/// use draughts_endgames::Ending;
///
/// let ending: Ending = "2m-v-2k1m".parse()?;
/// assert_eq!((ending.to_string().as_str(), ending.pieces()), ("2k1m-v-2m", 5));
/// # Ok::<(), draughts_endgames::ParseEndingError>(())
/// ```
#[doc(alias("slice", "material"))]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending(Material);

impl Ending {
    /// Every ending of at most `pieces`, each after all that a capture or a crowning can turn it into.
    pub(crate) fn up_to(pieces: usize) -> impl Iterator<Item = Self> {
        let splits = (MIN_PIECES..=pieces).flat_map(|all| (1..=all / 2).map(move |n| (all - n, n)));
        let materials = splits.flat_map(|(more, fewer)| {
            Force::all_of(more).flat_map(move |mover| {
                Force::all_of(fewer).map(move |other| Material { mover, other })
            })
        });
        materials.filter(|&material| material.ending().0 == material).map(Self)
    }

    /// The pieces of both sides together.
    pub fn pieces(self) -> usize {
        self.0.mover.pieces() + self.0.other.pieces()
    }

    /// The men of both sides together. Endings with as many pieces and as many men do not depend on each other.
    pub fn men(self) -> usize {
        usize::from(self.0.mover.men + self.0.other.men)
    }

    /// The stronger force first.
    pub(crate) fn forces(self) -> [Force; 2] {
        [self.0.mover, self.0.other]
    }

    /// The endings that one capture or one crowning can turn it into, with repeats. A capture that also crowns
    /// leads to a successor of one of them.
    pub(crate) fn successors(self) -> impl Iterator<Item = Self> {
        self.materials().flat_map(|Material { mover, other }| {
            other
                .remnants()
                .chain(other.crowned())
                .map(move |other| Material { mover, other }.ending())
        })
    }

    /// Its tables, in the order of a file: two, or one if the forces are the same.
    pub(crate) fn materials(self) -> impl Iterator<Item = Material> {
        let swapped = self.0.swapped();
        std::iter::once(self.0).chain((swapped != self.0).then_some(swapped))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-v-{}", self.0.mover, self.0.other)
    }
}

impl fmt::Debug for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ending({self})")
    }
}

impl FromStr for Ending {
    type Err = ParseEndingError;

    /// Reads a name in any case, with either side first.
    fn from_str(text: &str) -> Result<Self, ParseEndingError> {
        let is_named = |material| Self(material).to_string().eq_ignore_ascii_case(text.trim());
        let found = Self::up_to(MAX_PIECES).find(|ending| ending.materials().any(is_named));
        found.ok_or_else(|| ParseEndingError { text: text.chars().take(40).collect() })
    }
}

/// Text that names no [`Ending`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{text:?} is not an ending of up to {MAX_PIECES} pieces; write each side's kings and men, as in 2k1m-v-2m"
)]
pub struct ParseEndingError {
    text: String,
}

impl ParseEndingError {
    /// A stable error code for programs to act on: `bad-ending`.
    ///
    /// ```
    /// use draughts_endgames::Ending;
    ///
    /// assert_eq!("3v2".parse::<Ending>().unwrap_err().code(), "bad-ending");
    /// ```
    pub fn code(&self) -> &'static str {
        "bad-ending"
    }
}
