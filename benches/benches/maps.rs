//! The questions that a game asks of its map, beside `pathfinding` with the same closures.

use crownhead_benches::compare;
use ordered_float::OrderedFloat;
use pathfinding::num_traits::Zero;
use pathfinding::prelude as peer;
use shortest_moves::{AStar, Bfs, Budget, Cost, CostAnswer, Dijkstra, Workspace};

const ROUNDS: usize = 9;
const STRAIGHT: [Cell; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONAL: [Cell; 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];
/// A short query's goal is at most so many columns and rows away.
const NEAR: i32 = 12;
const STATES_A_SLICE: u64 = 100;

type Cell = (i32, i32);

/// What it costs to enter each cell, or 0 for a wall. A tenth of the cells are walls, and so is the border.
struct Map {
    side: i32,
    costs: Vec<u32>,
}

impl Map {
    fn new(side: i32, most: u32) -> Self {
        let mut random = fastrand::Rng::with_seed(1959);
        let cost = |index: i32| {
            let is_inside =
                [index % (side + 2), index / (side + 2)].iter().all(|at| (1..=side).contains(at));
            if is_inside && random.u8(..10) > 0 { random.u32(1..=most) } else { 0 }
        };
        Self { side, costs: (0..(side + 2).pow(2)).map(cost).collect() }
    }

    fn cost(&self, (x, y): Cell) -> u32 {
        self.costs[(y * (self.side + 2) + x) as usize]
    }

    fn steps(
        &self,
        (x, y): Cell,
        directions: &'static [Cell],
    ) -> impl Iterator<Item = (Cell, u32)> + use<'_> {
        let cells = directions.iter().map(move |(dx, dy)| (x + dx, y + dy));
        cells.map(|cell| (cell, self.cost(cell))).filter(|&(_, cost)| cost > 0)
    }

    /// Starts and goals that are joined: 10,000 near each other, or on a large map one from corner to corner.
    fn queries(&self) -> Vec<(Cell, Cell)> {
        let middle =
            (1..self.side).map(|x| (x, self.side / 2)).find(|&cell| self.cost(cell) > 0).unwrap();
        let joined = Bfs::new(middle, |&cell| self.steps(cell, &STRAIGHT).map(|step| step.0))
            .distances()
            .unwrap();
        let cells = joined.states();
        if self.side > 64 {
            let corner = |sign: i32| *cells.iter().min_by_key(|(x, y)| sign * (x + y)).unwrap();
            return vec![(corner(1), corner(-1))];
        }
        let mut random = fastrand::Rng::with_seed(1968);
        let mut cell = || cells[random.usize(..cells.len())];
        let pairs = std::iter::repeat_with(|| (cell(), cell()));
        pairs
            .filter(|(a, b)| (a.0 - b.0).abs().max((a.1 - b.1).abs()) <= NEAR)
            .take(10_000)
            .collect()
    }
}

/// A cost of ours, and the same for the peer, which needs it to be `Ord`.
trait Comparable: Cost + Into<f64> {
    type Peer: Zero + Ord + Copy + From<Self>;

    fn from_peer(cost: Self::Peer) -> Self;
}

impl Comparable for u32 {
    type Peer = Self;

    fn from_peer(cost: Self) -> Self {
        cost
    }
}

impl Comparable for f32 {
    type Peer = OrderedFloat<Self>;

    fn from_peer(cost: Self::Peer) -> Self {
        cost.0
    }
}

/// Equal but for the rounding of floats, which depends on which of two equal paths is found.
#[derive(Debug)]
struct Total(f64);

impl PartialEq for Total {
    fn eq(&self, other: &Self) -> bool {
        (self.0 - other.0).abs() <= 1e-6 * self.0
    }
}

fn total<T: Copy, C: Into<f64>>(queries: &[T], answer: impl FnMut(T) -> C) -> Total {
    Total(queries.iter().copied().map(answer).map(C::into).sum())
}

fn number(&(x, y): &Cell) -> usize {
    (1024 * y + x) as usize
}

fn cost<C: Cost>(answer: CostAnswer<Cell, (Cell, C)>) -> C {
    answer.unwrap().path().unwrap().cost()
}

/// Each question, first with the defaults, and then numbered and in a workspace.
macro_rules! both {
    ($name:expr, $queries:expr, |$query:pat_param| $search:expr, |$it:ident| $answer:expr, $peer:expr) => {{
        let peer = || total($queries, |$query| $peer);
        let fresh = || {
            total($queries, |$query| {
                let $it = $search;
                $answer
            })
        };
        compare(&$name, ROUNDS, fresh, peer);
        let mut workspace = Workspace::new();
        let reused = || {
            total($queries, |$query| {
                let $it = $search.numbered(number).reuse(&mut workspace);
                $answer
            })
        };
        compare(&format!("{}, numbered", $name), ROUNDS, reused, peer);
    }};
}

