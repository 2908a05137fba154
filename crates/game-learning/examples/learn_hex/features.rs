use example_games::hex::{Board, Hex};
use game_learning::{FeatureError, FeatureSet, Features, Windows};
use game_search::{Game, Side};

/// The steps to a cell's neighbours, in order round it.
const RING: [[i32; 2]; 6] = [[1, 0], [1, -1], [0, -1], [-1, 0], [-1, 1], [0, 1]];

/// Of a state: the hexagon round each cell, and the moves that each side needs. Of a move: the stones within two steps.
/// The second side sees the board transposed, so that both join the top to the bottom.
pub(crate) fn features(size: i32) -> Result<Features<Board, u8>, FeatureError> {
    let (hex, cells) = (Hex::new(size as u32), (size * size) as usize);
    // Two bits beyond the board stand for the mover's edges and the other's.
    let cell_at = move |cell: usize, [right, down]: [i32; 2]| match (
        cell as i32 % size + right,
        cell as i32 / size + down,
    ) {
        (_, y) if !(0..size).contains(&y) => 126,
        (x, _) if !(0..size).contains(&x) => 127,
        (x, y) => (y * size + x) as usize,
    };
    let transposed = move |cell: usize| {
        if cell < cells {
            cell % size as usize * size as usize + cell / size as usize
        } else {
            cell
        }
    };
    let hexagon = |cell| {
        [[0, 0]]
            .into_iter()
            .chain(RING)
            .map(move |step| cell_at(cell, step))
            .filter(|&cell| cell < cells)
    };
    let mut set = FeatureSet::new(format!("hex {size}"), 2 * 16);
    let hexagons = set.add_windows(
        &(0..=cells / 2)
            .map(hexagon)
            .fold(Windows::new(3).symmetry((0..cells).rev()), Windows::window),
    )?;
    let image = |byte: usize, bits: usize| {
        (0..8usize)
            .filter(|bit| bits >> bit & 1 == 1)
            .map(|bit| 1u128 << transposed(8 * byte + bit))
            .sum()
    };
    let images: Vec<[u128; 256]> =
        (0..16).map(|byte| std::array::from_fn(|bits| image(byte, bits))).collect();
    let states = Features::new(set, move |board: &Board, side, active| {
        let transpose = |set: u128| {
            set.to_le_bytes()
                .iter()
                .zip(&images)
                .map(|(&bits, images)| images[usize::from(bits)])
                .sum()
        };
        let [first, second] = board.stones;
        active.add_sets(
            &hexagons,
            if side == Side::FIRST { [first, second] } else { [second, first].map(transpose) },
        );
        active.add(hex.moves_needed(board, side).min(15));
        active.add(16 + hex.moves_needed(board, side.opponent()).min(15));
    });

    let step = |way: usize| {
        [[1, 0], [1, 1], [2, 0]]
            .map(|[a, b]| [0, 1].map(|axis| a * RING[way][axis] + b * RING[(way + 1) % 6][axis]))
    };
    let around = |side: usize, cell| {
        std::array::from_fn(|way| {
            step(way).map(|step| match side {
                0 => cell_at(cell, step) as u8,
                _ => transposed(cell_at(transposed(cell), step)) as u8,
            })
        })
    };
    let around = [0, 1]
        .map(|side| Vec::<[[u8; 3]; 6]>::from_iter((0..cells).map(|cell| around(side, cell))));
    Ok(states.with_moves(
        FeatureSet::new(format!("hex {size} moves"), 128 + 729 + 3 * 6561),
        move |board, &cell: &u8, active| {
            let (side, cell) = (hex.side_to_move(board).index(), usize::from(cell));
            let [own, other] = [board.stones[side] | 1 << 126, board.stones[1 - side] | 1 << 127]
                .map(u128::to_le_bytes);
            let stone = |at: u8| {
                usize::from(
                    (own[usize::from(at / 8)] >> (at % 8) & 1)
                        + 2 * (other[usize::from(at / 8)] >> (at % 8) & 1),
                )
            };
            let (near, place) = (
                around[side][cell].map(|cells| cells.map(stone)),
                if side == 0 { cell } else { transposed(cell) },
            );
            active.add(place.min(cells - 1 - place));
            active
                .add(128 + near.iter().fold(0, |pattern, [neighbour, ..]| 3 * pattern + neighbour));
            for way in 0..6 {
                let wedge = [
                    &near[(way + 5) % 6][..1],
                    &near[way],
                    &near[(way + 1) % 6],
                    &near[(way + 2) % 6][..1],
                ];
                active.add(
                    128 + 729
                        + 6561 * (way % 3)
                        + wedge.into_iter().flatten().fold(0, |pattern, stone| 3 * pattern + stone),
                );
            }
        },
    ))
}
