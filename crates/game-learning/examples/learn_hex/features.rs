use std::array::from_fn;

use example_games::hex::{Board, Hex};
use game_learning::{FeatureError, FeatureSet, Features, Windows};
use game_search::{Game, Side};

/// The steps to a cell's neighbours, in order round it.
const RING: [[isize; 2]; 6] = [[1, 0], [1, -1], [0, -1], [-1, 0], [-1, 1], [0, 1]];
/// Two bits beyond the board, which stand for the mover's edges and the other's.
const EDGES: [usize; 2] = [126, 127];

/// The cells along an edge. The second side sees the board transposed, so that both join the top to the bottom.
#[derive(Clone, Copy)]
struct Size(usize);

impl Size {
    fn cell_at(self, cell: usize, [right, down]: [isize; 2]) -> usize {
        let moved = |line: usize, step| line.checked_add_signed(step).filter(|&line| line < self.0);
        match (moved(cell % self.0, right), moved(cell / self.0, down)) {
            (Some(x), Some(y)) => y * self.0 + x,
            (_, row) => EDGES[usize::from(row.is_some())],
        }
    }

    fn seen_by(self, side: usize, cell: usize) -> usize {
        if side == 1 && cell < self.0 * self.0 {
            cell % self.0 * self.0 + cell / self.0
        } else {
            cell
        }
    }
}

/// The hexagon round each cell, and the moves that each side needs.
fn of_states(hex: Hex, size: Size) -> Result<Features<Board>, FeatureError> {
    let cells = size.0 * size.0;
    let hexagon = |cell| {
        [[0, 0]]
            .into_iter()
            .chain(RING)
            .map(move |step| size.cell_at(cell, step))
            .filter(|&cell| cell < cells)
    };
    let turned = Windows::new(3).symmetry((0..cells).rev());
    let mut set = FeatureSet::new(format!("hex {}", size.0), 2 * 16);
    let hexagons = set.add_windows(&(0..=cells / 2).map(hexagon).fold(turned, Windows::window))?;
    let image = |byte: usize, bits: usize| -> u128 {
        (0..8).map(|bit| (bits as u128 >> bit & 1) << size.seen_by(1, 8 * byte + bit)).sum()
    };
    let images: Vec<[u128; 256]> = (0..16).map(|byte| from_fn(|bits| image(byte, bits))).collect();
    Ok(Features::new(set, move |board: &Board, side, active| {
        let transpose = |set: u128| {
            (0..16).map(|byte| images[byte][usize::from(set.to_le_bytes()[byte])]).sum()
        };
        let [first, second] = board.stones();
        let stones =
            if side == Side::FIRST { [first, second] } else { [second, first].map(transpose) };
        active.add_sets(&hexagons, stones);
        active.add(hex.moves_needed(board, side).min(15));
        active.add(16 + hex.moves_needed(board, side.opponent()).min(15));
    }))
}

/// Of a move: its place, its neighbours, and six wedges of the cells within two steps.
pub(crate) fn features(size: usize) -> Result<Features<Board, u8>, FeatureError> {
    let (hex, cells, size) = (Hex::new(size as u32), size * size, Size(size));
    let steps = |way: usize| {
        let ([x, y], [next_x, next_y]) = (RING[way], RING[(way + 1) % 6]);
        [[x, y], [x + next_x, y + next_y], [2 * x, 2 * y]]
    };
    let around = |side, cell| -> [[u8; 3]; 6] {
        let at = |step| size.seen_by(side, size.cell_at(size.seen_by(side, cell), step)) as u8;
        from_fn(|way| steps(way).map(at))
    };
    let around = [0, 1].map(|side| Vec::from_iter((0..cells).map(|cell| around(side, cell))));
    let set = FeatureSet::new(format!("hex {} moves", size.0), 128 + 729 + 3 * 6561);
    Ok(of_states(hex, size)?.with_moves(set, move |board, &cell: &u8, active| {
        let (side, cell) = (hex.side_to_move(board).index(), usize::from(cell));
        let sets = [0, 1].map(|who| (board.stones()[side ^ who] | 1 << EDGES[who]).to_le_bytes());
        let has = |who: usize, at: u8| usize::from(sets[who][usize::from(at / 8)] >> (at % 8) & 1);
        let near = around[side][cell].map(|cells| cells.map(|at| has(0, at) + 2 * has(1, at)));
        let (place, digit) =
            (size.seen_by(side, cell), |pattern, stone: &usize| 3 * pattern + stone);
        active.add(place.min(cells - 1 - place));
        active.add(128 + near.iter().map(|way| &way[0]).fold(0, digit));
        for way in 0..6 {
            let [before, own, next, after] = [5, 0, 1, 2].map(|turn| &near[(way + turn) % 6]);
            let wedge = [&before[..1], own, next, &after[..1]].into_iter().flatten();
            active.add(128 + 729 + 6561 * (way % 3) + wedge.fold(0, digit));
        }
    }))
}
