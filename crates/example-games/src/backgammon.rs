//! Backgammon without the doubling cube. A game is worth a point, a gammon two and a backgammon three.

use game_search::{Game, Outcome, Side};

/// The margin of a single game.
pub const POINT: i32 = 1_000;
/// Where checkers are that have been borne off.
pub const OFF: u8 = 0;
/// Where checkers are that have been hit.
pub const BAR: u8 = 25;
const HOME: u8 = 6;

/// The rules.
#[derive(Clone, Copy, Debug)]
pub struct Backgammon;

/// One side's checkers. A side numbers the points from its own end: it moves from 24 down to 1, and its
/// point p is the opponent's 25 − p.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkers {
    counts: [u8; 32],
    /// A bit for each point that has a checker, the bar included.
    held: u32,
    /// A bit for each that has two or more.
    made: u32,
}

/// A position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The mover's checkers.
    pub own: Checkers,
    /// The opponent's checkers.
    pub other: Checkers,
    /// What the mover has to play.
    pub dice: Dice,
    /// The side to move.
    pub mover: Side,
}

/// The dice of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dice {
    /// The first roll is due, which cannot be a double.
    Opening,
    /// A later roll is due.
    Due,
    /// The higher die and the lower.
    Rolled(u8, u8),
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// The move of chance: the higher die and the lower.
    Roll(u8, u8),
    /// The points from which and to which each die takes a checker. Unused steps are `(OFF, OFF)`.
    Play([(u8, u8); 4]),
}

impl Checkers {
    /// With so many on each of these points.
    pub const fn new(mut stacks: &[(u8, u8)]) -> Self {
        let mut checkers = Self { counts: [0; 32], held: 0, made: 0 };
        while let [(point, count), rest @ ..] = stacks {
            checkers.set(*point, *count);
            stacks = rest;
        }
        checkers
    }

    /// How many are on `point`.
    #[inline]
    pub fn on(&self, point: u8) -> u8 {
        self.counts[usize::from(point % 32)]
    }

    /// Each point that has a checker in play, with its count.
    #[inline]
    pub fn stacks(&self) -> impl Iterator<Item = (u8, u8)> {
        points(self.held).map(|point| (point, self.on(point)))
    }

    /// The points on the board that have a lone checker, in rising order.
    #[inline]
    pub fn blots(&self) -> impl Iterator<Item = u8> {
        points(self.held & !self.made & !(1 << BAR))
    }

    /// A bit for each point that has a checker in play, the bar included.
    #[inline]
    pub fn held(&self) -> u32 {
        self.held
    }

    /// A bit for each point on the board that has two or more, and so is closed to the opponent.
    #[inline]
    pub fn made(&self) -> u32 {
        self.made & !(1 << BAR)
    }

    /// The point of the checker that has the furthest to go, or [`OFF`].
    #[inline]
    pub fn rearmost(&self) -> u8 {
        (self.held | 1).ilog2() as u8
    }

    #[inline]
    const fn set(&mut self, point: u8, count: u8) {
        let bit = 1 << (point % 32) & !1;
        self.counts[point as usize % 32] = count;
        self.held = self.held & !bit | if count > 0 { bit } else { 0 };
        self.made = self.made & !bit | if count > 1 { bit } else { 0 };
    }

    #[inline]
    fn shift(&mut self, from: u8, to: u8) {
        self.set(from, self.on(from) - 1);
        self.set(to, self.on(to) + 1);
    }
}

#[inline]
fn points(bits: u32) -> impl Iterator<Item = u8> {
    crate::members(bits.into())
}

impl Board {
    /// The start.
    pub const START: Self = {
        let checkers = Checkers::new(&[(24, 2), (13, 5), (8, 3), (6, 5)]);
        Self { own: checkers, other: checkers, dice: Dice::Opening, mover: Side::FIRST }
    };

    /// Whether the sides have passed each other, so that nothing can be hit.
    #[inline]
    pub fn is_race(&self) -> bool {
        self.own.rearmost() + self.other.rearmost() < BAR
    }
}

/// Lists the plays of one roll. A play's steps go from the rearmost point forwards, since any legal
/// play is legal in that order too.
struct Plays<'a> {
    own: Checkers,
    /// The points that the opponent has made, as the mover numbers them.
    blocked: u32,
    /// What the plays so far have used of the dice.
    most_pips: u8,
    moves: &'a mut Vec<Move>,
}

