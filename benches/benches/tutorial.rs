//! The figures of `docs/tutorial.md`: what each optional method of `Game` gains in Connect Four.

use std::ops::RangeInclusive;
use std::time::Duration;

use crownhead_benches::{is_selected, timed};
use example_games::connect_four::{Board, ConnectFour, evaluate};
use game_search::{
    Game, Limits, Match, Options, Outcome, Player, Score, Searcher, Side, Solver, Turn,
};

const STEPS: [&str; 7] = [
    "four methods",
    "evaluation",
    "key",
    "move_priority",
    "candidate_moves",
    "bounds",
    "symmetric_key",
];

/// The example with only the methods of the first so many steps.
#[derive(Clone, Copy)]
struct UpTo(usize);

impl Game for UpTo {
    type State = Board;
    type Move = u64;

    fn legal_moves(&self, board: &Board, moves: &mut Vec<u64>) {
        ConnectFour.legal_moves(board, moves);
    }
    fn play(&self, board: &mut Board, cell: &u64) {
        ConnectFour.play(board, cell);
    }
    fn side_to_move(&self, board: &Board) -> Side {
        ConnectFour.side_to_move(board)
    }
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        ConnectFour.outcome(board)
    }
    fn key(&self, board: &Board) -> Option<u64> {
        ConnectFour.key(board).filter(|_| self.0 >= 2)
    }
    fn move_priority(&self, board: &Board, cell: &u64) -> i32 {
        if self.0 >= 3 { ConnectFour.move_priority(board, cell) } else { 0 }
    }
    fn candidate_moves(&self, board: &Board, moves: &mut Vec<u64>) {
        if self.0 >= 4 {
            ConnectFour.candidate_moves(board, moves)
        } else {
            self.legal_moves(board, moves)
        }
    }
    fn bounds(&self, board: &Board) -> RangeInclusive<Score> {
        if self.0 >= 5 { ConnectFour.bounds(board) } else { Score::LossIn(1)..=Score::WinIn(1) }
    }
    fn symmetric_key(&self, board: &Board) -> Option<u64> {
        if self.0 >= 6 { ConnectFour.symmetric_key(board) } else { self.key(board) }
    }
}

fn player(step: usize) -> impl Player<ConnectFour> {
    let evaluator = move |board: &Board| if step >= 1 { evaluate(board) } else { 0 };
    let mut searcher = Searcher::with_options(UpTo(step), evaluator, Options::new().table_mb(1));
    move |turn: &Turn<'_, ConnectFour>| {
        Some(
            *searcher
                .search(turn.state(), Limits::new().time(Duration::from_millis(2)))
                .ok()?
                .best(),
        )
    }
}

fn main() {
    // Symmetric, so that every step can show its worth.
    let board = Board::after("44444432562365").unwrap();
    for (step, name) in STEPS.into_iter().enumerate().filter(|_| is_selected("tutorial")) {
        let mut solver = Solver::new(UpTo(step));
        let (solution, seconds) =
            timed(|| solver.value(&board, Limits::new().nodes(100_000_000)).unwrap());
        print!("{name}: {:?} in {} nodes and {seconds:.3} s", solution.score(), solution.nodes());
        if (1..6).contains(&step) {
            let settings = Match::new(&ConnectFour, Board::default()).games(600);
            print!(
                "; against the step before: {}",
                settings
                    .threads(2)
                    .play_parallel(|| (player(step), player(step - 1)), |_| {})
                    .unwrap()
            );
        }
        println!();
    }
}
