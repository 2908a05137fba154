//! What `differential` does not check of house rules: the settings, the words and the search.

use std::collections::HashSet;

use draughts_rules::Variant::*;
use draughts_rules::{History, HouseRules, Position, Variant};

use crate::naive::{HasSwitches, Switches};

fn with(variant: Variant, switches: Switches) -> HouseRules {
    HouseRules::new(variant)
        .optional_capture(switches.optional_capture)
        .flying_kings(switches.flying_kings)
        .backward_capture(switches.backward_capture)
        .regicide(switches.regicide)
}

fn all_switches() -> impl Iterator<Item = Switches> {
    (0..16).map(|bits| Switches {
        optional_capture: bits & 1 != 0,
        flying_kings: bits & 2 != 0,
        backward_capture: bits & 4 != 0,
        regicide: bits & 8 != 0,
    })
}

fn text(rules: HouseRules) -> String {
    let sections = rules.rules_in_words();
    Vec::from_iter(sections.iter().map(|section| section.sentences().join(" "))).join(" ")
}

#[test]
fn unchanged_they_are_the_variant() {
    for &variant in Variant::ALL {
        let rules = HouseRules::new(variant);
        assert_eq!(rules.switches(), variant.switches(), "{variant}");
        assert_eq!(Position::start(rules).to_string(), Position::start(variant).to_string());
        assert_eq!(rules.rules_in_words(), variant.rules_in_words());
    }
}

#[test]
fn every_combination_is_kept_and_has_words_of_its_own() {
    for &variant in Variant::ALL {
        assert!(all_switches().all(|switches| with(variant, switches).switches() == switches));
    }
    for variant in [English, International, Italian, Frisian, Turkish] {
        let texts: HashSet<_> = all_switches().map(|all| text(with(variant, all))).collect();
        assert_eq!(texts.len(), 16, "{variant}");
    }
}

#[test]
fn the_rows_set_the_start() {
    let start = |variant, rows| {
        HouseRules::new(variant).rows(rows).map(|rules| Position::start(rules).to_string())
    };
    assert_eq!(start(English, 1).unwrap(), "B:W29,30,31,32:B1,2,3,4");
    assert_eq!(start(Frisian, 1).unwrap(), Position::start(Frysk).to_string());
    assert_eq!(start(Frysk, 4).unwrap(), Position::start(Frisian).to_string());
    assert!(start(Turkish, 1).unwrap().starts_with("W:Wa2,b2,"));
    for (variant, rows) in [(English, 0), (English, 4), (Turkish, 3), (Canadian, 6), (Thai, 255)] {
        assert_eq!(start(variant, rows).unwrap_err().code(), "bad-rows");
    }
    assert!(text(HouseRules::new(English).rows(2).unwrap()).contains("8 men"));
}

#[test]
fn a_refusal_follows_the_house_and_not_the_variant() {
    let refusal = |rules, fen, mv| {
        let mut game = History::new(Position::from_fen(rules, fen).unwrap());
        game.play_text(mv).err().map(|error| error.code())
    };
    let english = HouseRules::new(English);
    assert_eq!(refusal(english, "B:W14,23:B1,9", "1-5"), Some("capture-required"));
    let optional = english.optional_capture(true);
    assert_eq!(refusal(optional, "B:W14,23:B1,9", "1-5"), None);
    assert_eq!(refusal(optional, "B:W14,23:B1,9", "9x18"), Some("capture-unfinished"));
    assert!(refusal(english, "B:W32:BK4", "4-29").is_some());
    assert_eq!(refusal(english.flying_kings(true), "B:W32:BK4", "4-29"), None);
}

#[test]
#[cfg(feature = "search")]
fn a_search_declines_a_capture_that_loses_and_sees_one_at_its_horizon() {
    use draughts_rules::{Draughts, GameState};
    use game_search::{Limits, Searcher};

    let rules = HouseRules::new(English).optional_capture(true);
    let material = |state: &GameState<HouseRules>| {
        let (position, mover) = (state.position(), state.position().side_to_move());
        let men = |color| position.pieces(color).len() as i32;
        100 * (men(mover) - men(mover.opponent()))
    };
    let best = |fen, depth| {
        let position = Position::from_fen(rules, fen).unwrap();
        let mut searcher = Searcher::new(Draughts::new(rules), material);
        searcher.search(&position.into(), Limits::new().depth(depth)).unwrap().best().to_string()
    };
    // 10x19 would be answered by 24x15x8, which takes both men.
    assert_ne!(best("B:W15,24,28:B10,11", 1), "10x19");
    assert_eq!(best("B:W15,32:B10", 1), "10x19");
}
