//! The handcrafted evaluation of one army: the cost of the way that it still has to go.
//! The weights were tuned by play.

use std::sync::OnceLock;

use board_geometry::{HexSymmetry, Star};

use crate::tables::TABLES;
use crate::{Blocking, Hole, HoleSet, Player, Position, Rules};

/// For each row between a piece and the tip of its goal.
pub(crate) const ROW_COST: i32 = 100;
/// For the square of those rows, which makes the pieces behind more urgent.
const SQUARED_ROW_COST: i32 = 6;
/// For each row of the rearmost piece, which would have nothing to hop over if it were left behind.
pub(crate) const REARMOST_COST: i32 = 110;
const OUTSIDE_GOAL_COST: i32 = 50;
/// For a piece that is still in another player's goal, where it helps that player to fill it.
const IN_RIVALS_GOAL_COST: i32 = 150;
/// For a piece's half-steps from the centre line, where the hops are, and for their square.
const OFF_CENTRE_COSTS: [i32; 2] = [45, 4];
/// With this many holes left to fill, the pieces head for those holes instead of the centre line.
pub(crate) const LAST_HOLES: usize = 4;
/// For each step sideways that a piece then needs.
const DETOUR_COST: i32 = 130;
/// For shutting another player's pieces into the goal, under rules where nobody can then win.
const DEADLOCK_COST: i32 = 15 * ROW_COST;
pub(crate) const TIP_TO_TIP_ROWS: usize = 16;

fn off_centre_cost(half_steps: i32) -> i32 {
    OFF_CENTRE_COSTS[0] * half_steps.abs() + OFF_CENTRE_COSTS[1] * half_steps * half_steps
}

/// The board as one player sees it, and what each hole costs that player.
pub(crate) struct Costs {
    pub(crate) player: Player,
    pub(crate) goal: HoleSet,
    /// By hole: the rows to the goal's tip, and the half-steps to one side of the centre line.
    pub(crate) places: [(i32, i32); Hole::COUNT],
    /// Entry n has the holes that are fewer than n rows from the goal's tip.
    pub(crate) nearer_than: [HoleSet; TIP_TO_TIP_ROWS + 2],
    /// The piece-square table.
    pub(crate) by_hole: [i32; Hole::COUNT],
}

impl Costs {
    #[inline]
    pub(crate) fn of(rules: Rules, player: Player) -> &'static Self {
        /// By the number of players, the size of the camps and the player. No other rule matters.
        static CACHE: [[[OnceLock<Box<Costs>>; 6]; 2]; 7] =
            [const { [const { [const { OnceLock::new() }; 6] }; 2] }; 7];
        CACHE[rules.player_count()][usize::from(rules.has_large_camps)][player.index()]
            .get_or_init(|| Box::new(Self::new(rules, player)))
    }

    fn new(rules: Rules, player: Player) -> Self {
        let (goal, home) = (rules.goal(player), rules.home(player));
        let to_the_top = HexSymmetry::turn(rules.seat(player).unwrap_or(0) as u8).inverse();
        let places = TABLES.hexes.map(|hex| {
            let hex = to_the_top.apply(hex, Star::STANDARD.centre());
            (TIP_TO_TIP_ROWS as i32 - hex.x() - hex.y(), hex.x() - hex.y())
        });
        let nearer_than = std::array::from_fn(|rows| {
            HoleSet::ALL.into_iter().filter(|hole| places[hole.index()].0 < rows as i32).collect()
        });
        let is_home_a_goal = rules.players().any(|other| rules.goal(other) == home);
        let by_hole = std::array::from_fn(|index| {
            let (hole, (rows, aside)) = (Hole(index as u8), places[index]);
            let outside =
                if goal.contains(hole) { 0 } else { OUTSIDE_GOAL_COST + off_centre_cost(aside) };
            ROW_COST * rows
                + SQUARED_ROW_COST * rows * rows
                + outside
                + IN_RIVALS_GOAL_COST * i32::from(is_home_a_goal && home.contains(hole))
        });
        Self { player, goal, places, nearer_than, by_hole }
    }

    /// The cost of the player's whole army.
    #[inline]
    pub(crate) fn total(&self, position: &Position) -> i32 {
        let pieces = position.pieces(self.player).into_iter();
        pieces.map(|hole| self.by_hole[hole.index()]).sum::<i32>()
            + REARMOST_COST * self.rearmost(position)
            + self.ending_cost(position)
    }

    #[inline]
    pub(crate) fn rows(&self, hole: Hole) -> i32 {
        self.places[hole.index()].0
    }

    /// The rows between the player's rearmost piece and the tip of the goal.
    #[inline]
    pub(crate) fn rearmost(&self, position: &Position) -> i32 {
        position.pieces(self.player).into_iter().map(|hole| self.rows(hole)).max().unwrap_or(0)
    }

    /// The holes of the goal that the player still has to fill.
    #[inline]
    pub(crate) fn unfilled(&self, position: &Position) -> HoleSet {
        let any_piece_counts = position.rules().blocking == Blocking::FullGoalWins;
        self.goal
            - if any_piece_counts { position.occupied() } else { position.pieces(self.player) }
    }

    /// What is added to the piece-square costs near the end.
    pub(crate) fn ending_cost(&self, position: &Position) -> i32 {
        let (unfilled, outside) =
            (self.unfilled(position), position.pieces(self.player) - self.goal);
        let deadlock = DEADLOCK_COST * i32::from(self.is_deadlocked(position));
        if unfilled.len().max(outside.len()) > LAST_HOLES {
            return deadlock;
        }
        let cost = |piece: Hole| {
            let (rows, aside) = self.places[piece.index()];
            // Each row forward also goes half a step to either side.
            let detour = |hole: Hole| {
                let (its_rows, its_aside) = self.places[hole.index()];
                ((aside - its_aside).abs() - (rows - its_rows)).max(0) / 2
            };
            DETOUR_COST * unfilled.into_iter().map(detour).min().unwrap_or(0)
                - off_centre_cost(aside)
        };
        outside.into_iter().map(cost).sum::<i32>() + deadlock
    }

    /// The other players' pieces in the goal, if the rules give no way to win until they leave.
    #[inline]
    pub(crate) fn blockers(&self, position: &Position) -> HoleSet {
        let others = position.occupied() - position.pieces(self.player);
        if position.rules().blocking == Blocking::Allowed {
            self.goal & others
        } else {
            HoleSet::EMPTY
        }
    }

    /// Whether there are blockers, and none can move towards the way out.
    fn is_deadlocked(&self, position: &Position) -> bool {
        let no_nearer_out = |piece| self.nearer_than[self.rows(piece) as usize + 1];
        let is_shut_in = |piece| (position.destinations(piece) - no_nearer_out(piece)).is_empty();
        let blockers = self.blockers(position);
        !blockers.is_empty() && blockers.into_iter().all(is_shut_in)
    }
}
