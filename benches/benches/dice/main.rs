//! Games with dice: what each search loses at Pig, how often 2048 is won, and what pruning saves.

mod race;

use crownhead_benches::{is_selected, timed};
use example_games::pig::Optimum;
use example_games::pig::{Action, Pig, Table, evaluate};
use example_games::twenty_forty_eight;
use game_search::{
    Expectimax, Game, Limits, Match, MaxN, MonteCarlo, Random, Report, SearchError, Searching,
    TableHits, expectimax,
};
use race::{Race, Track};

const GOAL: u8 = 50;

type Searched<M> = Result<Report<M>, SearchError>;

/// The mean loss over the same 1,000 random states.
fn judge(name: &str, optimum: &Optimum, mut choose: impl FnMut(&Table) -> Action) {
    const STATES: u32 = 1_000;
    let (mut random, mut loss, mut optimal) = (Random::new(1), 0.0, 0);
    let mut below = |bound: u8| random.below(bound.into()) as u8;
    let ((), seconds) = timed(|| {
        for _ in 0..STATES {
            let scores = [below(GOAL - 10), below(GOAL)];
            let pot = 2 + below(GOAL - scores[0] - 2);
            let lost = optimum.loss(scores, pot, choose(&Table::new(scores, pot)));
            (loss, optimal) = (loss + lost, optimal + u32::from(lost < 1e-9));
        }
    });
    let [loss, milliseconds] = [100.0 * loss, 1e3 * seconds].map(|total| total / f64::from(STATES));
    println!(
        "pig, {name}: {optimal} of {STATES} optimal, {loss:.3}% lost and {milliseconds:.2} ms a move"
    );
}

fn pig() {
    let (pig, optimum, even) = (Pig::to(GOAL), &Optimum::new(GOAL), |_: &Table| 0);
    let best = |result: Searched<Action>| {
        let report = result.unwrap();
        assert!(report.score().estimate().is_some(), "nothing is certain in Pig");
        *report.best()
    };
    judge(
        "holding at 20",
        optimum,
        |table| if table.pot() < 20 { Action::Roll } else { Action::Hold },
    );
    for nodes in [1_000, 10_000, 100_000] {
        let (limits, name) =
            (|| Limits::new().nodes(nodes), |search| format!("{search}, {nodes} nodes"));
        let guided = || Expectimax::new(pig, evaluate).table_mb(1);
        judge(&name("Expectimax"), optimum, |table| {
            best(guided().max_value(1000).search(table, limits()))
        });
        judge(&name("Expectimax with no max_value"), optimum, |table| {
            best(guided().search(table, limits()))
        });
        judge(&name("Expectimax with no evaluation"), optimum, |table| {
            best(Expectimax::new(pig, even).table_mb(1).search(table, limits()))
        });
        judge(&name("MaxN"), optimum, |table| {
            best(MaxN::new(pig, evaluate).max_value(1000).table_mb(1).search(table, limits()))
        });
        if nodes < 100_000 {
            judge(&name("MonteCarlo"), optimum, |table| {
                best(MonteCarlo::new(pig, 1).search(table, limits()))
            });
            judge(&name("MonteCarlo with the evaluation"), optimum, |table| {
                best(MonteCarlo::new(pig, 1).evaluator(evaluate, 1000).search(table, limits()))
            });
        }
    }
    judge("Expectimax, 1000000 nodes", optimum, |table| {
        best(
            Expectimax::new(pig, evaluate)
                .max_value(1000)
                .search(table, Limits::new().nodes(1_000_000)),
        )
    });
}

fn twenty_forty_eight() {
    let game = twenty_forty_eight::TwentyFortyEight { goal: 11 };
    for depth in [3, 5] {
        let player = || {
            Searching::new(
                Expectimax::new(game, twenty_forty_eight::evaluate).table_mb(1),
                Limits::new().depth(depth),
            )
        };
        let settings = Match::new(&game, twenty_forty_eight::Grid::START).random_plies(0);
        let (standings, seconds) = timed(|| settings.play_many(&mut [player()], |_| {}).unwrap());
        println!("2048, depth {depth}: {} in {seconds:.0} s", standings.players()[0]);
    }
}

/// The work that each kind of pruning takes to find the value of plain expectimax.
fn pruning() {
    const DEPTH: u32 = 5;
    let (mut random, mut moves) = (Random::new(1), Vec::new());
    let mut middle_game = |_| {
        (0..13).fold(Track::START, |mut track, _| {
            let mv = random.roll(&Race, &track).unwrap().unwrap_or_else(|| {
                moves.clear();
                Race.legal_moves(&track, &mut moves);
                *random.pick(&moves).unwrap()
            });
            Race.play(&mut track, &mv);
            track
        })
    };
    let states: Vec<Track> = (0..30).map(&mut middle_game).collect();
    let measure = |name: &str, search: &dyn Fn(&Track) -> Searched<[u8; 2]>| {
        let (reports, seconds) =
            timed(|| states.iter().map(|state| search(state).unwrap()).collect::<Vec<_>>());
        println!(
            "pruning, {name}: {} nodes in {seconds:.3} s",
            reports.iter().map(Report::nodes).sum::<u64>()
        );
        reports.iter().map(Report::score).collect::<Vec<_>>()
    };
    let plain = measure("plain", &|state| expectimax(&Race, race::evaluate, state, DEPTH, 1000));
    for table_mb in [0, 1] {
        let scores = measure(&format!("Star2, table of {table_mb} MiB"), &|state| {
            let search = Expectimax::new(Race, race::evaluate).max_value(1000).table_mb(table_mb);
            search.table_hits(TableHits::EqualDepth).search(state, Limits::new().depth(DEPTH))
        });
        assert_eq!(scores, plain);
    }
}

fn main() {
    let parts: [(&str, fn()); 3] =
        [("pig", pig), ("2048", twenty_forty_eight), ("pruning", pruning)];
    parts.into_iter().filter(|(name, _)| is_selected(name)).for_each(|(_, run)| run());
}
