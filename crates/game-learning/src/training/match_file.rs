//! The file `G.match`: how the generations ranked after G's match, and which run they belong to.

use std::time::Duration;

use super::fingerprint::Fingerprint;
use super::gating::Ranking;
use super::schedule::Spent;
use game_search::bytes::{Flaw, Format};

const FORMAT: Format = Format { magic: *b"GLMATCH\n", version: 1 };

pub(super) struct MatchFile {
    /// Tells the run and the generation.
    pub(super) origin: u64,
    pub(super) fingerprint: Fingerprint,
    pub(super) ranking: Ranking,
    pub(super) spent: Spent,
}

impl MatchFile {
    pub(super) fn write(&self) -> Vec<u8> {
        let Self { origin, fingerprint, ranking, spent } = *self;
        let wide = [origin, fingerprint.rules, fingerprint.features, spent.time.as_nanos() as u64];
        let narrow = [ranking.champion, ranking.result, spent.speed.to_bits()];
        let parts = (wide.map(u64::to_le_bytes), narrow.map(u32::to_le_bytes));
        FORMAT.wrap(&[parts.0.as_flattened(), parts.1.as_flattened()].concat())
    }

    pub(super) fn read(file: &[u8]) -> Result<Self, Flaw> {
        let mut body = FORMAT.unwrap(file)?.1;
        let mut fields = || {
            let (origin, fingerprint) =
                (body.u64()?, Fingerprint { rules: body.u64()?, features: body.u64()? });
            let time = Duration::from_nanos(body.u64()?);
            let ranking = Ranking { champion: body.u32()?, result: body.u32()? };
            Some(Self {
                origin,
                fingerprint,
                ranking,
                spent: Spent { time, speed: f32::from_bits(body.u32()?) },
            })
        };
        fields().ok_or(Flaw::Damaged)
    }
}
