//! Finds what a leaf is worth to each side: by the rules, by a playout, or by the evaluator.

use super::amaf::{PlayedMoves, short_id};
use super::settings::MAX_PLAYOUT;
use super::worker::{Worker, Workspace};
use super::{Model, PlayoutPolicy};
use crate::shared::{Distribution, Repetitions};
use crate::{Evaluator, Game, Outcome, Random, SearchError, Side};

/// A playout looks at the limits after so many plies.
const STRETCH: usize = 1000;

/// How long playouts may be, where no setting says.
#[derive(Clone, Copy, Default)]
pub(super) struct PlayoutLengths {
    /// The plies of the longest that reached the end of the game, to within half a stretch.
    longest: usize,
    has_met_endless: bool,
}

impl PlayoutLengths {
    fn cap(self) -> usize {
        if self.has_met_endless {
            (2 * self.longest).clamp(STRETCH, MAX_PLAYOUT)
        } else {
            MAX_PLAYOUT
        }
    }
}

pub(super) struct Playout<'a, P> {
    pub(super) policy: &'a mut P,
    pub(super) repetitions: &'a mut Repetitions,
    /// For RAVE.
    pub(super) played: Option<&'a mut PlayedMoves>,
    pub(super) uses_candidates: bool,
    pub(super) max_plies: usize,
}

impl<P> Playout<'_, P> {
    /// Most of a search's time is spent here. As arguments of a function of its own, the state and the
    /// buffers are known not to overlap, so the compiler can keep them in registers.
    #[inline(never)]
    pub(super) fn run<G: Game>(
        mut self,
        game: &G,
        state: &mut G::State,
        random: &mut Random,
        moves: &mut Vec<G::Move>,
        rolls: &mut Distribution<G::Move>,
    ) -> Result<Option<Outcome>, SearchError>
    where
        P: PlayoutPolicy<G>,
    {
        let mut plies_left = self.max_plies;
        loop {
            // Asking this right before the moves lets the compiler share what the two work out.
            if let Some(outcome) = game.outcome(state) {
                return Ok(Some(outcome));
            }
            if plies_left < self.max_plies && game.repetition_limit().is_some() {
                self.repetitions.push_key(game.key(state));
                if self.repetitions.is_at_limit(game, state) {
                    return Ok(Some(Outcome::DRAW));
                }
            }
            let Some(fewer) = plies_left.checked_sub(1) else { return Ok(None) };
            plies_left = fewer;
            if let Some(roll) = rolls.roll(game, state, random)? {
                game.play(state, roll);
                continue;
            }
            let chosen = self.policy.choose(game, state, random);
            if chosen.is_none() {
                moves.clear();
                if game.sides() <= 2 && self.uses_candidates {
                    game.candidate_moves(state, moves);
                } else {
                    game.legal_moves(state, moves);
                }
            }
            let Some(mv) = chosen.as_ref().or_else(|| pick_plausible(game, state, moves, random))
            else {
                return Ok(None);
            };
            if let Some(played) = &mut self.played {
                played.add(short_id(game.move_id(state, mv)), game.side_to_move(state));
            }
            game.play(state, mv);
        }
    }
}

/// A random one of `moves`, and a plausible one if there is any.
#[inline(always)]
fn pick_plausible<'a, G: Game>(
    game: &G,
    state: &G::State,
    moves: &'a mut Vec<G::Move>,
    random: &mut Random,
) -> Option<&'a G::Move> {
    loop {
        let index = random.below(moves.len() as u64) as usize;
        if moves.len() <= 1 || game.is_plausible(state, &moves[index]) {
            return moves.get(index);
        }
        moves.swap_remove(index);
    }
}

impl<G: Game, P: PlayoutPolicy<G>, E: Evaluator<G>, M: Model<G>> Worker<'_, G, P, E, M> {
    /// Plays on from an unfinished state.
    pub(super) fn play_out(&mut self) -> Result<(), SearchError> {
        let Workspace { path, random, played, budget, lengths, .. } = self.workspace;
        let (state, repetitions) = path.parts_mut();
        let (cap, mut plies) = (self.settings.max_playout().unwrap_or(lengths.cap()), 0);
        if self.settings.uses_own_playout() {
            self.own_playout.clear();
            let outcome = self.game.playout(state, random, &mut self.own_playout);
            self.own_playout.iter().for_each(|&(side, id)| played.add(short_id(Some(id)), side));
            if let Some(outcome) = outcome {
                self.value_end(outcome);
                return Ok(());
            }
        }
        self.guides.policy.start(self.game, state);
        loop {
            let playout = Playout {
                policy: &mut self.guides.policy,
                repetitions,
                played: self.settings.uses_rave().then_some(played),
                uses_candidates: self.settings.uses_candidates(),
                max_plies: STRETCH.min(cap - plies),
            };
            if let Some(outcome) =
                playout.run(self.game, state, random, &mut self.moves, &mut self.rolls)?
            {
                lengths.longest = lengths.longest.max(plies + STRETCH / 2);
                self.value_end(outcome);
                return Ok(());
            }
            plies += STRETCH;
            if plies >= cap || budget.is_out_of_time() {
                lengths.has_met_endless = true;
                self.evaluate();
                return Ok(());
            }
        }
    }

    /// Values the end of the game. True if it has a margin.
    #[inline(always)]
    pub(super) fn value_end(&mut self, outcome: Outcome) -> bool {
        let (game, state, sides) = (self.game, self.workspace.path.state(), self.sides());
        let is_repetition = game.repetition_limit().is_some() && game.outcome(state).is_none();
        if is_repetition || game.margin(state, Side::FIRST).is_none() {
            self.value_outcome(outcome);
            return false;
        }
        for (side, value) in self.values[..sides].iter_mut().enumerate() {
            *value = game.margin(state, Side::new(side)).unwrap_or(0);
        }
        true
    }

    #[inline(always)]
    pub(super) fn value_outcome(&mut self, outcome: Outcome) {
        let (max, sides) = (self.workspace.win_value, self.sides());
        if outcome != Outcome::DRAW {
            self.workspace.span.include_all(max);
        }
        for (side, value) in self.values[..sides].iter_mut().enumerate() {
            *value = max.of_verdict(outcome.verdict(Side::new(side)));
        }
    }

    /// Without an evaluator, this calls the state a draw.
    fn evaluate(&mut self) {
        let (game, state, sides) = (self.game, self.workspace.path.state(), self.sides());
        let (evaluator, max) = (&mut self.guides.evaluator, &mut self.workspace.win_value);
        evaluator.start(game, state);
        let known = if sides <= 2 { evaluator.known_score(game, state) } else { None };
        for (side, value) in (0..).map(Side::new).zip(&mut self.values[..sides]) {
            *value = match known {
                Some(score) if side == game.side_to_move(state) => max.of_score(score),
                Some(score) => max.of_score(-score),
                None => {
                    let value = evaluator.evaluate_for(game, state, side);
                    max.raise_to(evaluator.expected_value(value))
                }
            };
        }
    }
}
