//! The checker, on a game with one fault at a time.

use std::cell::Cell;
use std::ops::RangeInclusive;

use game_search::{Checker, Game, Outcome, Random, Score, Side, check};
use proptest::prelude::*;

use crate::arbitrary_game::{Graph, graphs};
use crate::config;
use crate::repetition::{Corridor, Token};

/// Take one to three sticks, and win by taking the last.
struct Sticks(Option<&'static str>, Cell<u32>);

impl Sticks {
    fn has(&self, fault: &'static str) -> bool {
        self.0 == Some(fault)
    }
}

impl Game for Sticks {
    type State = (u32, usize);
    type Move = u32;

    fn legal_moves(&self, state: &(u32, usize), moves: &mut Vec<u32>) {
        moves.extend(1..=state.0.min(3));
        if self.has("unrepeatable") && self.1.replace(self.1.get() + 1).is_multiple_of(2) {
            moves.reverse();
        }
    }
    fn play(&self, state: &mut (u32, usize), take: &u32) {
        *state = (state.0 - take, 1 - state.1);
    }
    fn side_to_move(&self, state: &(u32, usize)) -> Side {
        Side::new(state.1 + usize::from(self.has("side")))
    }
    fn outcome(&self, state: &(u32, usize)) -> Option<Outcome> {
        (state.0 == 0 && !self.has("stuck")).then(|| Outcome::loss(self.side_to_move(state)))
    }
    fn key(&self, state: &(u32, usize)) -> Option<u64> {
        Some(u64::from(2 * state.0) + if self.has("key") { 0 } else { state.1 as u64 })
    }
    fn symmetric_key(&self, state: &(u32, usize)) -> Option<u64> {
        Some(u64::from(1000 + if self.has("symmetric-key") { state.0 / 2 } else { state.0 }))
    }
    fn tactical_moves(&self, _: &(u32, usize), moves: &mut Vec<u32>) {
        moves.extend(self.has("illegal-move").then_some(3));
    }
    fn candidate_moves(&self, state: &(u32, usize), moves: &mut Vec<u32>) {
        moves.push(if self.has("candidates") { 1 } else { (state.0 % 4).max(1) });
    }
    fn bounds(&self, state: &(u32, usize)) -> RangeInclusive<Score> {
        let soonest = state.0.div_ceil(if self.has("bounds") { 2 } else { 3 });
        Score::LossIn(soonest)..=Score::WinIn(soonest)
    }
    fn plies_to_draw(&self, state: &(u32, usize)) -> Option<u32> {
        self.has("draws").then(|| state.0.saturating_sub(5))
    }
    fn pass(&self, state: &mut (u32, usize)) -> bool {
        state.1 ^= usize::from(!self.has("pass"));
        // A pass would expose that fault first.
        !self.has("key")
    }
    fn playout(
        &self,
        _: &mut (u32, usize),
        _: &mut Random,
        played: &mut Vec<(Side, usize)>,
    ) -> Option<Outcome> {
        let id =
            if self.has("playout-unrepeatable") { self.1.replace(self.1.get() + 1) } else { 0 };
        played.push((Side::new(2 * usize::from(self.has("playout-side"))), id as usize));
        None
    }
    fn can_undo(&self) -> bool {
        true
    }
    fn undo(&self, state: &mut (u32, usize), take: &u32) {
        *state = (state.0 + take, if self.has("undo") { state.1 } else { 1 - state.1 });
    }
}

#[test]
fn each_fault_is_found_and_explained() {
    check(&Sticks(None, Cell::new(0)), &(15, 0)).unwrap();
    for (kind, words) in [
        ("stuck", "give a move that passes"),
        ("side", "gives side 2, but sides gives 2"),
        ("unrepeatable", "another order"),
        ("key", "but different sides to move"),
        ("symmetric-key", "has the same symmetric key"),
        ("undo", "playing 1 and undoing it leaves (15, 1)"),
        ("illegal-move", "tactical_moves gives 3"),
        ("candidates", "but a move left out gets a win"),
        ("bounds", "with best play the mover gets a win in"),
        ("draws", "plies_to_draw gives 0"),
        ("pass", "side 0 is still to move"),
        ("playout-unrepeatable", "all its randomness from its argument"),
        ("playout-side", "among its moves, but sides gives 2"),
    ] {
        let fault = check(&Sticks(Some(kind), Cell::new(0)), &(15, 0)).unwrap_err();
        assert_eq!(fault.code(), kind.trim_start_matches("playout-"), "{fault}");
        assert!(
            fault.to_string().contains(words) && fault.to_string().contains("after the moves ["),
            "{fault}"
        );
    }
}

/// Its key is updated move by move, and `pass` forgets to.
struct StaleKey;

impl Game for StaleKey {
    type State = (usize, u64);
    type Move = ();

    fn legal_moves(&self, _: &(usize, u64), moves: &mut Vec<()>) {
        moves.push(());
    }
    fn play(&self, state: &mut (usize, u64), _: &()) {
        *state = (1 - state.0, state.1 + 1);
    }
    fn side_to_move(&self, state: &(usize, u64)) -> Side {
        Side::new(state.0)
    }
    fn outcome(&self, _: &(usize, u64)) -> Option<Outcome> {
        None
    }
    fn key(&self, state: &(usize, u64)) -> Option<u64> {
        Some(state.1)
    }
    fn pass(&self, state: &mut (usize, u64)) -> bool {
        state.0 = 1 - state.0;
        true
    }
}

#[test]
fn a_pass_must_change_the_key() {
    let fault = check(&StaleKey, &(0, 7)).unwrap_err();
    assert_eq!(fault.code(), "pass");
    assert!(fault.to_string().contains("the key is still 0x7"), "{fault}");
}

/// Counts down to 0. The two states of `same` have one key.
struct SharedKey {
    same: (u32, u32),
}

impl Game for SharedKey {
    type State = u32;
    type Move = u32;

    fn legal_moves(&self, left: &u32, moves: &mut Vec<u32>) {
        moves.push(left - 1);
    }
    fn play(&self, left: &mut u32, next: &u32) {
        *left = *next;
    }
    fn side_to_move(&self, _: &u32) -> Side {
        Side::FIRST
    }
    fn outcome(&self, left: &u32) -> Option<Outcome> {
        (*left == 0).then_some(Outcome::DRAW)
    }
    fn key(&self, &left: &u32) -> Option<u64> {
        Some(if left == self.same.0 { self.same.1 } else { left }.into())
    }
}

#[test]
fn states_with_one_key_must_have_the_same_outcome_and_moves() {
    for (same, words) in [((0, 5), "different outcomes"), ((2, 5), "different legal moves")] {
        let fault = check(&SharedKey { same }, &9).unwrap_err();
        assert!(format!("{fault:?}").contains(words), "{fault}");
    }
}

#[test]
fn the_settings_decide_which_games_are_played() {
    let run = |checker: Checker| checker.run(&Sticks(Some("stuck"), Cell::new(0)), &(15, 0));
    // The fault shows when the last stick is taken, which needs five plies at least.
    assert!(run(Checker::new().games(2_000).max_plies(4)).is_ok());
    assert!(run(Checker::new().games(2_000).max_plies(5)).is_err());
    assert_ne!(run(Checker::new().seed(1)), run(Checker::new().seed(2)));
}

#[test]
fn a_game_with_repetition_and_a_count_passes() {
    check(&Corridor { length: 4, last_ply: 9 }, &Token { place: 0, ply: 0 }).unwrap();
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_sound_game_is_never_accused(graph in prop_oneof![graphs(2..=4), graphs(2..=2).prop_map(Graph::with_knowledge)]) {
        prop_assert_eq!(Checker::new().games(10).run(&graph, &vec![0]), Ok(()));
    }
}

/// Ends after three plies. A move counts each time that it is made or compared.
struct Wide<'a>(usize, &'a Cell<u64>);

