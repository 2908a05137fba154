//! Once a game is over, `side_to_move` may give any side.

use game_search::{
    BestReply, Expectimax, Game, Limits, MaxN, MonteCarlo, NumberedGame, Outcome, Retrograde,
    Score, Searcher, Side, Solver, WithTablebase, minimax,
};

use example_games::sticks::{Pile, Sticks, even};

/// [`Sticks`] with a fixed side to move at the end. Both sides share a symmetric key.
#[derive(Clone, Copy)]
struct EndsWith {
    side: Side,
    shares_numbers: bool,
}

impl Game for EndsWith {
    type State = Pile;
    type Move = u32;

    fn legal_moves(&self, pile: &Pile, moves: &mut Vec<u32>) {
        Sticks.legal_moves(pile, moves);
    }
    fn play(&self, pile: &mut Pile, take: &u32) {
        Sticks.play(pile, take);
    }
    fn side_to_move(&self, &(sticks, side): &Pile) -> Side {
        if sticks == 0 { self.side } else { side }
    }
    fn outcome(&self, pile: &Pile) -> Option<Outcome> {
        Sticks.outcome(pile)
    }
    fn key(&self, pile: &Pile) -> Option<u64> {
        Sticks.key(pile)
    }
    fn symmetric_key(&self, &(sticks, _): &Pile) -> Option<u64> {
        Some(sticks.into())
    }
}

impl NumberedGame for EndsWith {
    fn state_count(&self) -> u64 {
        1000
    }
    fn number(&self, pile: &Pile) -> Option<u64> {
        if self.shares_numbers { self.symmetric_key(pile) } else { self.key(pile) }
    }
    fn state(&self, number: u64) -> Option<Pile> {
        let per_pile = if self.shares_numbers { 1 } else { 2 };
        Some(((number / per_pile) as u32, Side::new((number % per_pile) as usize)))
    }
    fn predecessors(&self, &(sticks, side): &Pile, piles: &mut Vec<Pile>) {
        piles.extend((sticks < 20).then_some((sticks + 1, side.opponent())));
    }
}

fn games() -> [EndsWith; 4] {
    [0, 1, 2, 31].map(|side| EndsWith { side: Side::new(side), shares_numbers: false })
}

/// Each start with its value: the winner always leaves a multiple of four.
fn piles() -> impl Iterator<Item = (Pile, Score)> {
    (1..8).flat_map(|sticks| {
        let plies = sticks / 4 * 2;
        let score = if sticks % 4 == 0 { Score::LossIn(plies) } else { Score::WinIn(plies + 1) };
        [Side::FIRST, Side::SECOND].map(|side| ((sticks, side), score))
    })
}

#[test]
fn no_search_minds_the_side() {
    let limits = || Limits::new().depth(9).nodes(5000);
    for (game, (pile, truth)) in games().into_iter().flat_map(|it| piles().map(move |at| (it, at)))
    {
        let exact = [
            minimax(&game, even, &pile, 9).unwrap().score(),
            Searcher::new(game, even).search(&pile, limits()).unwrap().score(),
            Solver::new(game).solve(&pile, Limits::new()).unwrap().score().unwrap(),
        ];
        assert_eq!(exact, [truth; 3], "{}", game.side);
        for report in [
            MonteCarlo::new(game, 0).search(&pile, limits()),
            Expectimax::new(game, even).search(&pile, limits()),
            BestReply::new(game, even).search(&pile, limits()),
            MaxN::new(game, even).search(&pile, limits()),
        ] {
            assert!(pile.0 % 4 == 0 || *report.unwrap().best() == pile.0 % 4, "{}", game.side);
        }
    }
}

#[test]
fn no_tablebase_minds_the_side() {
    for game in games() {
        let analysis = || Retrograde::new(game);
        let by_keys = analysis().solve(&(9, Side::FIRST), Limits::new()).unwrap();
        let distances = analysis().solve_numbered(Limits::new()).unwrap();
        let results = analysis().distances(false).solve_numbered(Limits::new()).unwrap();
        for (pile, truth) in piles() {
            assert_eq!([by_keys.score(&pile), distances.score(&pile)], [Some(truth); 2]);
            let result = if pile.0 % 4 == 0 { Score::Loss } else { Score::Win };
            assert_eq!(results.score(&pile), Some(result));
            if pile.0 % 4 > 0 {
                assert_eq!(
                    [by_keys.best_moves(&pile), distances.best_moves(&pile)],
                    [[pile.0 % 4]; 2]
                );
                assert_eq!(results.best(&pile), (pile.0 < 4).then_some(pile.0));
            }
            let mut searcher = Searcher::new(game, WithTablebase::new(&by_keys, even));
            assert_eq!(searcher.search(&pile, Limits::new().depth(2)).unwrap().score(), truth);
        }
    }
}

#[test]
fn finished_states_with_one_number_and_different_results_are_refused() {
    for game in games() {
        let analysis = Retrograde::new(EndsWith { shares_numbers: true, ..game });
        let message = analysis.solve_numbered(Limits::new()).unwrap_err().to_string();
        assert!(message.contains("share the number 0"), "{message}");
    }
}
