//! How far an army is from winning, as the bot judges it. The weights were tuned by play.

use std::sync::LazyLock;

use board_geometry::{HexSymmetry, Star};

use crate::movegen::MovingPiece;
use crate::tables::TABLES;
use crate::{Blocking, Hole, HoleSet, Move, Player, Position};

/// What a move that wins gains.
pub(super) const WIN: i32 = 1 << 24;
/// For each row between a piece and the tip of its goal.
pub(super) const ROW_COST: i32 = 100;
/// For the square of those rows, which makes the pieces behind more urgent.
const SQUARED_ROW_COST: i32 = 6;
/// For each row of the rearmost piece, which would have nothing to hop over if it were left.
const REARMOST_COST: i32 = 110;
const OUTSIDE_GOAL_COST: i32 = 50;
/// For a piece that is still in another player's goal, which it may help to fill.
const IN_RIVALS_GOAL_COST: i32 = 150;
/// For a piece's half-steps from the centre line, where the hops are, and for their square.
const OFF_CENTRE_COSTS: [i32; 2] = [45, 4];
/// With this many holes left to fill, the pieces head for those and no longer for the centre line.
const LAST_HOLES: usize = 4;
/// For each step sideways that a piece then needs.
const DETOUR_COST: i32 = 130;
/// For shutting other pieces into the goal where that leaves nobody able to win.
const DEADLOCK_COST: i32 = 15 * ROW_COST;
pub(super) const TIP_TO_TIP_ROWS: usize = 16;

/// The board as one seat sees it.
struct View {
    /// By hole: the rows to the goal's tip, and the half-steps to one side of the centre line.
    places: [(i32, i32); Hole::COUNT],
    /// By number: the holes that are fewer than so many rows from the tip.
    nearer_than: [HoleSet; TIP_TO_TIP_ROWS + 2],
}

static VIEWS: LazyLock<[View; 6]> = LazyLock::new(|| {
    std::array::from_fn(|seat| {
        let to_the_top = HexSymmetry::turn(seat as u8).inverse();
        let hexes = TABLES.hexes.map(|hex| to_the_top.apply(hex, Star::STANDARD.centre()));
        let places =
            hexes.map(|hex| (TIP_TO_TIP_ROWS as i32 - hex.x() - hex.y(), hex.x() - hex.y()));
        let nearer_than = |rows| {
            HoleSet::ALL.into_iter().filter(|hole| places[hole.index()].0 < rows as i32).collect()
        };
        View { places, nearer_than: std::array::from_fn(nearer_than) }
    })
});

fn off_centre_cost(half_steps: i32) -> i32 {
    OFF_CENTRE_COSTS[0] * half_steps.abs() + OFF_CENTRE_COSTS[1] * half_steps * half_steps
}

/// One player's costs.
pub(super) struct Costs {
    pub(super) player: Player,
    goal: HoleSet,
    /// The rows of the goal's holes, added up.
    goal_rows: i32,
    view: &'static View,
    /// The piece-square table.
    by_hole: [i32; Hole::COUNT],
}

impl Costs {
    pub(super) fn new(position: &Position, player: Player) -> Self {
        let (goal, seat) = (position.rules().goal(player), position.rules().seat(player));
        let view = &VIEWS[seat.unwrap_or(0)];
        let rules = position.rules();
        let is_rivals_goal = rules.players().any(|other| rules.goal(other) == rules.home(player));
        let exposed = if is_rivals_goal { rules.home(player) } else { HoleSet::EMPTY };
        let by_hole = std::array::from_fn(|index| {
            let ((rows, aside), is_in_goal) =
                (view.places[index], goal.contains(Hole(index as u8)));
            let outside = if is_in_goal { 0 } else { OUTSIDE_GOAL_COST + off_centre_cost(aside) };
            ROW_COST * rows
                + SQUARED_ROW_COST * rows * rows
                + outside
                + IN_RIVALS_GOAL_COST * i32::from(exposed.contains(Hole(index as u8)))
        });
        let goal_rows = goal.into_iter().map(|hole| view.places[hole.index()].0).sum();
        Self { player, goal, goal_rows, view, by_hole }
    }

    /// The rows to the goal's tip, and the half-steps to one side of the centre line.
    pub(super) fn place(&self, hole: Hole) -> (i32, i32) {
        self.view.places[hole.index()]
    }

    #[inline]
    fn rows(&self, hole: Hole) -> i32 {
        self.view.places[hole.index()].0
    }

    /// The rows that the player's pieces must still gain between them.
    pub(super) fn rows_to_go(&self, position: &Position) -> i32 {
        position.pieces(self.player).into_iter().map(|hole| self.rows(hole)).sum::<i32>()
            - self.goal_rows
    }

