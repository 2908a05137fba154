//! What a win is worth beside the evaluations, in the searches that average them.

use game_search::{
    BestReply, Expectimax, Limits, Match, MaxN, MonteCarlo, Score, Searcher, Searching, Side,
};

use example_games::pig::{Action, Lead, Pig, Table, evaluate};
use example_games::sticks::{Pile, Sticks};

const PIG: Pig = Pig::to(100);

#[test]
fn a_remote_chance_of_winning_does_not_outweigh_the_evaluation() {
    let (table, limits) = (Table::new([0, 0], 60), || Limits::new().depth(16));
    let reports = [
        Expectimax::new(PIG, Lead).search(&table, limits()),
        BestReply::new(PIG, Lead).search(&table, limits()),
        MaxN::new(PIG, Lead).search(&table, limits()),
    ];
    assert_eq!(reports.map(|report| *report.unwrap().best()), [Action::Hold; 3]);
}

#[test]
fn more_depth_does_not_weaken_the_default_player() {
    let player = |depth| {
        Searching::new(Expectimax::new(PIG, evaluate).table_mb(1), Limits::new().depth(depth))
    };
    let tally = Match::new(&PIG, Table::START).games(40).play(player(16), player(4), |_| {});
    let tally = tally.unwrap();
    assert!(tally.share() > 0.45, "{tally}");
}

#[test]
fn an_evaluation_beyond_max_value_is_not_clamped() {
    let table = Table::new([40, 0], 5);
    let reports = [
        Expectimax::new(PIG, Lead).max_value(10).search(&table, Limits::new().depth(4)),
        MaxN::new(PIG, Lead).max_value(10).search(&table, Limits::new().depth(4)),
        MonteCarlo::new(PIG, 0).evaluator(Lead, 10).search(&table, Limits::new().nodes(500)),
        game_search::expectimax(&PIG, Lead, &table, 4, 10),
    ];
    for report in reports.map(Result::unwrap) {
        assert!(matches!(report.score(), Score::Estimate(600..850)), "{report:?}");
        assert_eq!(*report.best(), Action::Roll);
    }
}

/// Gives every state the same value, for the first side.
struct Constant(i32);

impl game_search::Evaluator<Sticks> for Constant {
    fn evaluate(&mut self, _: &Sticks, &(_, side): &Pile) -> i32 {
        if side == Side::FIRST { self.0 } else { -self.0 }
    }
}

#[test]
fn a_changed_evaluator_does_not_meet_its_old_values() {
    let (mut search, pile) = (Searcher::new(Sticks, Constant(50)), (1000, Side::FIRST));
    search.search(&pile, Limits::new().depth(12)).unwrap();
    search.evaluator_mut().0 = 7;
    assert_eq!(search.search(&pile, Limits::new().depth(6)).unwrap().score(), Score::Estimate(7));
}
