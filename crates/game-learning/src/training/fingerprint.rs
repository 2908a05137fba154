//! Hashes of how the rules and the features behave in some random games. They show that a folder is
//! stale. Folders store them, so the way that they are computed must never change.

use game_search::{Game, Random, Side};

use super::inputs::{Batch, Encoder};
use super::self_play::list_moves;
use super::{Trainer, seed_of};
use crate::FeatureError;

/// The states that are hashed.
const STATES: usize = 20_000;
/// A game that has not ended by then makes way for the next.
const MAX_PLIES: usize = 2_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Fingerprint {
    pub(super) rules: u64,
    pub(super) features: u64,
}

impl Fingerprint {
    pub(super) fn of<G: Game>(trainer: &Trainer<G>) -> Result<Self, FeatureError> {
        let Trainer { game, starts, features, .. } = trainer;
        // As for a plain table, whose parameters are the features themselves.
        let (encoder, mut batch, mut random) =
            (Encoder::new(features.set(), 1), Batch::default(), Random::new(0));
        let move_encoder =
            features.moves.as_ref().map(|moves| (moves, Encoder::new(&moves.set, 1)));
        let (mut moves, mut rolls) = (Vec::new(), Vec::new());
        let mut hashes = Self::default();
        hashes.add_rule(game.repetition_limit().map_or(0, u64::from));
        let (mut state, mut plies) = (starts[0].clone(), 0);
        for seed in 0..STATES {
            moves.clear();
            if let Some(outcome) = game.outcome(&state) {
                for side in (0..game.sides()).map(Side::new) {
                    hashes.add_rule(outcome.verdict(side) as u64);
                    hashes.add_rule(game.margin(&state, side).unwrap_or(0) as u64);
                }
            } else {
                let side = game.side_to_move(&state);
                list_moves(game, &state, seed, &mut moves);
                game.chance_moves(&state, &mut rolls);
                let choice = moves.get(plies % moves.len().max(1)).filter(|_| rolls.is_empty());
                let counts = [side.index() as u64, moves.len() as u64];
                let weights = rolls.drain(..).map(|(_, weight)| weight.into());
                counts.into_iter().chain(weights).for_each(|number| hashes.add_rule(number));

                batch.clear();
                encoder.encode(features, &state, side, &mut batch)?;
                if let (Some((moves, encoder)), Some(mv)) = (&move_encoder, choice) {
                    encoder.encode_listed(
                        &|active| (moves.list)(&state, mv, active),
                        side,
                        &mut batch,
                    )?;
                }
                for input in batch.iter() {
                    // A sum, since the order in which features are listed makes no difference.
                    let mut active = 0;
                    input.for_each(|feature, value| {
                        active =
                            seed_of(&[feature.into(), value.to_bits().into()]).wrapping_add(active);
                    });
                    hashes.features = seed_of(&[
                        hashes.features,
                        active,
                        input.bucket as u64,
                        input.offset as u64,
                    ]);
                }
            }
            if moves.is_empty() || plies == MAX_PLIES {
                (state, plies) = (starts[random.below(starts.len() as u64) as usize].clone(), 0);
            } else {
                game.play(&mut state, &moves[random.below(moves.len() as u64) as usize]);
                plies += 1;
            }
        }
        Ok(hashes)
    }

    fn add_rule(&mut self, number: u64) {
        self.rules = seed_of(&[self.rules, number]);
    }
}
