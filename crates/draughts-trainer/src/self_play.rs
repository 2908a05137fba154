//! Plays games with the weights so far, and labels their positions.

use draughts_engine::training::{Board, Patterns};
use draughts_rules::variants::English;
use draughts_rules::{Draughts, GameState, Move, Position};
use game_search::{Evaluator, Limits, Options, Outcome, Request, SearchError, Searcher};

use crate::expected_result::{self, DISCOUNT};
use crate::random::Random;
use crate::sample::Sample;

type State = GameState<English>;

/// The λ of TD(λ): how much of a ply's return comes from the next ply's, and not from its search.
const LAMBDA: f32 = 0.9;
/// The weight of a ply's own search in its target. The rest is its λ-return.
const SEARCH_WEIGHT: f32 = 0.3;
/// Exploration: one move in this many is random, since a search meets many positions that good play
/// avoids.
const RANDOM_MOVE_ODDS: usize = 60;

// The search's settings. They are not the engine's, so that tuning those leaves the weights
// reproducible.
const TABLE_BYTES: usize = 64 << 10;
const PROBCUT_MARGIN: u32 = 5;
const REVERSE_FUTILITY_MARGIN: u32 = 20;

const MIN_OPENING_PLIES: usize = 4;
const MAX_OPENING_PLIES: usize = 19;
/// How many random moves an opening ply tries, to find one that gives no material away.
const OPENING_TRIES: usize = 5;
/// One opening in this many takes its first try, whatever it gives away.
const UNFILTERED_OPENING_ODDS: usize = 10;
/// A capture wins material if its expected result is above this.
const CLEAR_ADVANTAGE: f32 = 0.6;

/// Draw adjudication: the expected result stays within this of zero for [`DRAWN_PLIES`] searched
/// plies, with only king moves.
const DRAWN: f32 = 0.08;
const DRAWN_PLIES: u32 = 8;
/// Win adjudication: beyond this expected result, each ply ends the game with a chance of one in
/// [`RESIGN_ODDS`].
const WON: f32 = 0.8;
const RESIGN_ODDS: usize = 12;
/// Won endgames go on for longer, since the engine must learn to finish them.
const ENDGAME_RESIGN_ODDS: usize = 40;
const ENDGAME_PIECES: usize = 8;
/// After this many plies with no capture or man's move, a game ends at half its expected result.
const NO_PROGRESS_PLIES: u32 = 40;

struct Ply {
    state: State,
    /// The search's expected result, or `None` if the move was forced.
    expected: Option<f32>,
    is_random: bool,
}

/// At least `count` samples, from games in which each move gets `nodes`.
pub(crate) fn samples(
    patterns: Patterns<'_>,
    nodes: u64,
    count: usize,
    random: Random,
) -> Vec<Sample> {
    let evaluator = |state: &State| patterns.of(Board::of(state.position()));
    let options = Options::new()
        .table_bytes(TABLE_BYTES)
        .late_move_reductions(true)
        .forward_pruning(PROBCUT_MARGIN)
        .static_pruning(REVERSE_FUTILITY_MARGIN)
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
    /// A random opening, or `None` if the game ended during it. Most try not to give a man away.
    fn opening(&mut self) -> Option<State> {
        let mut state = State::new(Position::start(English));
        let tries = if self.random.one_in(UNFILTERED_OPENING_ODDS) { 1 } else { OPENING_TRIES };
        let extra_plies = self.random.below(MAX_OPENING_PLIES - MIN_OPENING_PLIES + 1);
        for _ in 0..MIN_OPENING_PLIES + extra_plies {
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
                .is_ok_and(|report| expected_result::of_score(report.score()) > CLEAR_ADVANTAGE)
    }

    /// The plies of a game, and the expected result after the last. A game is adjudicated once it
    /// teaches little.
    fn game(&mut self, mut state: State) -> (Vec<Ply>, f32) {
        self.searcher.clear();
        let (mut plies, mut history, mut drawn_plies) = (Vec::new(), Vec::new(), 0);
        loop {
            let (best, expected) = match self.search(&state, &history) {
                Ok(found) => found,
                Err(SearchError::GameOver(Outcome::DRAW)) => return (plies, 0.0),
                Err(_) => return (plies, -1.0),
            };
            if let Some(expected) = expected {
                let is_drawn = expected.abs() < DRAWN && state.quiet_plies() > 0;
                drawn_plies = if is_drawn { drawn_plies + 1 } else { 0 };
                let is_endgame = state.position().occupied().len() <= ENDGAME_PIECES;
                let odds = if is_endgame { ENDGAME_RESIGN_ODDS } else { RESIGN_ODDS };
                if drawn_plies >= DRAWN_PLIES || (expected.abs() > WON && self.random.one_in(odds))
                {
                    return (plies, expected);
                }
                if state.quiet_plies() >= NO_PROGRESS_PLIES {
                    return (plies, expected / 2.0);
                }
            }
            let is_random = expected.is_some() && self.random.one_in(RANDOM_MOVE_ODDS);
            let random_move =
                if is_random { self.random.pick(&state.position().legal_moves()) } else { None };
            plies.push(Ply { state, expected, is_random });
            history.push(state);
            state.play_unchecked(random_move.unwrap_or(best));
            if state.quiet_plies() == 0 {
                history.clear();
            }
        }
    }

    fn search(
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
        Ok((*report.best(), Some(expected_result::of_score(report.score()))))
    }
}

/// Labels the quiet positions by TD(λ): each target blends the search results from its ply to the
/// end of the game.
fn label(plies: &[Ply], end: f32, samples: &mut Vec<Sample>) {
    let mut td_return = end;
    for ply in plies.iter().rev() {
        td_return *= -DISCOUNT;
        let searched = ply.expected.unwrap_or(td_return);
        // What follows a random move says nothing of the position before it.
        td_return =
            if ply.is_random { searched } else { LAMBDA * td_return + (1.0 - LAMBDA) * searched };
        if !ply.state.position().must_capture() {
            let target = SEARCH_WEIGHT * searched + (1.0 - SEARCH_WEIGHT) * td_return;
            samples.push(Sample::new(Board::of(ply.state.position()), target));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_is_passed_back_with_alternating_signs_until_a_random_move() {
        let ply = |is_random| Ply {
            state: Position::start(English).into(),
            expected: Some(0.0),
            is_random,
        };
        let mut samples = Vec::new();
        label(&[ply(false), ply(true), ply(false), ply(false)], -1.0, &mut samples);
        let targets: Vec<_> = samples.iter().map(|sample| sample.target()).collect();
        assert!(targets[0] > -targets[1] && targets[1] < -0.5, "{targets:?}");
        assert_eq!(targets[2..], [0.0, 0.0]);
    }
}
