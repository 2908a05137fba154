//! The search for two players before the ending. Given enough nodes, alpha-beta beats the plans of
//! `sampling`, because a single opponent really does look for the answer that hurts most.

use game_search::{Limits, Options, Request, Search, SearchError, Searcher};

use super::learned;
use super::planner::Planner;
use crate::cost::ROW_COST;
use crate::{ChineseCheckers, Move, Position};

const TABLE_BYTES_PER_NODE: u64 = 8;
const MAX_TABLE_BYTES: u64 = 16 << 20;
/// The unit of the selective search's pruning margins.
const PIECE: u32 = 4 * ROW_COST as u32;

impl Planner<'_> {
    /// Some move must gain something. About `nodes` will be searched.
    pub(super) fn alpha_beta(
        &self,
        limits: Limits,
        nodes: u64,
        is_learned: bool,
    ) -> Result<Move, SearchError> {
        let learned = is_learned.then(|| learned::evaluator(self.root.rules())).flatten();
        let lead = |position: &Position| {
            let mover = position.side_to_move().index();
            match &learned {
                Some(learned) => learned(position),
                None => self.costs[1 - mover].total(position) - self.costs[mover].total(position),
            }
        };
        let table_bytes = nodes.saturating_mul(TABLE_BYTES_PER_NODE).min(MAX_TABLE_BYTES);
        let options = Options::new().selective(PIECE).table_bytes(table_bytes as usize);
        let gains =
            |mv: &Move| self.first_moves.iter().any(|(gain, first)| first == mv && *gain > 0);
        let mut searcher =
            Searcher::with_options(ChineseCheckers::new(self.root.rules()), lead, options);
        Ok(*searcher.run(Request::new(self.root, limits).only(gains))?.best())
    }
}
