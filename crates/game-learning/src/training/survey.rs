//! Finds out from random games what kind of game it is, and chooses the settings that suit it.

use std::collections::BTreeSet;

use game_search::{Game, Options, Random, SearchError, Side};

use super::width::width_for;
use super::{Trainer, TrainingError};
use crate::objective::MAX_MARGINS;
use crate::{Objective, Weights};

const SURVEY_GAMES: usize = 16;
/// So many games must show few margins between them, for the game to have few.
const MARGIN_GAMES: usize = 100;
const SURVEY_PLIES: usize = 2_000;
const EXPLORATION: f32 = 1.0 / 60.0;
/// Online learning sees each game once, and forgets the states that it stops reaching.
const ONLINE_EXPLORATION: f32 = 1.0 / 20.0;
const MAX_PLIES: usize = 1_000;
/// The cap is only for games that would never end, so it is at least this many times the longest that did.
const MAX_PLIES_PER_LONGEST: usize = 4;
const MAX_PLIES_WITH_CHANCE: usize = 100_000;
/// Without a discount for each ply until the result, all won states would look alike, and a
/// search would make no progress in them. Chance makes progress by itself.
const DISCOUNT: f32 = 0.997;
/// Online, values are always new, so a label need not look far ahead for the truth.
const ONLINE_LAMBDA: f32 = 0.5;
/// A hidden layer suffers more from the noise in a label than a table does.
const NOISY_LAYER_LAMBDA: f32 = 0.3;
/// Dice vary most games enough, but some must try the moves that the weights have never liked.
const RANDOM_OPENINGS_WITH_CHANCE: f32 = 0.25;

pub(super) const GENERATIONS: u32 = 16;
const NODES: u64 = 100;
const POSITIONS: u64 = 300_000;
/// Online learning has no search to pay for.
pub(super) const ONLINE_POSITIONS: u64 = 2_000_000;
/// Learning from shards improves the moves only once a generation, so it takes many.
const GENERATIONS_FROM_SHARDS: u32 = 100;

/// How a generation learns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// It plays shards, and is fitted to those and earlier ones, shuffled. A search makes a game dear
    /// enough to learn from many times.
    Replay,
    /// It learns from each game as soon as that is played.
    Online,
    /// It plays shards, and then learns from their games as if online.
    OnlineFromShards,
}

/// The settings that depend on the game.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) objective: Objective,
    pub(super) method: Method,
    pub(super) is_from_nothing: bool,
    pub(super) is_hidden: bool,
    /// Whether each side's view of a state is learned. Otherwise the mover's speaks for any other side.
    pub(super) has_views: bool,
    /// In rising order, if the objective is the margin and there are few.
    pub(super) margins: Vec<i32>,
    pub(super) width: usize,
    pub(super) weight_count: usize,
    pub(super) generations: u32,
    pub(super) positions: u64,
    pub(super) shards: u32,
    pub(super) nodes: u64,
    pub(super) scale: u32,
    /// The share of games that may begin with random moves.
    pub(super) random_openings: f32,
    pub(super) exploration: f32,
    pub(super) max_plies: usize,
    pub(super) discount: f32,
    /// `None` if it follows the length of the games.
    pub(super) lambda: Option<f32>,
    pub(super) search_options: Options,
}

#[derive(Default)]
struct Findings {
    has_chance: bool,
    is_hidden: bool,
    /// `None` if no game ended.
    has_margins: Option<bool>,
    /// The plies of the longest game that ended.
    longest: usize,
    margins: BTreeSet<i32>,
}

