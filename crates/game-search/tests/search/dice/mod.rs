//! The searches that handle chance, held to backward induction on seeded random games.

mod faults;
mod oracle;
pub(crate) mod pig;
mod random_game;
mod twenty_forty_eight;

use game_search::{
    BestReply, Expectimax, Limits, MaxN, MonteCarlo, Query, Report, Request, Score, Search, Skill,
    TableHits, expectimax,
};
use proptest::prelude::*;

use crate::config;
use crate::soundness::Choices;
use oracle::{Truth, verdict_of};
use random_game::{DiceGame, Estimates};

const MAX_VALUES: [i32; 4] = [100, 1000, 1, Score::MAX_ESTIMATE];
/// No game without cycles is longer.
const WHOLE_GAME: u32 = 40;

fn bytes() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u8>(), 1000)
}

#[track_caller]
fn assert_worth(score: Score, expected: f64, max: i32) {
    let value = score.estimate().unwrap_or(if score.is_win() { max } else { -max });
    assert!((f64::from(value) - expected).abs() < 0.501, "{score} should be {expected}");
}

fn in_slices(
    mut resume: impl FnMut() -> Report<usize>,
    check: impl Fn(&Report<usize>),
) -> Report<usize> {
    std::iter::repeat_with(&mut resume).inspect(check).find(Report::is_finished).unwrap()
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn pruned_expectimax_equals_the_plain_one_and_the_definition(bytes in bytes()) {
        let choices = &mut Choices(&bytes);
        let (has_cycles, max) = (choices.one_in(2), choices.pick(&MAX_VALUES));
        let game = DiceGame::new(choices, has_cycles).within(max);
        let mut search = Expectimax::new(&game, Estimates).max_value(max as u32)
            .table_mb(choices.below(2)).table_hits(TableHits::EqualDepth).threads(choices.pick(&[1, 1, 2, 3]));
        for root in game.roots().take(4) {
            let (depth, side) = (1 + choices.below(9) as u32, game.vertices[root].mover);
            let plain = expectimax(&&game, Estimates, &root, depth, max as u32).unwrap();
            assert_worth(plain.score(), game.expected(side, depth, max)[root], max);
            Truth::new(&game, root).assert_paranoid(&plain);

            let request = Request::new(&root, Limits::new().depth(depth)).lines(choices.pick(&[1, 1, 2, 9]));
            let pruned = search.run(request).unwrap();
            let after = game.expected(side, depth - 1, max);
            for line in pruned.lines() {
                assert_worth(line.score(), after[game.vertices[root].edges[*line.first()]], max);
            }
            match (pruned.score().estimate(), plain.score().estimate()) {
                // A half may be rounded either way.
                (Some(pruned), Some(plain)) => prop_assert!(pruned.abs_diff(plain) <= 1),
                _ => prop_assert_eq!(pruned.score(), plain.score()),
            }
        }
    }

    #[test]
    fn expectimax_solves_a_finite_game_and_finds_every_certain_result(bytes in bytes()) {
        let choices = &mut Choices(&bytes);
        let max = choices.pick(&MAX_VALUES);
        let game = DiceGame { has_keys: true, ..DiceGame::new(choices, false).within(max).with_hints(choices) };
        let mut search = Expectimax::new(&game, Estimates).max_value(max as u32).table_mb(1);
        for root in game.roots() {
            let report = search.search(&root, Limits::new()).unwrap();
            assert_worth(report.score(), game.expected(game.vertices[root].mover, WHOLE_GAME, max)[root], max);
            let (result, truth) = (Some(report.score()).filter(|score| score.estimate().is_none()), Truth::new(&game, root));
            if game.doubts || game.has_policy {
                // A narrowed search may stop at a win that is not the fastest.
                truth.assert_paranoid(&report);
                prop_assert_eq!(result.map(Score::is_win), truth.certain_result().map(Score::is_win));
            } else {
                prop_assert!(report.best_line().is_exact() && report.depth() <= WHOLE_GAME);
                prop_assert_eq!(result, truth.certain_result());
            }
        }
    }

    #[test]
    fn best_reply_equals_its_definition(bytes in bytes()) {
        let choices = &mut Choices(&bytes);
        let (max, depth) = (choices.pick(&MAX_VALUES), 1 + choices.below(8) as u32);
        let game = DiceGame::new(choices, true).within(max);
        let mut search = BestReply::new(&game, Estimates).max_value(max as u32).table_mb(1).table_hits(TableHits::EqualDepth);
        for root in game.roots().take(4) {
            let report = search.search(&root, Limits::new().depth(depth)).unwrap();
            assert_worth(report.score(), game.best_reply(game.vertices[root].mover, depth, max)[root], max);
        }
    }

    #[test]
    fn max_n_equals_backward_induction(bytes in bytes()) {
        let choices = &mut Choices(&bytes);
        let (max, is_whole) = (choices.pick(&MAX_VALUES), choices.one_in(2));
        let mut game = DiceGame::new(choices, !is_whole).within(max);
        game.has_keys |= is_whole;
        let (depth, hits) = if is_whole { (WHOLE_GAME, TableHits::Deeper) } else { (6, TableHits::EqualDepth) };
        let mut search = MaxN::new(&game, Estimates).max_value(max as u32).table_mb(1).table_hits(hits);
        let values = game.max_n(depth, max);
        for root in game.roots().take(6) {
            let report = search.search(&root, Limits::new().depth(depth)).unwrap();
            if let Some(values) = &values[root] {
                assert_worth(report.score(), values[game.vertices[root].mover], max);
            }
            if is_whole {
                prop_assert_eq!(verdict_of(report.score()), Truth::new(&game, root).certain_verdict());
            }
        }
    }

    #[test]
    fn no_search_by_depth_reports_a_false_result_and_slices_add_up(bytes in bytes()) {
        let choices = &mut Choices(&bytes);
        let (max, lines, slice) = (choices.pick(&MAX_VALUES) as u32, choices.pick(&[1, 1, 3]), choices.below(5) as u64);
        let game = DiceGame::new(choices, true).with_hints(choices);
        macro_rules! check {
            ($search:ident, $assert:ident) => {
                let [mut whole, mut sliced] = [0; 2].map(|_| $search::new(&game, Estimates).max_value(max).table_mb(1));
                for root in game.roots().take(3) {
                    let truth = Truth::new(&game, root);
                    let request = |nodes| Request::new(&root, Limits::new().nodes(nodes)).lines(lines);
                    for nodes in [0, 3, 10, 400] {
                        let report = whole.run(request(nodes)).unwrap();
                        sliced.start(request(nodes)).unwrap();
                        let last = in_slices(|| sliced.resume(slice).unwrap(), |report| truth.$assert(report));
                        prop_assert_eq!((last.lines(), last.nodes()), (report.lines(), report.nodes()));
                    }
                    for search in [&mut whole, &mut sliced] {
                        truth.$assert(&search.run(request(400).skill(Skill::new(30, 50), 1)).unwrap());
                    }
                }
            };
        }
        check!(Expectimax, assert_paranoid);
        check!(BestReply, assert_paranoid);
        check!(MaxN, assert_max_n);
    }

    #[test]
    fn monte_carlo_reports_no_false_result_under_any_settings(bytes in bytes()) {
        let choices = &mut Choices(&bytes);
        let (kind, has_cycles) = (choices.below(3), choices.one_in(2));
        let game = DiceGame::new(choices, has_cycles).with_hints(choices);
        let plain = MonteCarlo::new(&game, choices.below(256) as u64).rave(choices.one_in(2))
            .max_playout(choices.pick(&[20, 0, 2])).memory_mb(choices.pick(&[1, 1, 1, 0]))
            .reuse_tree(choices.one_in(2)).temperature(choices.pick(&[0.0, 0.0, 1.0]));
        let gives_values = choices.one_in(2);
        let model = move |batch: &mut [Query<&DiceGame>]| {
            for query in batch {
                query.set_priors(|&edge| (1 + edge % 3) as f32);
                if gives_values {
                    query.set_value((query.state() % 5) as f32 / 2.0 - 1.0);
                }
            }
        };
        macro_rules! check {
            ($search:expr) => {{
                let mut search = $search;
                for root in game.roots().take(4) {
                    let truth = Truth::new(&game, root);
                    let limits = Limits::new().depth(choices.pick(&[250, 250, 2])).nodes(200);
                    search.start(Request::new(&root, limits.clone()).lines(3)).unwrap();
                    in_slices(|| search.resume(7).unwrap(), |report| truth.assert_max_n(report));
                    if choices.one_in(8) {
                        search = search.threads(3);
                        truth.assert_max_n(&search.run(Request::new(&root, limits).lines(3)).unwrap());
                        search = search.threads(1);
                    }
                }
            }};
        }
        match kind {
            0 => check!(plain),
            1 => check!(plain.evaluator(Estimates, 100)),
            _ => check!(plain.model(model).batch(choices.pick(&[1, 4, 50])).root_noise(0.3, 0.25)),
        }
    }

    #[test]
    fn monte_carlo_proves_what_is_certain_in_a_small_game(bytes in bytes()) {
        let choices = &mut Choices(&bytes);
        let mut game = DiceGame::new(choices, false).with_hints(choices);
        let weights = game.vertices.iter_mut().flat_map(|vertex| &mut vertex.weights);
        weights.for_each(|weight| *weight = (*weight).min(3));
        for root in game.roots().filter(|root| root + 8 > game.vertices.len()) {
            if let Some(verdict) = Truth::new(&game, root).certain_verdict() {
                let report = MonteCarlo::new(&game, 1).search(&root, Limits::new().nodes(5_000)).unwrap();
                prop_assert_eq!(verdict_of(report.score()), Some(verdict), "at {}", root);
            }
        }
    }
}
