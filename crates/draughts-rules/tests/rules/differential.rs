//! Differential tests: the library against the naive generator.

use std::collections::HashSet;

use draughts_rules::{
    GameState, HouseRules, IllegalMove, Outcome, Perft, Position, Rules, Square, Variant,
    VariantVisitor,
};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::naive::{self, Cell, HasSwitches, NaiveMove};
use crate::random::{
    config, crowded_setup, random_game, random_setup, random_setup_with_house_rules, start,
};

const SAMPLED_CAPTURES: usize = 12;

fn squares(variant: Variant, cells: &[Cell]) -> Vec<Square> {
    let square =
        |&(row, column): &Cell| Square::at_row_and_column(variant, row as u8, column as u8);
    cells.iter().map(|cell| square(cell).unwrap()).collect()
}

fn naive_moves<V: HasSwitches>(position: &Position<V>) -> Vec<NaiveMove> {
    let at_move_limit = position.king_run(position.side_to_move()).filter(|run| run.1 == 3);
    let mut moves = naive::moves(position);
    moves.retain(|mv| {
        !mv.victims.is_empty()
            || Some(squares(position.variant(), &mv.route)[0]) != at_move_limit.map(|run| run.0)
    });
    moves
}

/// What a search asks of a state: its key, its outcome, whether a capture is due, and its children.
fn searched<V: Rules>(state: GameState<V>) -> (u64, Option<Outcome>, bool, Vec<GameState>) {
    let position = state.position();
    let children = position.legal_moves().into_iter().map(|mv| state.after(mv).to_dynamic());
    (position.key(), state.outcome(), position.must_capture(), children.collect())
}

/// A shared type calls the code of the variant's own type, so this visitor tests both.
struct Searched(GameState);

impl VariantVisitor for Searched {
    type Output = (u64, Option<Outcome>, bool, Vec<GameState>);

    fn visit<V: Rules>(self, rules: V) -> Self::Output {
        searched(self.0.with_rules(rules).unwrap())
    }
}

/// Returns the children, and the number of routes.
fn check_moves<V: HasSwitches>(position: &Position<V>) -> (Vec<Position<V>>, usize) {
    let variant = position.variant();
    let expected = naive_moves(position);
    let mut results = HashSet::new();
    let mut children = Vec::new();
    let moves = position.legal_moves();
    for &mv in moves.iter() {
        let child = position.after(mv);
        children.push(child);
        let captured = mv.captured().to_bits();
        assert!(
            results.insert((mv.from(), mv.to(), captured, naive::board_of(&child))),
            "{mv:?} twice"
        );
    }
    let result = |mv: &NaiveMove| {
        let (route, victims) = (squares(variant, &mv.route), squares(variant, &mv.victims));
        (
            route[0],
            route[route.len() - 1],
            victims.iter().map(|victim| 1 << victim.bit()).sum::<u128>(),
            mv.after.clone(),
        )
    };
    assert_eq!(results, expected.iter().map(result).collect(), "{position:?}");
    let can_capture = expected.iter().any(|mv| !mv.victims.is_empty());
    let must_capture = can_capture && !position.rules().switches().optional_capture;
    assert_eq!((position.can_capture(), position.must_capture()), (can_capture, must_capture));
    assert_eq!(position.has_moves(), !expected.is_empty());

    // Routes differ by their victims' order and the turns that they make.
    let distinct = |mv: &NaiveMove| {
        let heading = |a: Cell, b: Cell| ((b.0 - a.0).signum(), (b.1 - a.1).signum());
        let turns = mv
            .route
            .windows(3)
            .filter(|w| variant == Variant::Turkish || heading(w[0], w[1]) != heading(w[1], w[2]));
        (result(mv), mv.victims.clone(), turns.map(|w| w[1]).collect::<Vec<_>>())
    };
    let routes: HashSet<_> = expected.iter().map(distinct).collect();
    // Each call below walks every route again, so a crowded board has only a sample of its moves checked.
    let stride = moves.iter().filter(|mv| mv.is_capture()).count() / SAMPLED_CAPTURES + 1;
    for (&mv, child) in moves.iter().zip(&children).step_by(stride) {
        let mut played = *position;
        assert_eq!((played.play(mv), played), (Ok(()), *child));
        let own = (mv.from(), mv.to(), mv.captured().to_bits(), naive::board_of(child));
        let count = routes.iter().filter(|route| route.0 == own).count();
        assert_eq!(position.routes(mv).len(), count, "{position:?} {mv:?}");
        assert_eq!(position.has_several_routes(mv), count > 1, "{position:?} {mv:?}");
    }
    (children, routes.len())
}

fn check_generator(position: &Position) {
    let (children, route_count) = check_moves(position);
    assert_eq!(Perft::new(1).count(position), Ok(route_count as u128), "{position:?}");
    let state = GameState::new(*position);
    let found = position.variant().dispatch_shared(Searched(state));
    assert!(found.3.iter().map(GameState::position).eq(&children), "{position:?}");
    assert_eq!(found, searched(state));
}

