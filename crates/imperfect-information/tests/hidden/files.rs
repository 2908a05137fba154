//! Strategy files.

use example_games::poker::{Poker, Table};
use imperfect_information::{Cfr, CfrError, Strategy};

fn load(bytes: &[u8]) -> Result<Strategy<Poker>, CfrError> {
    Strategy::from_bytes(Poker::KUHN, "kuhn", bytes)
}

const VERSION_1: &[u8] = include_bytes!("kuhn-1.strategy");

#[test]
fn version_1_opens_as_an_equilibrium_and_is_written_as_it_was() {
    let strategy = load(VERSION_1).unwrap();
    assert!(
        Cfr::new(Poker::KUHN).assess(&Table::START, &strategy).unwrap().exploitability() < 1e-3
    );
    assert_eq!(strategy.to_bytes("kuhn"), VERSION_1);
}

#[test]
fn any_damage_or_another_name_is_refused() {
    for place in 8..VERSION_1.len() {
        let mut changed = VERSION_1.to_vec();
        changed[place] ^= 1;
        assert_eq!(load(&changed).unwrap_err(), CfrError::Damaged);
        assert_eq!(load(&VERSION_1[..place]).unwrap_err(), CfrError::Damaged);
    }
    assert_eq!(load(b"1. e4 e5").unwrap_err(), CfrError::NotAStrategy);
    let error = Strategy::from_bytes(Poker::LEDUC, "leduc", VERSION_1).unwrap_err();
    assert_eq!(error.to_string(), "the strategy is named \"kuhn\", not \"leduc\"");
}

#[test]
fn a_strategy_of_other_rules_is_not_assessed() {
    let strategy = Strategy::from_bytes(Poker::LEDUC, "kuhn", VERSION_1).unwrap();
    let error = Cfr::new(Poker::LEDUC).assess(&Table::START, &strategy).unwrap_err();
    assert!(matches!(error, CfrError::MovesDiffer { .. }), "{error}");
}
