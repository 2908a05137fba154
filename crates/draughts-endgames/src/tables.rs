use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use draughts_rules::Variant;

use crate::cache::PageCache;
use crate::format::{AnyId, Content, FileId, FileProblem, Pages};
use crate::index::Index;
use crate::load::{AnyFile, LoadError};
use crate::material::{Ending, MIN_PIECES, Material};

/// The default of [`Tables::cache_mb`].
const CACHE_MB: usize = 1_024;

/// An endgame tablebase for one variant. It reads its files a page at a time, and keeps the pages in a cache.
/// Clones share that cache, and any number of threads can probe at once.
///
/// They come from [`open`](Self::open), [`from_bytes`](Self::from_bytes) or a
/// [`Builder`](crate::Builder). They give theoretical values, and
/// [`probe_game`](Self::probe_game) applies the draw rules to them.
///
/// ```
/// use draughts_endgames::{Builder, Tables, Verdict};
/// use draughts_rules::{Position, Variant};
///
/// let tables: Tables = Builder::new(Variant::English, 3).build()?;
/// let two_kings_to_one = Position::from_fen(Variant::English, "W:WK10,K15:BK1")?;
/// assert_eq!(tables.verdict(&two_kings_to_one), Some(Verdict::Win));
/// assert_eq!(tables.verdict(&Position::start(Variant::English)), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("tablebase", "egtb", "database"))]
#[derive(Clone)]
pub struct Tables {
    pub(crate) shared: Arc<Shared>,
    pub(crate) cache: Arc<PageCache>,
}

pub(crate) struct Shared {
    pub(crate) index: &'static Index,
    pub(crate) files: Vec<AnyFile>,
    /// For results, and for distances.
    pieces: [usize; 2],
    /// In any table.
    pub(crate) most_pieces: usize,
    /// By [`Material::id`], then by [`Content`].
    pub(crate) tables: Vec<[Option<Table>; Content::ALL.len()]>,
    pub(crate) damage: OnceLock<LoadError>,
}

/// Where a table is. `file` is a place in [`Shared::files`].
#[derive(Clone, Copy)]
pub(crate) enum Table {
    Version1 { file: usize, table: usize },
    Current { file: usize, pages: Pages },
}

impl Tables {
    /// `folder` is only for errors.
    pub(crate) fn assemble(files: Vec<AnyFile>, folder: &Path) -> Result<Self, LoadError> {
        let variant = files.first().map_or(Variant::English, |file| file.id().variant());
        if let Some(file) = files.iter().find(|file| file.id().variant() != variant) {
            let problem =
                FileProblem::MixedVariants { found: file.id().variant(), wanted: variant };
            return Err(LoadError::refused(file.path(), problem));
        }
        let (index, tables) = (Index::of(variant), locate(Index::of(variant), &files));
        let first_missing = |content: Content| {
            let is_missing = |ending: &Ending| {
                ending.materials().any(|it| tables[it.id()][content as usize].is_none())
            };
            index.endings(index.max_pieces()).find(is_missing)
        };
        let complete = |content| {
            first_missing(content).map_or(index.max_pieces(), |ending| ending.pieces() - 1)
        };
        if let Some(ending) = first_missing(Content::Results)
            .filter(|&it| index.endings(MIN_PIECES).next() == Some(it))
        {
            let id = FileId { variant, ending, content: Content::Results };
            return Err(LoadError::Missing { path: folder.join(id.to_string()) });
        }
        let pieces = [Content::Results, Content::Distances]
            .map(complete)
            .map(|pieces| if pieces < MIN_PIECES { 0 } else { pieces });
        let is_there = |ending: &Ending| ending.materials().all(|it| tables[it.id()][0].is_some());
        let most_pieces =
            index.endings(index.max_pieces()).filter(is_there).last().map_or(0, Ending::pieces);
        let shared = Shared { index, tables, files, pieces, most_pieces, damage: OnceLock::new() };
        Ok(Self { shared: Arc::new(shared), cache: Arc::new(PageCache::new(CACHE_MB)) })
    }

    /// Gives these tables a new cache that grows to at most so many MiB. The default is 1,024.
    #[must_use]
    pub fn cache_mb(self, mebibytes: usize) -> Self {
        Self { cache: Arc::new(PageCache::new(mebibytes)), ..self }
    }

    /// The variant that the tables are for. They answer for no other, however alike.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.shared.index.variant
    }

    /// Every position with at most this many pieces, both sides' together, has its result here.
    /// So may some with more, if their endings have been built.
    #[inline]
    pub fn pieces(&self) -> usize {
        self.shared.pieces[Content::Results as usize]
    }

    /// Every win and loss with at most this many pieces has its distance here. It is 0 if no
    /// distances were loaded.
    #[inline]
    pub fn pieces_with_distances(&self) -> usize {
        self.shared.pieces[Content::Distances as usize]
    }

    /// The first damage that a probe has met. A probe that needs a damaged or unreadable page gives no answer.
    pub fn damage(&self) -> Option<&LoadError> {
        self.shared.damage.get()
    }

    /// Reads every file whole, and checks it against its checksum.
    ///
    /// # Errors
    /// If a file is damaged or cannot be read.
    pub fn verify(&self) -> Result<(), LoadError> {
        self.shared.files.iter().try_for_each(|file| match file {
            AnyFile::Version1(..) => Ok(()),
            AnyFile::Current(file) => file.source.verify(),
        })
    }

    /// The name and bytes of each file that is in memory, as [`from_bytes`](Self::from_bytes) takes them and
    /// as a folder holds them. That is all of them, unless the tables come from [`open`](Self::open).
    pub fn files(&self) -> impl Iterator<Item = (String, &[u8])> {
        self.shared.files.iter().filter_map(|file| {
            let bytes = match file {
                AnyFile::Version1(file, _) => &file.bytes,
                AnyFile::Current(file) => file.source.in_memory.as_ref()?,
            };
            Some((file.id().to_string(), &bytes[..]))
        })
    }
}

/// Leaves out the endings that depend on a missing one, so that every answer can be followed to the end of the game.
fn locate(index: &Index, files: &[AnyFile]) -> Vec<[Option<Table>; Content::ALL.len()]> {
    let mut tables = vec![[None; _]; Material::IDS];
    for (file, id) in files.iter().map(AnyFile::id).enumerate() {
        let mut add = |material: Material, content: Content, table| {
            tables[material.id()][content as usize].get_or_insert(table);
        };
        match id {
            AnyId::Version1(id) => (0..)
                .zip(id.materials())
                .for_each(|(table, it)| add(it, id.content, Table::Version1 { file, table })),
            AnyId::Current(id) => Pages::of_file(id)
                .for_each(|(it, pages)| add(it, id.content, Table::Current { file, pages })),
        }
    }
    for ending in index.endings(index.max_pieces()) {
        let needed = ending.successors().filter(|&it| index.has(it)).chain([ending]);
        let needed = Vec::from_iter(needed.flat_map(Ending::materials));
        let is_whole = |&content: &Content| {
            needed.iter().all(|it| tables[it.id()][content as usize].is_some())
        };
        // Conversions only guide, so they depend on nothing.
        let usable =
            [Content::Results, Content::Distances].into_iter().take_while(is_whole).count();
        ending.materials().for_each(|material| tables[material.id()][usable..2].fill(None));
    }
    tables
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables")
            .field("variant", &self.variant())
            .field("pieces", &self.pieces())
            .field("pieces_with_distances", &self.pieces_with_distances())
            .finish_non_exhaustive()
    }
}
