//! Turns recorded games into samples, with temporal-difference labels.

use game_search::{Game, Side};

use super::self_play::{Played, list_moves};
use super::shard::{Ply, Record, hash_with};
use super::survey::Plan;
use super::workers::Done;

/// The weight of a state's own search in its label, if it is deeper than one ply. The rest is its λ-return.
const SEARCH_WEIGHT: f32 = 0.3;
/// In the end a label looks ahead, on average, one part in this many of its side's searches.
const MAX_HORIZONS_PER_GAME: u32 = 16;
const MIN_LAMBDA: f32 = 0.5;

/// A state, and what it is worth to a side.
pub(super) struct Sample<S> {
    pub(super) state: S,
    pub(super) side: Side,
    pub(super) label: f32,
}

pub(super) struct Labeller {
    lambda: f32,
    discount: f32,
    /// Whether a search is worth just what the state after its best move is.
    is_one_ply: bool,
    has_views: bool,
}

/// The λ that suits the length of `games`. The first generations look further ahead, since their own
/// values know little. Later ones gain more from labels with less noise.
pub(super) fn lambda_for<S>(games: &[Played<S>], sides: usize, generation: u32) -> f32 {
    let plies = games.iter().flat_map(|game| &game.record.plies);
    let searches = plies.filter(|ply| ply.value.is_some()).count();
    // With two sides, each one's searches speak for the other too.
    let per_side =
        searches as f32 / games.len().max(1) as f32 / if sides > 2 { sides as f32 } else { 1.0 };
    (1.0 - generation.min(MAX_HORIZONS_PER_GAME) as f32 / per_side).max(MIN_LAMBDA)
}

impl Labeller {
    pub(super) fn new(plan: &Plan, lambda: f32) -> Self {
        Self {
            lambda,
            discount: plan.discount,
            is_one_ply: plan.nodes <= 1,
            has_views: plan.has_views,
        }
    }

    /// Gives `learn` each state that a search would evaluate, with a side and its label, from the last state to
    /// the first. If `learn` answers with the state's new value, that replaces the value of the search that chose it.
    #[inline]
    pub(super) fn sweep<G: Game>(
        &self,
        game: &G,
        record: &Record,
        states: &[(G::State, bool)],
        mut learn: impl FnMut(&G::State, Side, f32) -> Done<Option<f32>>,
    ) -> Done {
        let (sides, mut returns) =
            (record.end.len(), Vec::from_iter(record.end.iter().copied().map(Some)));
        let (mut labels, mut next_values) = (returns.clone(), vec![None; sides]);
        for (&ply, (state, is_quiet)) in record.plies.iter().zip(states).rev() {
            let mover = Side::new(game.side_to_move(state).index() % sides);
            let newer =
                next_values[mover.index()].filter(|_| self.is_one_ply && !ply.is_exploratory);
            let value = ply.value.map(|searched| newer.unwrap_or(searched));
            self.step_back(&Ply { value, ..ply }, mover, &mut returns, &mut labels);
            next_values.fill(None);
            for side in
                (0..sides).filter(|&side| *is_quiet && (self.has_views || side == mover.index()))
            {
                let Some(label) = labels[side] else { continue };
                next_values[side] = learn(state, Side::new(side), label)?;
                if sides == 2 && !self.has_views {
                    next_values[1 - side] = next_values[side].map(|value| -value);
                }
            }
        }
        Ok(())
    }

    /// From each side's λ-return after `ply`, finds its λ-return and its label before. They are `None`
    /// from a random move back to that side's last search, since what follows such a move says
    /// nothing of the states before it.
    #[inline]
    fn step_back(
        &self,
        ply: &Ply,
        mover: Side,
        returns: &mut [Option<f32>],
        labels: &mut [Option<f32>],
    ) {
        let is_zero_sum = returns.len() == 2 && !self.has_views;
        for (side, (td_return, label)) in returns.iter_mut().zip(labels).enumerate() {
            let later =
                td_return.filter(|_| !ply.is_exploratory).map(|later| later * self.discount);
            let searched = match ply.value {
                value if side == mover.index() => value,
                value => value.filter(|_| is_zero_sum).map(|value| -value),
            };
            *td_return = blend(searched, later, self.lambda);
            *label = blend(*td_return, searched, if self.is_one_ply { 0.0 } else { SEARCH_WEIGHT });
        }
    }
}

