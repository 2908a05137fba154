//! Loading tables from a folder or from bytes.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use draughts_rules::Variant;

use crate::format::{self, AnyId, FileProblem, Source};
use crate::{Tables, version_1};

impl Tables {
    /// Opens the table files in `folder`, and checks their headers. Other files are ignored. The rest of a file is
    /// read when a probe needs it, so see also [`damage`](Self::damage) and [`verify`](Self::verify).
    ///
    /// A missing file lowers [`pieces`](Self::pieces) or
    /// [`pieces_with_distances`](Self::pieces_with_distances) to the greatest count that is
    /// complete, so the folder of an interrupted build can be used. A larger ending is answered too, if
    /// all that it depends on is there.
    ///
    /// # Errors
    /// If the folder or a file cannot be read, a file is refused, the files are of several variants, or not
    /// even the smallest ending is there.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, LoadError> {
        let (folder, mut files) = (folder.as_ref(), Vec::new());
        for id in files_in(folder)? {
            files.extend(open_file(folder, id)?);
        }
        Self::assemble(files, folder)
    }

    /// Like [`open`](Self::open), for files that are already in memory, in any order. Each is a
    /// name, which is used only in errors, and a `Vec<u8>` or a `&'static [u8]`, which is not
    /// copied. It checks the whole of each, and needs no file system and no threads.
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
    /// If a file is refused or given twice, or not even the smallest ending is there.
    pub fn from_bytes<Name, Bytes>(
        files: impl IntoIterator<Item = (Name, Bytes)>,
    ) -> Result<Self, LoadError>
    where
        Name: AsRef<Path>,
        Bytes: Into<Cow<'static, [u8]>>,
    {
        let mut checked: Vec<AnyFile> = Vec::new();
        for (name, bytes) in files {
            let source = Source::in_memory(name.as_ref().to_owned(), bytes.into());
            let id = source.verify().and_then(|()| source.header())?.id;
            if checked.iter().any(|earlier| earlier.id() == id) {
                return Err(source.refused(FileProblem::Repeated { holds: id.to_string() }));
            }
            checked.push(AnyFile::new(id, source)?);
        }
        Self::assemble(checked, Path::new(""))
    }
}

/// A file of any version.
pub(crate) enum AnyFile {
    Version1(version_1::File, PathBuf),
    Current(format::File),
}

impl AnyFile {
    fn new(id: AnyId, mut source: Source) -> Result<Self, LoadError> {
        let id = match id {
            AnyId::Current(id) => return format::File::new(id, source).map(Self::Current),
            AnyId::Version1(id) if source.length <= version_1::File::MAX_BYTES => id,
            AnyId::Version1(_) => return Err(source.refused(FileProblem::NotATable)),
        };
        source.verify()?;
        let bytes = match source.in_memory.take() {
            Some(bytes) => bytes,
            None => source.read(0..source.length)?.into_owned().into(),
        };
        let file = version_1::File::new(id, bytes).map_err(|problem| source.refused(problem))?;
        Ok(Self::Version1(file, source.path))
    }

    pub(crate) fn id(&self) -> AnyId {
        match self {
            Self::Version1(file, _) => AnyId::Version1(file.id),
            Self::Current(file) => AnyId::Current(file.id),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        match self {
            Self::Version1(_, path) => path,
            Self::Current(file) => &file.source.path,
        }
    }
}

/// The tables whose names are in `folder`.
pub(crate) fn files_in(folder: &Path) -> Result<Vec<AnyId>, LoadError> {
    let names =
        fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.file_name())).collect());
    let names: BTreeSet<_> = names.map_err(|cause| LoadError::unreadable(folder, cause))?;
    let is_named = |variant: &&Variant| {
        names.iter().any(|name| name.as_encoded_bytes().starts_with(variant.name().as_bytes()))
    };
    let ids = Variant::ALL.iter().filter(is_named).flat_map(|&variant| AnyId::all(variant));
    Ok(ids.filter(|id| names.contains(std::ffi::OsStr::new(&id.to_string()))).collect())
}

/// The file `id` of `folder`, or `None` if there is none.
pub(crate) fn open_file(folder: &Path, id: AnyId) -> Result<Option<AnyFile>, LoadError> {
    let Some(source) = Source::on_disk(folder.join(id.to_string()))? else { return Ok(None) };
    match source.header()?.id {
        found if found == id => AnyFile::new(id, source).map(Some),
        found => Err(source.refused(FileProblem::Misnamed { holds: found.to_string() })),
    }
}

/// Why tables could not be read. Each message names the file and includes the cause.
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
    /// A file is not a valid table, or does not belong with the others.
    #[error("{} {problem}", path.display())]
    #[non_exhaustive]
    Refused { path: PathBuf, problem: FileProblem },
    /// The results of the smallest ending, which all others depend on, are missing.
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

    pub(crate) fn unreadable(path: &Path, cause: io::Error) -> Self {
        Self::Unreadable { path: path.to_owned(), cause }
    }

    pub(crate) fn refused(path: &Path, problem: FileProblem) -> Self {
        Self::Refused { path: path.to_owned(), problem }
    }
}
