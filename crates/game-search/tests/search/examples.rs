//! The examples, which use only the public API.

use example_games::connect_four::{Board, ConnectFour, column, evaluate, pons_score};
use example_games::kalah::Kalah;
use example_games::othello;
use example_games::othello::Othello;
use example_games::tic_tac_toe::TicTacToe;
use game_search::{Game, Limits, Score, Searcher, Solver, check, minimax};

#[test]
fn the_checker_passes_them() {
    check(&TicTacToe, &[None; 9]).unwrap();
    check(&ConnectFour, &Board::default()).unwrap();
    check(&Kalah::new(6), &Kalah::new(6).start(4)).unwrap();
    check(&Othello, &othello::Board::START).unwrap();
}

fn perft<G: Game>(game: &G, state: &G::State, depth: u32) -> u64 {
    if depth == 0 || game.outcome(state).is_some() {
        return 1;
    }
    let mut moves = Vec::new();
    game.legal_moves(state, &mut moves);
    let after = |mv| {
        let mut next = state.clone();
        game.play(&mut next, mv);
        perft(game, &next, depth - 1)
    };
    moves.iter().map(after).sum()
}

/// The counts are OEIS A124004. The ninth ply has the first passes.
#[test]
fn othello_has_its_published_numbers_of_games() {
    let counts = [1, 2, 5, 8, 9].map(|depth| perft(&Othello, &othello::Board::START, depth));
    assert_eq!(counts, [4, 12, 1_396, 390_216, 3_005_288]);
}

#[test]
fn tic_tac_toe_is_a_draw_with_the_published_549_946_nodes() {
    let report = minimax(&TicTacToe, |_: &_| 0, &[None; 9], 9).unwrap();
    assert_eq!((report.score(), report.nodes()), (Score::Draw, 549_946));
    assert_eq!(
        Searcher::new(TicTacToe, |_: &_| 0).search(&[None; 9], Limits::new()).unwrap().score(),
        Score::Draw
    );
    assert_eq!(
        Solver::new(TicTacToe).table_mb(0).solve(&[None; 9], Limits::new()).unwrap().score(),
        Some(Score::Draw)
    );
}

#[test]
fn small_kalah_boards_are_solved_as_minimax_has_them() {
    for (pits, seeds) in [(1, 1), (2, 1), (2, 2), (2, 4), (3, 1), (3, 2), (4, 1)] {
        let kalah = Kalah::new(pits);
        let expected = minimax(&kalah, |_: &_| 0, &kalah.start(seeds), 100).unwrap().score();
        let solved =
            Solver::new(kalah).table_mb(1).solve(&kalah.start(seeds), Limits::new()).unwrap();
        assert_eq!(solved.score(), Some(expected), "{pits} pits of {seeds}");
    }
}

#[test]
fn connect_four_endings_are_solved_as_minimax_has_them() {
    let mut solver = Solver::new(ConnectFour).table_mb(1);
    let mut decided = 0;
    for seed in 1..200usize {
        // Safe moves make for a long game.
        let (mut board, mut moves) = (Board::default(), Vec::new());
        for ply in 0..31 {
            moves.clear();
            ConnectFour.candidate_moves(&board, &mut moves);
            let mut next = board;
            ConnectFour.play(
                &mut next,
                &moves[seed.wrapping_mul(2_654_435_761).rotate_right(ply) % moves.len()],
            );
            board = if ConnectFour.outcome(&next).is_none() { next } else { board };
        }
        if ConnectFour.bounds(&board).start() == ConnectFour.bounds(&board).end() {
            continue;
        }
        let expected = minimax(&ConnectFour, evaluate, &board, 42).unwrap().score();
        assert_eq!(solver.value(&board, Limits::new()).unwrap().score(), Some(expected));
        decided += usize::from(expected != Score::Draw);
    }
    assert!(decided > 10, "{decided}");
}

#[test]
fn an_open_three_wins_and_bad_columns_are_refused() {
    let board = Board::after("4455").unwrap();
    let solution = Solver::new(ConnectFour).table_mb(1).solve(&board, Limits::new()).unwrap();
    assert_eq!(
        (column(*solution.best().unwrap()), pons_score(&board, solution.score().unwrap())),
        (3, 18)
    );
    for text in ["8", "0", "1111111", "12121212"] {
        assert!(Board::after(text).is_err());
    }
}

/// `CONNECT_FOUR_CORPUS` names a folder with Pascal Pons' test sets, which are not part of this
/// repository.
#[test]
#[ignore = "needs the corpus, and takes minutes"]
fn connect_four_gets_pascal_pons_scores() {
    let folder = std::path::PathBuf::from(
        std::env::var_os("CONNECT_FOUR_CORPUS").expect("CONNECT_FOUR_CORPUS must be set"),
    );
    let mut solver = Solver::new(ConnectFour);
    for (set, count) in [
        ("L3_R1", 1000),
        ("L2_R1", 1000),
        ("L2_R2", 1000),
        ("L1_R1", 1000),
        ("L1_R2", 1000),
        ("L1_R3", 10),
    ] {
        let text = std::fs::read_to_string(folder.join(format!("Test_{set}"))).unwrap();
        assert_eq!(text.lines().count(), 1000);
        for (columns, score) in text.lines().take(count).map(|line| line.split_once(' ').unwrap()) {
            let board = Board::after(columns).unwrap();
            let solved = solver.value(&board, Limits::new()).unwrap().score().unwrap();
            assert_eq!(pons_score(&board, solved).to_string(), score, "{set} {columns}");
        }
    }
}
