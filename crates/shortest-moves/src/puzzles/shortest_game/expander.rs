//! The successor function of both searches.

use super::beam_heuristic::{Order, ladder_cost, race_cost};
use super::bitboard::Bitboard;
use super::geometry::Geometry;
use super::lower_bound::Counts;
use super::position::Position;
use super::profile_database::ProfileDatabase;
use crate::puzzles::holes::IncrementalRank;
use crate::puzzles::layers::{Children, Expander};

/// The bounds that prune a search.
#[derive(Clone, Copy)]
pub(super) struct Pruning<'a, const W: usize> {
    pub(super) geometry: &'a Geometry<W>,
    pub(super) database: Option<&'a ProfileDatabase>,
}

/// Generates a position's children in canonical form, without those that cannot finish in time.
pub(super) struct GameExpander<'a, const W: usize> {
    pruning: Pruning<'a, W>,
    /// After the move.
    plies_left: u32,
    /// `None` in the exact search.
    order: Option<Order>,
    empty: Counts,
    men: Vec<usize>,
    /// For each of `men`: the counts of the waiting army and the men before him.
    earlier_men: Vec<Counts>,
    profile: Vec<usize>,
    ranks: IncrementalRank,
}

impl<'a, const W: usize> Pruning<'a, W> {
    pub(super) fn expander(self, plies_left: usize, order: Option<Order>) -> GameExpander<'a, W> {
        let (men, earlier_men, profile, ranks) = Default::default();
        let (plies_left, empty) =
            (u32::try_from(plies_left).unwrap_or(u32::MAX), Counts::empty(self.geometry));
        GameExpander { pruning: self, plies_left, order, empty, men, earlier_men, profile, ranks }
    }

    /// The lower bound on one position.
    pub(super) fn plies_left(self, position: Position<W>) -> usize {
        let (turn, mut expander) = (position.is_winners_turn, self.expander(0, None));
        let by_profile = self.database.map_or(0, |database| {
            database.plies_left(
                [position.winner, position.helper].map(|army| expander.rank(database, army)),
                turn,
            )
        });
        Counts::of(position, self.geometry).plies_left(turn).max(by_profile) as usize
    }
}

impl<const W: usize> GameExpander<'_, W> {
    /// The rank of the army's profile. It also prepares `ranks` for that army's moves.
    #[inline]
    fn rank(&mut self, database: &ProfileDatabase, army: Bitboard<W>) -> u32 {
        self.profile.clear();
        self.profile.resize(database.rows.len(), 0);
        army.for_each(|bit| self.profile[usize::from(self.pruning.geometry.by_bit[bit].row)] += 1);
        self.ranks.set_parent(&database.index, &self.profile);
        self.ranks.after(0, 0)
    }

    /// The turn is a constant, so that what depends on it folds away.
    #[inline(always)]
    fn expand_turn<const WINNER_MOVES: bool>(
        &mut self,
        position: Position<W>,
        cutoff: u32,
        children: &mut Children<'_>,
    ) {
        let Pruning { geometry, database } = self.pruning;
        let position = Position { is_winners_turn: WINNER_MOVES, ..position };
        let (occupied, image) = (position.occupied(), position.image(geometry));
        let (mover, waiter) = (position.mover(), occupied - position.mover());
        let waiters_rank =
            database.map_or(0, |database| [waiter, mover].map(|army| self.rank(database, army))[0]);

        let mut counts = self.empty;
        waiter.for_each(|bit| counts = counts.with(!WINNER_MOVES, geometry.by_bit[bit]));
        self.men.clear();
        self.earlier_men.clear();
        mover.for_each(|bit| {
            self.men.push(bit);
            self.earlier_men.push(counts);
            counts = counts.with(WINNER_MOVES, geometry.by_bit[bit]);
        });

        let must_enter = WINNER_MOVES && counts.must_enter(self.plies_left.saturating_add(1));
        let movable = if must_enter { geometry.entries(mover, occupied).men } else { mover };
        let must_allow_entry = !WINNER_MOVES && counts.must_enter(self.plies_left);

        let parents_cost =
            if self.order == Some(Order::Race) { race_cost(position, geometry) } else { 0 };
        let mut later_men = self.empty;
        for (&from, &earlier_men) in self.men.iter().zip(&self.earlier_men).rev() {
            let (origin, others) =
                (geometry.by_bit[from], later_men.joined(earlier_men, &self.empty));
            later_men = later_men.with(WINNER_MOVES, origin);
            let man = Bitboard::single(from) & movable;
            if man.is_empty() {
                continue;
            }
            let mut destinations = geometry.destinations(man, occupied);
            // Where the helper's man might make or spoil the winner's next entry.
            let mut doubtful = Bitboard::EMPTY;
            if must_enter {
                destinations = destinations & geometry.goal;
            } else if must_allow_entry {
                let entries = geometry.entries(waiter, occupied - man);
                if entries.men.is_empty() {
                    destinations = destinations & geometry.steps(entries.routes);
                }
                doubtful = if entries.men.is_empty() { destinations } else { entries.routes };
            }
            destinations.for_each(|to| {
                let target = geometry.by_bit[to];
                let counts = others.with(WINNER_MOVES, target);
                let mut bound = counts.plies_left(!WINNER_MOVES);
                if let Some(database) = database {
                    let rank = self.ranks.after(origin.row.into(), target.row.into());
                    let ranks =
                        if WINNER_MOVES { [rank, waiters_rank] } else { [waiters_rank, rank] };
                    bound = bound.max(database.plies_left(ranks, !WINNER_MOVES));
                }
                if bound > self.plies_left {
                    return;
                }
                let child = position.after((from, to));
                if doubtful.contains(to)
                    && geometry.entries(waiter, child.occupied()).men.is_empty()
                {
                    return;
                }
                let cost = match self.order {
                    None => 0,
                    Some(Order::Race) => {
                        let player = usize::from(WINNER_MOVES);
                        parents_cost - origin.costs[player] + target.costs[player]
                    }
                    Some(Order::Ladders) => ladder_cost((child, &counts), geometry, bound, cutoff),
                };
                if cost <= cutoff {
                    let image = image.after((origin.image.into(), target.image.into()));
                    children.push(cost, child.packed_with_image(image).as_flattened());
                }
            });
        }
    }
}

impl<const W: usize> Expander for GameExpander<'_, W> {
    fn expand(&mut self, packed: &[u64], cutoff: u32, children: &mut Children<'_>) {
        let position = Position::unpack(packed);
        if position.is_winners_turn {
            self.expand_turn::<true>(position, cutoff, children);
        } else {
            self.expand_turn::<false>(position, cutoff, children);
        }
    }
}
