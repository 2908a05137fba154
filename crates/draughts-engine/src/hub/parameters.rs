//! The settings that a client is offered.

use std::mem;

use draughts_rules::Variant;

use super::message::{Message, excerpt, quoted};
use super::notation::{read_variant, variant_name};
use crate::Engine;

const MAX_THREADS: usize = 256;
const MAX_HASH_MB: usize = 16_384;
/// `tt-size` is the base-2 logarithm of a number of 16-byte entries, and this value gives 1 MiB.
const MIN_TT_SIZE: usize = 16;
const MAX_TT_SIZE: usize = MIN_TT_SIZE + MAX_HASH_MB.ilog2() as usize;

/// The variant that has been chosen, if any, or why the client's choice was refused.
pub(super) type Choice = Result<Option<Variant>, String>;

/// A `param` line for each setting.
pub(super) fn declare(engine: &Engine, variant: Option<Variant>) -> String {
    let variants: Vec<_> = Variant::ALL.iter().copied().map(variant_name).collect();
    let variants = quoted(&variants.join(" "));
    let variant = variant_name(variant.unwrap_or(Variant::English));
    let Engine { threads, table_mb, .. } = engine;
    let tt_size = MIN_TT_SIZE + (*table_mb).clamp(1, MAX_HASH_MB).ilog2() as usize;
    // `ponder` is for the client, which otherwise never sends `go ponder`.
    format!(
        "param name=variant value={variant} type=enum values={variants}\n\
         param name=threads value={threads} type=int min=1 max={MAX_THREADS}\n\
         param name=hash-mb value={table_mb} type=int min=1 max={MAX_HASH_MB}\n\
         param name=tt-size value={tt_size} type=int min={MIN_TT_SIZE} max={MAX_TT_SIZE}\n\
         param name=ponder value=false type=bool\n"
    )
}

/// Carries out `set-param`. Settings that were not offered are ignored, as the protocol asks.
pub(super) fn set(
    engine: &mut Engine,
    variant: &mut Choice,
    message: &Message,
) -> Result<(), String> {
    let (name, value) = (message.get("name").unwrap_or(""), message.get("value").unwrap_or(""));
    let number = |min: usize, max: usize| {
        let number = value.parse().ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| format!("{name} is from {min} to {max}, not {}", excerpt(value)))
    };
    let mebibytes = match name {
        "variant" => {
            *variant = read_variant(value).map(Some);
            return variant.clone().map(drop);
        }
        "threads" => return number(1, MAX_THREADS).map(|threads| engine.threads = threads),
        "hash-mb" => number(1, MAX_HASH_MB)?,
        "tt-size" => 1 << (number(MIN_TT_SIZE, MAX_TT_SIZE)? - MIN_TT_SIZE),
        _ => return Ok(()),
    };
    *engine = mem::take(engine).table_mb(mebibytes);
    Ok(())
}