impl<G: Game> Trainer<G> {
    /// `first` has the weights that the run starts from, if any.
    pub(super) fn plan(&self, first: Option<&Weights>) -> Result<Plan, TrainingError> {
        let (settings, sides) = (&self.settings, self.game.sides());
        if !(1..=Side::MAX_COUNT).contains(&sides) {
            return Err(TrainingError::BadSetting { name: "Game::sides", allowed: "from 1 to 32" });
        }
        let Findings { has_chance, is_hidden, has_margins, longest, margins } = self.survey()?;
        let objective = first.map(|weights| weights.objective).or(settings.objective);
        let objective = objective.unwrap_or(match has_margins {
            Some(true) => Objective::Margin,
            _ if has_chance || is_hidden || sides != 2 => Objective::ExpectedResult,
            _ => Objective::Lead,
        });
        if objective == Objective::Lead && (has_chance || is_hidden || sides != 2) {
            let reason = "that needs two sides, no chance and nothing hidden";
            return Err(TrainingError::BadObjective { objective, reason });
        }
        if let Some(has_margins) = has_margins {
            check_margins(objective, has_margins)?;
        }
        let scale = first.map_or(settings.scale, |weights| weights.scale);
        // Moves then differ by little beside the spread of the results.
        let is_noisy = has_chance || is_hidden || objective == Objective::Margin;
        let (method, nodes, exploration) = match settings.shards {
            None => (Method::Online, 1, ONLINE_EXPLORATION),
            Some(_) if is_noisy => (Method::OnlineFromShards, 1, EXPLORATION),
            Some(_) => (Method::Replay, NODES, EXPLORATION),
        };
        let (random_openings, exploration, max_plies) = if has_chance {
            (RANDOM_OPENINGS_WITH_CHANCE, 0.0, MAX_PLIES_WITH_CHANCE)
        } else {
            (1.0, exploration, MAX_PLIES.max(MAX_PLIES_PER_LONGEST * longest))
        };
        let width = width_for(self.features.set(), settings, first, method, is_noisy)?;
        let lambda = if is_noisy && width > 1 { NOISY_LAYER_LAMBDA } else { ONLINE_LAMBDA };
        let has_few_margins =
            objective == Objective::Margin && (2..=MAX_MARGINS).contains(&margins.len());
        let weight_count = self.features.set().parameter_count(width) * width;
        let (generations, positions) = match method {
            Method::Replay => (GENERATIONS, POSITIONS),
            Method::Online => (GENERATIONS, ONLINE_POSITIONS.max(weight_count as u64 / 2)),
            Method::OnlineFromShards => (GENERATIONS_FROM_SHARDS, POSITIONS),
        };
        Ok(Plan {
            objective,
            method,
            is_from_nothing: first.is_none(),
            is_hidden,
            has_views: is_hidden || sides > 2,
            margins: margins.into_iter().filter(|_| has_few_margins).collect(),
            width,
            weight_count,
            generations: settings
                .generations
                .unwrap_or(settings.time.map_or(generations, |_| u32::MAX)),
            positions: settings.positions.unwrap_or(positions),
            shards: settings.shards.unwrap_or(0),
            nodes: settings.nodes.unwrap_or(nodes),
            scale,
            random_openings,
            exploration: settings.exploration.unwrap_or(exploration),
            max_plies: settings.max_plies.unwrap_or(max_plies),
            discount: if is_noisy { 1.0 } else { DISCOUNT },
            lambda: settings.lambda.or((method != Method::Replay).then_some(lambda)),
            search_options: (settings.search_options.clone())
                .unwrap_or_else(|| Options::new().selective(scale)),
        })
    }

    fn survey(&self) -> Result<Findings, SearchError> {
        let game = &self.game;
        if !self.starts.iter().all(|start| game.accepts(start)) {
            return Err(SearchError::OtherRules);
        }
        if let Some(outcome) = self.starts.iter().find_map(|start| game.outcome(start)) {
            return Err(SearchError::GameOver(outcome));
        }
        let (mut findings, mut random, mut moves) =
            (Findings::default(), Random::new(0), Vec::new());
        for (played, start) in self.starts.iter().cycle().take(MARGIN_GAMES).enumerate() {
            if played >= SURVEY_GAMES && !(1..=MAX_MARGINS).contains(&findings.margins.len()) {
                break;
            }
            let mut state = start.clone();
            for plies in 1..=SURVEY_PLIES {
                if let Some(roll) = random.roll(game, &state)? {
                    findings.has_chance = true;
                    game.play(&mut state, &roll);
                } else {
                    findings.is_hidden |=
                        game.information_key(&state, game.side_to_move(&state)).is_some();
                    moves.clear();
                    game.legal_moves(&state, &mut moves);
                    game.play(&mut state, random.pick(&moves).ok_or(SearchError::Stuck)?);
                }
                if game.outcome(&state).is_some() {
                    findings.has_margins = Some(game.margin(&state, Side::FIRST).is_some());
                    findings.margins.extend(
                        (0..game.sides()).filter_map(|side| game.margin(&state, Side::new(side))),
                    );
                    findings.longest = findings.longest.max(plies);
                    break;
                }
            }
        }
        Ok(findings)
    }
}

/// Alpha-beta ignores margins, and the other searches cannot.
pub(super) fn check_margins(objective: Objective, has_margins: bool) -> Result<(), TrainingError> {
    let reason = match (objective, has_margins) {
        (Objective::Margin, false) => "a finished game has no margin",
        (Objective::ExpectedResult, true) => "the game has margins; set the objective to Margin",
        _ => return Ok(()),
    };
    Err(TrainingError::BadObjective { objective, reason })
}
