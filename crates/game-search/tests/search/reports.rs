//! What a report says: when a search ends early or by itself, after a mistake, and when amended.

use game_search::{
    Evaluator, Game, Limits, Match, Options, Outcome, RandomPlayer, Request, Score, Search,
    SearchError, Searcher, Side, Skill, minimax,
};

use example_games::chess::{Chess, evaluate};
use example_games::sticks::{Pile, Sticks, even};

#[test]
fn a_search_stops_once_it_has_proved_its_score() {
    let report = Searcher::new(Sticks, even).search(&(10, Side::FIRST), Limits::new()).unwrap();
    assert!(report.best_line().is_exact() && report.depth() <= 6, "{report:?}");
}

#[test]
fn a_better_move_from_an_unfinished_depth_is_played() {
    // Depth 1 likes to take one stick. Depth 2 prefers two, and then goes on to look at three.
    let evaluate = |&(sticks, side): &Pile| match (sticks, side) {
        (99, Side::SECOND) => -5,
        (98, Side::FIRST) => -50,
        _ => 0,
    };
    let search = |limits| {
        let mut searcher = Searcher::with_options(Sticks, evaluate, Options::new().table_mb(0));
        searcher.search(&(100, Side::FIRST), limits).unwrap()
    };
    assert_eq!(*search(Limits::new().depth(1)).best(), 1);
    let stopped = search(Limits::new().nodes(search(Limits::new().depth(2)).nodes() - 1));
    assert_eq!((stopped.depth(), *stopped.best()), (1, 2));
}

#[test]
fn a_slice_is_about_as_long_as_asked() {
    let mut searcher = Searcher::new(Sticks, even);
    searcher.start(Request::new(&(1000, Side::FIRST), Limits::new())).unwrap();
    let nodes = [100, 200].map(|slice| searcher.resume(slice).unwrap().nodes());
    assert_eq!(nodes, [100, 300]);
}

#[test]
fn minimax_is_exact_within_its_depth() {
    let is_exact = |depth| {
        let report = minimax(&Sticks, even, &(10, Side::FIRST), depth).unwrap();
        report.best_line().is_exact()
    };
    assert_eq!([4, 5, 10].map(is_exact), [false, true, true]);
}

#[test]
fn an_amended_score_is_no_longer_exact() {
    let report = Searcher::new(Sticks, even).search(&(10, Side::FIRST), Limits::new()).unwrap();
    let is_exact = |score| report.clone().amended(|_| (score, Vec::new())).best_line().is_exact();
    assert_eq!([Score::WinIn(5), Score::WinIn(7)].map(is_exact), [true, false]);
}

#[test]
fn a_weak_player_that_throws_a_win_away_does_not_call_the_state_drawn() {
    // White is a queen ahead. A move of the king stalemates.
    let board = "7k/5Q2/8/8/8/8/8/K7 w - - 0 1".parse().unwrap();
    let choose = |moves: [&'static str; 2], seed| {
        let mut searcher = Searcher::with_options(Chess, evaluate, Options::new().table_mb(0));
        let request = Request::new(&board, Limits::new().depth(1))
            .only(move |mv: &example_games::chess::Move| moves.contains(&mv.to_string().as_str()));
        searcher.run(request.skill(Skill::new(100, 100_000), seed)).unwrap()
    };
    let mut reports = (0..20).map(|seed| choose(["a1a2", "f7f1"], seed));
    let mistake = reports.find(|report| report.best().to_string() == "a1a2").unwrap();
    assert_eq!(mistake.score(), Score::Estimate(0));
    assert_eq!(choose(["a1a2", "a1a2"], 0).score(), Score::Draw);
}

/// Three sides take turns to name a number. Side 0 wants the last one named to be high.
struct ThreeSides;

impl Game for ThreeSides {
    type State = (usize, i32);
    type Move = i32;

    fn legal_moves(&self, _: &(usize, i32), moves: &mut Vec<i32>) {
        moves.extend([1, 2, 3]);
    }
    fn play(&self, state: &mut (usize, i32), number: &i32) {
        *state = ((state.0 + 1) % 3, *number);
    }
    fn side_to_move(&self, state: &(usize, i32)) -> Side {
        Side::new(state.0)
    }
    fn outcome(&self, _: &(usize, i32)) -> Option<Outcome> {
        None
    }
    fn sides(&self) -> usize {
        3
    }
}

struct LastNumber;

impl Evaluator<ThreeSides> for LastNumber {
    fn evaluate(&mut self, _: &ThreeSides, _: &(usize, i32)) -> i32 {
        0
    }
    fn evaluate_for(&mut self, _: &ThreeSides, state: &(usize, i32), side: Side) -> i32 {
        if side == Side::FIRST { state.1 } else { 0 }
    }
}

#[test]
fn with_three_sides_the_score_is_the_evaluation_for_the_root_side() {
    let mut searcher = Searcher::new(ThreeSides, LastNumber);
    let scores =
        [1, 2].map(|depth| searcher.search(&(0, 0), Limits::new().depth(depth)).unwrap().score());
    assert_eq!(scores, [Score::Estimate(3), Score::Estimate(1)]);
    let refusal = Match::new(&ThreeSides, (0, 0)).play(RandomPlayer, RandomPlayer, |_| {});
    assert_eq!(refusal, Err(SearchError::NeedsTwoSides));
}

#[test]
fn scores_are_written_in_words() {
    let words = [Score::WinIn(1), Score::LossIn(2), Score::Loss].map(|score| score.to_string());
    assert_eq!(words, ["win in 1 ply", "loss in 2 plies", "loss"]);
    assert!(Score::LossIn(200) < Score::Loss && Score::Loss < Score::Estimate(i32::MIN));
}
