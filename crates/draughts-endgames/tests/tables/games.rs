//! Games under the draw rules, against a plain minimax that uses no table.

use std::collections::HashMap;

use draughts_endgames::{Builder, Verdict};
use draughts_rules::variants::English;
use draughts_rules::{GameState, History, Position, Rules, Variant};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::{FOUR, placements};

/// The mover's result. A position in `barred` has come up twice, so reaching it draws.
fn minimax<V: Rules>(
    state: GameState<V>,
    barred: &[Position<V>],
    known: &mut HashMap<GameState<V>, Verdict>,
) -> Verdict {
    if let Some(outcome) = state.outcome() {
        return outcome.winner().map_or(Verdict::Draw, |_| Verdict::Loss);
    }
    if let Some(&verdict) = known.get(&state) {
        return verdict;
    }
    let result = |mv| match state.after(mv) {
        next if barred.contains(next.position()) => Verdict::Draw,
        next => minimax(next, barred, known).for_opponent(),
    };
    let verdict = state.position().legal_moves().into_iter().map(result).max().unwrap();
    known.insert(state, verdict);
    verdict
}

/// A game of 2 kings against 1 with `plies` quiet moves, chosen by `seed`, that is not over.
fn quiet_game(plies: usize, mut seed: u64) -> History<English> {
    let start = History::new(Position::from_fen(English, "B:WK32:BK14,K15").unwrap());
    let mut game = start.clone();
    while game.moves().len() < plies {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let mut moves = game.position().legal_moves().to_vec();
        moves.retain(|&mv| !game.position().after(mv).can_capture());
        let mv = moves.get((seed >> 33) as usize % moves.len().max(1));
        if mv.is_none_or(|&mv| game.play(mv).is_err()) || game.outcome().is_some() {
            game = start.clone();
        }
    }
    game
}

#[test]
fn a_games_value_is_that_of_minimax_under_its_draw_rules() {
    let (mut spoiled, mut won) = (0, 0);
    for seed in 0..40 {
        let game = quiet_game(66 + seed as usize % 14, seed);
        let states = game.earlier_states().iter().chain([game.state()]);
        let all = Vec::from_iter(states.map(|state| *state.position()));
        let is_barred = |position: &_| all.iter().filter(|&other| other == position).count() > 1;
        let barred = Vec::from_iter(all.iter().copied().filter(is_barred));
        let expected = minimax(*game.state(), &barred, &mut HashMap::new());

        let probed = FOUR.probe_game(&game).unwrap();
        let (value, line) = (probed.value(), probed.line());
        assert_eq!((value.verdict(), probed.is_proved()), (expected, true), "{game:?}");
        for it in FOUR.probe_moves(&game).unwrap() {
            let next = game.state().after(it.mv());
            let reply = if barred.contains(next.position()) {
                Verdict::Draw
            } else {
                minimax(next, &barred, &mut HashMap::new())
            };
            assert_eq!(
                (it.value().verdict(), it.is_proved()),
                (reply.for_opponent(), true),
                "{game:?}"
            );
        }
        let mut after = game.clone();
        line.iter().for_each(|&mv| after.play(mv).unwrap());
        match value.plies() {
            Some(plies) => {
                assert!(line.len() == plies as usize && after.outcome().unwrap().winner().is_some())
            }
            None => {
                assert_eq!(
                    FOUR.probe_game(&after).unwrap().value().verdict(),
                    expected.for_opponent()
                )
            }
        }
        spoiled += usize::from(FOUR.verdict(game.position()) != Some(expected));
        won += usize::from(expected != Verdict::Draw);
    }
    assert!(spoiled >= 3 && won >= 3, "{spoiled} {won}");
}

#[test]
fn a_game_that_is_played_by_the_tables_keeps_their_values() {
    let mut game = History::new(Position::from_fen(English, "W:WK19,K23:B12,K28").unwrap());
    let fresh = FOUR.probe_game(&game).unwrap();
    assert_eq!((fresh.value().plies(), fresh.line().len()), (Some(61), 61));
    for &mv in fresh.line() {
        let probed = FOUR.probe_game(&game).unwrap();
        assert_eq!(
            (Some(probed.value()), probed.line().len()),
            (FOUR.probe(game.position()), 61 - game.moves().len())
        );
        game.play(mv).unwrap();
    }
}

#[test]
fn a_win_with_no_stored_distance_is_not_proved() {
    let tables = Builder::new(Variant::English, 3).pieces_with_distances(2).build().unwrap();
    let game = History::new(Position::from_fen(English, "B:WK32:BK1,K2").unwrap());
    let probed = tables.probe_game(&game).unwrap();
    assert_eq!((probed.value().verdict(), probed.is_proved()), (Verdict::Win, false));
    assert!(!tables.probe_moves(&game).unwrap()[0].is_proved());
}

/// In Frisian draughts, two kings have seven moves to beat one.
#[test]
fn the_count_of_an_ending_takes_wins_away_as_in_minimax() {
    let (tables, mut known) = (Builder::new(Variant::Frisian, 3).build().unwrap(), HashMap::new());
    let (positions, mut runner) =
        (placements::any_position(Variant::Frisian, 3), TestRunner::deterministic());
    let sample =
        std::iter::repeat_with(|| History::new(positions.new_tree(&mut runner).unwrap().current()));
    let is_close = |game: &History| {
        let plies = tables.probe(game.position()).unwrap().plies();
        game.state().plies_left_in_ending() == Some(14) && plies >= Some(13)
    };
    let mut spoiled = 0;
    for game in sample.filter(is_close).take(12) {
        let expected = minimax(*game.state(), &[], &mut known);
        assert_eq!(tables.probe_game(&game).unwrap().value().verdict(), expected, "{game:?}");
        assert_eq!(tables.probe_moves(&game).unwrap()[0].value().verdict(), expected, "{game:?}");
        spoiled += usize::from(expected == Verdict::Draw);
    }
    assert!((1..12).contains(&spoiled), "{spoiled}");
}
