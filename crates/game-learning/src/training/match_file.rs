//! The file `G.match`: how the generations ranked after G's match, and which run they belong to.

use super::fingerprint::Fingerprint;
use super::gating::Ranking;
use crate::bytes::{Flaw, Format};

const FORMAT: Format = Format { magic: *b"GLMATCH\n", version: 1 };

pub(super) struct MatchFile {
    /// Tells the run and the generation.
    pub(super) origin: u64,
    pub(super) fingerprint: Fingerprint,
    pub(super) ranking: Ranking,
}

impl MatchFile {
    pub(super) fn write(&self) -> Vec<u8> {
        let hashes = [self.origin, self.fingerprint.rules, self.fingerprint.features];
        let generations = [self.ranking.champion, self.ranking.result];
        let parts = (hashes.map(u64::to_le_bytes), generations.map(u32::to_le_bytes));
        FORMAT.wrap(&[parts.0.as_flattened(), parts.1.as_flattened()].concat())
    }

    pub(super) fn read(file: &[u8]) -> Result<Self, Flaw> {
        let mut body = FORMAT.unwrap(file)?;
        let mut fields = || {
            Some(Self {
                origin: body.u64()?,
                fingerprint: Fingerprint { rules: body.u64()?, features: body.u64()? },
                ranking: Ranking { champion: body.u32()?, result: body.u32()? },
            })
        };
        fields().ok_or(Flaw::Damaged)
    }
}
