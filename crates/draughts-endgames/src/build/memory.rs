//! An error instead of an abort, when the system has no more memory to give.

use super::BuildError;
use crate::score::{NONE, Score};

/// More than a thread's buffers and results take in one round of work.
const WORKING_BYTES_PER_THREAD: usize = 1 << 24;
/// Room for all other allocations.
const SPARE_BYTES: usize = 1 << 25;
/// Work on less than this is not checked.
const SMALL_BYTES: usize = 1 << 20;

fn out_of_memory(bytes: usize) -> BuildError {
    BuildError::OutOfMemory { mebibytes: bytes.div_ceil(1 << 20) }
}

/// Makes `table` hold `slots` empty slots.
pub(super) fn allocate(table: &mut Vec<Score>, slots: usize) -> Result<(), BuildError> {
    table.clear();
    table.try_reserve_exact(slots).map_err(|_| out_of_memory(slots))?;
    table.resize(slots, NONE);
    Ok(())
}

/// Checks that there is room for a round of work on a table of `slots`. The round makes many small
/// allocations, and a failure in one of those would abort the process.
pub(super) fn check_working_room(slots: usize, threads: usize) -> Result<(), BuildError> {
    if slots < SMALL_BYTES { Ok(()) } else { check_room(threads * WORKING_BYTES_PER_THREAD) }
}

/// Whether the system would grant `bytes`, and some more.
pub(super) fn check_room(bytes: usize) -> Result<(), BuildError> {
    let mut probe = Vec::<u8>::new();
    if bytes >= SMALL_BYTES {
        probe
            .try_reserve_exact(bytes + SPARE_BYTES)
            .map_err(|_| out_of_memory(bytes + SPARE_BYTES))?;
    }
    // An allocation that is never used could be optimised away.
    std::hint::black_box(probe);
    Ok(())
}