fn with_costs<C: Comparable, I: Iterator<Item = (Cell, C)>>(
    name: &str,
    queries: &[(Cell, Cell)],
    next: impl Fn(&Cell) -> I + Copy,
    estimate: impl Fn(Cell, Cell) -> C + Copy,
) {
    let peer_next = |cell: &Cell| next(cell).map(|(cell, cost)| (cell, C::Peer::from(cost)));
    let peer_path = |(start, goal): (Cell, Cell)| {
        peer::astar(
            &start,
            peer_next,
            |&cell| C::Peer::from(estimate(cell, goal)),
            |&cell| cell == goal,
        )
        .map(|path| C::from_peer(path.1))
    };
    let a_star =
        |(start, goal): (Cell, Cell)| AStar::new(start, next, move |&cell| estimate(cell, goal));
    both!(
        format!("astar/{name}"),
        queries,
        |query| a_star(query),
        |it| cost(it.path(|&cell| cell == query.1)),
        peer_path(query).unwrap()
    );
    both!(
        format!("dijkstra/{name}"),
        queries,
        |query| Dijkstra::new(query.0, next),
        |it| cost(it.path(|&cell| cell == query.1)),
        C::from_peer(peer::dijkstra(&query.0, peer_next, |&cell| cell == query.1).unwrap().1)
    );

    // A unit has the points to reach the query's goal.
    let ranges: Vec<(Cell, C)> =
        queries.iter().map(|&query| (query.0, peer_path(query).unwrap())).collect();
    both!(
        format!("within/{name}"),
        &ranges,
        |range| Dijkstra::new(range.0, next),
        |it| it.distances_within(range.1).unwrap().iter().count() as u32,
        peer::dijkstra_reach(&range.0, peer_next)
            .take_while(|reached| reached.total_cost <= C::Peer::from(range.1))
            .count() as u32
    );

    // These two cover the whole map. The peer has no closest path, and only finds that there is no goal.
    let few = &queries[..queries.len().min(200)];
    both!(
        format!("flow field/{name}"),
        few,
        |query| Dijkstra::new(query.0, next),
        |it| it.distances().unwrap().iter().count() as u32,
        1 + peer::dijkstra_all(&query.0, peer_next).len() as u32
    );
    both!(
        format!("closest/{name}"),
        few,
        |query| a_star(query),
        |it| u8::from(it.path_or_closest(|_| false).unwrap().reaches_goal()),
        u8::from(
            peer::astar(
                &query.0,
                peer_next,
                |&cell| C::Peer::from(estimate(cell, query.1)),
                |_| false
            )
            .is_some()
        )
    );

    let in_slices = |query: (Cell, Cell), workspace: &mut Workspace<Cell, C>| loop {
        let slice =
            a_star(query).budget(Budget::new().states(STATES_A_SLICE)).resume(workspace, query);
        if let Some(path) = slice.path(|&cell| cell == query.1).unwrap().path() {
            break path.cost();
        }
    };
    let sliced = || {
        let mut workspace = Workspace::new();
        total(queries, |query| in_slices(query, &mut workspace))
    };
    compare(&format!("slices/{name}"), ROUNDS, sliced, || {
        total(queries, |query| peer_path(query).unwrap())
    });
}

fn without_costs(name: &str, map: &Map) {
    let (queries, next) =
        (&map.queries(), |&cell: &Cell| map.steps(cell, &STRAIGHT).map(|step| step.0));
    both!(
        format!("bfs/{name}"),
        queries,
        |query| Bfs::new(query.0, next),
        |it| it.path(|&cell| cell == query.1).path().unwrap().len() as u32,
        peer::bfs(&query.0, next, |&cell| cell == query.1).unwrap().len() as u32
    );
    both!(
        format!("bfs flow field/{name}"),
        &queries[..queries.len().min(200)],
        |query| Bfs::new(query.0, next),
        |it| it.distances().unwrap().states().len() as u32,
        peer::bfs_reach(query.0, next).count() as u32
    );
}

fn main() {
    for side in [64, 1000] {
        let manhattan = |a: Cell, b: Cell| a.0.abs_diff(b.0) + a.1.abs_diff(b.1);
        for most in [9, 1_000_000] {
            let map = Map::new(side, most);
            with_costs(
                &format!("{side}/costs to {most}"),
                &map.queries(),
                |&cell| map.steps(cell, &STRAIGHT),
                manhattan,
            );
        }
        let map = Map::new(side, 3);
        let next = |&cell: &Cell| {
            let scaled = |directions, length: f32| {
                map.steps(cell, directions).map(move |(cell, cost)| (cell, length * cost as f32))
            };
            scaled(&STRAIGHT, 1.0).chain(scaled(&DIAGONAL, std::f32::consts::SQRT_2))
        };
        let straight_line =
            |a: Cell, b: Cell| (((a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)) as f32).sqrt();
        with_costs(&format!("{side}/floats"), &map.queries(), next, straight_line);
        without_costs(&side.to_string(), &map);
    }
}
