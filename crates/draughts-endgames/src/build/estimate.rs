//! What an ending takes to build. The constants are fitted to the builds in `docs/benchmarks.md`.

use draughts_rules::Variant;

use super::Settings;
use super::smaller::{needed_by, table_bytes};
use super::stripes::outer_and_inner;
use crate::Ending;
use crate::format::{Content, FileId, Pages};
use crate::index::{Index, LANES};
use crate::material::{Force, Material};
use crate::solve::{Distances, Results, keeps_threats};

/// The program, and all its small allocations.
const BASE_BYTES: u64 = 16 << 20;
/// A tile has three matrices for each side to move, two of crowned armies, and masks.
const MATRICES_PER_TILE: u64 = 9;

/// Distances are kept while they take no more than some tens of megabytes.
pub(super) fn usual_pieces_with_distances(variant: Variant) -> usize {
    if variant.squares().len() <= 32 || !Index::of(variant).has_kings { 5 } else { 4 }
}

/// In bytes.
pub(super) struct Memory {
    /// The tables that its captures lead to.
    pub(super) tables: u64,
    pub(super) working: u64,
}

pub(super) fn memory(settings: Settings, ending: Ending) -> Memory {
    let (variant, index) = (settings.variant, Index::of(settings.variant));
    let word_bytes =
        if settings.has_distances(ending) { size_of::<Distances>() } else { size_of::<Results>() };
    let bytes_of = |material| table_bytes(index, material, word_bytes);
    let [outer, inner] = outer_and_inner(index, ending.forces());
    let [rows, columns] = [outer, inner].map(|force| index.shape(force));

    let tile = u64::from(rows.chunk) * u64::from(columns.chunk) / LANES as u64 * word_bytes as u64;
    // A conversion takes four times the room of a result, for each side to move.
    let matrices = MATRICES_PER_TILE
        + 8 * u64::from(settings.contents(ending).any(|it| it == Content::Conversions));
    let stripe = tile * columns.chunks() as u64;
    let per_thread =
        tile * matrices + stripe + u64::from(rows.chunk) * army_bytes(index, outer, inner);
    let threads = settings.threads.min(rows.chunks()) as u64;
    // A man's step leads to the next rank. Unless a chunk has several placements, only two ranks are needed at once.
    let table = bytes_of(Material { mover: inner, other: outer });
    let frontier = if rows.chunks() == 1 {
        0
    } else if rows.chunk == rows.stride {
        table * 2 / 7
    } else {
        table
    };
    let ids = settings.contents(ending).map(|content| FileId { variant, ending, content });
    let output: u64 = ids.map(|id| 2 * file_bytes(id) + 64 * Pages::in_file(id)).sum();
    let inner_chunks = u64::from(columns.armies) * army_bytes(index, inner, outer);
    Memory {
        tables: needed_by(index, ending).into_iter().map(bytes_of).sum(),
        working: BASE_BYTES + threads * per_thread + frontier + inner_chunks + output,
    }
}

/// An army's share of its chunk: itself, its masks, its moves, its captors, and the threats to it and to its crowned successors.
fn army_bytes(index: &Index, force: Force, opponent: Force) -> u64 {
    let (variant, pieces) = (index.variant, force.pieces() as u64);
    let reach = if variant.kings_fly() { u64::from(variant.layout().size()) / 2 } else { 1 };
    let steps = 2 * u64::from(force.men) + 3 * reach * u64::from(force.kings);
    let routes = pieces * variant.man_captures().len() as u64 * (1 + reach * reach / 3);
    let threats = if keeps_threats(index, index.shape(force).chunk as usize, opponent) {
        100 + 64 * routes
    } else {
        0
    };
    100 + 20 * reach + 12 * steps + 48 * pieces + threats
}

/// Close endings have the most varied results, and so compress the least.
pub(super) fn file_bytes(id: FileId) -> u64 {
    let [stronger, weaker] = id.ending.forces().map(Force::pieces);
    let bits = match (id.content, stronger - weaker) {
        (Content::Distances, _) => 5.0,
        (Content::Conversions, _) => 0.1,
        (Content::Results, _) if id.variant.kings_fly() => 0.3,
        (Content::Results, 0) => 0.4,
        (Content::Results, 1) => 0.15,
        (Content::Results, _) => 0.03,
    };
    (Index::of(id.variant).positions(id.ending) as f64 * bits / 8.0) as u64
}

pub(super) fn seconds(settings: Settings, ending: Ending) -> f64 {
    let index = Index::of(settings.variant);
    let [outer, inner] = outer_and_inner(index, ending.forces());
    let usual = if settings.variant.kings_fly() { 15.0 } else { 8.0 };
    // Against one piece, the work on each army is shared by few positions.
    let factor = if outer.pieces().min(inner.pieces()) == 1 { 2.5 } else { 1.0 };
    let nanoseconds = usual * factor + if settings.has_distances(ending) { 25.0 } else { 0.0 };
    let threads = settings.threads.min(index.shape(outer).chunks());
    index.positions(ending) as f64 * nanoseconds / 1e9 / threads as f64
}
