//! Plays games with the weights so far, and labels their positions.

use draughts_engine::training::{Board, Patterns};
use draughts_rules::variants::English;
use draughts_rules::{Draughts, GameState, Move, Position};
use game_search::{Evaluator, Limits, Options, Outcome, Request, SearchError, Searcher};

use crate::outlook::{self, DISCOUNT};
use crate::random::Random;
use crate::sample::Sample;

type State = GameState<English>;

/// How much of a label comes from the next ply's label, and not from this ply's search.
const LAMBDA: f32 = 0.9;
/// How much of the fitted target is this ply's search alone.
const OWN_SEARCH: f32 = 0.3;
/// One move in so many is random, since a search meets many positions that good play avoids.
const STRAY_MOVES: usize = 60;
/// Outlooks below the first are drawn, and those above the others are clearly and wholly won.
const LEVEL: f32 = 0.08;
const CLEAR: f32 = 0.6;
const WON: f32 = 0.8;

struct Ply {
    state: State,
    /// `None` if the move was forced.
    outlook: Option<f32>,
    strays: bool,
}

/// At least `count` samples, from games in which each move gets `nodes`.
pub(crate) fn samples(
    patterns: Patterns<'_>,
    nodes: u64,
    count: usize,
    random: Random,
) -> Vec<Sample> {
    let evaluator = |state: &State| patterns.of(Board::of(state.position()));
    // These are not the engine's settings, so that tuning those leaves the weights reproducible.
    let options = Options::new()
        .table_bytes(64 << 10)
        .late_move_reductions(true)
        .forward_pruning(5)
        .static_pruning(20)
        .extensions(true);
    let searcher = Searcher::with_options(Draughts::new(English), evaluator, options);
    let (mut play, mut samples) = (SelfPlay { searcher, nodes, random }, Vec::new());
    while samples.len() < count {
        if let Some(opening) = play.opening() {
            let (plies, end) = play.game(opening);
            label(&plies, end, &mut samples);
        }
    }
    samples
}

struct SelfPlay<E> {
    searcher: Searcher<Draughts<English>, E>,
    nodes: u64,
    random: Random,
}

impl<E: Evaluator<Draughts<English>>> SelfPlay<E> {
    /// Four to nineteen random plies. Most openings try not to give a man away.
    fn opening(&mut self) -> Option<State> {
        let mut state = State::new(Position::start(English));
        let tries = if self.random.one_in(10) { 1 } else { 5 };
        for _ in 0..4 + self.random.below(16) {
            let (before, moves) = (state, state.position().legal_moves());
            for _ in 0..tries {
                state = before.after(self.random.pick(&moves)?);
                if !self.wins_material(&state) {
                    break;
                }
            }
        }
        Some(state)
    }

    fn wins_material(&mut self, state: &State) -> bool {
        state.position().must_capture()
            && self
                .searcher
                .search(state, Limits::new().depth(1))
                .is_ok_and(|report| outlook::of_score(report.score()) > CLEAR)
    }

    /// The plies, and the outlook after the last. A game is cut short once it teaches little.
    fn game(&mut self, mut state: State) -> (Vec<Ply>, f32) {
        self.searcher.clear();
        let (mut plies, mut history, mut level_plies) = (Vec::new(), Vec::new(), 0);
        loop {
            let (best, outlook) = match self.think(&state, &history) {
                Ok(found) => found,
                Err(SearchError::GameOver(Outcome::DRAW)) => return (plies, 0.0),
                Err(_) => return (plies, -1.0),
            };
            if let Some(outlook) = outlook {
                let is_level = outlook.abs() < LEVEL && state.quiet_plies() > 0;
                level_plies = if is_level { level_plies + 1 } else { 0 };
                // Won endings go on for longer, since the engine must learn to finish them.
                let patience = if state.position().occupied().len() > 8 { 12 } else { 40 };
                if level_plies >= 8 || (outlook.abs() > WON && self.random.one_in(patience)) {
                    return (plies, outlook);
                }
                if state.quiet_plies() >= 40 {
                    return (plies, outlook / 2.0);
                }
            }
            let strays = outlook.is_some() && self.random.one_in(STRAY_MOVES);
            let stray = strays.then(|| self.random.pick(&state.position().legal_moves())).flatten();
            plies.push(Ply { state, outlook, strays });
            history.push(state);
            state.play_unchecked(stray.unwrap_or(best));
            if state.quiet_plies() == 0 {
                history.clear();
            }
        }
    }

    fn think(
        &mut self,
        state: &State,
        history: &[State],
    ) -> Result<(Move<English>, Option<f32>), SearchError> {
        if let [only] = *state.position().legal_moves() {
            return Ok((only, None));
        }
        let report = self
            .searcher
            .run(Request::new(state, Limits::new().nodes(self.nodes)).history(history))?;
        Ok((*report.best(), Some(outlook::of_score(report.score()))))
    }
}

/// Temporal-difference labels: each blends what the searches saw from its ply to the end.
fn label(plies: &[Ply], end: f32, samples: &mut Vec<Sample>) {
    let mut later = end;
    for ply in plies.iter().rev() {
        later *= -DISCOUNT;
        let now = ply.outlook.unwrap_or(later);
        // What follows a random move says nothing of the position before it.
        later = if ply.strays { now } else { LAMBDA * later + (1.0 - LAMBDA) * now };
        if !ply.state.position().must_capture() {
            let target = OWN_SEARCH * now + (1.0 - OWN_SEARCH) * later;
            samples.push(Sample::new(Board::of(ply.state.position()), target));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_is_passed_back_with_alternating_signs_until_a_random_move() {
        let ply =
            |strays| Ply { state: Position::start(English).into(), outlook: Some(0.0), strays };
        let mut samples = Vec::new();
        label(&[ply(false), ply(true), ply(false), ply(false)], -1.0, &mut samples);
        let outlooks: Vec<_> = samples.iter().map(|sample| sample.outlook()).collect();
        assert!(outlooks[0] > -outlooks[1] && outlooks[1] < -0.5, "{outlooks:?}");
        assert_eq!(outlooks[2..], [0.0, 0.0]);
    }
}
