//! One choice of move: which search suits it, and the opponents' answers that its plans need.
//!
//! So that the bot does not stall, its move must gain something. There are two exceptions: a position in
//! which no move gains, and the first move of a plan that wins with no help from the opponents.

use std::cmp::Reverse;

use game_search::{LimitTracker, Random};

use super::beam::Plan;
use super::gain::WIN;
use crate::cost::{Costs, ROW_COST};
use crate::{Hole, HoleSet, Move, Player, Position};

/// With no more rows than this to go, plans run to the end of the game.
const ENDING_ROWS: i32 = 25;
/// The percentage of the nodes that is spent on the opponents' answers.
const ANSWER_PERCENT: u64 = 35;
/// The percentage of the opponents' mean gain that counts against the move that allowed it.
const RIVALRY_PERCENT: i32 = 80;
/// What it costs to let an opponent win: more than any progress.
pub(super) const LOSS: i32 = WIN / 256;
/// With fewer nodes, the bot makes only one guess at the opponents' answers.
const LEAST_SAMPLING_NODES: u64 = 4_000;
/// The most noise in an opponent's view of a move, in a scenario other than the first.
const ANSWER_NOISE: u64 = 10 * ROW_COST as u64;
/// Longer plans gain nothing before the ending, since the board changes too much.
const HORIZON: u32 = 3;

/// The limits have ended the search.
pub(super) struct Stopped;

pub(super) struct Planner<'a> {
    pub(super) root: &'a Position,
    pub(super) me: Player,
    /// By player.
    pub(super) costs: Vec<&'static Costs>,
    /// Each legal move with what it gains at once, the best first. Never empty.
    pub(super) first_moves: Vec<(i32, Move)>,
    pub(super) tracker: LimitTracker,
    pub(super) moves: Vec<Move>,
}

impl<'a> Planner<'a> {
    /// For a game that is not over.
    pub(super) fn new(root: &'a Position, tracker: LimitTracker) -> Self {
        let costs: Vec<_> =
            root.rules().players().map(|player| Costs::of(root.rules(), player)).collect();
        let me = root.side_to_move();
        let mut first_moves: Vec<_> = {
            let gain = costs[me.index()].gains(root);
            root.legal_moves().into_iter().map(|mv| (gain(mv), mv)).collect()
        };
        first_moves.sort_unstable_by_key(|&entry| Reverse(entry));
        Self { root, me, costs, first_moves, tracker, moves: Vec::new() }
    }

    /// Whether two play, some move gains, and the end is not near.
    pub(super) fn suits_alpha_beta(&self) -> bool {
        self.costs.len() == 2
            && self.first_moves[0].0 > 0
            && self.costs[self.me.index()].rows_to_go(self.root) > ENDING_ROWS
    }

    /// The best move by a search of about `nodes`, with plans of at most `max_moves`.
    pub(super) fn search(&mut self, nodes: u64, max_moves: u32) -> Result<Move, Stopped> {
        let rows_to_go = self.costs[self.me.index()].rows_to_go(self.root);
        let (is_ending, (best_gain, greedy)) = (rows_to_go <= ENDING_ROWS, self.first_moves[0]);
        let horizon = if is_ending { rows_to_go.max(0) as u32 / 2 + HORIZON } else { HORIZON };
        let (horizon, seeks_win) = (horizon.min(max_moves), is_ending && max_moves >= HORIZON);
        if !is_ending
            && horizon > 1
            && nodes >= LEAST_SAMPLING_NODES
            && (1..WIN).contains(&best_gain)
        {
            return self.sample(nodes, horizon);
        }
        let end = self.tracker.nodes() + nodes;
        let answer_nodes = if horizon > 1 { nodes * ANSWER_PERCENT / 100 } else { 0 };
        let plans = self.first_plans(answer_nodes, seeks_win)?;
        Ok(self.deepen(plans, end, horizon, is_ending)?.map_or(greedy, |plan| plan.first))
    }

    /// The plans of one move, the best first. If `nodes` is not 0, the opponents answer each move that
    /// gains until those nodes are spent, and the remaining moves that gain are left out.
    fn first_plans(&mut self, nodes: u64, seeks_win: bool) -> Result<Vec<Plan>, Stopped> {
        let (mut plans, start, mut usual_cost) = (Vec::new(), self.tracker.nodes(), None);
        let is_dead_end = self.first_moves[0].0 <= 0;
        for (gain, first) in self.first_moves.clone() {
            let mut plan =
                Plan { position: *self.root, first, is_allowed: gain > 0 || is_dead_end, gain };
            if !plan.is_allowed && !seeks_win {
                break;
            }
            plan.position.play_unchecked(first);
            if !plan.is_allowed {
                // Two bots that each counted on hopping over the other's pieces would wait for ever.
                plan.position
                    .remove_others(self.me, HoleSet::ALL - self.costs[self.me.index()].goal);
            }
            if nodes > 0 && (1..WIN).contains(&gain) {
                if self.tracker.nodes() - start > nodes {
                    continue;
                }
                // Only the differences matter, and a plan's gain must still show a dead end.
                let cost = self.answer(&mut plan.position, 0)?;
                plan.gain -= cost - *usual_cost.get_or_insert(cost % LOSS);
            }
            plans.push(Plan { position: self.with_others_passing(plan.position), ..plan });
        }
        plans.sort_by_key(|plan| Reverse(plan.gain));
        Ok(plans)
    }

    /// Plays a move for each opponent, and gives what those moves cost the bot. In `scenario` 0 the opponents
    /// are greedy. Other scenarios add noise to each move's gain, which is the same in any position.
    pub(super) fn answer(
        &mut self,
        position: &mut Position,
        scenario: u64,
    ) -> Result<i32, Stopped> {
        let noise = |mv: Move| {
            let id = mv.ends().map_or(0, |(from, to)| from.index() * Hole::COUNT + to.index());
            if scenario == 0 {
                0
            } else {
                Random::new(scenario << 16 | id as u64).below(ANSWER_NOISE) as i32
            }
        };
        let mut total = 0;
        while position.side_to_move() != self.me {
            let mut best = (i32::MIN, 0, Move::PASS);
            self.for_each_move(position, 1, |gain, mv| {
                best = best.max((gain + noise(mv), gain, mv))
            })?;
            let (_, gain, mv) = best;
            if gain == WIN {
                return Ok(LOSS);
            }
            total += gain;
            position.play_unchecked(mv);
        }
        // Under some rules, a move can fill another player's goal.
        if position.winner().is_some_and(|winner| winner != self.me) {
            return Ok(LOSS);
        }
        Ok(total * RIVALRY_PERCENT / 100 / (self.costs.len() as i32 - 1))
    }

    pub(super) fn with_others_passing(&self, mut position: Position) -> Position {
        while position.side_to_move() != self.me {
            position.play_unchecked(Move::PASS);
        }
        position
    }

    /// Gives `visit` each move of at least `least_rows` with its gain. Each is a node.
    #[inline]
    pub(super) fn for_each_move(
        &mut self,
        position: &Position,
        least_rows: i32,
        mut visit: impl FnMut(i32, Move),
    ) -> Result<(), Stopped> {
        let costs = &self.costs[position.side_to_move().index()];
        let gain = costs.gains(position);
        self.moves.clear();
        costs.push_moves(position, least_rows, &mut self.moves);
        for &mv in &self.moves {
            if !self.tracker.visit() {
                return Err(Stopped);
            }
            visit(gain(mv), mv);
        }
        Ok(())
    }
}
