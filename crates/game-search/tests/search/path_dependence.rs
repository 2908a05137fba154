//! What the game, the evaluator or the table knows of a state can be wrong on one path to it. Random
//! games seldom show this, so these are drawn by hand.

use std::ops::RangeInclusive;

use game_search::{
    Evaluator, Game, Limits, Options, Outcome, Request, Score, Search, Searcher, Side, Solver,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hint {
    Bounds,
    Candidates,
    KnownScore,
}

/// After two forced moves, `winner` walks from 2 to 6, by way of 3 or more slowly by 4 and 5.
/// State 1 is the other side's move, so that something is known for the loser too.
#[derive(Clone, Copy)]
struct TwoRoutes {
    winner: Side,
    hint: Hint,
}

const MOVES: [&[usize]; 7] = [&[1], &[2], &[3, 4], &[6], &[5], &[6], &[]];
const PLIES_LEFT: [u32; 6] = [4, 3, 2, 1, 2, 1];

impl TwoRoutes {
    /// For the mover, if the game began here.
    fn score(&self, state: usize) -> Score {
        let win = Score::WinIn(PLIES_LEFT[state]);
        if self.side_to_move(&state) == self.winner { win } else { -win }
    }
}

impl Game for TwoRoutes {
    type State = usize;
    type Move = usize;

    fn legal_moves(&self, state: &usize, moves: &mut Vec<usize>) {
        moves.extend(MOVES[*state]);
    }
    fn play(&self, state: &mut usize, next: &usize) {
        *state = *next;
    }
    fn side_to_move(&self, state: &usize) -> Side {
        match state {
            0 => Side::FIRST,
            1 => self.winner.opponent(),
            _ => self.winner,
        }
    }
    fn outcome(&self, state: &usize) -> Option<Outcome> {
        MOVES[*state].is_empty().then_some(Outcome::win(self.winner))
    }
    fn key(&self, state: &usize) -> Option<u64> {
        Some(*state as u64)
    }
    fn repetition_limit(&self) -> Option<u32> {
        Some(3)
    }
    fn bounds(&self, state: &usize) -> RangeInclusive<Score> {
        match self.hint {
            Hint::Bounds => self.score(*state)..=self.score(*state),
            _ => Score::LossIn(1)..=Score::WinIn(1),
        }
    }
    fn candidate_moves(&self, state: &usize, moves: &mut Vec<usize>) {
        self.legal_moves(state, moves);
        if self.hint == Hint::Candidates {
            moves.truncate(1);
        }
    }
}

struct Tablebase;

impl Evaluator<TwoRoutes> for Tablebase {
    fn evaluate(&mut self, _: &TwoRoutes, _: &usize) -> i32 {
        0
    }
    fn known_score(&mut self, game: &TwoRoutes, state: &usize) -> Option<Score> {
        (game.hint == Hint::KnownScore).then(|| game.score(*state))
    }
}

fn search(game: TwoRoutes, history: &[usize], limits: Limits) -> Score {
    let mut searcher = Searcher::with_options(game, Tablebase, Options::new().table_mb(1));
    searcher.run(Request::new(&0, limits).history(history)).unwrap().score()
}

#[test]
fn the_game_so_far_overrules_every_hint() {
    for hint in [Hint::Bounds, Hint::Candidates, Hint::KnownScore] {
        for winner in [Side::FIRST, Side::SECOND] {
            let game = TwoRoutes { winner, hint };
            let mut solver = Solver::new(game).table_mb(1);
            for (history, for_winner) in [
                (&[][..], Score::WinIn(4)),
                (&[3, 3], Score::WinIn(5)),
                (&[3, 3, 5, 5], Score::Draw),
                (&[], Score::WinIn(4)),
            ] {
                let expected = if winner == Side::FIRST { for_winner } else { -for_winner };
                let solution =
                    solver.solve_request(Request::new(&0, Limits::new()).history(history));
                assert_eq!(solution.unwrap().score(), Some(expected), "{hint:?} {history:?}");
                assert_eq!(search(game, history, Limits::new()), expected, "{hint:?} {history:?}");
            }
        }
    }
}

#[test]
fn a_known_result_that_may_be_spoilt_is_the_largest_estimate_less_its_distance() {
    for (winner, sign) in [(Side::FIRST, 1), (Side::SECOND, -1)] {
        let game = TwoRoutes { winner, hint: Hint::KnownScore };
        let score = search(game, &[3, 3], Limits::new().depth(1));
        assert_eq!(score, Score::Estimate(sign * (Score::MAX_ESTIMATE - 3)));
    }
}

/// One side must reach `GOAL` before a count of three plies runs out. `WAY_BACK` and `RESET` restart
/// the count.
struct ResettingLoop {
    repetition_limit: u32,
}

const START: usize = 0;
const DETOUR: usize = 1;
const JUNCTION: usize = 2;
const RESET: usize = 3;
const WAY_BACK: usize = 4;
const GOAL: usize = 5;
const COUNT: u32 = 3;

impl Game for ResettingLoop {
    /// The place, and the plies since the count began.
    type State = (usize, u32);
    type Move = usize;

    fn legal_moves(&self, &(place, _): &(usize, u32), moves: &mut Vec<usize>) {
        moves.extend(match place {
            START => &[RESET, DETOUR][..],
            DETOUR | RESET => &[JUNCTION],
            JUNCTION => &[GOAL, WAY_BACK],
            _ => &[RESET],
        });
    }
    fn play(&self, state: &mut (usize, u32), &next: &usize) {
        *state = (next, if next == RESET || next == WAY_BACK { 0 } else { state.1 + 1 });
    }
    fn side_to_move(&self, _: &(usize, u32)) -> Side {
        Side::FIRST
    }
    fn outcome(&self, &(place, plies): &(usize, u32)) -> Option<Outcome> {
        let drawn = (plies == COUNT).then_some(Outcome::DRAW);
        drawn.or((place == GOAL).then_some(Outcome::win(Side::FIRST)))
    }
    fn key(&self, &(place, _): &(usize, u32)) -> Option<u64> {
        Some(place as u64)
    }
    fn repetition_limit(&self) -> Option<u32> {
        Some(self.repetition_limit)
    }
    fn plies_to_draw(&self, &(_, plies): &(usize, u32)) -> Option<u32> {
        Some(COUNT - plies)
    }
}

/// After the detour, only a second visit to the junction leaves enough plies. The win from `RESET`
/// that the first search stores makes that visit, which one of the two rules calls a draw.
#[test]
fn a_stored_win_is_not_trusted_after_a_cycle_has_reset_the_count() {
    for (repetition_limit, after_detour) in [(2, Score::Draw), (3, Score::WinIn(6))] {
        let game = ResettingLoop { repetition_limit };
        let request =
            |first, limits| Request::new(&(START, 0), limits).only(move |&mv| mv == first);
        // The first search is stopped at each point, since a later bound may replace the win.
        for nodes in 0..20 {
            let mut solver = Solver::new(&game).table_mb(1);
            solver.solve_request(request(RESET, Limits::new().nodes(nodes))).unwrap();
            let solution = solver.solve_request(request(DETOUR, Limits::new())).unwrap();
            assert_eq!(solution.score(), Some(after_detour));

            let mut searcher = Searcher::with_options(&game, |_: &_| 0, Options::new().table_mb(1));
            searcher.run(request(RESET, Limits::new().nodes(nodes))).unwrap();
            assert_eq!(searcher.run(request(DETOUR, Limits::new())).unwrap().score(), after_detour);
        }
    }
}
