//! Every house rule against a generator that knows only coordinates.

use std::collections::BTreeSet;

use board_geometry::Star;
use chinese_checkers::{Blocking, ForeignCamps, Hex, Hole, HoleSet, Move, Player, Position, Rules};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

#[derive(Clone, Copy, Debug)]
struct HouseRules {
    seats: &'static [usize],
    rows: u64,
    camps: ForeignCamps,
    blocking: Blocking,
    long_hops: bool,
}

fn naive_destinations(house: HouseRules, position: &Position, from: Hex) -> BTreeSet<Hex> {
    let (star, mover) = (Star::STANDARD, position.side_to_move());
    let owner =
        |hex: Hex| Hole::at(hex).and_then(|hole| position.piece_at(hole)).filter(|_| hex != from);
    let is_empty = |hex: Hex| star.contains(hex) && owner(hex).is_none();
    let seat = house.seats[mover.index()];
    let point = |hex: Hex| star.tips().iter().position(|tip| tip.distance(hex) < 4);
    let is_foreign =
        |hex| point(hex).is_some_and(|at| at % 3 != seat % 3) && point(hex) != point(from);
    let is_in_goal = |hex: Hex| star.tips()[(seat + 3) % 6].distance(hex) < house.rows;

    let mut landings = vec![from];
    for index in 0.. {
        let Some(&at) = landings.get(index) else { break };
        for direction in Hex::default().neighbours() {
            let along = |count: i32| at + Hex::new(count * direction.x(), count * direction.y());
            for half in 1..=if house.long_hops { 6 } else { 1 } {
                let is_clear = (1..=2 * half).all(|count| count == half || is_empty(along(count)));
                let to = along(2 * half);
                let is_closed = house.camps == ForeignCamps::Closed && is_foreign(to);
                if owner(along(half)).is_some() && is_clear && !is_closed && !landings.contains(&to)
                {
                    landings.push(to);
                }
            }
        }
    }
    let can_swap =
        |hex| house.blocking == Blocking::Swap && is_in_goal(hex) && owner(hex) != Some(mover);
    let steps = star.neighbours(from).filter(|&hex| is_empty(hex) || can_swap(hex));
    let may_stop =
        |hex: &Hex| *hex != from && (house.camps == ForeignCamps::Open || !is_foreign(*hex));
    steps.chain(landings).filter(may_stop).collect()
}

fn positions() -> impl Strategy<Value = (HouseRules, Position)> {
    let seatings: &[(&[usize], u64)] = &[
        (&[0, 3], 4),
        (&[0, 3], 5),
        (&[0, 2, 4], 4),
        (&[0, 2, 4], 5),
        (&[0, 1, 3, 4], 4),
        (&[0, 1, 2, 3, 4, 5], 4),
    ];
    let camps = select(&[ForeignCamps::Open, ForeignCamps::PassThrough, ForeignCamps::Closed]);
    let blocking = select(&[Blocking::FullGoalWins, Blocking::Swap, Blocking::Allowed]);
    let pieces = prop::collection::btree_map(0..Hole::COUNT, 0..12usize, 0..80);
    (select(seatings), camps, blocking, any::<bool>(), pieces, 0..12usize).prop_map(
        |((seats, rows), camps, blocking, long_hops, pieces, mover)| {
            let rules = Rules::new(seats.len())
                .unwrap()
                .army_size((rows * (rows + 1) / 2) as usize)
                .unwrap();
            let rules = rules.foreign_camps(camps).blocking(blocking).long_hops(long_hops);
            let player = |index| Player::new(index % seats.len()).unwrap();
            let pieces =
                pieces.into_iter().map(|(hole, owner)| (Hole::new(hole).unwrap(), player(owner)));
            let house = HouseRules { seats, rows, camps, blocking, long_hops };
            (house, Position::new(rules, pieces, player(mover)).unwrap())
        },
    )
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(1892), failure_persistence: None, ..Config::default() })]

    #[test]
    fn destinations_equal_the_naive_ones((house, position) in positions()) {
        for from in position.pieces(position.side_to_move()) {
            let found: BTreeSet<Hex> = position.destinations(from).into_iter().map(Hole::hex).collect();
            prop_assert_eq!(found, naive_destinations(house, &position, from.hex()));
        }
    }

    #[test]
    fn checked_play_accepts_exactly_the_legal_moves_and_their_routes((_, position) in positions()) {
        let legal = position.legal_moves();
        let froms = position.pieces(position.side_to_move()).into_iter().take(3);
        let tries = froms.flat_map(|from| HoleSet::ALL.into_iter().map(move |to| Move::new(from, to)));
        for mv in tries.chain([Move::PASS]) {
            let mut after = position;
            prop_assert_eq!(after.play(mv).is_ok(), legal.contains(&mv), "{}", mv);
            prop_assert_eq!(after == position, !legal.contains(&mv));
            for player in position.rules().players() {
                prop_assert_eq!(after.pieces(player).len(), position.pieces(player).len());
            }
        }
        for mv in legal.into_iter().filter(|&mv| mv != Move::PASS) {
            prop_assert_eq!(position.find_move(&position.route(mv).unwrap()), Ok(mv));
        }
    }

    #[test]
    fn a_drawing_reads_back((_, position) in positions()) {
        let read = Position::parse(position.rules(), &position.to_string(), position.side_to_move());
        prop_assert_eq!(read, Ok(position));
    }
}
