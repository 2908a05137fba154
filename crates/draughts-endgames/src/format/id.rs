use std::fmt;
use std::path::{Path, PathBuf};

use super::directory::Codec;
use super::{VARIANT, distances, results};
use crate::material::Matchup;

/// What a file's tables store for each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Results = 0,
    Distances = 1,
}

impl Content {
    pub(super) fn codec(self) -> &'static Codec {
        match self {
            Self::Results => &results::CODEC,
            Self::Distances => &distances::CODEC,
        }
    }
}

/// Identifies a table file. It prints as the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileId {
    pub(crate) matchup: Matchup,
    pub(crate) content: Content,
}

impl FileId {
    pub(crate) fn all_of(matchup: Matchup) -> impl Iterator<Item = Self> {
        let distances = matchup.has_distances().then_some(Content::Distances);
        [Content::Results]
            .into_iter()
            .chain(distances)
            .map(move |content| Self { matchup, content })
    }

    pub(crate) fn path_in(self, folder: &Path) -> PathBuf {
        folder.join(self.to_string())
    }
}

impl fmt::Display for FileId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extension = match self.content {
            Content::Results => "results",
            Content::Distances => "distances",
        };
        write!(f, "{VARIANT}-{}.{extension}", self.matchup)
    }
}
