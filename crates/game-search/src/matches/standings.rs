use std::fmt;
use std::ops::{Add, AddAssign};

use super::game::Ending;
use super::statistics::{Z, share_moments, wilson_interval};
use crate::{Side, Sprt, SprtVerdict, Verdict};

/// The parts of a point. Any number of sides up to 16 can share it evenly.
const POINT: u64 = 720_720;

/// The results of [`Match::play_many`](crate::Match::play_many). Those of separate shards add up.
///
/// ```
/// # mod sticks { include!("../../tests/search/sticks.rs"); } use sticks::*;
/// use game_search::{Match, RandomPlayer, Side};
///
/// let shard = |first| Match::new(&Sticks, (40, Side::FIRST)).first_pair(first).games(10);
/// let [a, b] = [0, 5].map(|first| shard(first).play_many(&mut [RandomPlayer; 2], |_| {}).unwrap());
/// assert_eq!(a + b, shard(0).games(20).play_many(&mut [RandomPlayer; 2], |_| {})?);
/// # Ok::<(), game_search::MatchError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Standings {
    players: Vec<Standing>,
}

/// One player's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Standing {
    /// By verdict: losses, draws, wins.
    pub(crate) games: [u64; 3],
    pub(crate) forfeits: u64,
    pub(crate) rounds: u64,
    pub(crate) points: Sums,
    pub(crate) margins: Sums,
    pub(crate) has_margins: bool,
    /// Whether any side forfeited a game that it played in.
    pub(crate) met_forfeit: bool,
    pub(crate) cut_off: u64,
}

/// Of a number for each round. They are integers, so that the order of adding does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Sums {
    values: i128,
    squares: i128,
}

/// An average, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mean {
    estimate: f64,
    low: f64,
    high: f64,
}

impl Mean {
    /// The average of the games played.
    pub fn estimate(self) -> f64 {
        self.estimate
    }

    /// The lower end of the interval.
    pub fn low(self) -> f64 {
        self.low
    }

    /// The upper end of the interval.
    pub fn high(self) -> f64 {
        self.high
    }
}

impl Standings {
    pub(super) fn of(players: usize) -> Self {
        Self { players: vec![Standing::default(); players] }
    }

    /// In the order in which the players were given.
    pub fn players(&self) -> &[Standing] {
        &self.players
    }

    /// The games played.
    pub fn games(&self) -> u64 {
        self.players.iter().fold(0, |games, player| games.saturating_add(player.rounds))
    }

    /// The verdict of `test` on the first player, once it has one. With n sides, a lead in Elo multiplies the
    /// player's odds of 1 to n - 1.
    pub fn verdict(&self, test: Sprt) -> Option<SprtVerdict> {
        let seats: f64 = self.players.iter().map(|player| player.games() as f64).sum();
        let opponents = seats / self.games() as f64 - 1.0;
        test.decide(test.ratio(self.players.first()?.round_moments(), opponents))
    }
}

impl Standing {
    /// The games that it won, alone or with others.
    pub fn wins(&self) -> u64 {
        self.games[Verdict::Win as usize]
    }

    /// The games that it drew, those that were cut off included.
    pub fn draws(&self) -> u64 {
        self.games[Verdict::Draw as usize]
    }

    /// The games that it lost.
    pub fn losses(&self) -> u64 {
        self.games[Verdict::Loss as usize]
    }

    /// The games that it played.
    pub fn games(&self) -> u64 {
        self.games.into_iter().fold(0, u64::saturating_add)
    }

    /// The games that it lost by giving no legal move, which all others then won.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// How many of its draws were [cut off](crate::Match::max_plies).
    pub fn cut_off(&self) -> u64 {
        self.cut_off
    }

    /// Its points for each game that it played, from 0 to 1. The sides with a game's best verdict share
    /// its point, so among equals each gets one over the number of sides. A side that plays alone gets
    /// 1 for a win and a half for a draw.
    pub fn share(&self) -> Mean {
        let mean = self.per_game(self.points, POINT as f64).0;
        let (low, high) = wilson_interval(mean, self.round_moments());
        Mean { estimate: mean, low, high }
    }

    fn round_moments(&self) -> (f64, f64, f64) {
        let ((mean, squares), rounds) =
            (self.per_game(self.points, POINT as f64), self.rounds as f64);
        share_moments(rounds, rounds * mean, squares)
    }

