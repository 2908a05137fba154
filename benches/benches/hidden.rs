//! CFR and ISMCTS, beside the C++ solvers of `OpenSpiel`.
//!
//! `OPEN_SPIEL` names a command that takes `cfr GAME ITERATIONS` or `ismcts GAME SIMULATIONS`, with a game's name there. The
//! first runs CFR+, and prints its seconds and exploitability. The second plays four random games, searches every state
//! that has a choice with ISMCTS and one random rollout, and prints the seconds of a search.

use crownhead_benches::{OutsidePeer, compare_reported, is_selected, timed};
use example_games::hearts::{self, Hearts};
use example_games::liars_dice::{Cups, LiarsDice};
use example_games::poker::{CHIP, Poker, Table};
use game_search::{Game, Limits, Random};
use imperfect_information::{Cfr, Ismcts};

const ITERATIONS: u64 = 1_000;

fn numbers(peer: &OutsidePeer, method: &str, name: &str, count: u64) -> Vec<f64> {
    let answer = peer.run(&[method, name, &count.to_string()]);
    answer.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

/// `unit` is the margin of one of the peer's points.
fn cfr<G: Game>(name: &str, game: G, start: &G::State, unit: i32, peer: Option<&OutsidePeer>) {
    if !is_selected(&format!("cfr {name}")) {
        return;
    }
    let cfr = Cfr::new(game);
    let solve = |iterations| {
        let (strategy, seconds) = timed(|| cfr.solve(start, iterations).unwrap());
        (cfr.assess(start, &strategy).unwrap().exploitability() / f64::from(unit), seconds)
    };
    let (exploitability, seconds) = solve(ITERATIONS);
    println!("cfr {name}: exploitability {exploitability:.1e} in {seconds:.4} s");
    if let Some(&[time, theirs]) =
        peer.map(|peer| numbers(peer, "cfr", name, ITERATIONS)).as_deref()
    {
        let mut runs = (1..=100).map(|step| solve(step * ITERATIONS / 20));
        let (_, seconds) = runs.find(|&(ours, _)| ours <= theirs).expect("it is never reached");
        println!(
            "  the peer: {theirs:.1e} in {time:.2} s, which we reach {:.0}x as fast",
            time / seconds
        );
    }
}

fn ismcts<G: Game<Move: PartialEq> + Copy>(
    name: &str,
    game: G,
    start: &G::State,
    peer: Option<&OutsidePeer>,
) {
    let (mut random, mut states) = (Random::new(1), Vec::new());
    for _ in 0..4 {
        let (mut state, mut moves) = (start.clone(), Vec::new());
        while game.outcome(&state).is_none() {
            moves.clear();
            moves.extend(random.roll(&game, &state).unwrap());
            if moves.is_empty() {
                game.legal_moves(&state, &mut moves);
                states.extend((moves.len() > 1).then(|| state.clone()));
            }
            game.play(&mut state, random.pick(&moves).unwrap());
        }
    }
    for simulations in [100, 1_000] {
        let (name_and_size, mut search) =
            (format!("ismcts {name} {simulations}"), Ismcts::new(game, 1));
        let mut ours = || {
            let search =
                |state| search.search(state, Limits::new().nodes(simulations)).unwrap().nodes();
            ((), timed(|| states.iter().map(search).sum::<u64>()).1 / states.len() as f64)
        };
        match peer {
            Some(peer) => compare_reported(&name_and_size, 3, ours, || {
                ((), numbers(peer, "ismcts", name, simulations)[0])
            }),
            None if is_selected(&name_and_size) => println!(
                "{name_and_size}: {:.0} simulations a second",
                simulations as f64 / ours().1
            ),
            None => {}
        }
    }
}

fn main() {
    let peer = OutsidePeer::named_by("OPEN_SPIEL");
    let peer = peer.as_ref();
    cfr("kuhn_poker", Poker::KUHN, &Table::START, CHIP, peer);
    cfr("leduc_poker", Poker::LEDUC, &Table::START, CHIP, peer);
    cfr("liars_dice", LiarsDice::new(1), &Cups::START, 1, peer);
    ismcts("kuhn_poker", Poker::KUHN, &Table::START, peer);
    ismcts("leduc_poker", Poker::LEDUC, &Table::START, peer);
    ismcts("hearts", Hearts, &hearts::Table::default(), peer);
}
