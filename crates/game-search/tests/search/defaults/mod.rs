//! The ordinary call, with no setting changed, gives a right answer or an error.

mod keys;
mod long_games;
mod ranges;
mod slow_evaluator;
mod winning;

use game_search::{
    BestReply, Expectimax, Game, Limits, Match, MaxN, MonteCarlo, Outcome, RandomPlayer, Searcher,
    Side, Solver, check, minimax,
};

/// The seats move in turn, and the last one wins.
#[derive(Clone, Copy)]
struct Seats {
    seats: usize,
    declared: usize,
    repetition_limit: Option<u32>,
}

impl Game for Seats {
    type State = usize;
    type Move = ();

    fn legal_moves(&self, _: &usize, moves: &mut Vec<()>) {
        moves.push(());
    }
    fn play(&self, seat: &mut usize, (): &()) {
        *seat += 1;
    }
    fn side_to_move(&self, &seat: &usize) -> Side {
        Side::new(seat % self.seats)
    }
    fn outcome(&self, &seat: &usize) -> Option<Outcome> {
        (seat == self.seats).then(|| Outcome::win(Side::new(seat - 1)))
    }
    fn sides(&self) -> usize {
        self.declared
    }
    fn repetition_limit(&self) -> Option<u32> {
        self.repetition_limit
    }
}

fn assert_refused_everywhere(game: Seats, seat: usize, cause: &str) {
    let (even, limits) = (|_: &usize| 0, Limits::new);
    let errors = [
        Searcher::new(game, even).search(&seat, limits()).err(),
        Expectimax::new(game, even).search(&seat, limits()).err(),
        BestReply::new(game, even).search(&seat, limits()).err(),
        MaxN::new(game, even).search(&seat, limits()).err(),
        MonteCarlo::new(game, 0).search(&seat, limits()).err(),
        minimax(&game, even, &seat, 40).err(),
    ];
    for error in errors {
        assert!(error.as_ref().is_some_and(|error| error.to_string().contains(cause)), "{error:?}");
    }
    assert!(Solver::new(game).solve(&seat, limits()).is_err());
    let standings = Match::new(&game, 0).play_many(&mut [RandomPlayer; 40], |_| {});
    assert!(standings.unwrap_err().to_string().contains(cause));
    assert!(check(&game, &0).is_err());
}

#[test]
fn a_game_has_from_1_to_32_sides() {
    let seats = |seats| Seats { seats, declared: seats, repetition_limit: None };
    assert_refused_everywhere(seats(33), 0, "from 1 to 32");
    assert_refused_everywhere(Seats { declared: 0, ..seats(1) }, 0, "from 1 to 32");
    check(&seats(32), &0).unwrap();
    let report = MaxN::new(seats(32), |_: &usize| 0).search(&0, Limits::new());
    assert!(report.unwrap().score().is_loss());
}

#[test]
fn a_side_that_the_game_does_not_declare_is_refused() {
    let game = Seats { seats: 3, declared: 2, repetition_limit: None };
    assert_refused_everywhere(game, 2, "side 2 is to move");
}

#[test]
fn a_repetition_rule_without_keys_is_refused() {
    let game = Seats { seats: 2, declared: 2, repetition_limit: Some(3) };
    assert_refused_everywhere(game, 0, "implement Game::key");
}
