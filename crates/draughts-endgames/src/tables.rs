use std::fmt;
use std::sync::Arc;

use draughts_rules::Variant;

use crate::format::{Content, TableFile, VARIANT};
use crate::material::Material;

/// An endgame tablebase, held in memory in its compressed form. Clones share that memory, and any
/// number of threads can probe at once.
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
pub struct Tables(Arc<Shared>);

struct Shared {
    files: Vec<TableFile>,
    pieces: usize,
    pieces_with_distances: usize,
    /// By [`Material::id`], then by [`Content`].
    locations: Vec<[Option<TableLocation>; 2]>,
}

/// A table's file, and the offsets in it of the table's directory and data.
#[derive(Clone, Copy)]
struct TableLocation {
    file: u32,
    directory: u32,
    data: u32,
}

impl Tables {
    /// Keeps those of `files` that lie within the two piece counts.
    pub(crate) fn new(mut files: Vec<TableFile>, pieces: usize, with_distances: usize) -> Self {
        files.retain(|file| match file.id().content {
            Content::Results => file.id().matchup.pieces() <= pieces,
            Content::Distances => file.id().matchup.pieces() <= with_distances,
        });
        let mut locations = vec![[None; 2]; Material::IDS];
        for (number, file) in (0..).zip(&files) {
            for section in file.sections() {
                let (directory, data) = (section.directory, section.data);
                locations[section.material.id()][file.id().content as usize] =
                    Some(TableLocation { file: number, directory, data });
            }
        }
        Self(Arc::new(Shared { files, pieces, pieces_with_distances: with_distances, locations }))
    }

    /// The variant that the tables are for. They answer for no other, however alike.
    pub fn variant(&self) -> Variant {
        VARIANT
    }

    /// Every position with at most this many pieces, both sides' together, has its result here.
    #[inline]
    pub fn pieces(&self) -> usize {
        self.0.pieces
    }

    /// Every win and loss with at most this many pieces has its distance here. It is 0 if no
    /// distances were loaded.
    #[inline]
    pub fn pieces_with_distances(&self) -> usize {
        self.0.pieces_with_distances
    }

    /// The name and bytes of each file in use, as [`from_bytes`](Self::from_bytes) takes them and
    /// as a folder holds them.
    pub fn files(&self) -> impl Iterator<Item = (String, &[u8])> {
        self.0.files.iter().map(|file| (file.id().to_string(), file.bytes()))
    }

    /// The bytes from the start of a table's directory, and from the start of its data.
    #[inline(always)]
    pub(crate) fn table(&self, material: Material, content: Content) -> Option<(&[u8], &[u8])> {
        let location = self.0.locations.get(material.id())?[content as usize]?;
        let bytes = self.0.files.get(location.file as usize)?.bytes();
        Some((bytes.get(location.directory as usize..)?, bytes.get(location.data as usize..)?))
    }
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
