// The 15-puzzle, with additive pattern databases (Korf and Felner, 2002) that `Bfs` builds.

use shortest_moves::{Bfs, PatternDatabase, Stop};

/// A hexadecimal digit for each tile, the blank's lowest, which is its cell. Tile n belongs on cell n.
pub(crate) type Tiles = u64;

pub(crate) const GOAL: Tiles = 0xfedc_ba98_7654_3210;

/// Groups of tiles that lie together in the goal. Larger ones take longer to build, and guide better.
pub(crate) const FIVE_FIVE_FIVE: &[&[u32]] =
    &[&[1, 4, 5, 8, 12], &[2, 3, 6, 7, 11], &[9, 10, 13, 14, 15]];
pub(crate) const SIX_SIX_THREE: &[&[u32]] =
    &[&[1, 2, 3], &[4, 5, 8, 9, 12, 13], &[6, 7, 10, 11, 14, 15]];

const LOW_BITS: u64 = 0x1111_1111_1111_1111;

/// From the tile on each cell, in reading order and with 0 for the blank.
pub(crate) fn from_cells(cells: impl IntoIterator<Item = u32>) -> Tiles {
    (0..).zip(cells).map(|(cell, tile): (u64, u32)| cell << (4 * tile)).sum()
}

fn cell_of(tiles: Tiles, tile: u32) -> u32 {
    (tiles >> (4 * tile)) as u32 & 15
}

/// Every cell that is next to one of `cells`, which has a bit for each.
fn neighbours(cells: u16) -> u16 {
    (cells & 0x7777) << 1 | (cells & 0xeeee) >> 1 | cells << 4 | cells >> 4
}

fn members(mut cells: u16) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros());
        cells &= cells.wrapping_sub(1);
        cell
    })
}

/// Each tile that can slide, the puzzle afterwards, and the cost.
pub(crate) fn slides(&tiles: &Tiles) -> impl Iterator<Item = (u8, Tiles, usize)> + use<> {
    let blank = cell_of(tiles, 0);
    members(neighbours(1 << blank)).map(move |cell| {
        // The tile on that cell has the one digit that becomes 0, and so the first to borrow.
        let digits = tiles ^ (u64::from(cell) * LOW_BITS);
        let tile = (digits.wrapping_sub(LOW_BITS) & !digits & LOW_BITS << 3).trailing_zeros() / 4;
        let change = u64::from(blank ^ cell);
        (tile as u8, tiles ^ change ^ change << (4 * tile), 1)
    })
}

/// A pattern has the cells of one group's tiles as digits, and the cells that the blank can reach without them.
type Pattern = (u32, u16);

fn pattern(cells: u32, size: u32, blank: u32) -> Pattern {
    let taken = (0..size).fold(0u16, |taken, tile| taken | 1 << cell_of(cells.into(), tile));
    let (mut region, mut before) = (1 << blank, 0);
    while region != before {
        (region, before) = (region | neighbours(region) & !taken, region);
    }
    (cells, region)
}

/// Only the group's own moves are counted, so the distances of different groups add up.
fn pattern_moves(&(cells, region): &Pattern, size: u32) -> impl Iterator<Item = Pattern> + use<> {
    (0..size).flat_map(move |tile| {
        let from = cell_of(cells.into(), tile);
        let slide = move |to| pattern(cells ^ (from ^ to) << (4 * tile), size, from);
        members(neighbours(1 << from) & region).map(slide)
    })
}

fn cells_of(tiles: Tiles, group: &[u32]) -> u32 {
    group.iter().fold(0, |cells, &tile| cells << 4 | cell_of(tiles, tile))
}

pub(crate) struct Databases(Vec<(&'static [u32], PatternDatabase)>);

impl Databases {
    pub(crate) fn new(groups: &[&'static [u32]]) -> Result<Self, Stop> {
        let build = |&group: &&'static [u32]| {
            let size = group.len() as u32;
            let goal = pattern(cells_of(GOAL, group), size, 0);
            let distances = Bfs::new(goal, |pattern| pattern_moves(pattern, size)).distances()?;
            Ok((group, distances.to_pattern_database(|&(cells, _)| cells as usize)?))
        };
        groups.iter().map(build).collect::<Result<_, _>>().map(Self)
    }

    /// The puzzle's mirror image in the main diagonal is as far from the goal, which gives a second bound.
    pub(crate) fn lower_bound(&self, &tiles: &Tiles) -> usize {
        let sum = |tiles| {
            self.0
                .iter()
                .map(|(group, database)| database.get(cells_of(tiles, group) as usize))
                .sum()
        };
        usize::max(sum(tiles), sum(mirrored(tiles)))
    }
}

/// Swaps row and column in each digit, and then does the same to the places of the digits.
fn mirrored(tiles: Tiles) -> Tiles {
    let swap = |bits: u64, mask: u64, distance: u32| {
        let difference = (bits ^ bits >> distance) & mask;
        bits ^ difference ^ difference << distance
    };
    let cells_swapped = swap(tiles, 3 * LOW_BITS, 2);
    swap(swap(cells_swapped, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
}
