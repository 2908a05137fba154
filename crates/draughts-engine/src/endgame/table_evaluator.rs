//! The evaluator that probes the tables inside the search.

use draughts_endgames::{Tables, Verdict};
use draughts_rules::variants::English;
use draughts_rules::{Draughts, GameState};
use game_search::{Evaluator, Score};

use super::draw_rule::{DrawRuleProver, ends_before_draw};
use crate::Evaluation;

type State = GameState<English>;

/// The estimate for a table's win that a draw rule may yet spoil. No evaluation comes near half of
/// it.
pub(super) const TABLE_WIN: i32 = 8_000;

/// The evaluation together with endgame tables.
#[derive(Clone)]
pub(crate) struct TableEvaluator {
    evaluation: Evaluation<English>,
    tables: Tables,
    root_pieces: usize,
    /// The states after the root's moves whose wins are proved to come before the 40-move draw.
    proved: Vec<State>,
}

impl TableEvaluator {
    pub(crate) fn new(tables: Tables, evaluation: Evaluation<English>) -> Self {
        Self { evaluation, tables, root_pieces: 0, proved: Vec::new() }
    }
}

impl Evaluator<Draughts<English>> for TableEvaluator {
    fn start(&mut self, _: &Draughts<English>, root: &State) {
        self.root_pieces = root.position().occupied().len();
        let mut next: Vec<_> =
            root.position().legal_moves().iter().map(|&mv| root.after(mv)).collect();
        // The proofs share one node budget, so the moves that will be played go first.
        let best = self.tables.best_move(root.position()).map(|mv| root.after(mv));
        if let Some(index) = next.iter().position(|state| Some(*state) == best) {
            next[..=index].rotate_right(1);
        }
        let mut prover = DrawRuleProver::new(&self.tables);
        next.retain(|state| prover.wins_before_draw(state));
        self.proved = next;
    }

    #[inline]
    fn known_score(&mut self, _: &Draughts<English>, state: &State) -> Option<Score> {
        let value = self.tables.probe(state.position())?;
        match value.plies() {
            Some(plies) if ends_before_draw(state, plies) || self.proved.contains(state) => {
                Some(for_mover(value.verdict(), Score::WinIn(plies)))
            }
            // With as many pieces as the root, a win with no distance would make all winning moves
            // look alike. The search goes on instead, so that it makes progress.
            _ if value.verdict() != Verdict::Draw
                && state.position().occupied().len() == self.root_pieces =>
            {
                None
            }
            _ => Some(for_mover(value.verdict(), Score::Win)),
        }
    }

    #[inline]
    fn evaluate(&mut self, _: &Draughts<English>, state: &State) -> i32 {
        let estimate = || self.evaluation.of(state.position());
        let Some(value) = self.tables.probe(state.position()) else { return estimate() };
        let sign = value.verdict().cmp(&Verdict::Draw) as i32;
        match value.plies() {
            Some(plies) => sign * (TABLE_WIN - plies as i32),
            None => sign * TABLE_WIN + sign.abs() * estimate(),
        }
    }
}

/// The score for `verdict`, given the score that a win would have.
fn for_mover(verdict: Verdict, win: Score) -> Score {
    match verdict {
        Verdict::Win => win,
        Verdict::Draw => Score::Draw,
        Verdict::Loss => -win,
    }
}
