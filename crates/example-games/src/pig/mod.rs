//! Pig: roll a die as often as you dare, and add it to the pot. A 1 loses the pot and the turn, and
//! holding banks it.

mod optimum;

use game_search::{Evaluator, Game, Outcome, Side};
pub use optimum::Optimum;

const MAX_PLAYERS: usize = 4;
/// A die more must still fit in a byte.
const MAX_GOAL: u8 = 249;

/// The rules.
#[derive(Clone, Copy, Debug)]
pub struct Pig {
    goal: u8,
    players: usize,
}

/// The state of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table {
    /// What each side has banked.
    pub scores: [u8; MAX_PLAYERS],
    pot: u8,
    /// Whose turn it is.
    pub mover: Side,
    /// Whether chance moves next.
    pub is_rolling: bool,
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Asks for the die.
    Roll,
    /// Banks the pot.
    Hold,
    /// The move of chance.
    Die(u8),
}

impl Pig {
    /// Two players, of whom the first to reach `goal` wins. It is at most 249.
    pub const fn to(goal: u8) -> Self {
        Self { goal: if goal < MAX_GOAL { goal } else { MAX_GOAL }, players: 2 }
    }

    /// From 1 to 4 players.
    pub fn players(self, players: usize) -> Self {
        Self { players: players.clamp(1, MAX_PLAYERS), ..self }
    }
}

impl Table {
    /// The start.
    pub const START: Self =
        Self { scores: [0; MAX_PLAYERS], pot: 0, mover: Side::FIRST, is_rolling: false };

    /// With the first side to choose.
    pub fn new<const N: usize>(banked: [u8; N], pot: u8) -> Self {
        let mut table = Self { pot, ..Self::START };
        table.scores.iter_mut().zip(banked).for_each(|(score, banked)| *score = banked);
        table
    }

    /// The points of this turn, which are not yet banked.
    #[inline]
    pub fn pot(&self) -> u8 {
        self.pot
    }
}

impl Game for Pig {
    type State = Table;
    type Move = Action;

    #[inline]
    fn legal_moves(&self, table: &Table, moves: &mut Vec<Action>) {
        moves.push(Action::Roll);
        moves.extend((table.pot > 0).then_some(Action::Hold));
    }

    #[inline]
    fn chance_moves(&self, table: &Table, moves: &mut Vec<(Action, u32)>) {
        if table.is_rolling {
            moves.extend([1, 2, 3, 4, 5, 6].map(|pips| (Action::Die(pips), 1)));
        }
    }

    #[inline]
    fn play(&self, table: &mut Table, action: &Action) {
        table.is_rolling = *action == Action::Roll;
        let banked = match *action {
            Action::Roll => return,
            Action::Die(1) => 0,
            Action::Die(pips) => return table.pot += pips,
            Action::Hold => table.pot,
        };
        table.scores[table.mover.index()] += banked;
        (table.pot, table.mover) = (0, Side::new((table.mover.index() + 1) % self.players));
    }

    #[inline]
    fn side_to_move(&self, table: &Table) -> Side {
        table.mover
    }

    #[inline]
    fn outcome(&self, table: &Table) -> Option<Outcome> {
        (table.scores[table.mover.index()] + table.pot >= self.goal)
            .then(|| Outcome::win(table.mover))
    }

    #[inline]
    fn sides(&self) -> usize {
        self.players
    }

    #[inline]
    fn key(&self, table: &Table) -> Option<u64> {
        let [a, b, c, d] = table.scores;
        let (mover, is_rolling) = (table.mover.index() as u8, table.is_rolling.into());
        Some(u64::from_le_bytes([a, b, c, d, table.pot, mover, is_rolling, 0]))
    }

    /// The evaluation would overrate a pot that is about to be risked.
    #[inline]
    fn is_forced(&self, table: &Table) -> bool {
        table.is_rolling
    }

    #[inline]
    fn move_priority(&self, table: &Table, action: &Action) -> i32 {
        i32::from((*action == Action::Hold) == (table.pot >= 20))
    }
}

/// A side's lead over the best of the others, as an expected result from -1000 to 1000.
#[derive(Clone, Copy, Debug)]
pub struct Lead;

#[inline]
fn lead(table: &Table, side: Side) -> i32 {
    /// The lead that gives three chances in four.
    const SCALE: i32 = 25;
    // The turn is worth 8 points with an empty pot, and nothing once it is time to hold.
    let turn = i32::from(table.pot) + (8 - 2 * i32::from(table.pot) / 5).max(0) - 4;
    let points = |index: usize| {
        i32::from(table.scores[index]) + if index == table.mover.index() { turn } else { 0 }
    };
    let rival = (0..MAX_PLAYERS).filter(|&index| index != side.index()).map(points).max();
    let lead = points(side.index()) - rival.unwrap_or(0);
    1000 * lead / (lead * lead + 3 * SCALE * SCALE).isqrt()
}

/// [`Lead`] for the side to move.
#[inline]
pub fn evaluate(table: &Table) -> i32 {
    lead(table, table.mover)
}

impl Evaluator<Pig> for Lead {
    #[inline]
    fn evaluate(&mut self, _: &Pig, table: &Table) -> i32 {
        evaluate(table)
    }

    #[inline]
    fn evaluate_for(&mut self, _: &Pig, table: &Table, side: Side) -> i32 {
        lead(table, side)
    }
}
