use chinese_checkers::{Blocking, ChineseCheckers, ForeignCamps, Position, Race, Rules};
use game_search::{Checker, Limits, Match, Options, Searcher, Searching};

fn searcher(rules: Rules) -> Searcher<ChineseCheckers, Race> {
    Searcher::with_options(ChineseCheckers::new(rules), Race::new(), Options::new().table_mb(1))
}

fn house_rules() -> [Rules; 6] {
    let [two, three, four, six] = [2, 3, 4, 6].map(|players| Rules::new(players).unwrap());
    [
        two,
        two.army_size(15).unwrap().blocking(Blocking::Swap),
        three.foreign_camps(ForeignCamps::PassThrough),
        three.army_size(15).unwrap().long_hops(true),
        four.foreign_camps(ForeignCamps::Closed),
        six,
    ]
}

#[test]
fn the_checker_finds_no_fault() {
    for rules in house_rules() {
        Checker::new().games(2).run(&ChineseCheckers::new(rules), &Position::start(rules)).unwrap();
    }
}

#[test]
fn computer_players_finish_a_game_under_any_rules() {
    for rules in house_rules() {
        let (mut position, mut searcher) = (Position::start(rules), searcher(rules));
        for _ in 0..120 * rules.player_count() {
            let Ok(report) = searcher.search(&position, Limits::new().depth(3)) else { break };
            position.play(*report.best()).unwrap();
        }
        assert!(position.winner().is_some(), "{rules:?}\n{position}");
    }
}

#[test]
fn depth_3_beats_depth_1() {
    let rules = Rules::default();
    let player = |depth| Searching::new(searcher(rules), Limits::new().depth(depth));
    let game = ChineseCheckers::new(rules);
    let tally = Match::new(&game, Position::start(rules))
        .games(20)
        .play(player(3), player(1), |_| {})
        .unwrap();
    assert!(tally.wins() >= 16, "{tally}");
}

#[test]
fn a_position_of_other_rules_is_refused() {
    let four = Position::start(Rules::new(4).unwrap());
    let refusal = searcher(Rules::default()).search(&four, Limits::new().depth(1));
    assert_eq!(refusal, Err(game_search::SearchError::OtherRules));
}
