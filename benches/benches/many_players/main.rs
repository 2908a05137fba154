//! Which search suits three or more players: each in turn among equal opponents, at equal nodes.

mod trails;

use chinese_checkers::{Bot, ChineseCheckers, Position, Race, Rules};
use crownhead_benches::{is_selected, timed};
use example_games::pig;
use game_search::{
    BestReply, Evaluator, Expectimax, Game, Limits, Match, MaxN, MonteCarlo, Options, Player,
    Searcher, Searching, Turn,
};

const NODES: u64 = 5_000;
const GAMES: u64 = 120;

type Seat<G> = Box<dyn Player<G>>;
type Maker<'a, G> = &'a (dyn Fn() -> Seat<G> + Sync);

fn among<G>(name: &str, game: &G, start: &G::State, player: Maker<'_, G>, others: Maker<'_, G>)
where
    G: Game<State: Sync, Move: PartialEq> + Sync,
{
    if is_selected(name) {
        let sides = game.sides();
        let settings =
            Match::new(game, start.clone()).games(GAMES).random_plies(sides).max_plies(200 * sides);
        let players =
            || (0..sides).map(|seat| if seat == 0 { player() } else { others() }).collect();
        let (standings, seconds) =
            timed(|| settings.threads(2).play_many_parallel(players, |_| {}).unwrap());
        println!("{name}: {} in {seconds:.0} s", standings.players()[0]);
    }
}

fn searching<G, S: 'static>(search: S, limits: Limits) -> Seat<G>
where
    G: Game,
    Searching<S>: Player<G>,
{
    Box::new(Searching::new(search, limits))
}

/// The opponents play the move that the evaluation likes best.
fn each_search<G, E>(name: &str, game: G, start: G::State, evaluator: E, max_value: u32)
where
    G: Game<State: Sync, Move: PartialEq> + Copy + Sync + 'static,
    E: Evaluator<G> + Copy + Sync + 'static,
{
    let nodes = || Limits::new().nodes(NODES);
    let max_n = || MaxN::new(game, evaluator).max_value(max_value).table_mb(1);
    let searches: [(&str, Maker<'_, G>); 4] = [
        ("paranoid", &|| {
            searching(Expectimax::new(game, evaluator).max_value(max_value).table_mb(1), nodes())
        }),
        ("BestReply", &|| {
            searching(BestReply::new(game, evaluator).max_value(max_value).table_mb(1), nodes())
        }),
        ("MaxN", &|| searching(max_n(), nodes())),
        ("MonteCarlo", &|| {
            searching(
                MonteCarlo::new(game, 0).evaluator(evaluator, max_value).exploration(0.3),
                nodes(),
            )
        }),
    ];
    let greedy = || searching(max_n(), Limits::new().depth(1));
    for (search, player) in searches {
        among(
            &format!("searches/{name} for {}, {search}", game.sides()),
            &game,
            &start,
            player,
            &greedy,
        );
    }
}

fn bots(rules: Rules) {
    let (game, start, count) =
        (ChineseCheckers::new(rules), Position::start(rules), rules.player_count());
    let bot = |level| move || Box::new(Bot::new().level(level)) as Seat<_>;
    for level in 2..=Bot::MAX_LEVEL {
        among(
            &format!("levels/{count} players, level {level} among the next weaker"),
            &game,
            &start,
            &bot(level),
            &bot(level - 1),
        );
    }
    let nodes = move || Limits::new().nodes(if count == 2 { 10 * NODES } else { NODES });
    let bot = || {
        Box::new(move |turn: &Turn<'_, ChineseCheckers>| {
            Bot::new().choose(turn.state(), nodes()).ok()
        }) as Seat<_>
    };
    let other = || match count {
        2 => searching(
            Searcher::with_options(game, Race::new(), Options::new().selective(50).table_mb(1)),
            nodes(),
        ),
        _ => searching(BestReply::new(game, Race::new()).table_mb(1), nodes()),
    };
    among(
        &format!("bot/{count} players, among the best generic search"),
        &game,
        &start,
        &bot,
        &other,
    );
}

fn main() {
    for players in [3, 4, 6] {
        let rules = Rules::new(players).unwrap();
        each_search(
            "Chinese checkers",
            ChineseCheckers::new(rules),
            Position::start(rules),
            Race::new(),
            500,
        );
    }
    each_search("light trails", trails::Trails, trails::Arena::START, trails::Territory, 64);
    each_search("Pig", pig::Pig::to(100).players(3), pig::Table::START, pig::Lead, 1000);
    [2, 3, 4, 6].into_iter().for_each(|players| bots(Rules::new(players).unwrap()));
}
