//! Weights as bytes. `docs/learning.md` has the format.

use super::{Weights, WeightsError, packing};
use crate::bytes::{Format, Reader, push_varint};
use crate::network::{Output, Row, WIDTH};
use crate::{FeatureSet, Objective};

pub(super) const FORMAT: Format = Format { magic: *b"GLWEIGHT", version: 1 };
/// By their numbers in a file.
const OBJECTIVES: [Objective; 3] = [Objective::Lead, Objective::ExpectedResult, Objective::Margin];
/// A window has no more parameters for its cells than it has patterns.
const MAX_ROWS: usize = 2 * FeatureSet::MAX_FEATURES + 1;
/// Keeps an output times the scale within 64 bits.
pub(crate) const MAX_SCALE: u32 = 1 << 27;

pub(super) fn write(weights: &Weights) -> Vec<u8> {
    let Weights { name, fingerprint, objective, scale, max_value, generation, outputs, rows } =
        weights;
    let mut body = Vec::new();
    push_varint(&mut body, name.len());
    body.extend(name.bytes());
    let objective = OBJECTIVES.iter().position(|other| other == objective).unwrap_or(0) as u32;
    let counts = [outputs.len() as u32, rows.len() as u32];
    let numbers =
        [*fingerprint, objective, *scale, *max_value, *generation].into_iter().chain(counts);
    body.extend(numbers.flat_map(u32::to_le_bytes));
    for Output { weights, bias } in outputs {
        body.extend(weights.0.into_iter().flat_map(i16::to_le_bytes).chain(bias.to_le_bytes()));
    }
    packing::pack(rows, &mut body);
    FORMAT.wrap(&body)
}

pub(super) fn read(bytes: &[u8]) -> Result<Weights, WeightsError> {
    read_body(FORMAT.unwrap(bytes).map_err(WeightsError::of_flaw)?).ok_or(WeightsError::Damaged)
}

fn read_body(mut body: Reader<'_>) -> Option<Weights> {
    let name_length = body.varint()?;
    let name = str::from_utf8(body.take(name_length)?).ok()?.into();
    let fingerprint = body.u32()?;
    let objective = *OBJECTIVES.get(body.u32()? as usize)?;
    let scale = body.u32().filter(|scale| (1..=MAX_SCALE).contains(scale))?;
    let (max_value, generation) = (body.u32()?, body.u32()?);
    let (buckets, row_count) = (body.u32()?, body.u32()? as usize);
    let outputs = (0..buckets).map(|_| read_output(&mut body)).collect::<Option<_>>()?;
    let rows = packing::unpack(body, Some(row_count).filter(|&count| count <= MAX_ROWS)?)?;
    Some(Weights { name, fingerprint, objective, scale, max_value, generation, outputs, rows })
}

fn read_output(body: &mut Reader<'_>) -> Option<Output> {
    let bytes: [u8; 2 * WIDTH] = body.array()?;
    let weights = Row(std::array::from_fn(|index| i16::from_le_bytes(bytes.as_chunks().0[index])));
    Some(Output { weights, bias: i32::from_le_bytes(body.array()?) })
}
