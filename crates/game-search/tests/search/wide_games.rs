//! Plausible moves, policies and levels, in games with hundreds of moves.

use example_games::gomoku::{Board, Gomoku, evaluate};
use game_search::{
    BestReply, Evaluator, Expectimax, Game, Limits, Match, MaxN, MonteCarlo, OnePly, Options,
    Outcome, Query, Random, Request, Score, Search, Searcher, Searching, Side, Skill, Verdict,
};

/// The board after the moves at these columns and rows.
fn board_after(moves: &[(u8, u8)]) -> Board {
    let mut board = Board::default();
    moves.iter().for_each(|(x, y)| Gomoku.play(&mut board, &(y * 15 + x)));
    board
}

/// Gomoku with a key and no hints, as a newcomer would write it.
#[derive(Clone, Copy)]
struct Bare;

impl Game for Bare {
    type State = Board;
    type Move = u8;

    fn legal_moves(&self, board: &Board, moves: &mut Vec<u8>) {
        Gomoku.legal_moves(board, moves);
    }
    fn play(&self, board: &mut Board, cell: &u8) {
        Gomoku.play(board, cell);
    }
    fn side_to_move(&self, board: &Board) -> Side {
        Gomoku.side_to_move(board)
    }
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        Gomoku.outcome(board)
    }
    fn key(&self, board: &Board) -> Option<u64> {
        Gomoku.key(board)
    }
}

/// Each side in turn names one of 500 numbers, of which the first three are plausible. The first side loses at once unless it
/// names `escape`. After that, the game ends in a draw at the next move.
#[derive(Clone, Copy)]
struct Needle {
    escape: u32,
}

impl Game for Needle {
    type State = (usize, bool);
    type Move = u32;

    fn legal_moves(&self, _: &(usize, bool), moves: &mut Vec<u32>) {
        moves.extend(0..500);
    }
    fn play(&self, (plies, is_lost): &mut (usize, bool), &number: &u32) {
        (*plies, *is_lost) = (*plies + 1, *plies == 0 && number != self.escape);
    }
    fn side_to_move(&self, &(plies, _): &(usize, bool)) -> Side {
        Side::new(plies % 2)
    }
    fn outcome(&self, &(plies, is_lost): &(usize, bool)) -> Option<Outcome> {
        is_lost.then(|| Outcome::loss(Side::FIRST)).or((plies == 2).then_some(Outcome::DRAW))
    }
    fn is_plausible(&self, _: &(usize, bool), &number: &u32) -> bool {
        number < 3
    }
}

fn has_stone(board: &Board, side: Side, cell: u8) -> bool {
    board.stones(side)[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
}

fn searches<G: Game + Copy + 'static>(
    game: G,
    evaluator: impl Evaluator<G> + Copy + 'static,
) -> Vec<Box<dyn Search<G>>> {
    vec![
        Box::new(Searcher::with_options(game, evaluator, Options::new().table_mb(1))),
        Box::new(Expectimax::new(game, evaluator)),
        Box::new(BestReply::new(game, evaluator)),
        Box::new(MaxN::new(game, evaluator)),
        Box::new(MonteCarlo::new(game, 1).evaluator(evaluator, 1000)),
    ]
}

#[test]
fn an_implausible_move_is_found_when_all_the_plausible_ones_lose() {
    for (escape, score) in [(444, Score::Draw), (500, Score::Loss)] {
        for (index, mut search) in searches(Needle { escape }, ()).into_iter().enumerate() {
            let report =
                search.run(Request::new(&(0, false), Limits::new().nodes(20_000))).unwrap();
            assert_eq!(
                (report.score().is_loss(), report.score().estimate()),
                (score.is_loss(), score.estimate()),
                "{index}"
            );
            assert!(
                score.is_loss() || (*report.best(), report.score()) == (escape, score),
                "{index}"
            );
        }
    }
}

#[test]
fn a_small_budget_is_spent_on_the_plausible_moves() {
    let board = board_after(&[(7, 7), (8, 8)]);
    let plausible = (0..225).filter(|cell| Gomoku.is_plausible(&board, cell)).count() as u64;
    for mut search in searches(Gomoku, evaluate).into_iter().take(4) {
        assert!(
            search.run(Request::new(&board, Limits::new().depth(1))).unwrap().nodes() <= plausible
        );
    }
    let report = MonteCarlo::new(Gomoku, 1).search(&board, Limits::new().nodes(200)).unwrap();
    assert!(
        report
            .visits()
            .iter()
            .all(|(cell, visits)| (*visits > 0) == Gomoku.is_plausible(&board, cell))
    );
}