    /// Its mean [margin](crate::Game::margin). `None` if the game has no margins, or if one of its games
    /// was forfeited or cut off and so has none. The interval is the normal one, and infinite after a single round.
    pub fn margin(&self) -> Option<Mean> {
        let ((mean, squares), rounds) = (self.per_game(self.margins, 1.0), self.rounds as f64);
        let variance = (squares - rounds * mean * mean).max(0.0) / (rounds - 1.0);
        let spread = if self.rounds > 1 { Z * (variance / rounds).sqrt() } else { f64::INFINITY };
        (self.has_margins && !self.met_forfeit && self.cut_off == 0).then_some(Mean {
            estimate: mean,
            low: mean - spread,
            high: mean + spread,
        })
    }

    /// The mean for a game, and the sum of the squares of each round's such mean.
    fn per_game(&self, sums: Sums, unit: f64) -> (f64, f64) {
        let (games, rounds) = (self.games().max(1) as f64, self.rounds.max(1) as f64);
        (sums.values as f64 / unit / games, sums.squares as f64 / (unit * games / rounds).powi(2))
    }
}

/// The standings of a round that is under way.
pub(super) struct Round(Standings);

impl Round {
    pub(super) fn new(players: usize) -> Self {
        Self(Standings::of(players))
    }

    pub(super) fn add(&mut self, ending: &Ending, sides: usize, player_of: impl Fn(Side) -> usize) {
        let verdicts = (0..sides).map(|side| ending.outcome.verdict(Side::new(side)));
        let best = verdicts.clone().max();
        let leaders = verdicts.clone().filter(|&verdict| Some(verdict) == best).count() as u64;
        for (side, verdict) in (0..).map(Side::new).zip(verdicts) {
            let standing = &mut self.0.players[player_of(side)];
            standing.games[verdict as usize] += 1;
            standing.met_forfeit |= ending.forfeiter.is_some();
            standing.cut_off += u64::from(ending.is_cut_off);
            standing.forfeits += u64::from(ending.forfeiter == Some(side));
            standing.points.values += i128::from(match sides {
                1 => POINT * verdict as u64 / 2,
                _ if Some(verdict) == best => POINT / leaders,
                _ => 0,
            });
            if let Some(&margin) = ending.margins.get(side.index()) {
                standing.margins.values += i128::from(margin);
                standing.has_margins = true;
            }
        }
    }

    pub(super) fn finish(mut self) -> Standings {
        for Standing { rounds, points, margins, .. } in &mut self.0.players {
            (*rounds, points.squares, margins.squares) =
                (1, points.values.pow(2), margins.values.pow(2));
        }
        self.0
    }
}

// Sums saturate, so that no stored value can make them panic.
impl AddAssign for Standings {
    fn add_assign(&mut self, other: Self) {
        self.players.resize(self.players.len().max(other.players.len()), Standing::default());
        for (own, other) in self.players.iter_mut().zip(other.players) {
            let counts =
                own.games.iter_mut().chain([&mut own.forfeits, &mut own.rounds, &mut own.cut_off]);
            for (own, other) in counts.zip(other.games.into_iter().chain([
                other.forfeits,
                other.rounds,
                other.cut_off,
            ])) {
                *own = own.saturating_add(other);
            }
            for (own, other) in [(&mut own.points, other.points), (&mut own.margins, other.margins)]
            {
                own.values = own.values.saturating_add(other.values);
                own.squares = own.squares.saturating_add(other.squares);
            }
            own.met_forfeit = own.met_forfeit || other.met_forfeit;
            own.has_margins = own.has_margins || other.has_margins;
        }
    }
}

impl Add for Standings {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Mean { estimate, low, high } = self.share();
        write!(f, "+{} ={} -{}, ", self.wins(), self.draws(), self.losses())?;
        write!(f, "{:.1}% (95%: {:.1} to {:.1})", 100.0 * estimate, 100.0 * low, 100.0 * high)?;
        for (count, what) in [(self.forfeits, "forfeited"), (self.cut_off, "cut off")] {
            if count > 0 {
                write!(f, ", {count} {what}")?;
            }
        }
        self.margin().map_or(Ok(()), |Mean { estimate, low, high }| {
            write!(f, ", margin {estimate:.1} (95%: {low:.1} to {high:.1})")
        })
    }
}

/// A line for each player, numbered from 0.
impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut players = self.players.iter().enumerate();
        players.try_for_each(|(index, standing)| {
            write!(f, "{}player {index}: {standing}", if index > 0 { "\n" } else { "" })
        })
    }
}
