//! Plays games with the weights so far, and records what the search thought of each state.

use game_search::{Game, Player, Random, SearchError, Side, chance};

use super::labels::is_quiet;
use super::shard::{Ply, Record, hash_with};
use super::survey::Plan;
use super::teacher::{Teacher, final_value};
use super::workers::Done;
use super::{Trainer, TrainingError, happens, seed_of};
use crate::{LearnedEvaluator, Objective};

/// An opening move is the best of up to this many. With one alone, most openings would be lost.
const MAX_OPENING_CHOICES: u64 = 3;

/// Sampled chance is recorded as a seed below this, which leaves room for a ply's flags in 32 bits.
const CHANCE_SEEDS: u64 = 1 << 30;

/// Playout cap randomisation: this share of the moves get a deeper search, and a policy learns from those alone.
const EXAMPLE_SHARE: f32 = 0.06;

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

/// Self-play in numbered parts, such as the shards of a generation.
pub(super) struct SelfPlay<'a, G: Game> {
    pub(super) trainer: &'a Trainer<G>,
    pub(super) plan: &'a Plan,
    pub(super) evaluator: LearnedEvaluator<G::State, G::Move>,
    /// With a part's number, these make its seed.
    pub(super) seeds: [u64; 2],
    /// How many a part has at least.
    pub(super) plies: u64,
    pub(super) keeps_states: bool,
}

/// A finished game.
pub(super) struct Played<S> {
    pub(super) record: Record,
    /// If they are kept: the state before each ply, and whether it [`is_quiet`].
    pub(super) states: Vec<(S, bool)>,
    /// For a policy to learn from: the numbers of some plies, and the index of the best move there.
    pub(super) examples: Vec<(usize, usize)>,
}

/// How much has been played.
#[derive(Clone, Copy, Default)]
pub(super) struct Volume {
    pub(super) games: u64,
    pub(super) plies: u64,
}

impl Volume {
    pub(super) fn add<S>(&mut self, games: &[Played<S>]) {
        self.games += games.len() as u64;
        self.plies += games.iter().map(|game| game.record.plies.len().max(1) as u64).sum::<u64>();
    }
}

/// Plays one part.
struct Seat<'a, G: Game> {
    trainer: &'a Trainer<G>,
    plan: &'a Plan,
    teacher: Teacher<'a, G>,
    random: Random,
    moves: Vec<G::Move>,
    rolls: Vec<(G::Move, u32)>,
    /// The best move of the last choice, if a policy is to learn from it.
    example: Option<usize>,
    /// The share of the choices that get a deeper search for that.
    example_share: f32,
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

impl<G: Game<Move: PartialEq>> SelfPlay<'_, G> {
    pub(super) fn seed(&self, part: u32) -> u64 {
        seed_of(&[self.seeds[0], self.seeds[1], part.into()])
    }

    /// Whole games, until they have enough plies between them.
    pub(super) fn games(&self, part: u32) -> Done<Vec<Played<G::State>>> {
        let Self { trainer, plan, .. } = *self;
        let (teacher, random) =
            (Teacher::new(trainer, plan, self.evaluator.clone()), Random::new(self.seed(part)));
        let example_share =
            if trainer.features.moves.is_some() && self.keeps_states { EXAMPLE_SHARE } else { 0.0 };
        let (moves, rolls, example) = Default::default();
        let mut seat =
            Seat { trainer, plan, teacher, random, moves, rolls, example, example_share };
        let (mut games, mut volume) = (Vec::new(), Volume::default());
        while volume.plies < self.plies.max(1) {
            games.push(seat.game(self.keeps_states)?);
            volume.add(&games[games.len() - 1..]);
        }
        Ok(games)
    }
}

