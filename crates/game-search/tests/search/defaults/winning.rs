//! A player that knows of a win in a game with cycles gets there.

use game_search::{Game, Limits, MonteCarlo, Outcome, Random, Retrograde, Score, Side, Verdict};

use crate::retrograde::web::{Place, Web};

/// The same rules with no key and no repetition rule, so that nothing else ends a cycle.
struct Bare<'a>(&'a Web);

impl Game for Bare<'_> {
    type State = Place;
    type Move = usize;

    fn legal_moves(&self, place: &Place, moves: &mut Vec<usize>) {
        self.0.legal_moves(place, moves);
    }
    fn play(&self, place: &mut Place, to: &usize) {
        self.0.play(place, to);
    }
    fn side_to_move(&self, place: &Place) -> Side {
        self.0.side_to_move(place)
    }
    fn outcome(&self, place: &Place) -> Option<Outcome> {
        self.0.outcome(place)
    }
}

/// Whether the side that starts wins within 300 plies.
fn is_won(game: &Web, mut place: Place, mut choose: impl FnMut(&Place) -> usize) -> bool {
    let side = game.side_to_move(&place);
    for _ in 0..300 {
        if let Some(outcome) = game.outcome(&place) {
            return outcome.verdict(side) == Verdict::Win;
        }
        let mv = choose(&place);
        game.play(&mut place, &mv);
    }
    false
}

#[test]
fn monte_carlo_cashes_a_win_that_it_has_proved() {
    let (mut wins, mut missed, mut random) = (0, 0, Random::new(1));
    for seed in 0..1500 {
        let game = Web::new(seed, 16, 0);
        let table = Retrograde::new(game.clone()).solve_numbered(Limits::new());
        let (table, limits) = (table.unwrap(), Limits::new().nodes(10 + random.below(60)));
        for start in game.places().filter(|place| table.score(place) > Some(Score::Draw)) {
            let (mut search, side) =
                (MonteCarlo::new(Bare(&game), seed), game.side_to_move(&start));
            if search.search(&start, limits.clone()).is_ok_and(|report| report.score().is_win()) {
                // The loser asks the same search, and then delays as long as it can.
                let is_won = is_won(&game, start, |place| {
                    let best = *search.search(place, limits.clone()).unwrap().best();
                    if game.side_to_move(place) == side { best } else { table.best(place).unwrap() }
                });
                wins += 1;
                missed += u32::from(!is_won);
            }
        }
    }
    assert!(wins > 3_000 && missed == 0, "{missed} of {wins} wins were missed");
}

#[test]
fn a_tablebase_wins_what_it_calls_won_or_gives_no_move() {
    for seed in 0..200 {
        let game = Web::new(seed, 24, 100);
        let solve = |analysis: Retrograde<'_, Web>| analysis.solve_numbered(Limits::new()).unwrap();
        let default = solve(Retrograde::new(game.clone()));
        let results = solve(Retrograde::new(game.clone()).distances(false));
        for start in game.places().filter(|place| default.score(place).is_some_and(Score::is_win)) {
            assert!(is_won(&game, start, |place| default.best(place).unwrap()));
            if let Some(to) = results.best(&start) {
                assert!(game.outcome(&(to, start.1)).is_some() && is_won(&game, start, |_| to));
            }
        }
    }
}
