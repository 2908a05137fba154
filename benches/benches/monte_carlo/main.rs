//! `MonteCarlo`'s playouts a second beside `treant` and `minimax`, and what its settings gain in matches.

mod peers;

use std::time::Duration;

use crownhead_benches::{compare, is_selected};
use example_games::connect_four;
use example_games::connect_four::ConnectFour;
use example_games::hex;
use example_games::hex::Hex;
use example_games::othello;
use example_games::othello::Othello;
use example_games::pig;
use example_games::pig::Pig;
use game_search::{Game, Limits, Match, MonteCarlo, Player, Request, Search, Searching, Turn};
use peers::{Constant, Shared, with_minimax, with_treant};

const PLAYOUTS: u32 = 100_000;
const ROUNDS: usize = 9;

macro_rules! constants {
    ($($name:ident: $game:ty = $rules:expr, $start:expr;)*) => {$(
        #[derive(Clone, Copy, Default)]
        struct $name;

        impl Constant for $name {
            type Rules = $game;
            const RULES: $game = $rules;

            fn start() -> <$game as Game>::State {
                $start
            }
        }
    )*};
}

constants! {
    SmallHex: Hex = Hex::new(7), hex::Board::EMPTY;
    LargeHex: Hex = Hex::new(11), hex::Board::EMPTY;
    Connect: ConnectFour = ConnectFour, connect_four::Board::default();
    Reversi: Othello = Othello, othello::Board::START;
    Dice: Pig = Pig::to(50), pig::Table::new([0, 0], 10);
}

fn with_ours<C: Constant>(threads: usize) {
    let (start, limits) = (C::start(), Limits::new().nodes(PLAYOUTS.into()));
    let report = MonteCarlo::new(Shared::<C>::default(), 1)
        .threads(threads)
        .run(Request::new(&start, limits));
    assert!(report.unwrap().nodes() >= PLAYOUTS.into());
}

/// `minimax` has no chance.
fn speed<C: Constant>(name: &str, has_chance: bool) {
    for threads in [1, 2] {
        let name = |peer| format!("speed/{name}, {threads} thread(s), against {peer}");
        let ours = || with_ours::<C>(threads);
        compare(&name("treant"), ROUNDS, ours, || with_treant::<C>(PLAYOUTS, threads));
        if !has_chance {
            compare(&name("minimax"), ROUNDS, ours, || with_minimax::<C>(PLAYOUTS, threads));
        }
    }
    compare(
        &format!("speed/{name}, two threads against one"),
        ROUNDS,
        || with_ours::<C>(2),
        || with_ours::<C>(1),
    );
}

fn duel<G: Game<Move: PartialEq>>(
    name: &str,
    settings: &Match<'_, G>,
    first: impl Player<G>,
    second: impl Player<G>,
) {
    if is_selected(name) {
        println!("{name}: {}", settings.play(first, second, |_| {}).unwrap());
    }
}

/// Each setting against the same search without it.
fn gains<G>(name: &str, game: G, start: G::State)
where
    G: Game<State: PartialEq + Send, Move: PartialEq + Send> + Copy + Sync,
{
    let settings = Match::new(&game, start).random_plies(2).games(400);
    let (plain, playouts) = (|| MonteCarlo::new(game, 0), Limits::new().nodes(1_000));
    let player = |search| Searching::new(search, playouts.clone());
    duel(&format!("gains/{name}, RAVE"), &settings, player(plain().rave(true)), player(plain()));
    duel(
        &format!("gains/{name}, a kept tree"),
        &settings,
        player(plain().reuse_tree(true)),
        player(plain()),
    );
    let on = |threads| {
        move |turn: &Turn<'_, G>| {
            let request = turn.request(Limits::new().time(Duration::from_millis(20)));
            Some(
                MonteCarlo::new(game, turn.seed())
                    .threads(threads)
                    .run(request)
                    .ok()?
                    .best()
                    .clone(),
            )
        }
    };
    duel(&format!("gains/{name}, two threads at 20 ms"), &settings.games(200), on(2), on(1));
}

fn main() {
    speed::<SmallHex>("Hex 7", false);
    speed::<LargeHex>("Hex 11", false);
    speed::<Connect>("Connect Four", false);
    speed::<Reversi>("Othello", false);
    speed::<Dice>("Pig", true);

    let (game, limits) = (Hex::new(11), || Limits::new().nodes(PLAYOUTS.into()));
    let search = || MonteCarlo::new(game, 1).rave(true);
    compare(
        "speed/Hex 11 with RAVE, its own playout against random moves",
        ROUNDS,
        || search().search(&hex::Board::EMPTY, limits()).map(|report| report.nodes()),
        || {
            search()
                .playout_policy(())
                .search(&hex::Board::EMPTY, limits())
                .map(|report| report.nodes())
        },
    );

    gains("Hex 7", Hex::new(7), hex::Board::EMPTY);
    gains("Connect Four", ConnectFour, connect_four::Board::default());
    gains("Othello", Othello, othello::Board::START);
}
