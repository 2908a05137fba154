//! What `Game` requires of each state.

use std::collections::HashMap;
use std::fmt::Debug;

use super::information::Information;
use super::keys::{Keys, Place};
use super::lookahead::{self, Interval};
use super::{Violation, options, require, sample};
use crate::shared::{Distribution, Value, chance};
use crate::{Game, Outcome, Random, Score, Side};

pub(super) struct InvariantChecker<'a, G: Game> {
    game: &'a G,
    pub(super) keys: Keys<'a, G>,
    pub(super) information: Information,
    by_symmetric_key: HashMap<u64, (Place, Interval)>,
    /// For samples, apart from the generator that picks the moves of the games.
    random: Random,
    /// Whether the first finished state had margins.
    has_margins: Option<bool>,
}

impl<'a, G: Game<State: Debug + PartialEq, Move: Debug + PartialEq>> InvariantChecker<'a, G> {
    pub(super) fn new(
        game: &'a G,
        start: &'a G::State,
        needs_recall: bool,
        random: Random,
    ) -> Self {
        let (keys, by_symmetric_key) = (Keys::new(game, start), HashMap::new());
        let information = Information::new(needs_recall, random.fork(0));
        Self { game, keys, information, by_symmetric_key, random, has_margins: None }
    }

    fn moves(
        &self,
        state: &G::State,
        generate: fn(&G, &G::State, &mut Vec<G::Move>),
    ) -> Vec<G::Move> {
        let mut moves = Vec::new();
        if self.game.outcome(state).is_none() && !chance::moves_next(self.game, state) {
            generate(self.game, state, &mut moves);
        }
        moves
    }

    /// For an unfinished state.
    fn chance_moves(&self, state: &G::State) -> Vec<(G::Move, u32)> {
        let mut moves = Vec::new();
        self.game.chance_moves(state, &mut moves);
        moves
    }

    /// Checks a state that follows those with the `earlier` keys.
    pub(super) fn check_state(
        &mut self,
        (state, place): (&G::State, Place),
        earlier: &[Option<u64>],
    ) -> Result<(), Violation> {
        let (game, mut copy) = (self.game, Box::new(state.clone()));
        self.check_draws(state, earlier)?;
        if let Some(outcome) = game.outcome(state) {
            return self.check_margins(state, outcome);
        }
        let legal = self.moves(state, G::legal_moves);
        let mut rolls = Distribution::new();
        let is_chance = self.check_sampling(state)?
            || rolls.fill(game, state).map_err(|error| ("weights", format!("{error}.")))?;
        require!(
            is_chance || !legal.is_empty(),
            "stuck",
            "legal_moves gives no move, but outcome gives None. Either end the game, or give a move that passes."
        );
        let (side, sides) = (game.side_to_move(state), game.sides());
        require!(
            side.index() < sides,
            "side",
            "side_to_move gives {side}, but sides gives {sides}. Sides count from 0."
        );
        require!(
            legal == self.moves(&copy, G::legal_moves)
                && self.chance_moves(state) == self.chance_moves(&copy)
                && game.key(state) == game.key(&copy),
            "unrepeatable",
            "a clone of a state gives other moves, another order of them, or another key. Do they come from a hash map?"
        );
        require!(
            legal.iter().all(|mv| game.is_plausible(state, mv) == game.is_plausible(&copy, mv)),
            "unrepeatable",
            "is_plausible gives other answers for a clone of the state."
        );
        self.keys.check_state(&mut copy, place)?;
        let moves = options(game, state);
        moves.iter().try_for_each(|mv| self.check_undo(state, mv))?;
        // Siblings differ least, so they are the likeliest to share a careless key.
        for mv in sample(&moves, &mut self.random) {
            self.keys.check_move((state, place), mv)?;
        }
        if is_chance {
            return Ok(());
        }
        let (tactical, candidates) =
            (self.moves(state, G::tactical_moves), self.moves(state, G::candidate_moves));
        for (method, moves) in [("tactical_moves", &tactical), ("candidate_moves", &candidates)] {
            if let Some(mv) = sample(moves, &mut self.random).find(|mv| !legal.contains(mv)) {
                let explanation = format!("{method} gives {mv:?}, which legal_moves does not.");
                return Err(("illegal-move", explanation));
            }
        }
        self.check_pass(state)?;
        self.check_playout(state)?;
        self.information.check_state(game, (state, place), &self.keys)?;
        if sides > 2 { Ok(()) } else { self.check_knowledge((state, place), &legal, &candidates) }
    }

    /// True if chance is sampled in `state`.
    fn check_sampling(&mut self, state: &G::State) -> Result<bool, Violation> {
        let (seed, is_sampled) = (self.random.next(), chance::is_sampled(self.game, state));
        let [one, again] =
            [seed; 2].map(|seed| self.game.sample_chance(state, &mut Random::new(seed)));
        require!(
            one == again && one.is_some() == is_sampled,
            "unrepeatable",
            "sample_chance must take all its randomness from its argument, and give None for every seed or for none."
        );
        require!(
            !is_sampled || self.chance_moves(state).is_empty(),
            "weights",
            "both chance_moves and sample_chance give a move. Use one of them in each state."
        );
        Ok(is_sampled)
    }

