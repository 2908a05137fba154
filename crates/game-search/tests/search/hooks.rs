//! What `is_forcing`, `is_threatened` and a careless key do to a search.

use game_search::{Game, Limits, Options, Outcome, Score, Searcher, Side};

/// The first side has `WIDTH` moves at every turn and the second has two. Nothing ever happens,
/// except that the last move of the first side's second turn gains 1,000 a ply later.
#[derive(Clone, Copy, Default)]
struct LateGain {
    names_the_move: bool,
    names_the_threat: bool,
    /// Gives states with different numbers of moves the same key.
    has_colliding_keys: bool,
}

const WIDTH: usize = 30;

impl Game for LateGain {
    type State = Vec<usize>;
    type Move = usize;

    fn legal_moves(&self, played: &Vec<usize>, moves: &mut Vec<usize>) {
        moves.extend(0..if played.len().is_multiple_of(2) { WIDTH } else { 2 });
    }
    fn play(&self, played: &mut Vec<usize>, mv: &usize) {
        played.push(*mv);
    }
    fn side_to_move(&self, played: &Vec<usize>) -> Side {
        Side::new(played.len() % 2)
    }
    fn outcome(&self, _: &Vec<usize>) -> Option<Outcome> {
        None
    }
    fn key(&self, played: &Vec<usize>) -> Option<u64> {
        (self.has_colliding_keys && matches!(played[..], [1] | [_, _])).then_some(0)
    }
    fn is_forcing(&self, played: &Vec<usize>, &mv: &usize) -> bool {
        self.names_the_move && played.len() == 2 && mv == WIDTH - 1
    }
    fn is_threatened(&self, played: &Vec<usize>) -> bool {
        self.names_the_threat && matches!(played[..], [_, _, last] if last == WIDTH - 1)
    }
}

/// Only after the second of the first moves, so that the gain lies off the principal variation.
fn evaluate(played: &[usize]) -> i32 {
    let for_first = if matches!(played, [1, _, mv, _, ..] if *mv == WIDTH - 1) { 1000 } else { 0 };
    if played.len().is_multiple_of(2) { for_first } else { -for_first }
}

fn sees_gain(game: LateGain, options: Options, depth: u32) -> bool {
    let mut searcher =
        Searcher::with_options(game, |played: &Vec<usize>| evaluate(played), options.table_mb(1));
    searcher.search(&Vec::new(), Limits::new().depth(depth)).unwrap().score()
        == Score::Estimate(1000)
}

#[test]
fn a_forcing_move_is_neither_pruned_nor_reduced() {
    let forcing = LateGain { names_the_move: true, ..LateGain::default() };
    assert!(sees_gain(LateGain::default(), Options::new(), 4));
    for options in [
        Options::new().late_move_pruning(true),
        Options::new().futility_pruning(0),
        Options::new().late_move_reductions(true),
    ] {
        assert!(!sees_gain(LateGain::default(), options.clone(), 4), "{options:?}");
        assert!(sees_gain(forcing, options.clone(), 4), "{options:?}");
    }
}

#[test]
fn a_forcing_move_or_a_threat_is_extended_by_a_ply() {
    let extended = || Options::new().extensions(true);
    assert!(!sees_gain(LateGain::default(), extended(), 3));
    for game in [
        LateGain { names_the_move: true, ..LateGain::default() },
        LateGain { names_the_threat: true, ..LateGain::default() },
    ] {
        assert!(sees_gain(game, extended(), 3) && !sees_gain(game, Options::new(), 3));
    }
}

#[test]
fn colliding_keys_never_give_an_illegal_move() {
    let game = LateGain { has_colliding_keys: true, ..LateGain::default() };
    let prefers_high_moves = |played: &Vec<usize>| {
        played.iter().step_by(2).sum::<usize>() as i32
            * if played.len().is_multiple_of(2) { 1 } else { -1 }
    };
    let mut searcher = Searcher::with_options(game, prefers_high_moves, Options::new().table_mb(1));
    let report = searcher.search(&Vec::new(), Limits::new().depth(4)).unwrap();
    assert!(report.best_line().moves().iter().skip(1).step_by(2).all(|&reply| reply < 2));
}
