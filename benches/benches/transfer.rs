//! Army transfer beside `pathfinding`, and the time and memory of the large transfers and relays.

use crownhead_benches::{PeakAlloc, compare, cost, is_selected};
use shortest_moves::{Answer, Board, Budget, Formation, Relay, ShortestGame, Star, Transfer};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The peer's 7×7 board has a byte for each row, so that hops are made by shifts.
const HOLES: u64 = 0x007f_7f7f_7f7f_7f7f;
const START: u64 = 0x0001_0307;
const GOAL: u64 = START.reverse_bits() >> 9;

fn successors(&army: &u64) -> Vec<u64> {
    let (mut armies, mut men) = (Vec::with_capacity(48), army);
    while men != 0 {
        let man = men & men.wrapping_neg();
        let (others, mut reached, mut before) = (army ^ man, man, 0);
        while reached != before {
            before = reached;
            for step in [1, 7, 8] {
                reached |= ((reached << step & others) << step
                    | (reached >> step & others) >> step)
                    & HOLES
                    & !others;
            }
        }
        let mut ends =
            [1, 7, 8].iter().fold(reached, |ends, step| ends | man << step | man >> step)
                & HOLES
                & !army;
        while ends != 0 {
            armies.push(others | ends & ends.wrapping_neg());
            ends &= ends - 1;
        }
        men ^= man;
    }
    armies
}

fn corner(side: u32, men: usize) -> Transfer {
    let board = Board::rhombus(side, Board::SIX_DIRECTIONS).unwrap();
    Transfer::corner(&board, Formation::Triangle, men).unwrap()
}

fn measure(name: &str, solve: impl Fn(Budget<'_>) -> Answer<usize>) {
    for threads in [1, 2].into_iter().filter(|_| is_selected(name)) {
        let (answer, seconds, bytes) = cost(3, || solve(Budget::new().threads(threads)));
        println!("{name}, {threads} threads: {answer:?} in {seconds:.2} s and {} MiB", bytes >> 20);
    }
}

fn main() {
    let ours = || corner(7, 6).solve(Budget::new()).path().unwrap().len();
    let peer = || {
        pathfinding::directed::bfs::bfs_bidirectional(&START, &GOAL, successors, successors)
            .unwrap()
            .len()
            - 1
    };
    compare("transfer/six-men", 9, ours, peer);

    // Two separate searches at once show what the machine's second core is worth.
    let ten_men = |threads| corner(9, 10).solve(Budget::new().threads(threads));
    compare("threads/two against one", 9, || ten_men(2), || ten_men(1));
    let both = || std::thread::scope(|scope| (scope.spawn(|| ten_men(1)), ten_men(1)).1);
    compare("threads/two searches at once against in turn", 9, both, || {
        [ten_men(1), ten_men(1)][1].clone()
    });

    measure("shortest-game", |budget| {
        ShortestGame::corner(9, Formation::Triangle, 10)
            .unwrap()
            .solve(budget)
            .map(|moves| moves.len())
    });
    measure("transfer/ten-men", |budget| corner(9, 10).solve(budget).map(|moves| moves.len()));
    for men in [10, 15] {
        measure(&format!("transfer/fast-{men}"), |budget| {
            corner(9, men).solve_fast(budget).map(|moves| moves.len())
        });
    }
    for seats in [&[0, 3][..], &[0, 2, 4], &[0, 1, 3, 4], &[0, 1, 2, 3, 4, 5]] {
        let relay = Relay::on_star(Star::STANDARD, seats).unwrap();
        measure(&format!("relay/{}-players", seats.len()), |budget| {
            relay.solve(budget).map(|run| run.moves())
        });
    }
}
