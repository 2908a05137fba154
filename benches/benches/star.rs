//! The star's geometry and path counts, and the fixed-pieces search beside `pathfinding`.

use std::hint::black_box;

use board_geometry::Star;
use crownhead_benches::{PeakAlloc, compare, criterion, scaling};
use shortest_moves::{Board, FixedPieces, Hex};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Half of the holes, but none so near the two tips that it might shut one in.
fn half_of(star: Star) -> Vec<Hex> {
    let (mut random, [from, _, _, to, _, _]) = (fastrand::Rng::with_seed(2022), star.tips());
    let is_far =
        |hole: &Hex| hole.distance(from).min(hole.distance(to)) >= star.size().min(10).into();
    star.holes().filter(is_far).filter(|_| random.bool()).collect()
}

fn ours(board: &Board, star: Star, pieces: &[Hex]) -> Option<usize> {
    let fixed = FixedPieces::new(board, pieces.iter().copied()).unwrap();
    fixed.path(star.tips()[0], star.tips()[3]).unwrap().path().map(Vec::len)
}

/// The peer's moves come from an array of the holes, with a flood for each chain of hops.
fn peer(star: Star, pieces: &[Hex]) -> Option<usize> {
    let margin = star.size() as i32 + 2;
    let width = 4 * margin;
    let cell = |hole: Hex| (hole.y() + margin) * width + hole.x() + margin;
    let mut contents = vec![b' '; (width * width) as usize];
    star.holes().for_each(|hole| contents[cell(hole) as usize] = b'.');
    pieces.iter().for_each(|&piece| contents[cell(piece) as usize] = b'o');
    let (steps, mut last_flood) =
        ([1, -1, width, -width, width - 1, 1 - width], vec![0; contents.len()]);
    let moves = |&from: &i32| {
        let (mut ends, mut expanded) = (vec![from], 0);
        while let Some(&at) = ends.get(expanded) {
            expanded += 1;
            for step in steps {
                let (over, to) = ((at + step) as usize, (at + 2 * step) as usize);
                if contents[over] == b'o'
                    && contents[to] == b'.'
                    && std::mem::replace(&mut last_flood[to], from) != from
                {
                    ends.push(to as i32);
                }
            }
        }
        ends.extend(
            steps.map(|step| from + step).into_iter().filter(|&to| contents[to as usize] == b'.'),
        );
        ends
    };
    let [from, _, _, to, _, _] = star.tips().map(cell);
    pathfinding::prelude::bfs(&from, moves, |&at| at == to).map(|path| path.len() - 1)
}

fn main() {
    let mut criterion = criterion();
    for size in [4, 63, 200] {
        let star = Star::new(size).unwrap();
        let board = Board::star(star).unwrap();
        let [from, _, _, to, _, _] = star.tips();
        let pieces = half_of(star);

        criterion.bench_function(&format!("star/{size}/number-holes"), |bencher| {
            bencher
                .iter(|| black_box(star).holes().filter_map(|hole| star.index(hole)).sum::<usize>())
        });
        criterion.bench_function(&format!("star/{size}/count-paths"), |bencher| {
            bencher.iter(|| board.shortest_paths(from, to).unwrap())
        });
        criterion.bench_function(&format!("star/{size}/fixed-pieces"), |bencher| {
            bencher.iter(|| ours(&board, star, &pieces))
        });
    }
    criterion.final_summary();

    let problem = |size| {
        let star = Star::new(size).unwrap();
        (Board::star(star).unwrap(), star, half_of(star))
    };
    let (board, star, pieces) = problem(200);
    compare(
        "star/half-filled-200",
        9,
        || ours(&board, star, &pieces).unwrap(),
        || peer(star, &pieces).unwrap(),
    );
    scaling("star/scaling", [63, 200, 632], problem, |(board, star, pieces)| {
        ours(board, *star, pieces).unwrap()
    });
}