#[test]
fn from_level_2_on_no_search_overlooks_a_loss_in_one() {
    // The first side has four in the top row, and this evaluator looks elsewhere.
    let board = board_after(&[(0, 0), (7, 7), (1, 0), (8, 8), (2, 0), (3, 9), (3, 0)]);
    let distracted = |board: &Board| -50 * board.stones(Side::SECOND)[3].count_ones() as i32;
    for (index, mut search) in searches(Bare, distracted).into_iter().enumerate() {
        for level in 2..=4 {
            let request =
                Request::new(&board, Limits::new()).skill(Skill::level(level, 100), level.into());
            assert_eq!(*search.run(request).unwrap().best(), 4, "search {index} at level {level}");
        }
    }
}

#[test]
fn each_level_beats_the_one_below_with_200_moves() {
    let player = |level| {
        let searcher = Searcher::with_options(Bare, evaluate, Options::new().table_mb(1));
        Searching::new(searcher, Limits::new()).skill(Skill::level(level, 100))
    };
    for level in 1..3 {
        let settings = Match::new(&Bare, board_after(&[(7, 7), (7, 8)])).games(if level == 1 {
            200
        } else {
            60
        });
        let tally = settings.play(player(level + 1), player(level), |_| {}).unwrap();
        assert!(tally.elo().low() > 0.0, "level {level}: {tally}");
    }
}

#[test]
fn a_policy_gives_priors_and_deepens_a_search() {
    let (board, limits) =
        (board_after(&[(7, 7), (8, 8), (7, 8), (6, 6), (7, 6)]), Limits::new().nodes(3_000));
    let depths = |searches: Vec<Box<dyn Search<Bare>>>| {
        let depth = |mut search: Box<dyn Search<Bare>>| {
            search.run(Request::new(&board, limits.clone())).unwrap().depth()
        };
        searches.into_iter().map(depth).collect::<Vec<_>>()
    };
    let (wide, narrow) =
        (depths(searches(Bare, evaluate)), depths(searches(Bare, OnePly::new(evaluate))));
    assert!(wide.iter().zip(&narrow).all(|(wide, narrow)| wide < narrow), "{wide:?} {narrow:?}");
    for rave in [false, true] {
        let mut search = MonteCarlo::new(Gomoku, 1).rave(rave).priors(OnePly::new(evaluate));
        assert!(
            [5 * 15 + 7, 9 * 15 + 7]
                .contains(search.search(&board, Limits::new().nodes(3)).unwrap().best())
        );
    }
}

#[test]
fn puct_tries_the_moves_of_a_wide_state_in_the_order_of_their_priors() {
    let prior = |&cell: &u8| 1_000.0 + f32::from(cell.wrapping_mul(37));
    let (board, mut asked) = (Board::default(), Vec::new());
    let model = |batch: &mut [Query<Bare>]| {
        let query = &mut batch[0];
        query.set_priors(prior);
        // Every reply loses for the side that makes it, so each is tried once.
        let reply = (0..225).find(|&cell| has_stone(query.state(), Side::SECOND, cell));
        query.set_value(if reply.is_some() { 1.0 } else { 0.0 });
        asked.extend(reply);
    };
    let request = Request::new(&board, Limits::new().nodes(100).depth(2)).only(|&cell| cell == 0);
    MonteCarlo::new(Bare, 1).model(model).exploration(100.0).run(request).unwrap();
    let mut seen = std::collections::HashSet::new();
    asked.retain(|&cell| seen.insert(cell));
    let mut expected = Vec::from_iter(1..225);
    expected.sort_by(|a, b| prior(b).total_cmp(&prior(a)));
    assert!(asked.len() > 40 && expected.starts_with(&asked), "{asked:?}");
}

#[test]
fn gomoku_ends_as_a_plain_look_along_every_line_says() {
    game_search::Checker::new().games(3).run(&Gomoku, &Board::default()).unwrap();
    let (mut random, mut moves) = (Random::new(1), Vec::new());
    for _ in 0..40 {
        let mut board = Board::default();
        while Gomoku.outcome(&board).is_none() {
            let mover = Gomoku.side_to_move(&board);
            moves.clear();
            Gomoku.legal_moves(&board, &mut moves);
            Gomoku.play(&mut board, random.pick(&moves).unwrap());
            let has = |x: i32, y: i32| {
                (0..15).contains(&x)
                    && (0..15).contains(&y)
                    && has_stone(&board, mover, (15 * y + x) as u8)
            };
            let is_five = |(x, y)| {
                [(1, 0), (0, 1), (1, 1), (1, -1)]
                    .iter()
                    .any(|(dx, dy)| (0..5).all(|n| has(x + n * dx, y + n * dy)))
            };
            let has_five = (0..225).map(|cell| (cell % 15, cell / 15)).any(is_five);
            assert_eq!(
                Gomoku.outcome(&board).is_some_and(|end| end.verdict(mover) == Verdict::Win),
                has_five
            );
        }
    }
}
