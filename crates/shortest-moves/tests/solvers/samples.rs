//! Seeded small problems, and a budget that checks the progress reports of their searches.

use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use shortest_moves::{Board, Budget, Hex, Relay, ShortestGame, Star, Transfer};

use super::naive::sorted;

pub(crate) fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2022), failure_persistence: None, ..Config::default() }
}

pub(crate) fn directions(count: usize) -> &'static [Hex] {
    [Board::FOUR_DIRECTIONS, Board::SIX_DIRECTIONS, Board::EIGHT_DIRECTIONS][count / 2 - 2]
}

/// Rectangles of up to `most` holes, some with holes missing, and the smallest star.
fn small_boards(most: i32) -> impl Strategy<Value = Board> {
    let gaps = prop_oneof![Just(Vec::new()), prop::collection::vec(1..most, 0..5)];
    let rectangles = (1..6i32, 2..9i32, gaps, select(&[4, 6, 6, 8])).prop_map(
        move |(width, height, gaps, count)| {
            let kept = (0..width * height.min(most / width)).filter(|index| !gaps.contains(index));
            let holes: Vec<Hex> =
                kept.map(|index| Hex::new(index % width, index / width)).collect();
            Board::new(&holes, directions(count)).unwrap()
        },
    );
    let star = Board::star(Star::new(1).unwrap()).unwrap();
    prop_oneof![8 => rectangles, 1 => Just(star)]
}

/// A board, and its holes in two random orders.
fn shuffled(
    boards: impl Strategy<Value = Board>,
) -> impl Strategy<Value = (Board, Vec<Hex>, Vec<Hex>)> {
    boards.prop_flat_map(|board| {
        let holes = Just(Vec::from_iter(board.holes())).prop_shuffle();
        (Just(board), holes.clone(), holes)
    })
}

/// Any start and goal, or ones that symmetries keep or swap.
pub(crate) fn transfers() -> impl Strategy<Value = Transfer> {
    (shuffled(small_boards(24)), 0..5usize, 0..4).prop_map(|((board, first, second), men, kind)| {
        let last = board.holes().last().unwrap();
        let mirrored = |men: &[Hex]| {
            let mut men =
                sorted(men.iter().take(2).flat_map(|man| [*man, Hex::new(man.y(), man.x())]));
            men.dedup();
            men
        };
        let men = men.min(first.len());
        let start = if kind == 3 { mirrored(&first) } else { first[..men].to_vec() };
        let turned = Vec::from_iter(start.iter().map(|&man| last - man));
        let symmetric = if kind == 0 { None } else { Transfer::new(&board, &start, &turned).ok() };
        symmetric.unwrap_or_else(|| Transfer::new(&board, &first[..men], &second[..men]).unwrap())
    })
}

pub(crate) fn relays() -> impl Strategy<Value = (Relay, bool)> {
    let setups = (1..=6usize).prop_flat_map(|players| {
        (Just(players), shuffled(small_boards([40, 40, 24, 14, 10, 9][players - 1])))
    });
    (setups, 0..60usize, 1..3usize, prop::bool::weighted(0.3)).prop_map(
        |((players, (board, pieces, goals)), runner, goal_count, may_pass)| {
            let (pieces, goals) =
                (&pieces[..players.min(pieces.len())], &goals[..goal_count.min(goals.len())]);
            (
                Relay::new(&board, pieces, runner % pieces.len(), goals).unwrap().passing(may_pass),
                may_pass,
            )
        },
    )
}

/// A budget that lets a search report so many times, and checks each report against the truth.
pub(crate) fn checking_budget<'a>(mut reports: usize, truth: Option<usize>) -> Budget<'a> {
    Budget::new().on_progress(move |progress| {
        assert!(
            progress.lower_bound() <= truth.unwrap_or(usize::MAX),
            "{progress:?} but {truth:?}"
        );
        assert!(
            progress.best().is_none_or(|best| Some(best) >= truth),
            "{progress:?} but {truth:?}"
        );
        reports = reports.saturating_sub(1);
        if reports == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

/// Armies of any shape, mostly near their corner, with at most about 20,000 positions.
pub(crate) fn shortest_games() -> impl Strategy<Value = ShortestGame> {
    let sizes = select(&[(2, 1), (2, 2), (3, 2), (3, 3), (3, 4), (4, 2), (4, 2), (5, 1), (8, 1)]);
    sizes.prop_flat_map(|(side, men): (i32, usize)| {
        let hole =
            (0..side, 0..side, 0..side).prop_map(|(x, y, most)| Hex::new(x.min(most), y.min(most)));
        prop::collection::vec(hole, men).prop_filter_map("no overlap", move |army: Vec<Hex>| {
            ShortestGame::new(side as u32, &army).ok()
        })
    })
}
