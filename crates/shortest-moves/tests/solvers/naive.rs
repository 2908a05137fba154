//! The rules of stepping and hopping on plain coordinates, and the plainest searches over them.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;

use foldhash::fast::FixedState;
use shortest_moves::{Board, Hex, HoleMove, Relay, ShortestGame, Transfer};

/// The distance of everything that can be reached.
pub(crate) fn plain_bfs<N: Copy + Eq + Hash>(
    start: N,
    successors: impl Fn(N) -> Vec<N>,
) -> HashMap<N, usize> {
    let (mut distances, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some(node) = queue.pop_front() {
        let distance = distances[&node] + 1;
        for next in successors(node) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    distances
}

fn steps(board: &Board, pieces: &[Hex], from: Hex) -> Vec<Hex> {
    board.neighbours(from).filter(|to| !pieces.contains(to)).collect()
}

/// One hop from `at`, by the piece that has left `start`.
fn hops(board: &Board, pieces: &[Hex], start: Hex, at: Hex) -> Vec<Hex> {
    let has_piece = |hole: &Hex| *hole != start && pieces.contains(hole);
    let landings = board.neighbours(at).filter(has_piece).map(|over| over + over - at);
    landings.filter(|to| board.contains(*to) && !has_piece(to)).collect()
}

pub(crate) fn destinations(board: &Board, pieces: &[Hex], from: Hex) -> Vec<Hex> {
    let mut reached = vec![from];
    for index in 0.. {
        let Some(&at) = reached.get(index) else { break };
        for to in hops(board, pieces, from, at) {
            if !reached.contains(&to) {
                reached.push(to);
            }
        }
    }
    reached.into_iter().skip(1).chain(steps(board, pieces, from)).collect()
}

/// Plays `mv` on `pieces`, and panics unless each of its legs is legal.
pub(crate) fn replay(board: &Board, pieces: &mut [Hex], mv: &HoleMove) {
    let is_hop = |leg: &[Hex]| hops(board, pieces, mv.from(), leg[0]).contains(&leg[1]);
    match mv.hops() {
        0 => assert!(
            mv.holes().len() == 2 && steps(board, pieces, mv.from()).contains(&mv.to()),
            "{mv}"
        ),
        _ => assert!(mv.from() != mv.to() && mv.holes().windows(2).all(is_hop), "{mv}"),
    }
    *pieces.iter_mut().find(|piece| **piece == mv.from()).expect("a piece moves") = mv.to();
}

/// The fewest moves from `start` until `is_done`, by layers of whole positions.
fn fewest_moves<S: Clone + Eq + Hash>(
    start: S,
    next: impl Fn(&S) -> Vec<S>,
    is_done: impl Fn(&S) -> bool,
) -> Option<usize> {
    let (mut seen, mut layer) = (HashSet::<_, FixedState>::from_iter([start.clone()]), vec![start]);
    for moves in 0.. {
        if layer.is_empty() || layer.iter().any(&is_done) {
            return (!layer.is_empty()).then_some(moves);
        }
        layer = layer
            .iter()
            .flat_map(&next)
            .filter(|state| !seen.contains(state) && seen.insert(state.clone()))
            .collect();
    }
    None
}

pub(crate) fn sorted(holes: impl IntoIterator<Item = Hex>) -> Vec<Hex> {
    let mut holes = Vec::from_iter(holes);
    holes.sort_unstable();
    holes
}

pub(crate) fn plain_transfer(transfer: &Transfer) -> Option<usize> {
    let next = |men: &Vec<Hex>| {
        let moves = men.iter().flat_map(|&from| {
            destinations(transfer.board(), men, from).into_iter().map(move |to| (from, to))
        });
        moves
            .map(|(from, to)| sorted(men.iter().map(|&man| if man == from { to } else { man })))
            .collect()
    };
    let goal = sorted(transfer.goal());
    fewest_moves(sorted(transfer.start()), next, |men| *men == goal)
}

pub(crate) fn plain_relay(relay: &Relay, may_pass: bool) -> Option<usize> {
    let players = relay.pieces().len();
    let next = |(pieces, turn): &(Vec<Hex>, usize)| {
        let mut stops = destinations(relay.board(), pieces, pieces[*turn]);
        if may_pass || stops.is_empty() {
            stops.push(pieces[*turn]);
        }
        let after = |stop| [&pieces[..*turn], &[stop], &pieces[turn + 1..]].concat();
        stops.into_iter().map(|stop| (after(stop), (turn + 1) % players)).collect()
    };
    let is_home =
        |(pieces, _): &(Vec<Hex>, usize)| relay.goals().any(|goal| goal == pieces[relay.runner()]);
    fewest_moves((relay.pieces().collect(), 0), next, is_home).map(|plies| plies.div_ceil(players))
}

/// The two armies, and whose turn it is.
pub(crate) type GameState = ([Vec<Hex>; 2], usize);

pub(crate) fn game_successors(board: &Board, (armies, turn): &GameState) -> Vec<GameState> {
    let (pieces, mut successors) = (armies.concat(), Vec::new());
    for &from in &armies[*turn] {
        for to in destinations(board, &pieces, from) {
            let mut after = armies.clone();
            after[*turn] =
                sorted(armies[*turn].iter().map(|&man| if man == from { to } else { man }));
            successors.push((after, 1 - turn));
        }
    }
    successors
}

pub(crate) fn plain_shortest_game(game: &ShortestGame) -> Option<usize> {
    let start = [0, 1].map(|player| sorted(game.army(player)));
    let is_won = |(armies, _): &GameState| armies[0] == start[1] || armies[1] == start[0];
    fewest_moves((start.clone(), 0), |state| game_successors(game.board(), state), is_won)
}