impl Plays<'_> {
    /// Goes on from the first `done` of `steps`.
    fn extend(&mut self, dice: &[u8], done: usize, mut steps: [(u8, u8); 4]) {
        let (die, rearmost) = (dice[done], self.own.rearmost());
        let allowed = match rearmost {
            BAR => 1 << BAR,
            // A higher die than is needed bears off only the rearmost checker.
            ..=HOME => u32::MAX << die.min(rearmost),
            _ => u32::MAX << (die + 1),
        };
        let in_order = done.checked_sub(1).map_or(u32::MAX, |last| (2 << steps[last].0) - 1);
        let starts = self.own.held & allowed & in_order & !(self.blocked << die);
        if starts == 0 {
            // Bearing off the last checker uses all of the roll.
            self.add(if rearmost == OFF { dice } else { &dice[..done] }, steps);
        }
        for from in points(starts) {
            let to = from.saturating_sub(die);
            steps[done] = (from, to);
            if done + 1 == dice.len() {
                self.add(dice, steps);
            } else {
                self.own.shift(from, to);
                self.extend(dice, done + 1, steps);
                self.own.shift(to, from);
            }
        }
    }

    /// As much of the roll as possible must be played.
    #[inline]
    fn add(&mut self, used: &[u8], steps: [(u8, u8); 4]) {
        let pips = used.iter().sum();
        if pips > self.most_pips {
            self.most_pips = pips;
            self.moves.clear();
        }
        if pips == self.most_pips {
            self.moves.push(Move::Play(steps));
        }
    }
}

impl Game for Backgammon {
    type State = Board;
    type Move = Move;

    /// One play for each position that can result.
    #[inline]
    fn legal_moves(&self, board: &Board, moves: &mut Vec<Move>) {
        let Dice::Rolled(high, low) = board.dice else { return };
        let blocked = board.other.made().reverse_bits() >> (31 - BAR);
        let mut plays = Plays { own: board.own, blocked, most_pips: 0, moves };
        if high == low {
            return plays.extend(&[high; 4], 0, [(OFF, OFF); 4]);
        }
        plays.extend(&[high, low], 0, [(OFF, OFF); 4]);
        plays.extend(&[low, high], 0, [(OFF, OFF); 4]);

        // Two plays can only give the same position if they begin on the same point.
        let result = |mv: &Move| {
            let mut next = *board;
            self.play(&mut next, mv);
            next
        };
        let start = |mv: &Move| if let Move::Play([(from, _), ..]) = *mv { from } else { OFF };
        let may_repeat = |mv: &Move| matches!(*mv, Move::Play([(from, to), (next, _), ..]) if [from, to, OFF].contains(&next) || from <= high);
        let mut kept = 0;
        for index in 0..moves.len() {
            let mv = moves[index];
            let is_same = |other: &Move| start(other) == start(&mv) && result(other) == result(&mv);
            if !(may_repeat(&mv) && moves[..kept].iter().any(is_same)) {
                moves[kept] = mv;
                kept += 1;
            }
        }
        moves.truncate(kept);
    }

    #[inline]
    fn chance_moves(&self, board: &Board, moves: &mut Vec<(Move, u32)>) {
        if !matches!(board.dice, Dice::Rolled(..)) {
            for high in 1..=6 {
                moves.extend((1..high).map(|low| (Move::Roll(high, low), 2)));
                moves.extend((board.dice == Dice::Due).then_some((Move::Roll(high, high), 1)));
            }
        }
    }

    #[inline]
    fn play(&self, board: &mut Board, mv: &Move) {
        match *mv {
            Move::Roll(high, low) => board.dice = Dice::Rolled(high, low),
            Move::Play(steps) => {
                std::mem::swap(&mut board.own, &mut board.other);
                (board.dice, board.mover) = (Dice::Due, board.mover.opponent());
                let (moved, waiting) = (&mut board.other, &mut board.own);
                for (from, to) in steps.into_iter().take_while(|step| step.0 != OFF) {
                    moved.shift(from, to);
                    if to != OFF && waiting.on(BAR - to) == 1 {
                        waiting.shift(BAR - to, BAR);
                    }
                }
            }
        }
    }

    #[inline]
    fn side_to_move(&self, board: &Board) -> Side {
        board.mover
    }

    #[inline]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        (board.other.rearmost() == OFF).then(|| Outcome::loss(board.mover))
    }

    /// A loser that has borne off nothing is gammoned, and backgammoned if it has yet to leave the winner's home.
    #[inline]
    fn margin(&self, board: &Board, side: Side) -> Option<i32> {
        let is_gammon = board.own.on(OFF) == 0;
        let is_backgammon = is_gammon && board.own.rearmost() >= BAR - HOME;
        let margin = POINT * (1 + i32::from(is_gammon) + i32::from(is_backgammon));
        Some(if side == board.mover { -margin } else { margin })
    }

    /// Only boards that await their roll are evaluated (afterstates), so an evaluation need not know dice.
    #[inline]
    fn is_forced(&self, board: &Board) -> bool {
        matches!(board.dice, Dice::Rolled(..))
    }

    #[inline]
    fn key(&self, board: &Board) -> Option<u64> {
        let dice = match board.dice {
            Dice::Opening => 0,
            Dice::Due => 1,
            Dice::Rolled(high, low) => 8 * high + low,
        };
        let turn = 2 * u64::from(dice) + board.mover.index() as u64;
        let words = |side: &Checkers| -> [u64; 2] {
            let [a, b, c, d] =
                [0, 1, 2, 3].map(|word| u64::from_le_bytes(side.counts.as_chunks().0[word]));
            [a | b << 4, c | d << 4]
        };
        Some(crate::hash_of(turn, [words(&board.own), words(&board.other)].as_flattened()))
    }
}