    /// The rows between the player's rearmost piece and the tip of the goal.
    pub(super) fn rearmost(&self, position: &Position) -> i32 {
        position.pieces(self.player).into_iter().map(|hole| self.rows(hole)).max().unwrap_or(0)
    }

    /// The holes of the goal that the player still has to fill.
    #[inline]
    fn unfilled(&self, position: &Position) -> HoleSet {
        let any_piece_counts = position.rules().blocking == Blocking::FullGoalWins;
        self.goal
            - if any_piece_counts { position.occupied() } else { position.pieces(self.player) }
    }

    /// What is added to the piece-square costs near the end.
    fn ending_cost(&self, position: &Position) -> i32 {
        let (unfilled, outside) =
            (self.unfilled(position), position.pieces(self.player) - self.goal);
        let deadlock = DEADLOCK_COST * i32::from(self.is_deadlocked(position));
        if unfilled.len().max(outside.len()) > LAST_HOLES {
            return deadlock;
        }
        let cost = |piece: Hole| {
            let (rows, aside) = self.view.places[piece.index()];
            // Each row forward also goes half a step to either side.
            let detour = |hole: Hole| {
                let (its_rows, its_aside) = self.view.places[hole.index()];
                ((aside - its_aside).abs() - (rows - its_rows)).max(0) / 2
            };
            DETOUR_COST * unfilled.into_iter().map(detour).min().unwrap_or(0)
                - off_centre_cost(aside)
        };
        outside.into_iter().map(cost).sum::<i32>() + deadlock
    }

    /// The other players' pieces in the goal, if the rules give no way to win until they leave.
    #[inline]
    fn blockers(&self, position: &Position) -> HoleSet {
        let others = position.occupied() - position.pieces(self.player);
        if position.rules().blocking == Blocking::Allowed {
            self.goal & others
        } else {
            HoleSet::EMPTY
        }
    }

    /// Whether there are blockers, and none can move towards the way out.
    fn is_deadlocked(&self, position: &Position) -> bool {
        let no_nearer_out = |piece| self.view.nearer_than[self.rows(piece) as usize + 1];
        let is_shut_in = |piece| (position.destinations(piece) - no_nearer_out(piece)).is_empty();
        let blockers = self.blockers(position);
        !blockers.is_empty() && blockers.into_iter().all(is_shut_in)
    }

    /// Fills an empty list with the player's moves that gain at least `least_rows` or end in the goal,
    /// or with all its moves if there is none such.
    #[inline]
    pub(super) fn push_moves(&self, position: &Position, least_rows: i32, moves: &mut Vec<Move>) {
        for from in position.pieces(self.player) {
            let bound = (self.rows(from) - least_rows + 1).clamp(0, TIP_TO_TIP_ROWS as i32 + 1);
            let wanted = self.view.nearer_than[bound as usize] | self.goal;
            let ends = MovingPiece::new(position, self.player, from).destinations() & wanted;
            moves.extend(ends.into_iter().map(|to| Move::new(from, to)));
        }
        if moves.is_empty() {
            position.push_moves(moves);
        }
    }

    /// The whole cost, of which `gains` gives the changes.
    pub(super) fn total(&self, position: &Position) -> i32 {
        let pieces = position.pieces(self.player).into_iter();
        pieces.map(|hole| self.by_hole[hole.index()]).sum::<i32>()
            + REARMOST_COST * self.rearmost(position)
            + self.ending_cost(position)
    }

    /// A function that gives how much each move in `position` lowers the cost. The player is to move.
    #[inline]
    pub(super) fn gains<'a>(&'a self, position: &'a Position) -> impl Fn(Move) -> i32 + 'a {
        let (pieces, unfilled) = (position.pieces(self.player), self.unfilled(position));
        let is_near_end = unfilled.len().max((pieces - self.goal).len()) <= LAST_HOLES + 1
            || !(self.blockers(position).is_empty() || (pieces & self.goal).is_empty());
        let ending_cost = self.ending_cost(position);
        let two_greatest =
            |(first, second): (i32, i32), rows| (first.max(rows), second.max(first.min(rows)));
        let (last, second_last) =
            pieces.into_iter().map(|hole| self.rows(hole)).fold((0, 0), two_greatest);
        move |mv| {
            let Some((from, to)) = mv.ends() else { return 0 };
            let last_other = if self.rows(from) == last { second_last } else { last };
            let gain = self.by_hole[from.index()] - self.by_hole[to.index()]
                + REARMOST_COST * (last - last_other.max(self.rows(to)));
            if !is_near_end && unfilled != to.into() {
                return gain;
            }
            let mut after = *position;
            after.play_unchecked(mv);
            if self.unfilled(&after).is_empty() && after.winner() == Some(self.player) {
                return WIN;
            }
            gain + ending_cost - self.ending_cost(&after)
        }
    }
}
