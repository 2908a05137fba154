//! The techniques that guess.

use game_search::{
    Game, Limits, Match, Options, Outcome, Request, Score, Search, Searcher, Searching, Side,
};

use example_games::chess::{Chess, PAWN, evaluate};
use example_games::othello::{self, Othello};

pub(crate) const MIDDLE_GAME: &str =
    "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R2QKB1R w KQ - 0 9";

#[test]
fn each_technique_saves_nodes_in_chess() {
    let nodes_to = |depth, options| {
        let mut searcher = Searcher::with_options(Chess, evaluate, options);
        searcher.search(&MIDDLE_GAME.parse().unwrap(), Limits::new().depth(depth)).unwrap().nodes()
    };
    let nodes = |options| nodes_to(7, options);
    let (plain, reduced) = (Options::new, || Options::new().late_move_reductions(true));
    let all = nodes(plain());
    for options in [
        reduced(),
        plain().internal_iterative_reductions(true),
        plain().forward_pruning(10),
        plain().static_pruning(50),
        plain().null_move_pruning(true),
        plain().late_move_pruning(true),
        plain().futility_pruning(80),
    ] {
        assert!(nodes(options.clone()) < all * 9 / 10, "{options:?}");
    }
    assert!(nodes_to(11, reduced().logarithmic_reductions(true)) < nodes_to(11, reduced()));
    assert!(nodes(plain().selective(PAWN)) < all / 10);
}

#[test]
fn every_technique_can_be_turned_off_again() {
    let options = Options::new()
        .selective(PAWN)
        .late_move_reductions(false)
        .logarithmic_reductions(false)
        .internal_iterative_reductions(false)
        .extensions(false)
        .null_move_pruning(false)
        .late_move_pruning(false)
        .without_forward_pruning()
        .without_static_pruning()
        .without_futility_pruning();
    assert_eq!(options, Options::new());
}

#[test]
fn selective_beats_the_defaults_at_equal_nodes() {
    let player = |options: Options| {
        let searcher = Searcher::with_options(Othello, othello::evaluate, options.table_mb(1));
        Searching::new(searcher, Limits::new().nodes(3_000))
    };
    let (selective, plain) =
        (player(Options::new().selective(othello::UNIT)), player(Options::new()));
    let tally =
        Match::new(&Othello, othello::Board::START).games(100).play(selective, plain, |_| {});
    assert!(tally.unwrap().share() > 0.6);
}

#[test]
fn slices_add_up_to_the_very_same_selective_search() {
    let board = MIDDLE_GAME.parse().unwrap();
    let request = || Request::new(&board, Limits::new().nodes(60_000));
    let searcher = || Searcher::with_options(Chess, evaluate, Options::new().selective(PAWN));
    let (mut whole, mut sliced) = (searcher(), searcher());
    // The second search starts from what the first has left.
    for slice in [1, 37] {
        let expected = whole.run(request()).unwrap();
        sliced.start(request()).unwrap();
        let found = std::iter::from_fn(|| sliced.resume(slice).ok())
            .find(|report| report.is_finished())
            .unwrap();
        assert_eq!((found.lines(), found.depth()), (expected.lines(), expected.depth()));
    }
}

/// The first move chooses one of two endless corridors, and all others are forced. In the second,
/// the second side is ahead until its fifth move, which it would rather not make.
struct Zugzwang;

#[derive(Clone, Default)]
struct Walk {
    corridor: u32,
    moves: [u32; 2],
    mover: usize,
}

impl Game for Zugzwang {
    type State = Walk;
    type Move = u32;

    fn legal_moves(&self, walk: &Walk, moves: &mut Vec<u32>) {
        moves.extend(0..if walk.moves[0] == 0 { 2 } else { 1 });
    }
    fn play(&self, walk: &mut Walk, mv: &u32) {
        walk.corridor += mv;
        walk.moves[walk.mover] += 1;
        walk.mover ^= 1;
    }
    fn side_to_move(&self, walk: &Walk) -> Side {
        Side::new(walk.mover)
    }
    fn outcome(&self, _: &Walk) -> Option<Outcome> {
        None
    }
    fn pass(&self, walk: &mut Walk) -> bool {
        walk.mover ^= 1;
        true
    }
}

#[test]
fn a_deeper_search_gets_past_zugzwang() {
    let evaluate = |walk: &Walk| {
        let for_first = walk.corridor as i32 * if walk.moves[1] < 5 { -100 } else { 100 };
        if walk.mover == 0 { for_first } else { -for_first }
    };
    let search = |depth| {
        let options = Options::new().null_move_pruning(true).aspiration(0);
        let mut searcher = Searcher::with_options(Zugzwang, evaluate, options);
        searcher.search(&Walk::default(), Limits::new().depth(depth)).unwrap().score()
    };
    assert_eq!((search(10), search(150)), (Score::Estimate(0), Score::Estimate(100)));
}

/// One move at each step of a corridor, which the first side wins by walking to its end. At
/// `FORK` it may take a draw instead.
struct Corridor;

const FORK: u32 = 240;
const EXIT: u32 = 261;
const DRAWN: u32 = 1000;

impl Game for Corridor {
    type State = u32;
    type Move = u32;

    fn legal_moves(&self, step: &u32, moves: &mut Vec<u32>) {
        moves.extend((*step == FORK).then_some(DRAWN).into_iter().chain([step + 1]));
    }
    fn play(&self, step: &mut u32, next: &u32) {
        *step = *next;
    }
    fn side_to_move(&self, step: &u32) -> Side {
        Side::new(*step as usize % 2)
    }
    fn outcome(&self, step: &u32) -> Option<Outcome> {
        match *step {
            EXIT => Some(Outcome::win(Side::new(0))),
            DRAWN => Some(Outcome::DRAW),
            _ => None,
        }
    }
    fn key(&self, step: &u32) -> Option<u64> {
        Some((*step).into())
    }
}

#[test]
fn a_line_that_was_extended_to_the_ply_cap_is_not_stored_as_deeper() {
    let mut searcher =
        Searcher::with_options(Corridor, |_: &u32| 0, Options::new().extensions(true));
    assert!(!searcher.search(&0, Limits::new().depth(200)).unwrap().score().is_win());
    let report = searcher.search(&FORK, Limits::new().depth(30)).unwrap();
    assert_eq!(report.score(), Score::WinIn(EXIT - FORK));
}