#[derive(Clone, Debug)]
struct Counted<'a>(u64, &'a Cell<u64>);

impl PartialEq for Counted<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.1.set(self.1.get() + 1);
        self.0 == other.0
    }
}

impl<'a> Game for Wide<'a> {
    type State = (u64, usize);
    type Move = Counted<'a>;

    fn legal_moves(&self, _: &(u64, usize), moves: &mut Vec<Counted<'a>>) {
        self.1.set(self.1.get() + self.0 as u64);
        moves.extend((0..self.0 as u64).map(|index| Counted(index, self.1)));
    }
    fn play(&self, state: &mut (u64, usize), mv: &Counted<'a>) {
        *state = (state.0 << 16 | mv.0, state.1 + 1);
    }
    fn side_to_move(&self, state: &(u64, usize)) -> Side {
        Side::new(state.1 % 2)
    }
    fn outcome(&self, state: &(u64, usize)) -> Option<Outcome> {
        (state.1 == 3).then_some(Outcome::DRAW)
    }
    fn key(&self, state: &(u64, usize)) -> Option<u64> {
        Some(state.0 << 2 | state.1 as u64)
    }
    fn candidate_moves(&self, state: &(u64, usize), moves: &mut Vec<Counted<'a>>) {
        self.legal_moves(state, moves);
        moves.reverse();
        moves.pop();
    }
}

#[test]
fn the_work_is_linear_in_the_number_of_moves() {
    let [few, many] = [1_000, 10_000].map(|moves| {
        let work = Cell::new(0);
        Checker::new().games(2).run(&Wide(moves, &work), &(0, 0)).unwrap();
        work.get()
    });
    assert!(many <= 11 * few, "{few} and {many}");
}

/// Never ends and never repeats. Its states of 100 KB note how many of them exist at once.
struct Large<'a>(&'a Cell<usize>);

#[derive(Clone, Debug, PartialEq)]
struct Tracked(u64, std::rc::Rc<()>, [u8; 100_000]);

impl Game for Large<'_> {
    type State = Tracked;
    type Move = u64;

    fn legal_moves(&self, _: &Tracked, moves: &mut Vec<u64>) {
        moves.extend(1..4);
    }
    fn play(&self, state: &mut Tracked, mv: &u64) {
        self.0.set(self.0.get().max(std::rc::Rc::strong_count(&state.1)));
        state.0 = state.0.wrapping_mul(0x2545_f491_4f6c_dd1d).wrapping_add(*mv);
    }
    fn side_to_move(&self, _: &Tracked) -> Side {
        Side::FIRST
    }
    fn outcome(&self, _: &Tracked) -> Option<Outcome> {
        None
    }
    fn key(&self, state: &Tracked) -> Option<u64> {
        Some(state.0)
    }
    fn symmetric_key(&self, state: &Tracked) -> Option<u64> {
        Some(!state.0)
    }
}

#[test]
fn only_a_few_states_are_kept_at_once() {
    let (most, start) = (Cell::new(0), Tracked(1, Default::default(), [0; 100_000]));
    Checker::new().games(2).max_plies(20).run(&Large(&most), &start).unwrap();
    assert!(most.get() <= 12, "{} states", most.get());
}
