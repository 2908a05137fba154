use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use game_search::bytes::{Flaw, Format, Reader, push_varint};
use game_search::{Game, Player, Random, SearchError, Side, Turn, chance, list_choices};

use super::fingerprint::fingerprint;
use super::sets::Sets;
use super::{CfrError, Result};
use crate::rules::{SetKey, draw, normalise, set_key};

/// `docs/hidden-information.md` has the format.
const FORMAT: Format = Format { magic: *b"IISTRAT\n", version: 1 };

type Table = BTreeMap<SetKey, Box<[f64]>>;

/// A probability for each move in each information set, for every side. Clones share their table.
///
/// As a [`Player`] it draws its moves by them. It plays at random in a set that [sampling](crate::Cfr::sampling) never met. Any other
/// strategy has all the sets of its game, so it refuses another with [`SearchError::OtherRules`].
///
/// ```
/// use example_games::poker::{Action, Poker, Table};
/// use game_search::Game;
/// use imperfect_information::{Cfr, Strategy};
///
/// let bytes = Cfr::new(Poker::KUHN).solve(&Table::START, 1_000)?.to_bytes();
/// let strategy = Strategy::from_bytes(Poker::KUHN, &Table::START, &bytes)?;
///
/// // With the middle card, the second side calls one bet in three.
/// let mut table = Table::START;
/// [Action::Deal(0), Action::Deal(1), Action::Raise].iter().for_each(|action| Poker::KUHN.play(&mut table, action));
/// let (action, probability) = strategy.probabilities(&table).unwrap()[1];
/// assert!(action == Action::Call && (probability - 1.0 / 3.0).abs() < 1e-3);
/// # Ok::<(), imperfect_information::CfrError>(())
/// ```
pub struct Strategy<G> {
    game: Arc<G>,
    fingerprint: u64,
    is_sampled: bool,
    table: Arc<Table>,
}

impl<G: Game> Strategy<G> {
    /// `weights` are by sequence.
    pub(super) fn new(game: Arc<G>, sets: &Sets, weights: &[f64]) -> Self {
        let mut table: Table =
            sets.list.iter().map(|set| (set.key, weights[set.moves.clone()].into())).collect();
        table.values_mut().for_each(|weights| normalise(weights));
        Self { game, fingerprint: sets.fingerprint, is_sampled: false, table: table.into() }
    }

    pub(super) fn sampled(self) -> Self {
        Self { is_sampled: true, ..self }
    }

    /// The probabilities by sequence.
    pub(super) fn numbered(&self, sets: &Sets) -> Result<Vec<f64>> {
        if self.fingerprint != sets.fingerprint {
            return Err(CfrError::OtherRules);
        }
        let mut strategy = vec![0.0; sets.sequences];
        for set in &sets.list {
            let (own, (side, key)) = (&mut strategy[set.moves.clone()], set.key);
            match self.table.get(&set.key) {
                Some(known) if known.len() == own.len() => own.copy_from_slice(known),
                Some(_) => return Err(CfrError::MovesDiffer { side, key }),
                None if self.is_sampled => normalise(own),
                None => return Err(CfrError::OtherRules),
            }
        }
        Ok(strategy)
    }

    /// Each legal move in `state`, with its probability. `None` if no side chooses there, or the strategy lacks the mover's information set.
    pub fn probabilities(&self, state: &G::State) -> Option<Vec<(G::Move, f64)>> {
        let (game, mut moves) = (&*self.game, Vec::new());
        if game.outcome(state).is_some() || chance::moves_next(game, state) {
            return None;
        }
        let probabilities = self.table.get(&set_key(game, state).ok()?)?;
        list_choices(game, state, &mut moves).ok()?;
        (moves.len() == probabilities.len())
            .then(|| moves.into_iter().zip(probabilities.iter().copied()).collect())
    }

    /// How many information sets it has.
    pub fn information_sets(&self) -> usize {
        self.table.len()
    }

    /// The contents of its file, with a version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = self.fingerprint.to_le_bytes().to_vec();
        push_varint(&mut body, self.is_sampled.into());
        for (&(side, key), probabilities) in self.table.iter() {
            push_varint(&mut body, side.index());
            body.extend(key.to_le_bytes());
            push_varint(&mut body, probabilities.len());
            body.extend(probabilities.iter().flat_map(|probability| probability.to_le_bytes()));
        }
        FORMAT.wrap(&body)
    }

    /// Reads the contents of a strategy file, which must have been made for this `game` and `start`. It plays 256 random
    /// games to compare the rules, the information keys and the order of the moves.
    ///
    /// # Errors
    /// If they are something else, are damaged or cut short, are from a later release, or are for another game.
    pub fn from_bytes(game: G, start: &G::State, bytes: &[u8]) -> Result<Self> {
        let (_, body) = FORMAT.unwrap(bytes).map_err(|flaw| match flaw {
            Flaw::OtherKind => CfrError::NotAStrategy,
            Flaw::UnknownVersion(found) => CfrError::UnknownVersion { found },
            Flaw::Truncated | Flaw::Damaged => CfrError::Damaged,
        })?;
        let (found, is_sampled, table) = read_body(body).ok_or(CfrError::Damaged)?;
        if !game.accepts(start) || found != fingerprint(&game, start)? {
            return Err(CfrError::OtherRules);
        }
        Ok(Self { game: game.into(), fingerprint: found, is_sampled, table: table.into() })
    }
}

fn read_body(mut body: Reader<'_>) -> Option<(u64, bool, Table)> {
    let (fingerprint, mut table) = (body.u64()?, Table::new());
    let is_sampled = body.varint().filter(|&flag| flag <= 1)? == 1;
    while !body.0.is_empty() {
        let key = (Side::new(body.varint().filter(|&side| side < Side::MAX_COUNT)?), body.u64()?);
        let count = body.varint()?;
        let probability =
            |_| body.u64().map(f64::from_bits).filter(|number| (0.0..=1.0).contains(number));
        let probabilities: Box<[f64]> = (0..count).map(probability).collect::<Option<_>>()?;
        if (probabilities.iter().sum::<f64>() - 1.0).abs() > 1e-6
            || table.insert(key, probabilities).is_some()
        {
            return None;
        }
    }
    Some((fingerprint, is_sampled, table))
}

impl<G: Game> Player<G> for Strategy<G> {
    fn choose(&mut self, turn: &Turn<'_, G>) -> std::result::Result<Option<G::Move>, SearchError> {
        let mut random = Random::new(turn.seed());
        let Some(mut moves) = self.probabilities(turn.state()) else {
            return if self.is_sampled {
                Ok(random.pick(turn.moves()).cloned())
            } else {
                Err(SearchError::OtherRules)
            };
        };
        Ok(Some(
            moves
                .swap_remove(draw(moves.iter().map(|&(_, probability)| probability), &mut random))
                .0,
        ))
    }
}

impl<G> Clone for Strategy<G> {
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), table: self.table.clone(), ..*self }
    }
}

impl<G> fmt::Debug for Strategy<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategy")
            .field("information_sets", &self.table.len())
            .finish_non_exhaustive()
    }
}
