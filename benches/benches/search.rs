//! Alpha-beta on English draughts: against minimax, on two threads, and against the clock.

use std::hint::black_box;
use std::time::Duration;

use crownhead_benches::{compare, criterion, is_selected, spread, timed};
use draughts_engine::{Engine, Evaluation};
use draughts_rules::variants::English;
use draughts_rules::{Draughts, GameState, History, Position, Variant};
use game_search::{Limits, Options, Search, Searcher, TableHits, minimax};

fn main() {
    let (rules, evaluation) = (Draughts::new(English), Evaluation::new(English));
    let start = GameState::new(Position::start(English));
    let options = Options::new().table_mb(1).table_hits(TableHits::EqualDepth);
    let mut searcher = Searcher::with_options(rules, evaluation.clone(), options);
    let mut alpha_beta = |depth| {
        searcher.clear();
        searcher.search(&start, Limits::new().depth(depth)).unwrap().score()
    };

    let mut criterion = criterion();
    criterion.bench_function("evaluate", |bencher| {
        bencher.iter(|| evaluation.of(black_box(start.position())))
    });
    criterion.bench_function("alpha-beta/depth-12", |bencher| bencher.iter(|| alpha_beta(12)));
    criterion.final_summary();
    let plain = || minimax(&rules, evaluation.clone(), &start, 8).unwrap().score();
    compare("alpha-beta/against-minimax/depth-8", 9, || alpha_beta(8), plain);

    let game = History::new(Position::start(Variant::English));
    if is_selected("threads") {
        let rate = |threads| {
            let report = Engine::new()
                .threads(threads)
                .analyze(&game, Limits::new().time(Duration::from_secs(1)))
                .unwrap();
            report.nodes() as f64 / report.elapsed().as_secs_f64()
        };
        let rounds: Vec<(f64, f64)> = (0..9).map(|_| (rate(1), rate(2))).collect();
        let [least, median, most] = spread(rounds.iter().map(|(one, two)| two / one).collect());
        let one = spread(rounds.iter().map(|round| round.0 / 1e6).collect())[1];
        println!(
            "threads: two search {median:.2}x the nodes of one ({least:.2} to {most:.2}); one does {one:.1} M a second"
        );
    }
    for threads in [1, 2].into_iter().filter(|_| is_selected("overrun")) {
        let (mut engine, limit) = (Engine::new().threads(threads), Duration::from_millis(20));
        engine.analyze(&game, Limits::new().depth(1)).unwrap();
        let overrun = |_| {
            (timed(|| engine.analyze(&game, Limits::new().time(limit))).1 - limit.as_secs_f64())
                * 1e3
        };
        let [_, median, most] = spread((0..200).map(overrun).collect());
        println!(
            "overrun of {limit:?} on {threads} threads: median {median:.2} ms, worst of 200 {most:.2} ms"
        );
    }
}