    fn check_playout(&mut self, state: &G::State) -> Result<(), Violation> {
        let (game, seed) = (self.game, self.random.next());
        let [one, again] = [seed; 2].map(|seed| {
            let mut played = Vec::new();
            (
                game.playout(&mut Box::new(state.clone()), &mut Random::new(seed), &mut played),
                played,
            )
        });
        require!(
            one == again,
            "unrepeatable",
            "playout must take all its randomness from its argument."
        );
        let stranger = one.1.iter().find(|(side, _)| side.index() >= game.sides());
        require!(
            stranger.is_none(),
            "side",
            "playout has {stranger:?} among its moves, but sides gives {}.",
            game.sides()
        );
        Ok(())
    }

    fn check_margins(&mut self, state: &G::State, outcome: Outcome) -> Result<(), Violation> {
        let margins: Vec<_> =
            (0..self.game.sides()).map(|side| self.game.margin(state, Side::new(side))).collect();
        let has_margins = *self.has_margins.get_or_insert(margins.iter().any(Option::is_some));
        require!(
            margins.iter().all(|margin| margin.is_some() == has_margins),
            "margin",
            "margin gives {margins:?}. It must give Some for every side in every finished state, or for none."
        );
        let results = || (0..).map(|side| outcome.verdict(Side::new(side))).zip(&margins);
        let is_reversed = results().any(|a| results().any(|b| a.0 < b.0 && a.1 > b.1));
        require!(
            !is_reversed,
            "margin",
            "margin gives {margins:?}, but the outcome is {outcome}. A greater margin must be the better one."
        );
        Ok(())
    }

    fn check_undo(&self, state: &G::State, mv: &G::Move) -> Result<(), Violation> {
        if self.game.can_undo() {
            let mut after = state.clone();
            self.game.play(&mut after, mv);
            self.game.undo(&mut after, mv);
            require!(after == *state, "undo", "playing {mv:?} and undoing it leaves {after:?}.");
        }
        Ok(())
    }

    fn check_pass(&self, state: &G::State) -> Result<(), Violation> {
        let (game, mut after) = (self.game, state.clone());
        if game.is_forced(state) || !game.pass(&mut after) {
            return Ok(());
        }
        let side = game.side_to_move(state);
        require!(
            game.side_to_move(&after) != side,
            "pass",
            "pass gives true, but {side} is still to move."
        );
        let Some(key) = game.key(state) else { return Ok(()) };
        require!(
            game.key(&after) != Some(key),
            "pass",
            "after pass, the key is still {key:#x}. It must cover the side to move."
        );
        Ok(())
    }

    fn check_draws(&self, state: &G::State, earlier: &[Option<u64>]) -> Result<(), Violation> {
        let (game, key) = (self.game, self.game.key(state));
        require!(
            game.plies_to_draw(state) != Some(0) || game.outcome(state).is_some(),
            "draws",
            "plies_to_draw gives 0, but outcome gives None."
        );
        if game.repetition_limit().is_none() {
            return Ok(());
        }
        require!(
            key.is_some(),
            "draws",
            "there is a repetition_limit, but no key to know a state by."
        );
        let plies_ago =
            earlier.iter().position(|&other| other == key).map_or(0, |ply| earlier.len() - ply);
        let reversible = game.reversible_plies(state);
        require!(
            plies_ago <= reversible,
            "draws",
            "the same key came up {plies_ago} plies ago, but reversible_plies gives {reversible}."
        );
        Ok(())
    }

    /// Holds what the game claims to know against what a short search proves.
    fn check_knowledge(
        &mut self,
        (state, place): (&G::State, Place),
        legal: &[G::Move],
        candidates: &[G::Move],
    ) -> Result<(), Violation> {
        let (game, bounds) = (self.game, self.game.bounds(state));
        let symmetric_key = game.symmetric_key(state).filter(|&key| {
            Some(key) != game.key(state) || self.by_symmetric_key.contains_key(&key)
        });
        require!(
            !candidates.is_empty(),
            "candidates",
            "candidate_moves gives no move. Where all lose, keep the slowest."
        );
        if bounds == (Score::LossIn(1)..=Score::WinIn(1))
            && candidates.len() == legal.len()
            && symmetric_key.is_none()
        {
            return Ok(());
        }
        let Some(truth) = lookahead::best_of(game, state, legal) else { return Ok(()) };
        let (lowest, highest) = Value::of_bounds(bounds.clone(), 0);
        require!(
            lowest <= highest && truth.overlaps(Interval(lowest, highest)),
            "bounds",
            "bounds gives {bounds:?}, but with best play the mover gets {}.",
            truth.describe()
        );
        let is_fewer = candidates.len() < legal.len();
        let kept = is_fewer.then(|| lookahead::best_of(game, state, candidates)).flatten();
        let kept = kept.unwrap_or(truth);
        require!(
            kept.overlaps(truth),
            "candidates",
            "candidate_moves keeps {candidates:?}, of which the best gets {}, but a move left out gets {}.",
            kept.describe(),
            truth.describe()
        );
        let Some(key) = symmetric_key.filter(|_| game.plies_to_draw(state).is_none()) else {
            return Ok(());
        };
        let (other, interval) = *self.by_symmetric_key.entry(key).or_insert((place, truth));
        require!(
            interval.overlaps(truth),
            "symmetric-key",
            "{:?} has the same symmetric key, {key:#x}, but its mover gets {} and this one's {}.",
            self.keys.state_at(other),
            interval.describe(),
            truth.describe()
        );
        Ok(())
    }
}
