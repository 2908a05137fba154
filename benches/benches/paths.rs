//! The searches over closures beside `pathfinding`, with the same closures, and Korf's 15-puzzles.

#[path = "../../crates/shortest-moves/examples/fifteen_puzzle/puzzle.rs"]
#[expect(dead_code, reason = "the example uses the smaller databases")]
mod puzzle;

use crownhead_benches::{compare, is_selected, timed};
use pathfinding::prelude as peer;
use puzzle::{Databases, GOAL, SIX_SIX_THREE, Tiles, from_cells, slides};
use shortest_moves::{AStar, Bfs, CostAnswer, Dijkstra, IdaStar};

const ROUNDS: usize = 9;
const SIDE: usize = 1000;
const LAST_CELL: usize = SIDE * SIDE - 1;

/// Each puzzle, and its fewest moves.
fn korf() -> Vec<(Tiles, usize)> {
    let row = |line: &str| {
        let numbers: Vec<u32> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
        (from_cells(numbers[1..17].iter().copied()), numbers[17] as usize)
    };
    include_str!("../../crates/shortest-moves/tests/data/korf.tsv")
        .lines()
        .skip(1)
        .map(row)
        .collect()
}

fn cost<N>(answer: CostAnswer<N, (N, usize)>) -> usize {
    answer.unwrap().path().unwrap().cost()
}

fn neighbours(cell: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (cell / SIDE, cell % SIDE);
    let steps = [
        (column > 0, -1),
        (column + 1 < SIDE, 1),
        (row > 0, -(SIDE as isize)),
        (row + 1 < SIDE, SIDE as isize),
    ];
    steps.into_iter().filter(|step| step.0).map(move |step| cell.wrapping_add_signed(step.1))
}

/// Corner to corner, where entering a cell costs from 1 to `most`.
fn grid(most: u32) {
    let mut random = fastrand::Rng::with_seed(1959);
    let costs: Vec<u32> = (0..SIDE * SIDE).map(|_| random.u32(1..=most)).collect();
    let next = |&cell: &usize| neighbours(cell).map(|next| (next, costs[next] as usize));
    let (is_goal, steps_left) = (
        |&cell: &usize| cell == LAST_CELL,
        |&cell: &usize| 2 * SIDE - 2 - cell / SIDE - cell % SIDE,
    );
    let name = |search| format!("{search}/grid with costs to {most}");
    let peer = || peer::dijkstra(&0, next, is_goal).unwrap().1;
    compare(&name("dijkstra"), ROUNDS, || cost(Dijkstra::new(0, next).path(is_goal)), peer);
    let numbered = || cost(Dijkstra::new(0, next).numbered(|&cell| cell).path(is_goal));
    compare(&name("dijkstra numbered"), ROUNDS, numbered, peer);
    let peer = || peer::astar(&0, next, steps_left, is_goal).unwrap().1;
    compare(&name("astar"), ROUNDS, || cost(AStar::new(0, next, steps_left).path(is_goal)), peer);
}

fn manhattan(&tiles: &Tiles) -> usize {
    let distance = |tile: usize| {
        let cell = (tiles >> (4 * tile)) as usize & 15;
        (cell / 4).abs_diff(tile / 4) + (cell % 4).abs_diff(tile % 4)
    };
    (1..16).map(distance).sum()
}

/// The ten easiest of Korf's, by the Manhattan distance.
fn easy_puzzles() {
    let easy = [12, 79, 55, 42, 97, 19, 94, 47, 93, 9].map(|number| korf()[number - 1].0);
    let (next, is_goal) = (
        |tiles: &Tiles| slides(tiles).map(|(_, next, cost)| (next, cost)),
        |&tiles: &Tiles| tiles == GOAL,
    );
    compare(
        "astar/15-puzzle",
        ROUNDS,
        || easy.map(|start| cost(AStar::new(start, next, manhattan).path(is_goal))),
        || easy.map(|start| peer::astar(&start, next, manhattan, is_goal).unwrap().1),
    );
    compare(
        "idastar/15-puzzle",
        ROUNDS,
        || easy.map(|start| cost(IdaStar::new(start, next, manhattan).path(is_goal))),
        || easy.map(|start| peer::idastar(&start, next, manhattan, is_goal).unwrap().1),
    );
    let path = IdaStar::new(easy[0], next, manhattan).path(is_goal).unwrap().into_path().unwrap();
    let (start, unit) =
        (path.states()[path.cost() - 20], |tiles: &Tiles| slides(tiles).map(|slide| slide.1));
    compare(
        "bfs/15-puzzle of 20 moves",
        ROUNDS,
        || Bfs::new(start, unit).path(is_goal).path().unwrap().len(),
        || peer::bfs(&start, unit, is_goal).unwrap().len(),
    );
}

/// Each block is a set of cells on a board of 4×5, the large one first. Listing the moves is most of the work.
fn klotski() {
    let next = |blocks: &[u32; 10]| {
        let (taken, mut next) = (blocks.iter().sum::<u32>(), Vec::new());
        for (index, &block) in blocks.iter().enumerate() {
            let slides = [
                (0x11111, block >> 1),
                (0x88888, block << 1),
                (0xf, block >> 4),
                (0xf0000, block << 4),
            ];
            for (_, moved) in slides
                .into_iter()
                .filter(|&(edge, moved)| block & edge | moved & (taken ^ block) == 0)
            {
                let mut after = *blocks;
                after[index] = moved;
                after[1..].sort_unstable();
                next.push(after);
            }
        }
        next
    };
    let start = [0x66, 0x11, 0x88, 0x600, 0x1100, 0x2000, 0x4000, 0x8800, 0x10000, 0x80000];
    let is_goal = |blocks: &[u32; 10]| blocks[0] == 0x66000;
    let ours = || Bfs::new(start, next).path(is_goal).path().unwrap().len();
    compare("bfs/Klotski", 99, ours, || peer::bfs(&start, next, is_goal).unwrap().len());
}

fn all_of_korf() {
    let (databases, building) = timed(|| Databases::new(SIX_SIX_THREE).unwrap());
    let solve = |(start, moves)| {
        let search = IdaStar::new(start, slides, |tiles| databases.lower_bound(tiles));
        let (answer, seconds) = timed(|| search.path(|&tiles| tiles == GOAL).unwrap());
        assert!(answer.is_proved() && answer.path().unwrap().cost() == moves);
        seconds
    };
    let times: Vec<f64> = korf().into_iter().map(solve).collect();
    let (total, longest) = (times.iter().sum::<f64>(), times.iter().copied().fold(0.0, f64::max));
    println!(
        "korf: {building:.1} s to build, {total:.1} s for {} puzzles, and {longest:.1} s at most",
        times.len()
    );
}

fn main() {
    grid(9);
    grid(1_000_000);
    easy_puzzles();
    klotski();
    if is_selected("korf") {
        all_of_korf();
    }
}