impl<G: Game<Move: PartialEq>> Seat<'_, G> {
    fn game(&mut self, keeps_states: bool) -> Done<Played<G::State>> {
        let Trainer { game, starts, settings, .. } = self.trainer;
        let start = self.random.below(starts.len() as u64) as usize;
        let is_random = happens(self.plan.random_openings, &mut self.random);
        let most = if is_random { settings.random_plies as u64 } else { 0 };
        let random_plies = self.random.below(most.saturating_add(1));
        let mut line = Line {
            state: starts[start].clone(),
            history: Vec::new(),
            counted_plies: 0,
            opening: (random_plies, 1 + self.random.below(MAX_OPENING_CHOICES)),
            may_resign: !happens(PLAYED_OUT, &mut self.random),
        };
        let (mut plies, mut states, mut hash) = (Vec::<Ply>::new(), Vec::new(), 0);
        let mut examples = Vec::new();
        self.teacher.new_game();
        let end = loop {
            if let Some(outcome) = game.outcome(&line.state) {
                let value =
                    |side| final_value(game, &line.state, outcome, Side::new(side), self.plan);
                break (0..game.sides()).map(value).collect::<Done<_>>()?;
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
            let (ply, mv) = self.choose(&mut line)?;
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
            hash = hash_with(hash, self.rolls.len() + self.moves.len());
            if keeps_states {
                states
                    .push((line.state.clone(), is_quiet(game, &line.state, &mv, &mut self.moves)));
            }
            examples.extend(self.example.map(|best| (plies.len(), best)));
            line.play(game, &mv);
            plies.push(ply);
        };
        Ok(Played { record: Record { start, plies, end, hash }, states, examples })
    }

    /// Fills `rolls` or else `moves`, and picks one.
    #[inline]
    fn choose(&mut self, line: &mut Line<G::State>) -> Done<(Ply, G::Move)> {
        let Self {
            trainer: Trainer { game, .. },
            plan,
            moves,
            rolls,
            random,
            teacher,
            example,
            example_share,
        } = self;
        let unsearched = |index| Ply { index, value: None, is_exploratory: false };
        moves.clear();
        rolls.clear();
        *example = None;
        game.chance_moves(&line.state, rolls);
        if !rolls.is_empty() {
            let weights = rolls.iter().map(|&(_, weight)| weight);
            let index = random.weighted(weights).ok_or(SearchError::ZeroWeights)?;
            return Ok((unsearched(index), rolls[index].0.clone()));
        }
        if chance::is_sampled(game, &line.state) {
            let seed = random.below(CHANCE_SEEDS) as usize;
            list_moves(game, &line.state, seed, moves);
            return Ok((unsearched(seed), moves.first().ok_or(SearchError::Stuck)?.clone()));
        }
        game.legal_moves(&line.state, moves);
        match &moves[..] {
            [] => return Err(SearchError::Stuck.into()),
            [only] => return Ok((unsearched(0), only.clone())),
            _ => {}
        }
        // The mover chooses in a world that it has drawn, so that it cannot act on what is hidden.
        let world = plan.is_hidden.then(|| {
            let mut world = line.state.clone();
            game.determinize(&mut world, game.side_to_move(&line.state), random);
            world
        });
        let seen = world.as_ref().unwrap_or(&line.state);
        let (best, value) = if *example_share > 0.0 && happens(*example_share, random) {
            let found = teacher.best_for_policy(seen, &line.history, moves)?;
            *example = Some(found.0);
            found
        } else {
            teacher.best(seen, &line.history, moves, |_| true)?
        };
        let choices = match line.opening {
            (1.., choices) => choices,
            _ => happens(plan.exploration, random).into(),
        };
        let drawn: Vec<_> =
            (0..choices).map(|_| draw_plausible(game, seen, moves, random)).collect();
        let is_best = drawn.is_empty() || drawn.contains(&best);
        // With more sides, to keep a lucky draw would favour the samples in which the others' turns were short.
        let is_exploratory = if plan.has_views { !drawn.is_empty() } else { !is_best };
        let index = match drawn[..] {
            _ if is_best => best,
            [only] => only,
            _ => teacher.best(seen, &line.history, moves, |index| drawn.contains(&index))?.0,
        };
        line.opening.0 = line.opening.0.saturating_sub(1);
        Ok((Ply { index, value: Some(value), is_exploratory }, moves[index].clone()))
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

/// The index of a random move, which is nearly always a plausible one if there is any.
fn draw_plausible<G: Game>(
    game: &G,
    state: &G::State,
    moves: &[G::Move],
    random: &mut Random,
) -> usize {
    const TRIES: usize = 16;
    let mut draw = || random.below(moves.len() as u64) as usize;
    (0..TRIES)
        .map(|_| draw())
        .find(|&index| game.is_plausible(state, &moves[index]))
        .unwrap_or_else(draw)
}

/// Lists the moves of chance in an unfinished state, or else the legal moves, and gives the place of the one that is
/// recorded as `index`. For sampled chance that is a seed, and only its move is listed.
pub(super) fn list_moves<G: Game>(
    game: &G,
    state: &G::State,
    index: usize,
    moves: &mut Vec<G::Move>,
) -> usize {
    moves.clear();
    moves.extend(game.sample_chance(state, &mut Random::new(index as u64)));
    if !moves.is_empty() {
        return 0;
    }
    let mut rolls = Vec::new();
    game.chance_moves(state, &mut rolls);
    moves.extend(rolls.into_iter().map(|(roll, _)| roll));
    if moves.is_empty() {
        game.legal_moves(state, moves);
    }
    index
}
