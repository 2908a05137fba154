//! Files that commands read. `-` is standard input.

use std::convert::Infallible;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use same_file::Handle;

use crate::error::CommandError;

pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> CommandError {
    CommandError::new("unreadable-file", format!("cannot read {}: {error}", name(path)))
}

/// An argument as text. One that was pasted from a file may begin with a byte order mark.
pub(crate) fn text(argument: &str) -> Result<String, Infallible> {
    Ok(encoding_rs::UTF_8.decode_with_bom_removal(argument.as_bytes()).0.into())
}

/// The identity of the ordinary file at `path`, whatever links lead to it.
fn identity(path: &Path) -> Option<Handle> {
    let handle = match path == Path::new("-") {
        true => Handle::stdin(),
        // Opening a named pipe a second time would disturb its writer.
        false => Handle::from_path(path.is_file().then_some(path)?),
    };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file()))
}

/// Whether writing to `output` would change the input at `path`.
pub(crate) fn is_same_file(path: &Path, output: &Path) -> bool {
    identity(path).is_some_and(|input| identity(output) == Some(input))
}

/// Refuses a file that the command's own output goes to, since that would be read without end.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>, CommandError> {
    for (stream, handle) in [("output", Handle::stdout()), ("error", Handle::stderr())] {
        if let Some(input) = identity(path).filter(|input| handle.is_ok_and(|it| it == *input)) {
            let is_emptied = input.as_file().metadata().is_ok_and(|file| file.len() == 0);
            let loss = if is_emptied { ", and the shell has emptied it" } else { "" };
            return Err(CommandError::Reported(format!(
                "{} is also the standard {stream}{loss}; `pdn format --output` replaces a file safely",
                name(path)
            )));
        }
    }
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
