use std::ops::ControlFlow;

use super::BuildError;

pub(super) type Listener<'a> = &'a mut dyn FnMut(BuildProgress) -> ControlFlow<()>;

/// How far a build has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuildProgress {
    done: u64,
    total: u64,
    pieces: usize,
}

impl BuildProgress {
    /// The positions that have been solved.
    pub fn done(self) -> u64 {
        self.done
    }

    /// The positions that this run has to solve, which are fewer when it resumes.
    pub fn total(self) -> u64 {
        self.total
    }

    /// How many pieces the endings now being solved have.
    pub fn pieces(self) -> usize {
        self.pieces
    }
}

/// Keeps the count, and tells the listener.
pub(super) struct Meter<'a> {
    progress: BuildProgress,
    listener: Listener<'a>,
}

impl<'a> Meter<'a> {
    pub(super) fn new(total: u64, listener: Listener<'a>) -> Self {
        Self { progress: BuildProgress { done: 0, total, pieces: 0 }, listener }
    }

    pub(super) fn begin(&mut self, pieces: usize) -> Result<(), BuildError> {
        self.progress.pieces = pieces;
        self.advance(0)
    }

    pub(super) fn advance(&mut self, positions: u64) -> Result<(), BuildError> {
        self.progress.done += positions;
        (self.listener)(self.progress).continue_value().ok_or(BuildError::Cancelled)
    }
}

/// What a folder holds after a build, up to the piece count that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuildReport {
    pub(super) positions: u64,
    pub(super) bytes: u64,
    pub(super) files: usize,
    pub(super) files_kept: usize,
}

impl BuildReport {
    /// The positions in which both sides have a piece, with one colour to move. The other colour's
    /// are the same turned round.
    pub fn positions(self) -> u64 {
        self.positions
    }

    /// The size of the files.
    pub fn bytes(self) -> u64 {
        self.bytes
    }

    /// The number of files.
    pub fn files(self) -> usize {
        self.files
    }

    /// How many of them were already there and sound.
    pub fn files_kept(self) -> usize {
        self.files_kept
    }
}