/// Enters a legal route leg by leg, and at each leg tries every other square too.
fn check_entry<V: HasSwitches>(position: &Position<V>, choice: Index) {
    let variant = position.variant();
    let expected = naive_moves(position);
    if expected.is_empty() {
        return;
    }
    let all_routes: Vec<_> = expected.iter().map(|mv| squares(variant, &mv.route)).collect();
    let route = choice.get(&all_routes);
    let mut partial = position.begin_move(route[0]).unwrap();
    for legs in 1..=route.len() {
        let continuing = all_routes.iter().filter(|other| other.starts_with(&route[..legs]));
        let mut next: Vec<_> = continuing.filter_map(|other| other.get(legs).copied()).collect();
        next.sort();
        next.dedup();
        assert_eq!(partial.next_squares(), next, "{position:?}");
        for to in variant.squares().iter() {
            assert_eq!(
                partial.clone().push(to).is_ok(),
                next.contains(&to),
                "{position:?} {route:?} {to}"
            );
        }
        if let Some(&to) = route.get(legs) {
            assert_eq!(partial.finished(), None);
            partial.push(to).unwrap();
        }
    }
    let mv = partial.finished().unwrap();
    assert_eq!(position.parse_move(&partial.route().to_string()), Ok(mv));
    assert_eq!(position.parse_route(&partial.route().to_string()).as_ref(), Ok(partial.route()));
    assert_eq!(position.parse_move(&position.route(mv).unwrap().to_string()), Ok(mv));
    let mut child = *position;
    child.play(mv).unwrap();
    assert_eq!(naive::board_of(&child), choice.get(&expected).after);
}

/// Every pair of squares is a legal move, or is refused for a reason that is true.
fn check_refusals<V: HasSwitches>(position: &Position<V>, choice: Index) {
    let variant = position.variant();
    let expected = naive_moves(position);
    let own: Vec<_> = position.pieces(position.side_to_move()).iter().collect();
    if expected.is_empty() {
        return;
    }
    let from = *choice.get(&own);
    for to in variant.squares().iter() {
        let fits = |mv: &&NaiveMove| {
            squares(variant, &[mv.route[0], *mv.route.last().unwrap()]) == [from, to]
        };
        let results: HashSet<_> = expected.iter().filter(fits).map(|mv| &mv.after).collect();
        let Err(refusal) = position.find_move(&[from, to]) else {
            assert!(!results.is_empty(), "{position:?} {from} {to}");
            continue;
        };
        let is_true = match &refusal {
            IllegalMove::Ambiguous { captures, .. } => captures.len() == results.len(),
            _ if !results.is_empty() => false,
            IllegalMove::Occupied { .. } => position.piece_at(to).is_some(),
            IllegalMove::Backwards { .. } => !position.piece_at(from).unwrap().is_king(),
            IllegalMove::OwnPieceJumped { square, .. } => own.contains(square),
            IllegalMove::CaptureRequired { captures, .. }
            | IllegalMove::CaptureUnfinished { captures, .. }
            | IllegalMove::BetterCaptureRequired { captures, .. } => {
                let is_legal = |route: &[Square]| {
                    expected.iter().any(|mv| squares(variant, &mv.route) == route)
                };
                !captures.is_empty()
                    && captures
                        .iter()
                        .all(|route| is_legal(route.squares()) && !route.captured().is_empty())
            }
            IllegalMove::KingMoveLimit { moves, .. } => *moves == 3,
            IllegalMove::MoveEnded { .. } | IllegalMove::BadNotation { .. } => false,
            _ => true,
        };
        assert!(is_true, "{position:?} {from} {to}: {refusal}");
    }
}

proptest! {
    #![proptest_config(config(13_000))]

    #[test]
    fn scattered_positions_have_the_naive_moves(position in random_setup()) {
        check_generator(&position);
    }

    #[test]
    fn house_rules_have_the_naive_moves(position in random_setup_with_house_rules()) {
        check_moves(&position);
    }
}

proptest! {
    #![proptest_config(config(3_000))]

    #[test]
    fn a_move_is_entered_leg_by_leg_as_the_naive_routes_allow(position in random_setup(), choice: Index) {
        check_entry(&position, choice);
    }

    #[test]
    fn house_rules_explain_moves_truly(position in random_setup_with_house_rules(), choice: Index) {
        check_entry(&position, choice);
        check_refusals(&position, choice);
    }

    #[test]
    fn refusals_are_true(positions in random_game(random_setup(), 3), choice: Index) {
        positions.iter().for_each(|position| check_refusals(position, choice));
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn crowded_boards_have_the_naive_routes(position in crowded_setup(), choice: Index) {
        check_generator(&position);
        check_entry(&position, choice);
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn played_games_have_the_naive_moves(positions in random_game(start(), 150)) {
        positions.iter().for_each(check_generator);
    }
}

proptest! {
    #![proptest_config(config(10))]

    /// With no priority, a route that is wrongly cut short would be legal.
    #[test]
    fn crowded_boards_have_the_naive_routes_with_a_free_choice(position in crowded_setup(), choice: Index) {
        let rules = HouseRules::new(position.variant()).optional_capture(true);
        check_entry(&Position::from_fen(rules, &position.to_string()).unwrap(), choice);
    }
}
