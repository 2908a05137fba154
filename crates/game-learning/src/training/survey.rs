//! Finds out from random games what kind of game it is, and chooses the settings that suit it.

use game_search::{Game, Options, Random, SearchError, Side};

use super::{Trainer, TrainingError};
use crate::{Objective, Weights};

const SURVEY_GAMES: usize = 16;
const SURVEY_PLIES: usize = 2_000;
const EXPLORATION: f32 = 1.0 / 60.0;
const MAX_PLIES: usize = 1_000;
/// The cap is only for games that would never end, so it is at least this many times the longest that did.
const MAX_PLIES_PER_LONGEST: usize = 4;
const MAX_PLIES_WITH_CHANCE: usize = 100_000;
/// Without a discount for each ply until the result, all won states would look alike, and a
/// search would make no progress in them. Chance makes progress by itself.
const DISCOUNT: f32 = 0.997;
/// Each roll that a label looks past adds to its noise.
const MAX_LAMBDA_WITH_CHANCE: f32 = 0.8;

/// The default generations, positions and nodes.
const SCHEDULE: (u32, u64, u64) = (16, 300_000, 100);
/// Noisy labels cannot look far ahead, so it takes many generations to pass a result back.
const NOISY_SCHEDULE: (u32, u64, u64) = (100, 100_000, 1);

/// The settings that depend on the game.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) objective: Objective,
    /// Whether moves differ by little beside the spread of the results: with chance, or margins.
    pub(super) is_noisy: bool,
    pub(super) is_from_nothing: bool,
    pub(super) generations: u32,
    pub(super) positions: u64,
    pub(super) nodes: u64,
    pub(super) scale: u32,
    pub(super) exploration: f32,
    pub(super) max_plies: usize,
    pub(super) discount: f32,
    pub(super) max_lambda: f32,
    pub(super) search_options: Options,
}

#[derive(Default)]
struct Findings {
    has_chance: bool,
    /// `None` if no game ended.
    has_margins: Option<bool>,
    /// The plies of the longest game that ended.
    longest: usize,
}

impl<G: Game> Trainer<G> {
    /// `first` has the weights that the run starts from, if any.
    pub(super) fn plan(&self, first: Option<&Weights>) -> Result<Plan, TrainingError> {
        let (settings, sides) = (&self.settings, self.game.sides());
        if !(1..=Side::MAX_COUNT).contains(&sides) {
            return Err(TrainingError::BadSetting { name: "Game::sides", allowed: "from 1 to 32" });
        }
        let Findings { has_chance, has_margins, longest } = self.survey()?;
        let objective = first.map(|weights| weights.objective).or(settings.objective);
        let objective = objective.unwrap_or(match has_margins {
            Some(true) => Objective::Margin,
            _ if has_chance || sides != 2 => Objective::ExpectedResult,
            _ => Objective::Lead,
        });
        if objective == Objective::Lead && (has_chance || sides != 2) {
            let reason = "that needs two sides and no chance";
            return Err(TrainingError::BadObjective { objective, reason });
        }
        if let Some(has_margins) = has_margins {
            check_margins(objective, has_margins)?;
        }
        let scale = first.map_or(settings.scale, |weights| weights.scale);
        let (exploration, max_plies) = if has_chance {
            (0.0, MAX_PLIES_WITH_CHANCE)
        } else {
            (EXPLORATION, MAX_PLIES.max(MAX_PLIES_PER_LONGEST * longest))
        };
        let is_noisy = has_chance || objective == Objective::Margin;
        let (generations, positions, nodes) = if is_noisy { NOISY_SCHEDULE } else { SCHEDULE };
        Ok(Plan {
            objective,
            is_noisy,
            is_from_nothing: first.is_none(),
            generations: settings.generations.unwrap_or(generations),
            positions: settings.positions.unwrap_or(positions),
            nodes: settings.nodes.unwrap_or(nodes),
            scale,
            exploration: settings.exploration.unwrap_or(exploration),
            max_plies: settings.max_plies.unwrap_or(max_plies),
            discount: if is_noisy { 1.0 } else { DISCOUNT },
            max_lambda: if has_chance { MAX_LAMBDA_WITH_CHANCE } else { 1.0 },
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
        for start in self.starts.iter().cycle().take(SURVEY_GAMES) {
            let mut state = start.clone();
            for plies in 1..=SURVEY_PLIES {
                if let Some(roll) = random.roll(game, &state)? {
                    findings.has_chance = true;
                    game.play(&mut state, &roll);
                } else {
                    moves.clear();
                    game.legal_moves(&state, &mut moves);
                    game.play(&mut state, random.pick(&moves).ok_or(SearchError::Stuck)?);
                }
                if game.outcome(&state).is_some() {
                    findings.has_margins = Some(game.margin(&state, Side::FIRST).is_some());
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
