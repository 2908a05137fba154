//! The `--svg` option.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use shortest_moves::Drawing;

use crate::error::CommandError;
use crate::input;

#[derive(Args, Default)]
pub(crate) struct SvgOutput {
    /// Also draw the board and the path into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl SvgOutput {
    /// Refuses a file that cannot be written, before a long search is spent on it.
    pub(crate) fn check_writable(&self) -> Result<(), CommandError> {
        self.with_file(|path| {
            std::fs::File::options().append(true).create(true).open(path).map(drop)
        })
    }

    /// Refuses to overwrite the input file.
    pub(crate) fn check_is_not(&self, input: &Path) -> Result<(), CommandError> {
        self.with_file(|path| match input::is_same_file(input, path) {
            true => Err(io::Error::other("it is the input")),
            false => Ok(()),
        })
    }

    pub(crate) fn save(&self, draw: impl FnOnce() -> Drawing) -> Result<(), CommandError> {
        self.with_file(|path| std::fs::write(path, draw().to_string()))
    }

    fn with_file(&self, work: impl FnOnce(&Path) -> io::Result<()>) -> Result<(), CommandError> {
        let Some(path) = &self.svg else { return Ok(()) };
        let done = if path == Path::new("-") {
            Err(io::Error::other("the answer goes there; name a file"))
        } else {
            work(path)
        };
        done.map_err(|error| CommandError::unwritable(path, &error))
    }
}
