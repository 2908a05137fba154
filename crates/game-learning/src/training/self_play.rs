//! Plays games with the weights so far, and records what the search thought of each state.

use game_search::{Game, Outcome, Random, Request, SearchError, Side, Verdict};

use super::shard::{Ply, Record, hash_with};
use super::survey::{Plan, check_margins};
use super::teacher::Teacher;
use super::{Trainer, TrainingError, happens};
use crate::{LearnedEvaluator, Objective};

/// An opening move is the best of up to this many. With one alone, most openings would be lost.
const MAX_OPENING_CHOICES: u64 = 3;

// Adjudication ends a game for two, at its search's value, once it teaches little.
/// Beyond this expected result, each ply ends the game with a chance of [`RESIGNATION`].
const WON: f32 = 0.85;
const RESIGNATION: f32 = 1.0 / 12.0;
/// The share of games in which nobody resigns, so that finishing is learned too.
const PLAYED_OUT: f32 = 0.1;
/// A game is drawn within this of 0, once a draw count has run for [`DRAWN_PLIES`].
const DRAWN: f32 = 0.1;
const DRAWN_PLIES: u32 = 8;
/// When the count has run for this long, a game ends at half its value.
const NO_PROGRESS_PLIES: u32 = 40;

pub(super) struct SelfPlay<'a, G: Game> {
    trainer: &'a Trainer<G>,
    plan: &'a Plan,
    teacher: Teacher<'a, G>,
    random: Random,
}

/// A game under way.
struct Line<S> {
    state: S,
    /// The states that might be repeated.
    history: Vec<S>,
    /// For how many plies a draw count has been running down.
    counted_plies: u32,
    /// How many more moves are random, and the best of how many.
    opening: (u64, u64),
    may_resign: bool,
}

impl<'a, G: Game<Move: PartialEq>> SelfPlay<'a, G> {
    pub(super) fn new(
        trainer: &'a Trainer<G>,
        plan: &'a Plan,
        evaluator: LearnedEvaluator<G::State>,
        seed: u64,
    ) -> Self {
        Self {
            trainer,
            plan,
            teacher: Teacher::new(trainer, plan, evaluator),
            random: Random::new(seed),
        }
    }

    /// Whole games, until they have at least `plies` between them.
    pub(super) fn games(&mut self, plies: u64) -> Result<Vec<Record>, TrainingError> {
        let (mut games, mut played) = (Vec::new(), 0);
        while played < plies {
            let game = self.game()?;
            played += game.plies.len().max(1) as u64;
            games.push(game);
        }
        Ok(games)
    }

    fn game(&mut self) -> Result<Record, TrainingError> {
        let Trainer { game, starts, settings, .. } = self.trainer;
        let start = self.random.below(starts.len() as u64) as usize;
        let random_plies = self.random.below((settings.random_plies as u64).saturating_add(1));
        let mut line = Line {
            state: starts[start].clone(),
            history: Vec::new(),
            counted_plies: 0,
            opening: (random_plies, 1 + self.random.below(MAX_OPENING_CHOICES)),
            may_resign: !happens(PLAYED_OUT, &mut self.random),
        };
        let (mut plies, mut hash, mut moves) = (Vec::<Ply>::new(), 0, Vec::new());
        self.teacher.search.clear();
        let end = loop {
            if let Some(outcome) = game.outcome(&line.state) {
                break self.final_values(&line.state, outcome)?;
            }
            if line.is_drawn_by_repetition(game) {
                break self.drawn_values();
            }
            if plies.len() >= self.plan.max_plies {
                // A game that is cut off has no margin, and no result is passed back over a random move.
                if let Some(last) = plies.last_mut() {
                    last.is_exploratory |= self.plan.objective == Objective::Margin;
                }
                break self.drawn_values();
            }
            let ply = self.choose(&mut line, &mut moves)?;
            // A search that was cancelled has no value worth keeping.
            if settings.cancel.is_cancelled() {
                return Err(TrainingError::Cancelled);
            }
            // The first ply is always kept, so that every shard has samples.
            if !plies.is_empty()
                && let Some(value) = ply.value.and_then(|value| self.adjudicate(&line, value))
            {
                let is_first = game.side_to_move(&line.state) == Side::FIRST;
                break if is_first { vec![value, -value] } else { vec![-value, value] };
            }
            hash = hash_with(hash, moves.len());
            line.play(game, &moves[ply.index]);
            plies.push(ply);
        };
        Ok(Record { start, plies, end, hash })
    }