/// Goes `share` of the way from one to the other, or gives the one that there is.
fn blend(from: Option<f32>, to: Option<f32>, share: f32) -> Option<f32> {
    from.zip(to).map(|(from, to)| from + share * (to - from)).or(from).or(to)
}

/// Whether a search would evaluate `state`, given that `mv` is best: it is not forced, and `mv` is not tactical.
#[inline]
pub(super) fn is_quiet<G: Game<Move: PartialEq>>(
    game: &G,
    state: &G::State,
    mv: &G::Move,
    tactics: &mut Vec<G::Move>,
) -> bool {
    tactics.clear();
    game.tactical_moves(state, tactics);
    !game.is_forced(state) && !tactics.contains(mv)
}

/// The game with its states, or `None` if the record is not of this game.
pub(super) fn replay<G: Game<Move: PartialEq>>(
    game: &G,
    starts: &[G::State],
    record: Record,
) -> Option<Played<G::State>> {
    let (mut state, mut states) = (starts.get(record.start)?.clone(), Vec::new());
    let (mut moves, mut tactics, mut hash) = (Vec::new(), Vec::new(), 0);
    for ply in &record.plies {
        if game.outcome(&state).is_some() {
            return None;
        }
        let index = list_moves(game, &state, ply.index, &mut moves);
        hash = hash_with(hash, moves.len());
        let mv = moves.get(index)?;
        states.push((state.clone(), is_quiet(game, &state, mv, &mut tactics)));
        game.play(&mut state, mv);
    }
    let is_searched = |(_, ply): &(_, &Ply)| ply.value.is_some() && !ply.is_exploratory;
    let examples = record
        .plies
        .iter()
        .enumerate()
        .filter(is_searched)
        .map(|(number, ply)| (number, ply.index))
        .collect();
    (hash == record.hash && record.end.len() == game.sides()).then_some(Played {
        record,
        states,
        examples,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The labels before each of `plies`, by side.
    fn labels<const N: usize>(
        plies: &[(usize, Option<f32>, bool)],
        end: [f32; N],
    ) -> Vec<[Option<f32>; N]> {
        let (labeller, mut returns) = (
            Labeller { lambda: 0.5, discount: 1.0, is_one_ply: false, has_views: N > 2 },
            end.map(Some),
        );
        let mut step = |&(mover, value, is_exploratory)| {
            let (ply, mut labels) = (Ply { index: 0, value, is_exploratory }, [None; N]);
            labeller.step_back(&ply, Side::new(mover), &mut returns, &mut labels);
            labels.map(|label| label.map(|label| (label * 1e4).round() / 1e4))
        };
        let mut labels: Vec<_> = plies.iter().rev().map(&mut step).collect();
        labels.reverse();
        labels
    }

    #[test]
    fn a_result_is_passed_back_until_a_random_move() {
        let plies =
            [(0, Some(0.0), false), (1, Some(0.2), true), (0, Some(0.0), false), (0, None, false)];
        let expected = [[-0.07, 0.07], [-0.2, 0.2], [0.35, -0.35], [1.0, -1.0]];
        assert_eq!(labels(&plies, [1.0, -1.0]), expected.map(|labels| labels.map(Some)));
    }

    #[test]
    fn with_more_sides_a_search_speaks_only_for_its_mover() {
        let plies = [(2, Some(0.5), false), (0, Some(0.2), true), (1, Some(0.0), false)];
        let expected =
            [[Some(0.2), None, Some(0.5)], [Some(0.2), None, None], [1.0, -0.35, -1.0].map(Some)];
        assert_eq!(labels(&plies, [1.0, -1.0, -1.0]), expected);
    }
}
