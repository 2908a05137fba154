//! A plain n-tuple table, in which each weight finds its own learning rate by temporal coherence (Beal and
//! Smith, 1999): the rate is high while the weight's errors agree in sign, and falls as they cancel. A
//! schedule on top of that only slows learning, and so does a bias.

use std::sync::Arc;

use super::Miss;
use crate::aligned::Aligned;
use crate::fixed_point::BIAS_UNIT;
use crate::training::inputs::Input;
use crate::weights::MAX_SHIFT;
use crate::{Objective, Weights};
use game_search::bytes::{Flaw, Format, push_varint};

const FORMAT: Format = Format { magic: *b"GLRATES\n", version: 1 };

#[derive(Clone, Copy, Default)]
struct Entry {
    weight: f32,
    errors: f32,
    absolute_errors: f32,
}

pub(in crate::training) struct Table {
    entries: Aligned<Entry>,
    /// Each weight that has changed since the last `store`, which then need not read the whole table.
    changes: Vec<(u32, f32)>,
    objective: Objective,
    scale: f32,
}

/// What 1 stands for in the integer table.
fn unit(weights: &Weights) -> f32 {
    (1u32 << weights.outputs.shift) as f32 / BIAS_UNIT as f32
}

impl Table {
    pub(super) fn new(weights: &Weights) -> Self {
        let unit = unit(weights);
        let entry = |&weight: &i16| Entry { weight: f32::from(weight) * unit, ..Entry::default() };
        let entries = Aligned::mapped(&weights.rows, entry);
        Self {
            entries,
            changes: Vec::new(),
            objective: weights.objective,
            scale: weights.scale as f32,
        }
    }

    /// The file `G.rates`, which has every entry that has been trained.
    pub(in crate::training) fn write(&self, origin: u64) -> Vec<u8> {
        let (mut body, mut next) = (origin.to_le_bytes().to_vec(), 0);
        for (index, &Entry { weight, errors, absolute_errors }) in self.entries.iter().enumerate() {
            if absolute_errors > 0.0 {
                push_varint(&mut body, index - next);
                body.extend([weight, errors, absolute_errors].map(f32::to_le_bytes).as_flattened());
                next = index + 1;
            }
        }
        FORMAT.wrap(&body)
    }

    /// The origin and the table of such a file. The other entries come from `weights`.
    pub(in crate::training) fn read(file: &[u8], weights: &Weights) -> Result<(u64, Self), Flaw> {
        let (mut body, mut table) = (FORMAT.unwrap(file)?.1, Self::new(weights));
        let mut fill = || {
            let (origin, mut entries) = (body.u64()?, table.entries.iter_mut());
            while !body.0.is_empty() {
                let entry = entries.nth(body.varint()?)?;
                let [weight, errors, absolute_errors] =
                    [body.u32()?, body.u32()?, body.u32()?].map(f32::from_bits);
                *entry = Entry { weight, errors, absolute_errors };
            }
            Some(origin)
        };
        Ok((fill().ok_or(Flaw::Damaged)?, table))
    }

    pub(super) fn learn(&mut self, input: &Input<'_>, label: f32) -> [f32; 2] {
        let (entries, mut output, mut norm) =
            (&mut self.entries[..], input.offset as f32 / self.scale, 0.0);
        input.for_each(|parameter, value| {
            output += value * entries[parameter as usize].weight;
            norm += value * value;
        });
        let before = Miss::of(output, label, self.scale, self.objective);
        // At full coherence, the weights together make up the whole error.
        let step = 1.0 / norm.max(1.0);
        input.for_each(|parameter, value| {
            let (entry, error) = (&mut entries[parameter as usize], -before.slope * value);
            let coherence = if entry.absolute_errors > 0.0 {
                entry.errors.abs() / entry.absolute_errors
            } else {
                1.0
            };
            let change = step * coherence * error;
            *entry = Entry {
                weight: entry.weight + change,
                errors: entry.errors + error,
                absolute_errors: entry.absolute_errors + error.abs(),
            };
            output += value * change;
            self.changes.push((parameter, entry.weight));
        });
        [before.value, Miss::of(output, label, self.scale, self.objective).value]
    }

    pub(super) fn store(&mut self, weights: &mut Weights) {
        // The unit doubles whenever a weight outgrows 16 bits.
        let greatest =
            self.changes.iter().map(|(_, weight)| weight.abs().to_bits()).max().unwrap_or(0);
        let old_shift = weights.outputs.shift;
        while f32::from_bits(greatest) > unit(weights) * f32::from(i16::MAX)
            && weights.outputs.shift < MAX_SHIFT
        {
            weights.outputs.shift += 1;
        }
        let (per_unit, more) = (1.0 / unit(weights), weights.outputs.shift - old_shift);
        let rows = &mut Arc::make_mut(&mut weights.rows)[..];
        if more > 0 {
            let rounded = |weight: i16| ((i32::from(weight) + (1 << (more - 1))) >> more) as i16;
            rows.iter_mut().for_each(|weight| *weight = rounded(*weight));
        }
        for (parameter, weight) in self.changes.drain(..) {
            rows[parameter as usize] = super::rounded(weight * per_unit);
        }
    }
}
