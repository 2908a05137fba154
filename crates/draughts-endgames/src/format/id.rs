use std::fmt;

use draughts_rules::Variant;

use crate::material::Ending;

/// What a file's tables store for each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Content {
    Results = 0,
    Distances = 1,
    Conversions = 2,
}

impl Content {
    pub(crate) const ALL: [Self; 3] = [Self::Results, Self::Distances, Self::Conversions];

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Results => "results",
            Self::Distances => "distances",
            Self::Conversions => "conversions",
        }
    }

    /// The most rows in a page. Other pages than those of results are smaller, since they are held with a byte for each position.
    #[inline(always)]
    pub(crate) const fn page_rows(self) -> usize {
        match self {
            Self::Results => 512,
            Self::Distances | Self::Conversions => 64,
        }
    }
}

/// Identifies a table file. It prints as the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FileId {
    pub(crate) variant: Variant,
    pub(crate) ending: Ending,
    pub(crate) content: Content,
}

impl FileId {
    /// As a header has it.
    pub(super) fn bytes(self) -> [u8; 4] {
        let [first, second] = self.ending.forces().map(|force| force.kings << 4 | force.men);
        [self.content as u8, first, second, 0]
    }
}

impl fmt::Display for FileId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}.{}", self.variant, self.ending, self.content.extension())
    }
}
