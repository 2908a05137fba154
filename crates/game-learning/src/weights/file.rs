//! Weights as bytes. `docs/learning.md` has the format.

use super::{Outputs, Weights, WeightsError, packing};
use crate::fixed_point::{NARROW, WIDTHS, neurons};
use crate::objective::MAX_MARGINS;
use crate::{FeatureSet, Objective};
use game_search::bytes::{Format, Reader, push_varint};

/// Version 2 adds the width, the margins, the policy and hidden information. Weights that need none of them are written as version 1.
pub(super) const FORMAT: Format = Format { magic: *b"GLWEIGHT", version: 2 };
/// By their numbers in a file.
const OBJECTIVES: [Objective; 3] = [Objective::Lead, Objective::ExpectedResult, Objective::Margin];
/// In version 2, it is added to the objective's number.
const HIDDEN: u32 = 256;
/// A window has no more parameters for its cells than it has patterns.
const MAX_ROWS: usize = 2 * FeatureSet::MAX_ROWS + NARROW;
/// Keeps a hidden layer's output times the scale within 64 bits.
pub(crate) const MAX_SCALE: u32 = 1 << 27;
/// Keeps a plain table's output within 64 bits.
pub(crate) const MAX_SHIFT: u32 = 31;

pub(super) fn write(weights: &Weights) -> Vec<u8> {
    let Weights { name, fingerprint, scale, max_value, generation, width, outputs, .. } = weights;
    let mut body = Vec::new();
    push_varint(&mut body, name.len());
    body.extend(name.bytes());
    let objective = OBJECTIVES.iter().position(|&other| other == weights.objective).unwrap_or(0);
    let mut numbers = vec![
        *fingerprint,
        objective as u32 + HIDDEN * u32::from(weights.is_hidden),
        *scale,
        *max_value,
        *generation,
    ];
    numbers.extend([outputs.biases.len() as u32, weights.parameters as u32]);
    let policy = weights.policy.as_deref().map(write).unwrap_or_default();
    let version = if *width == NARROW
        && outputs.margins.is_empty()
        && policy.is_empty()
        && !weights.is_hidden
    {
        1
    } else {
        2
    };
    if version == 2 {
        numbers.extend([*width as u32, outputs.shift, outputs.margins.len() as u32]);
        numbers.extend(outputs.margins.iter().map(|margin| margin.cast_unsigned()));
    }
    body.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
    if version == 2 {
        push_varint(&mut body, policy.len());
        body.extend(policy);
    }
    for (output, bias) in outputs.biases.iter().enumerate() {
        let row = &outputs.weights[output * neurons(*width)..][..neurons(*width)];
        body.extend(row.iter().copied().flat_map(i16::to_le_bytes));
        body.extend(bias.to_le_bytes());
    }
    packing::pack(weights.rows.as_chunks().0, &mut body);
    Format { version, ..FORMAT }.wrap(&body)
}

pub(super) fn read(bytes: &[u8]) -> Result<Weights, WeightsError> {
    let (version, body) = FORMAT.unwrap(bytes).map_err(WeightsError::of_flaw)?;
    read_body(version, body, true).ok_or(WeightsError::Damaged)
}

fn read_body(version: u32, mut body: Reader<'_>, may_have_policy: bool) -> Option<Weights> {
    let name_length = body.varint()?;
    let name = str::from_utf8(body.take(name_length)?).ok()?.into();
    let fingerprint = body.u32()?;
    let kind = body.u32()?;
    let is_hidden = version > 1 && kind & HIDDEN != 0;
    let objective = *OBJECTIVES.get((kind - HIDDEN * u32::from(is_hidden)) as usize)?;
    let scale = body.u32().filter(|scale| (1..=MAX_SCALE).contains(scale))?;
    let (max_value, generation) = (body.u32()?, body.u32()?);
    let (output_count, parameters) = (body.u32()?, body.u32()? as usize);
    let [width, shift, margin_count] =
        if version == 1 { [NARROW as u32, 0, 0] } else { [body.u32()?, body.u32()?, body.u32()?] };
    let margins: Vec<_> =
        (0..margin_count).map(|_| body.u32().map(u32::cast_signed)).collect::<Option<_>>()?;
    let (width, can_step) = (width as usize, objective == Objective::Margin && width > 1);
    let are_margins_sound =
        margins.is_empty() || (can_step && (2..=MAX_MARGINS).contains(&margins.len()));
    if !WIDTHS.contains(&width) || shift > MAX_SHIFT || !are_margins_sound {
        return None;
    }
    let policy = match if version == 1 { 0 } else { body.varint()? } {
        0 => None,
        length => {
            let (version, body) =
                FORMAT.unwrap(body.take(length).filter(|_| may_have_policy)?).ok()?;
            Some(Box::new(read_body(version, body, false)?))
        }
    };
    let mut outputs = Outputs { weights: Vec::new(), biases: Vec::new(), shift, margins };
    for _ in 0..output_count {
        for _ in 0..neurons(width) {
            outputs.weights.push(i16::from_le_bytes(body.array()?));
        }
        outputs.biases.push(i32::from_le_bytes(body.array()?));
    }
    let row_count = Some(parameters.checked_mul(width)?.div_ceil(NARROW));
    let rows = packing::unpack(body, row_count.filter(|&count| count <= MAX_ROWS)?)?.into();
    Some(Weights {
        name,
        fingerprint,
        objective,
        is_hidden,
        scale,
        max_value,
        generation,
        width,
        outputs,
        parameters,
        rows,
        policy,
    })
}