    /// Fills `moves`, and picks one.
    fn choose(
        &mut self,
        line: &mut Line<G::State>,
        moves: &mut Vec<G::Move>,
    ) -> Result<Ply, TrainingError> {
        let game = &self.trainer.game;
        list_moves(game, &line.state, moves);
        let index_of = |mv| {
            moves.iter().position(|other| *other == mv).ok_or(TrainingError::InconsistentMoves)
        };
        let unsearched = |index| Ok(Ply { index, value: None, is_exploratory: false });
        if let Some(roll) = self.random.roll(game, &line.state)? {
            return unsearched(index_of(roll)?);
        }
        match moves.len() {
            0 => return Err(SearchError::Stuck.into()),
            1 => return unsearched(0),
            _ => {}
        }
        let limits = self.teacher.limits.clone();
        let request = || Request::new(&line.state, limits.clone()).history(&line.history);
        let (best, value) = self.teacher.run(request())?;
        let choices = match line.opening {
            (1.., choices) => choices,
            _ => happens(self.plan.exploration, &mut self.random).into(),
        };
        let drawn: Vec<_> = (0..choices).filter_map(|_| self.random.pick(moves)).collect();
        let is_best = drawn.is_empty() || drawn.contains(&&best);
        // With more sides, to keep a lucky draw would favour the samples in which the others' turns were short.
        let is_exploratory = if game.sides() > 2 { !drawn.is_empty() } else { !is_best };
        let mv = match drawn[..] {
            _ if is_best => best,
            [only] => only.clone(),
            _ => self.teacher.run(request().only(|mv| drawn.contains(&mv)))?.0,
        };
        line.opening.0 = line.opening.0.saturating_sub(1);
        Ok(Ply { index: index_of(mv)?, value: Some(value), is_exploratory })
    }

    /// The mover's value at which the game ends now, if it does.
    fn adjudicate(&mut self, line: &Line<G::State>, value: f32) -> Option<f32> {
        if self.plan.objective != Objective::Lead {
            return None;
        }
        let resigns =
            line.may_resign && value.abs() > WON && happens(RESIGNATION, &mut self.random);
        if resigns || (value.abs() < DRAWN && line.counted_plies >= DRAWN_PLIES) {
            return Some(value);
        }
        (line.counted_plies >= NO_PROGRESS_PLIES).then_some(value / 2.0)
    }

    fn final_values(&self, state: &G::State, outcome: Outcome) -> Result<Vec<f32>, TrainingError> {
        let (game, objective) = (&self.trainer.game, self.plan.objective);
        let value = |side| {
            let margin = game.margin(state, side);
            check_margins(objective, margin.is_some())?;
            Ok(match (margin, outcome.verdict(side)) {
                (Some(margin), _) if objective == Objective::Margin => margin as f32,
                (_, Verdict::Win) => 1.0,
                (_, Verdict::Draw) => 0.0,
                (_, Verdict::Loss) => -1.0,
            })
        };
        (0..game.sides()).map(Side::new).map(value).collect()
    }

    /// Each side gets what it would on average if one of them won, so that none learns to stall.
    fn drawn_values(&self) -> Vec<f32> {
        let sides = self.trainer.game.sides();
        let is_shared = sides > 2 && self.plan.objective != Objective::Margin;
        vec![if is_shared { 2.0 / sides as f32 - 1.0 } else { 0.0 }; sides]
    }
}

impl<S: Clone> Line<S> {
    fn play<G: Game<State = S>>(&mut self, game: &G, mv: &G::Move) {
        let count = game.plies_to_draw(&self.state);
        if game.repetition_limit().is_some() {
            self.history.push(self.state.clone());
        }
        game.play(&mut self.state, mv);
        self.history.drain(..self.history.len().saturating_sub(game.reversible_plies(&self.state)));
        let runs_down = game.plies_to_draw(&self.state).is_some_and(|left| Some(left) < count);
        self.counted_plies = if runs_down { self.counted_plies + 1 } else { 0 };
    }

    fn is_drawn_by_repetition<G: Game<State = S>>(&self, game: &G) -> bool {
        let (Some(limit), key @ Some(_)) = (game.repetition_limit(), game.key(&self.state)) else {
            return false;
        };
        let earlier = self.history.iter().filter(|state| game.key(state) == key).count();
        earlier > 0 && earlier + 1 >= limit as usize
    }
}

/// The moves of chance in an unfinished state, or else the legal moves.
pub(super) fn list_moves<G: Game>(game: &G, state: &G::State, moves: &mut Vec<G::Move>) {
    let mut rolls = Vec::new();
    game.chance_moves(state, &mut rolls);
    moves.clear();
    moves.extend(rolls.into_iter().map(|(roll, _)| roll));
    if moves.is_empty() {
        game.legal_moves(state, moves);
    }
}
