//! Looks for different states with one key. It keeps no state, since they may be large: it keeps a
//! fingerprint of each, and the moves that lead to it.

use std::collections::HashMap;
use std::fmt::Debug;

use super::{Violation, options};
use crate::shared::combine;
use crate::{Game, Random, Side};

const MAX_KEYS: usize = 1 << 19;
/// With fewer bits, the ordinary games show a collision. With more, no sample would.
const SHORT_HASH_BITS: std::ops::RangeInclusive<u32> = 20..=40;
/// The hunt for a collision ends after so many moves, or so many in a row that found no new key.
const MAX_HUNTED_MOVES: usize = 1 << 22;
const MAX_FRUITLESS_MOVES: usize = 1 << 14;

/// A state, as an index into the tree of the moves that have been played. The start is 0.
pub(super) type Place = usize;

pub(super) struct Keys<'a, G: Game> {
    game: &'a G,
    start: &'a G::State,
    /// For each place after the start: the place before it, and the move from there.
    steps: Vec<(Place, G::Move)>,
    /// The fingerprint and the place of the first state with each key.
    seen: HashMap<u64, (u64, Place)>,
    /// The bits that some move has changed in a key.
    varying_bits: u64,
    /// How many bits each move has changed, added up, and how many moves those were.
    changes: (u64, u64),
}

impl<'a, G: Game<State: Debug + PartialEq, Move: Debug + PartialEq>> Keys<'a, G> {
    pub(super) fn new(game: &'a G, start: &'a G::State) -> Self {
        let (steps, seen, varying_bits, changes) = Default::default();
        Self { game, start, steps, seen, varying_bits, changes }
    }

    pub(super) fn step(&mut self, from: Place, mv: &G::Move) -> Place {
        self.steps.push((from, mv.clone()));
        self.steps.len()
    }

    pub(super) fn moves_to(&self, place: Place) -> Vec<&G::Move> {
        let step_to = |place: Place| self.steps.get(place.checked_sub(1)?);
        let steps = std::iter::successors(step_to(place), |&&(before, _)| step_to(before));
        let mut moves: Vec<_> = steps.map(|(_, mv)| mv).collect();
        moves.reverse();
        moves
    }

    pub(super) fn state_at(&self, place: Place) -> G::State {
        let mut state = self.start.clone();
        self.moves_to(place).into_iter().for_each(|mv| self.game.play(&mut state, mv));
        state
    }

    /// Checks the key after `mv` is played in `state`, which is at `from`. True if the key is new.
    pub(super) fn check_move(
        &mut self,
        (state, from): (&G::State, Place),
        mv: &G::Move,
    ) -> Result<bool, Violation> {
        let (game, mut child) = (self.game, state.clone());
        game.play(&mut child, mv);
        let changed_bits = game.key(state).unwrap_or(0) ^ game.key(&child).unwrap_or(0);
        self.varying_bits |= changed_bits;
        self.changes = (self.changes.0 + u64::from(changed_bits.count_ones()), self.changes.1 + 1);
        let place = self.step(from, mv);
        let is_new = self.check_state(&mut child, place)?;
        self.steps.truncate(place - usize::from(!is_new));
        Ok(is_new)
    }

    /// True if the key is new. It spoils `state`, which saves a copy.
    pub(super) fn check_state(
        &mut self,
        state: &mut G::State,
        at: Place,
    ) -> Result<bool, Violation> {
        // A draw by count is no part of the key.
        let key = self.game.key(state).filter(|_| self.game.plies_to_draw(state) != Some(0));
        let Some(key) = key else { return Ok(false) };
        let aspects = aspects(self.game, state);
        let fingerprint = aspects.iter().fold(0, |all, &(_, aspect)| combine(all, aspect));
        match self.seen.get(&key) {
            Some(&(first, other)) if first != fingerprint => Err(self.explain(key, [at, other])),
            None if self.seen.len() < MAX_KEYS => {
                Ok(self.seen.insert(key, (fingerprint, at)).is_none())
            }
            _ => Ok(false),
        }
    }

    #[cold]
    fn explain(&self, key: u64, places: [Place; 2]) -> Violation {
        let [state, other] = places.map(|place| Box::new(self.state_at(place)));
        let [own, others] =
            [&state, &other].map(|state| aspects(self.game, &mut (**state).clone()));
        match own.into_iter().zip(others).find(|(own, other)| own != other) {
            Some(((difference, _), _)) if state != other => (
                "key",
                format!(
                    "{state:?} and {other:?} have the same key, {key:#x}, but different {difference}. The key must cover all that decides the play, and a hash needs all 64 bits."
                ),
            ),
            _ => (
                "unrepeatable",
                format!("{state:?} gives other moves, or another order of them, each time."),
            ),
        }
    }

    /// A hash of 32 bits collides only among some 100,000 states. So if the keys are that short, and a move
    /// changes many of their bits, this plays on towards new keys. It gives the place of any fault.
    pub(super) fn hunt_collision(&mut self, random: &mut Random) -> Result<(), (Violation, Place)> {
        let ((changed_bits, moves), bits) = (self.changes, self.varying_bits.count_ones());
        if !SHORT_HASH_BITS.contains(&bits) || 3 * changed_bits < moves * u64::from(bits) {
            return Ok(());
        }
        let (mut state, mut place, mut tried, mut last_found) = (self.start.clone(), 0, 0, 0);
        while tried < MAX_HUNTED_MOVES.min(last_found + MAX_FRUITLESS_MOVES) {
            let (moves, mut novel) = (options(self.game, &state), Vec::new());
            for mv in super::sample(&moves, random) {
                tried += 1;
                if self.check_move((&state, place), mv).map_err(|fault| (fault, place))? {
                    last_found = tried;
                    novel.push(mv);
                }
            }
            if let Some(mv) = random.pick(&novel).copied().or_else(|| random.pick(&moves)) {
                self.game.play(&mut state, mv);
                place = self.step(place, mv);
            } else {
                (state, place) = (self.start.clone(), 0);
            }
        }
        Ok(())
    }
}

/// What states with one key have in common, each as a name and a hash. It plays a move in `state`.
fn aspects<G: Game>(game: &G, state: &mut G::State) -> Vec<(&'static str, u64)> {
    if let Some(outcome) = game.outcome(state) {
        let margins = (0..game.sides()).filter_map(|side| game.margin(state, Side::new(side)));
        return vec![
            ("outcomes", combine(outcome.winners.into(), outcome.losers.into())),
            ("margins", margins.fold(0, |all, margin| combine(all, margin as u64))),
        ];
    }
    let (mut rolls, moves, mover) = (Vec::new(), options(game, state), game.side_to_move(state));
    game.chance_moves(state, &mut rolls);
    moves.last().inspect(|mv| game.play(state, mv));
    vec![
        ("outcomes", 0),
        ("moves of chance", rolls.iter().fold(0, |all, roll| combine(all, roll.1.into()))),
        ("sides to move", mover.index() as u64),
        ("legal moves", moves.len() as u64),
        ("legal moves or successors", game.key(state).unwrap_or(0)),
    ]
}
