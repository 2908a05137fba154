use std::fmt;
use std::ops::{Add, AddAssign};

use crate::Verdict;

/// The first player's results in a match. Tallies of separate shards add up.
///
/// ```
/// use game_search::{Tally, Verdict::{Draw, Loss, Win}};
///
/// let tally = Tally::of_pair(Win, Draw) + Tally::of_pair(Win, Loss);
/// assert_eq!((tally.wins(), tally.draws(), tally.losses()), (2, 1, 1));
/// assert_eq!((tally.pairs(), tally.share()), ([0, 0, 1, 1, 0], 0.625));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    /// By verdict: losses, draws, wins.
    pub(crate) games: [u64; 3],
    pub(crate) pairs: [u64; 5],
    pub(crate) forfeits: u64,
    pub(crate) cut_off: u64,
}

impl Tally {
    /// The tally of two games from one opening, with the sides swapped.
    pub fn of_pair(first: Verdict, second: Verdict) -> Self {
        let mut tally = Self::of_game(first) + Self::of_game(second);
        tally.pairs[first as usize + second as usize] = 1;
        tally
    }

    /// The tally of a game that has no partner.
    pub fn of_game(verdict: Verdict) -> Self {
        let mut tally = Self::default();
        tally.games[verdict as usize] = 1;
        tally
    }

    /// The games won.
    pub fn wins(&self) -> u64 {
        self.games[Verdict::Win as usize]
    }

    /// The games drawn, those that were cut off included.
    pub fn draws(&self) -> u64 {
        self.games[Verdict::Draw as usize]
    }

    /// The games lost.
    pub fn losses(&self) -> u64 {
        self.games[Verdict::Loss as usize]
    }

    /// The games played.
    pub fn games(&self) -> u64 {
        self.games.iter().sum()
    }

    /// The pentanomial counts: how many pairs of games gave 0, ½, 1, 1½ and 2 points. The interval of [`elo`](Self::elo)
    /// rests on these.
    pub fn pairs(&self) -> [u64; 5] {
        self.pairs
    }

    /// How many of the games either player lost by giving no legal move.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// How many of the draws were [cut off](crate::Match::max_plies).
    pub fn cut_off(&self) -> u64 {
        self.cut_off
    }

    /// The share of the points, from 0 to 1. One half if there are no games.
    pub fn share(&self) -> f64 {
        if self.games() == 0 {
            0.5
        } else {
            (2 * self.wins() + self.draws()) as f64 / (2 * self.games()) as f64
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        let own = self.games.iter_mut().chain(&mut self.pairs);
        own.zip(other.games.into_iter().chain(other.pairs)).for_each(|(own, other)| *own += other);
        self.forfeits += other.forfeits;
        self.cut_off += other.cut_off;
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "+{} ={} -{}, {:.1}%, {}",
            self.wins(),
            self.draws(),
            self.losses(),
            100.0 * self.share(),
            self.elo()
        )?;
        if self.cut_off > 0 { write!(f, ", {} cut off", self.cut_off) } else { Ok(()) }
    }
}
