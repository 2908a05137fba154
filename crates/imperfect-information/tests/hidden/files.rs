//! Strategy files.

use example_games::poker::{Poker, Table};
use imperfect_information::{Cfr, CfrError, Strategy};

use crate::random_game::{Ply, RandomGame};

fn load(bytes: &[u8]) -> Result<Strategy<Poker>, CfrError> {
    Strategy::from_bytes(Poker::KUHN, &Table::START, bytes)
}

const VERSION_1: &[u8] = include_bytes!("kuhn-1.strategy");

#[test]
fn version_1_opens_as_an_equilibrium_and_is_written_as_it_was() {
    let strategy = load(VERSION_1).unwrap();
    assert!(
        Cfr::new(Poker::KUHN).assess(&Table::START, &strategy).unwrap().exploitability() < 1e-3
    );
    assert_eq!(strategy.to_bytes(), VERSION_1);
}

#[test]
fn any_damage_is_refused() {
    for place in 8..VERSION_1.len() {
        let mut changed = VERSION_1.to_vec();
        changed[place] ^= 1;
        assert_eq!(load(&changed).unwrap_err(), CfrError::Damaged);
        assert_eq!(load(&VERSION_1[..place]).unwrap_err(), CfrError::Damaged);
    }
    assert_eq!(load(b"1. e4 e5").unwrap_err(), CfrError::NotAStrategy);
}

#[test]
fn a_strategy_of_other_rules_or_another_start_is_refused() {
    let error = Strategy::from_bytes(Poker::LEDUC, &Table::START, VERSION_1).unwrap_err();
    assert_eq!(error, CfrError::OtherRules);

    // These two differ only in their payoffs.
    let plies = vec![Ply { mover: Some(0), width: 2, seen_by: 0 }; 2];
    let [one, other] = [1, 2].map(|seed| RandomGame { sides: 2, plies: plies.clone(), seed });
    let strategy = Cfr::new(one.clone()).solve(&Vec::new(), 1).unwrap();
    let open = |game, start| Strategy::from_bytes(game, &start, &strategy.to_bytes()).err();
    assert_eq!(open(one.clone(), Vec::new()), None);
    assert_eq!(open(one, vec![0]), Some(CfrError::OtherRules));
    assert_eq!(open(other.clone(), Vec::new()), Some(CfrError::OtherRules));
    assert_eq!(Cfr::new(other).assess(&Vec::new(), &strategy), Err(CfrError::OtherRules));
}
