//! Files that commands read. `-` is standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::CommandError;

pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> CommandError {
    CommandError::new("unreadable-file", format!("cannot read {}: {error}", name(path)))
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>, CommandError> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, &error))?))
}

/// Reads at most `limit + 1` bytes, so that the parser can tell that a file is too long.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, CommandError> {
    let mut bytes = Vec::new();
    open(path)?
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(path, &error))?;
    Ok(bytes)
}
