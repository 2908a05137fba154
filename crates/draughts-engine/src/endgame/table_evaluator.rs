//! The evaluator that probes the tables inside the search.

use draughts_endgames::{Prover, Tables, Value, Verdict, irreversible_moves_left};
use draughts_rules::{Draughts, GameState, Move, Rules};
use game_search::{Evaluator, Score};

use super::PROOF_NODES;
use crate::Evaluation;

// A table's win that a draw rule may yet spoil gets an estimate far beyond any evaluation. These are its grades.
/// With a distance that fits the counts that are running.
pub(super) const TABLE_WIN: i32 = 8_000;
/// After progress has been made: a capture, or a man's step forwards.
const AFTER_PROGRESS: i32 = 7_200;
/// Before that.
const BEFORE_PROGRESS: i32 = 6_200;
/// The most that the evaluation adds to the last two.
const MAX_GUIDANCE: i32 = 900;
/// For a win that [is too slow](is_too_slow).
const OUT_OF_TIME: i32 = 20;

/// The evaluation, together with endgame tables if there are any. It serves without them too, so that each search is compiled only once.
#[derive(Clone)]
pub(crate) struct TableEvaluator<V: Rules> {
    evaluation: Evaluation<V>,
    tables: Option<Tables>,
    /// The root's pieces, and its [`irreversible_moves_left`].
    root: (usize, usize),
    ply: i32,
    /// The states after the root's moves whose results under the counts have been proved.
    proved: Vec<(GameState<V>, Value)>,
}

impl<V: Rules> TableEvaluator<V> {
    pub(crate) fn new(tables: Option<Tables>, evaluation: Evaluation<V>) -> Self {
        Self { evaluation, tables, root: (0, 0), ply: 0, proved: Vec::new() }
    }

    #[inline(always)]
    fn probe(&self, state: &GameState<V>) -> Option<Value> {
        self.tables.as_ref()?.probe(state.position())
    }

    #[inline(never)]
    fn score(&self, state: &GameState<V>, value: Value) -> Option<Score> {
        let (position, verdict) = (state.position(), value.verdict());
        let is_sure = state
            .fewest_plies_to_draw()
            .is_none_or(|fewest| value.plies().is_some_and(|plies| plies <= fewest));
        let has_progressed = || {
            position.occupied().len() < self.root.0
                || irreversible_moves_left(position) < self.root.1
        };
        if verdict == Verdict::Draw || is_sure && (value.plies().is_some() || has_progressed()) {
            return Some(score_of(value));
        } else if let Some(&(_, value)) =
            self.proved.iter().find(|proved| self.ply == 1 && proved.0 == *state)
        {
            return Some(score_of(value));
        }
        let grade = match value.plies() {
            Some(_) if is_too_slow(state, value) => return None,
            Some(plies)
                if state.plies_to_draw().is_none_or(|left| plies <= left) || has_progressed() =>
            {
                TABLE_WIN - plies as i32
            }
            Some(_) => return None,
            None => self.grade_without_distance(state, verdict, has_progressed())?,
        };
        Some(Score::Estimate(sign(verdict) * (grade - self.ply)))
    }

    /// `None` if the search has to go on. All winning moves would otherwise look alike, and could go round in circles.
    fn grade_without_distance(
        &self,
        state: &GameState<V>,
        verdict: Verdict,
        has_progressed: bool,
    ) -> Option<i32> {
        let position = state.position();
        match self.tables.as_ref()?.plies_to_conversion(position) {
            Some(plies)
                if has_progressed && state.plies_to_draw().is_none_or(|left| plies < left) =>
            {
                Some(AFTER_PROGRESS - MAX_GUIDANCE / 6 - plies as i32)
            }
            Some(plies) => Some(BEFORE_PROGRESS - MAX_GUIDANCE - 2 * plies as i32),
            // A loss is where conversions are stored, so a win is followed one ply further.
            None if has_progressed && verdict == Verdict::Loss && !position.must_capture() => {
                Some(AFTER_PROGRESS + self.guidance(state, verdict) / 6 - self.ply)
            }
            None => None,
        }
    }

    /// The evaluation for the side that the tables favour.
    fn guidance(&self, state: &GameState<V>, verdict: Verdict) -> i32 {
        (sign(verdict) * self.evaluation.of(state.position())).clamp(-MAX_GUIDANCE, MAX_GUIDANCE)
    }
}

impl<V: Rules> Evaluator<Draughts<V>> for TableEvaluator<V> {
    fn start(&mut self, _: &Draughts<V>, root: &GameState<V>) {
        let Some(tables) = &self.tables else { return };
        (self.root, self.ply) =
            ((root.position().occupied().len(), irreversible_moves_left(root.position())), 0);
        let with_distance = |mv| {
            tables
                .probe(&root.position().after(mv))
                .filter(|it| it.plies().is_some())
                .map(|it| (root.after(mv), it))
        };
        self.proved = root.position().legal_moves().into_iter().filter_map(with_distance).collect();
        // The proofs share their nodes, so the mover's fastest win goes first.
        self.proved.sort_by_key(|(_, value)| (value.verdict(), value.plies()));
        let mut prover = Prover::new(tables, PROOF_NODES);
        self.proved.retain_mut(|(state, value)| {
            prover.value(state).map(|proved| *value = proved).is_some()
        });
    }

    #[inline]
    fn push(&mut self, _: &Draughts<V>, _: &GameState<V>, _: &Move<V>) {
        self.ply += 1;
    }

    #[inline]
    fn pop(&mut self) {
        self.ply -= 1;
    }

    #[inline]
    fn known_score(&mut self, _: &Draughts<V>, state: &GameState<V>) -> Option<Score> {
        self.score(state, self.probe(state)?)
    }

    #[inline]
    fn evaluate(&mut self, _: &Draughts<V>, state: &GameState<V>) -> i32 {
        let Some(value) = self.probe(state) else { return self.evaluation.of(state.position()) };
        let grade = match value.plies() {
            Some(_) if is_too_slow(state, value) => OUT_OF_TIME,
            Some(plies) => BEFORE_PROGRESS + MAX_GUIDANCE - plies as i32,
            None => BEFORE_PROGRESS + self.guidance(state, value.verdict()),
        };
        sign(value.verdict()) * grade
    }
}

/// Whether a win is longer than its ending may last, with no man to crown and so restart the count. That is nearly always a draw.
fn is_too_slow<V: Rules>(state: &GameState<V>, value: Value) -> bool {
    let mover = state.position().side_to_move();
    let winner = if value.verdict() == Verdict::Win { mover } else { mover.opponent() };
    state.plies_left_in_ending().is_some_and(|left| value.plies() > Some(left))
        && state.position().men(winner).is_empty()
}

fn sign(verdict: Verdict) -> i32 {
    verdict.cmp(&Verdict::Draw) as i32
}

fn score_of(value: Value) -> Score {
    let win = value.plies().map_or(Score::Win, Score::WinIn);
    match value.verdict() {
        Verdict::Win => win,
        Verdict::Draw => Score::Draw,
        Verdict::Loss => -win,
    }
}
