//! The star's geometry, path counts and fixed-pieces search.

use std::hint::black_box;

use board_geometry::Star;
use crownhead_benches::criterion;
use shortest_moves::{Board, FixedPieces, Hex};

fn main() {
    let mut criterion = criterion();
    for size in [4, 63, 200] {
        let star = Star::new(size).unwrap();
        let board = Board::star(star).unwrap();
        let [from, _, _, to, _, _] = star.tips();
        let mut random = fastrand::Rng::with_seed(2022);
        // The points are left empty, so that the piece is not shut in at the start.
        let is_middle = |hole: &Hex| hole.distance(star.centre()) <= size.into();
        let pieces: Vec<Hex> = star.holes().filter(is_middle).filter(|_| random.bool()).collect();

        criterion.bench_function(&format!("star/{size}/number-holes"), |bencher| {
            bencher
                .iter(|| black_box(star).holes().filter_map(|hole| star.index(hole)).sum::<usize>())
        });
        criterion.bench_function(&format!("star/{size}/count-paths"), |bencher| {
            bencher.iter(|| board.shortest_paths(from, to).unwrap())
        });
        criterion.bench_function(&format!("star/{size}/fixed-pieces"), |bencher| {
            bencher.iter(|| {
                FixedPieces::new(&board, pieces.iter().copied()).unwrap().path(from, to).unwrap()
            })
        });
    }
    criterion.final_summary();
}
