//! The solver on Connect Four, beside the `minimax` crate and a dedicated solver.
//!
//! `CONNECT_FOUR_CORPUS` names a folder with Pascal Pons' test sets. `CROWNHEAD_CONNECT_FOUR_PEER`
//! may name a command that reads positions from standard input and prints each with its score.
//! Every solver starts a set with an empty table and keeps it from position to position.

use crownhead_benches::{OutsidePeer, compare};
use example_games::connect_four::{Board, ConnectFour, pons_score};
use game_search::{Game, Limits, Solver};
use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};

/// The same rules for the `minimax` crate, with the same moves left out and the same order.
struct Peer;

impl minimax::Game for Peer {
    type S = Board;
    type M = u64;

    fn generate_moves(board: &Board, moves: &mut Vec<u64>) -> Option<Winner> {
        Self::get_winner(board).or_else(|| {
            ConnectFour.candidate_moves(board, moves);
            if let 2..=7 = moves.len() {
                let mut ranked = [(0, 0); 7];
                let ranked = &mut ranked[..moves.len()];
                ranked
                    .iter_mut()
                    .zip(&*moves)
                    .for_each(|(slot, mv)| *slot = (-ConnectFour.move_priority(board, mv), *mv));
                ranked.sort_unstable();
                moves.iter_mut().zip(ranked).for_each(|(mv, slot)| *mv = slot.1);
            }
            None
        })
    }

    fn apply(board: &mut Board, mv: u64) -> Option<Board> {
        let mut next = *board;
        ConnectFour.play(&mut next, &mv);
        Some(next)
    }

    fn get_winner(board: &Board) -> Option<Winner> {
        let is_draw = ConnectFour.outcome(board)? == game_search::Outcome::DRAW;
        Some(if is_draw { Winner::Draw } else { Winner::PlayerJustMoved })
    }

    /// It needs a key that looks random.
    fn zobrist_hash(board: &Board) -> u64 {
        let key = ConnectFour.key(board).unwrap_or(0).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let key = (key ^ key >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
        key ^ key >> 32
    }
}

struct NoEvaluation;

impl minimax::Evaluator for NoEvaluation {
    type G = Peer;

    fn evaluate(&self, _: &Board) -> minimax::Evaluation {
        0
    }
}

fn ours(positions: &[&str]) -> Vec<i32> {
    let mut solver = Solver::new(ConnectFour);
    let mut score =
        |board| pons_score(&board, solver.value(&board, Limits::new()).unwrap().score().unwrap());
    positions.iter().map(|columns| score(Board::after(columns).unwrap())).collect()
}

/// Only who wins, which is all that the crate reports.
fn minimax_crate(positions: &[&str]) -> Vec<i32> {
    let options = IterativeOptions::new()
        .with_table_byte_size(64 << 20)
        .with_mtdf()
        .with_double_step_increment();
    let mut search = IterativeSearch::new(NoEvaluation, options);
    let winner = |columns: &&str| {
        search.set_max_depth((42 - columns.len() as u8).next_multiple_of(2));
        search.choose_move(&Board::after(columns).unwrap());
        search.root_value().signum().into()
    };
    positions.iter().map(winner).collect()
}

fn main() {
    let Some(folder) = std::env::var_os("CONNECT_FOUR_CORPUS") else {
        return println!("CONNECT_FOUR_CORPUS is not set, so there is nothing to solve");
    };
    let dedicated = OutsidePeer::named_by("CROWNHEAD_CONNECT_FOUR_PEER");
    for (set, rounds) in [("Test_L1_R1", 9), ("Test_L2_R2", 3), ("Test_L1_R2", 1)] {
        let text = std::fs::read_to_string(std::path::Path::new(&folder).join(set)).unwrap();
        let positions: Vec<&str> = text.lines().filter_map(|line| line.split(' ').next()).collect();
        if let Some(peer) = &dedicated {
            let theirs = || {
                let printed = peer.run_with_input(&[], &positions.join("\n"));
                printed
                    .lines()
                    .map(|line| line.split_once(' ').unwrap().1.parse().unwrap())
                    .collect()
            };
            compare(&format!("dedicated/{set}"), rounds, || ours(&positions), theirs);
        }
        let winners = || ours(&positions).into_iter().map(i32::signum).collect();
        compare(&format!("minimax-crate/{set}"), rounds, winners, || minimax_crate(&positions));
    }
}
