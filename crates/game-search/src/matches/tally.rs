use std::fmt;
use std::ops::{Add, AddAssign};

use super::game::Ending;
#[cfg(feature = "serde")]
use crate::shared::serialization as stored;
use crate::{Outcome, Side, Verdict};

/// The parts of a point. Any number of sides up to 16 can share it evenly.
pub(crate) const POINT: u64 = 720_720;

/// One player's results in a match. Tallies of separate shards add up.
///
/// ```
/// use game_search::{Tally, Verdict::{Draw, Loss, Win}};
///
/// let tally = Tally::of_pair(Win, Draw) + Tally::of_pair(Win, Loss);
/// assert_eq!((tally.wins(), tally.draws(), tally.losses()), (2, 1, 1));
/// assert_eq!((tally.pairs(), tally.share()), ([0, 0, 1, 1, 0], 0.625));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "stored::Tally", into = "stored::Tally"))]
pub struct Tally {
    /// By verdict: losses, draws, wins.
    pub(crate) games: [u64; 3],
    pub(crate) pairs: [u64; 5],
    pub(crate) forfeits: u64,
    pub(crate) cut_off: u64,
    pub(crate) rounds: u64,
    pub(crate) points: Sums,
    pub(crate) margins: Sums,
    pub(crate) has_margins: bool,
    /// Whether any side forfeited a game that this player was in.
    pub(crate) met_forfeit: bool,
    /// How many more sides than two the game has.
    pub(crate) further_sides: u64,
}

/// Of a number for each round. They are integers, so that the order of adding does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Sums {
    pub(crate) values: i128,
    pub(crate) squares: i128,
}

impl Tally {
    /// The tally of two games from one opening, with the sides swapped.
    pub fn of_pair(first: Verdict, second: Verdict) -> Self {
        let mut tally = Self::default();
        for verdict in [first, second] {
            tally.add_game(&Ending::of(Outcome::DRAW.with(Side::FIRST, verdict)), Side::FIRST, 1);
        }
        tally.into_round(true)
    }

    /// Adds a game to the round that is under way.
    pub(super) fn add_game(&mut self, ending: &Ending, side: Side, sides: usize) {
        let verdicts = (0..sides).map(|side| ending.outcome.verdict(Side::new(side)));
        let verdict = ending.outcome.verdict(side);
        self.games[verdict as usize] += 1;
        self.cut_off += u64::from(ending.is_cut_off);
        self.met_forfeit |= ending.forfeiter.is_some();
        self.further_sides = sides.saturating_sub(2) as u64;
        self.points.values += i128::from(match sides {
            1 => POINT * verdict as u64 / 2,
            _ if verdicts.clone().any(|other| other > verdict) => 0,
            _ => POINT / verdicts.filter(|&other| other == verdict).count() as u64,
        });
        if let Some(&margin) = ending.margins.get(side.index()) {
            self.margins.values += i128::from(margin);
            self.has_margins = true;
        }
    }

    /// Ends the round that is under way.
    pub(super) fn into_round(mut self, counts_pairs: bool) -> Self {
        if counts_pairs && self.games() == 2 {
            self.pairs[(2 * self.wins() + self.draws()) as usize] = 1;
        }
        (self.points.squares, self.margins.squares) =
            (self.points.values.pow(2), self.margins.values.pow(2));
        Self { rounds: 1, ..self }
    }

    /// The games won, alone or with others.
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
        self.games.into_iter().fold(0, u64::saturating_add)
    }

    /// From [`Match::play`](crate::Match::play), the pentanomial counts: how many pairs of games gave 0, ½, 1, 1½ and 2 points.
    pub fn pairs(&self) -> [u64; 5] {
        self.pairs
    }

    /// The games that were lost by giving no legal move: by either player in [`Match::play`](crate::Match::play),
    /// and by this one in [`Standings`](crate::Standings).
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// How many of the draws were [cut off](crate::Match::max_plies).
    pub fn cut_off(&self) -> u64 {
        self.cut_off
    }
}

// Sums saturate, so that no stored value can make them panic.
impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        let own = self.games.iter_mut().chain(&mut self.pairs);
        let own = own.chain([&mut self.forfeits, &mut self.cut_off, &mut self.rounds]);
        let more = other.games.into_iter().chain(other.pairs);
        for (own, more) in own.zip(more.chain([other.forfeits, other.cut_off, other.rounds])) {
            *own = own.saturating_add(more);
        }
        for (own, more) in [(&mut self.points, other.points), (&mut self.margins, other.margins)] {
            own.values = own.values.saturating_add(more.values);
            own.squares = own.squares.saturating_add(more.squares);
        }
        self.has_margins |= other.has_margins;
        self.met_forfeit |= other.met_forfeit;
        self.further_sides = self.further_sides.max(other.further_sides);
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

/// After a match in pairs it gives the lead in Elo, and otherwise the interval of the share.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (share, elo) = (self.share_interval(), self.elo());
        write!(
            f,
            "+{} ={} -{}, {:.1}%",
            self.wins(),
            self.draws(),
            self.losses(),
            100.0 * self.share()
        )?;
        if self.pairs == [0; 5] {
            write!(f, " (95%: {:.1} to {:.1})", 100.0 * share.low(), 100.0 * share.high())?;
        } else {
            write!(
                f,
                ", {:+.0} Elo (95%: {:+.0} to {:+.0})",
                elo.estimate(),
                elo.low(),
                elo.high()
            )?;
        }
        for (count, what) in [(self.forfeits, "forfeited"), (self.cut_off, "cut off")] {
            if count > 0 {
                write!(f, ", {count} {what}")?;
            }
        }
        self.margin().map_or(Ok(()), |margin| write!(f, ", margin {margin}"))
    }
}
