// The training of a small game. The rustdoc examples include this file.

pub(crate) use example_games::sticks::{Pile, Sticks};
use game_search::Side;

/// Feature n is a pile of n sticks.
pub(crate) fn features() -> game_learning::Features<Pile> {
    let set = game_learning::FeatureSet::new("sticks", 22);
    game_learning::Features::new(set, |&(sticks, _): &Pile, _, active| active.add(sticks as usize))
}

pub(crate) fn trainer() -> game_learning::Trainer<Sticks> {
    game_learning::Trainer::new(Sticks, (21, Side::FIRST), features())
        .generations(3)
        .positions(4_000)
}

pub(crate) fn weights() -> game_learning::Weights {
    trainer().run(|_| {}).unwrap()
}
