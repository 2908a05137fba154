//! The settings that a client is offered.

use std::mem;

use draughts_rules::Variant;

use super::message::{Message, excerpt, quoted};
use super::notation::{read_variant, variant_name};
use crate::Engine;

const MAX_THREADS: usize = 256;
const MAX_HASH_MB: usize = 16_384;

/// A `param` line for each setting.
pub(super) fn declare(engine: &Engine, variant: Option<Variant>) -> String {
    let variants: Vec<_> = Variant::ALL.iter().copied().map(variant_name).collect();
    let variants = quoted(&variants.join(" "));
    let variant = variant_name(variant.unwrap_or(Variant::English));
    let Engine { threads, table_mb, .. } = engine;
    format!(
        "param name=variant value={variant} type=enum values={variants}\n\
         param name=threads value={threads} type=int min=1 max={MAX_THREADS}\n\
         param name=hash-mb value={table_mb} type=int min=1 max={MAX_HASH_MB}\n"
    )
}

/// Carries out `set-param`. Settings that were not offered are ignored, as the protocol asks.
pub(super) fn set(
    engine: &mut Engine,
    variant: &mut Option<Variant>,
    message: &Message,
) -> Result<(), String> {
    let (name, value) = (message.get("name").unwrap_or(""), message.get("value").unwrap_or(""));
    let number = |max: usize| {
        let number = value.parse().ok().filter(|number| (1..=max).contains(number));
        number.ok_or_else(|| format!("{name} is from 1 to {max}, not {}", excerpt(value)))
    };
    match name {
        "variant" => *variant = Some(read_variant(value)?),
        "threads" => engine.threads = number(MAX_THREADS)?,
        "hash-mb" => {
            let mebibytes = number(MAX_HASH_MB)?;
            *engine = mem::take(engine).table_mb(mebibytes);
        }
        _ => {}
    }
    Ok(())
}
