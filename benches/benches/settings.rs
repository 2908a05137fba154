//! What the engine's search settings gain in matches. Moves count nodes, so any machine agrees.

use crownhead_benches::is_selected;
use draughts_engine::Evaluation;
use draughts_rules::variants::{English, International, Russian};
use draughts_rules::{Draughts, Position, Rules};
use game_search::{Limits, Match, Options, Searcher, Searching};

fn play<V: Rules>(name: &str, rules: V, games: u64, first: &Options, second: &Options) {
    let name = format!("{}/{name}", rules.variant());
    if !is_selected(&name) {
        return;
    }
    let game = Draughts::new(rules);
    let player = |options: &Options| {
        let searcher =
            Searcher::with_options(game, Evaluation::new(rules), options.clone().table_mb(1));
        Searching::new(searcher, Limits::new().nodes(10_000))
    };
    let settings = Match::new(&game, Position::start(rules).into()).random_plies(6).games(games);
    let tally = settings.play_parallel(2, || (player(first), player(second)), |_| {}).unwrap();
    println!("{name}: {tally}");
}

fn reduced() -> Options {
    Options::new().late_move_reductions(true).extensions(true)
}

fn play_each_step<V: Rules>(rules: V, games: u64, pruned: &Options) {
    play("reductions-and-extensions", rules, games, &reduced(), &Options::new());
    play("pruning-too", rules, games, pruned, &reduced());
}

fn main() {
    play_each_step(English, 600, &Evaluation::new(English).search_options());
    play_each_step(Russian, 600, &reduced().forward_pruning(10));
    play_each_step(International, 200, &reduced().forward_pruning(10));
}
