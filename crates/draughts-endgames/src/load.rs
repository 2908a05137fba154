//! Loading tables from a folder or from bytes.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use crate::Tables;
use crate::format::{Content, FileId, FileProblem, TableFile};
use crate::material::{MAX_PIECES, MIN_PIECES, Matchup};

impl Tables {
    /// Reads and checks every table file in `folder`. Other files are ignored.
    ///
    /// A missing file lowers [`pieces`](Self::pieces) or
    /// [`pieces_with_distances`](Self::pieces_with_distances) to the greatest count that is
    /// complete, so the folder of an interrupted build can be used.
    ///
    /// # Errors
    /// If the folder or a file cannot be read, a file is refused, or not even the two-piece
    /// results are there.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, LoadError> {
        let folder = folder.as_ref();
        std::fs::read_dir(folder).map_err(|cause| LoadError::unreadable(folder, cause))?;
        let mut files = Vec::new();
        for id in Matchup::up_to(MAX_PIECES).flat_map(FileId::all_of) {
            files.extend(read_file(folder, id)?);
        }
        Self::assemble(files, folder)
    }

    /// Like [`open`](Self::open), for files that are already in memory, in any order. Each is a
    /// name, which is used only in errors, and a `Vec<u8>` or a `&'static [u8]`, which is not
    /// copied. It needs no file system and no threads.
    ///
    /// ```
    /// use draughts_endgames::{Builder, Tables};
    /// use draughts_rules::Variant;
    ///
    /// let built = Builder::new(Variant::English, 3).build()?;
    /// let results = built.files().filter(|(name, _)| name.ends_with(".results"));
    /// let small = Tables::from_bytes(results.map(|(name, bytes)| (name, bytes.to_vec())))?;
    /// assert_eq!((small.pieces(), small.pieces_with_distances()), (3, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a file is refused or given twice, or not even the two-piece results are there.
    pub fn from_bytes<Name, Bytes>(
        files: impl IntoIterator<Item = (Name, Bytes)>,
    ) -> Result<Self, LoadError>
    where
        Name: AsRef<Path>,
        Bytes: Into<Cow<'static, [u8]>>,
    {
        let mut checked: Vec<TableFile> = Vec::new();
        for (name, bytes) in files {
            let refused = |problem| LoadError::refused(name.as_ref(), problem);
            let file = TableFile::parse(bytes.into()).map_err(refused)?;
            if checked.iter().any(|earlier| earlier.id() == file.id()) {
                return Err(refused(FileProblem::Repeated { holds: file.id().to_string() }));
            }
            checked.push(file);
        }
        Self::assemble(checked, Path::new(""))
    }

    /// Finds the greatest piece counts that `files` cover completely. `folder` is only for errors.
    pub(crate) fn assemble(files: Vec<TableFile>, folder: &Path) -> Result<Self, LoadError> {
        let complete_up_to = |content| {
            let is_present = |matchup| files.iter().any(|f| f.id() == FileId { matchup, content });
            let counts = MIN_PIECES..=MAX_PIECES;
            counts.take_while(|&pieces| Matchup::up_to(pieces).all(is_present)).last().unwrap_or(0)
        };
        let pieces = complete_up_to(Content::Results);
        let with_distances = complete_up_to(Content::Distances).min(pieces);
        if pieces == 0 {
            let matchup = Matchup { more: 1, fewer: 1 };
            let path = FileId { matchup, content: Content::Results }.path_in(folder);
            return Err(LoadError::Missing { path });
        }
        Ok(Self::new(files, pieces, with_distances))
    }
}

/// The file `id` of `folder`, checked, or `None` if there is none.
pub(crate) fn read_file(folder: &Path, id: FileId) -> Result<Option<TableFile>, LoadError> {
    let path = id.path_in(folder);
    let unreadable = |cause| LoadError::unreadable(&path, cause);
    let refused = |problem| LoadError::refused(&path, problem);
    // Reading a pipe, a device or something huge would never end.
    match std::fs::metadata(&path) {
        Ok(found) if found.is_file() && found.len() <= TableFile::MAX_BYTES => {}
        Ok(_) => return Err(refused(FileProblem::NotATable)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(cause) => return Err(unreadable(cause)),
    }
    let bytes = std::fs::read(&path).map_err(unreadable)?;
    let file = TableFile::parse(bytes.into()).map_err(refused)?;
    if file.id() != id {
        return Err(refused(FileProblem::Misnamed { holds: file.id().to_string() }));
    }
    Ok(Some(file))
}

/// Why tables were not loaded. Each message names the file and includes the cause.
///
/// ```
/// use std::path::Path;
///
/// use draughts_endgames::{LoadError, Tables};
///
/// let error = Tables::from_bytes([("notes.txt", b"my notes".to_vec())]).unwrap_err();
/// assert!(matches!(error, LoadError::Refused { .. }));
/// assert_eq!(error.path(), Path::new("notes.txt"));
/// assert_eq!(error.to_string(), "notes.txt is not an endgame table");
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's fields are named in its message")]
pub enum LoadError {
    /// The folder or the file could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    #[non_exhaustive]
    Unreadable { path: PathBuf, cause: io::Error },
    /// A file is not a valid table of this variant and format.
    #[error("{} {problem}", path.display())]
    #[non_exhaustive]
    Refused { path: PathBuf, problem: FileProblem },
    /// The two-piece results, which all other files depend on, are missing.
    #[error("there are no endgame tables: {} is missing", path.display())]
    #[non_exhaustive]
    Missing { path: PathBuf },
}

impl LoadError {
    /// A stable error code for programs to act on: `bad-tables`.
    ///
    /// ```
    /// use draughts_endgames::Tables;
    ///
    /// let error = Tables::from_bytes([("notes.txt", b"my notes".to_vec())]).unwrap_err();
    /// assert_eq!(error.code(), "bad-tables");
    /// ```
    pub fn code(&self) -> &'static str {
        "bad-tables"
    }

    /// The file or folder at fault.
    pub fn path(&self) -> &Path {
        let (Self::Unreadable { path, .. } | Self::Refused { path, .. } | Self::Missing { path }) =
            self;
        path
    }

    fn unreadable(path: &Path, cause: io::Error) -> Self {
        Self::Unreadable { path: path.to_owned(), cause }
    }

    pub(crate) fn refused(path: &Path, problem: FileProblem) -> Self {
        Self::Refused { path: path.to_owned(), problem }
    }
}
