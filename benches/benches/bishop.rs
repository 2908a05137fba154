//! The bishop's flood beside `pathfinding::bfs`, on the same boards, already parsed.

use std::hint::black_box;

use crownhead_benches::{compare, criterion};
use shortest_moves::{BishopPuzzle, Square};

/// A board without its bishop, and the bishop's square.
type PlainPuzzle = ([u8; 64], u8);

/// The peer gets a successor function that allocates nothing.
fn plain_bfs((cells, start): &PlainPuzzle) -> Option<Vec<u8>> {
    let slides = |&from: &u8| {
        let (mut targets, mut count) = ([0; 13], 0);
        for (files, ranks) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let (mut file, mut rank) = (from % 8, from / 8);
            while cells[usize::from(8 * rank + file)] == b'.' {
                (file, rank) = (file.wrapping_add_signed(files), rank.wrapping_add_signed(ranks));
                if file > 7 || rank > 7 || cells[usize::from(8 * rank + file)] == b'*' {
                    break;
                }
                targets[count] = 8 * rank + file;
                count += 1;
            }
        }
        targets.into_iter().take(count)
    };
    pathfinding::prelude::bfs(start, slides, |&at| cells[usize::from(at)] == b'o')
}

fn known_boards() -> Vec<PlainPuzzle> {
    let rows = include_str!("../../crates/shortest-moves/tests/data/bishop.tsv").lines();
    let puzzle = |row: &str| {
        let square: Square = row[65..67].parse().unwrap();
        (row.as_bytes()[..64].try_into().unwrap(), 8 * square.rank() + square.file())
    };
    rows.filter(|row| !row.starts_with('#')).map(puzzle).collect()
}

/// Too many for the branch predictor to learn: one white piece and up to 15 black ones.
fn random_boards() -> Vec<PlainPuzzle> {
    let mut random = fastrand::Rng::with_seed(1110);
    let board = |_| {
        let mut cells = [b'.'; 64];
        (0..random.usize(..16)).for_each(|_| cells[random.usize(..64)] = b'*');
        cells[random.usize(..64)] = b'o';
        (cells, random.u8(..64))
    };
    (0..10_000).map(board).collect()
}

fn main() {
    let mut criterion = criterion();
    for (name, mut plain, repeats) in
        [("known", known_boards(), 300), ("random", random_boards(), 1)]
    {
        let parse = |(cells, start): &mut PlainPuzzle| {
            cells[usize::from(*start)] = b'*';
            let square = Square::new(*start % 8, *start / 8).unwrap().to_string();
            let puzzle = BishopPuzzle::parse(str::from_utf8(cells).unwrap(), &square).unwrap();
            cells[usize::from(*start)] = b'.';
            puzzle
        };
        let puzzles: Vec<BishopPuzzle> = plain.iter_mut().map(parse).collect();
        let stops = |path: Option<usize>| path.unwrap_or(0);
        let count =
            || black_box(&puzzles).iter().map(|p| stops(p.fewest_moves().map(|n| n + 1))).sum();
        let path = || {
            black_box(&puzzles)
                .iter()
                .map(|p| stops(black_box(p.solve()).path().map(Vec::len)))
                .sum()
        };
        let peer = || {
            black_box(&plain)
                .iter()
                .map(|p| stops(black_box(plain_bfs(p)).map(|path| path.len())))
                .sum()
        };
        let repeated = |work: &dyn Fn() -> usize| (0..repeats).map(|_| work()).sum::<usize>();

        for (what, work) in [("count", &count as &dyn Fn() -> usize), ("path", &path)] {
            let name = format!("bishop/{name}/{what}");
            criterion.bench_function(&name, |bencher| bencher.iter(work));
            compare(&name, 51, || repeated(work), || repeated(&peer));
        }
        criterion
            .bench_function(&format!("bishop/{name}/pathfinding"), |bencher| bencher.iter(peer));
    }
    criterion.final_summary();
}
