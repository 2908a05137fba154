use crate::tables::TABLES;
use crate::{HoleSet, Player};

/// How many play, with how many pieces, and under which house rules.
///
/// ```
/// use chinese_checkers::{Blocking, Player, Rules};
///
/// let rules = Rules::new(2)?.army_size(15)?.blocking(Blocking::Swap).long_hops(true);
/// assert_eq!(rules.goal(Player::FIRST).len(), 15);
/// # Ok::<(), chinese_checkers::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    player_count: u8,
    pub(crate) has_large_camps: bool,
    pub(crate) foreign_camps: ForeignCamps,
    pub(crate) blocking: Blocking,
    pub(crate) long_hops: bool,
}

/// What a piece may do in the four points that are neither its home nor its goal. A piece that is
/// set up inside one may always move within it.
///
/// ```
/// use chinese_checkers::{ForeignCamps, Hex, Hole, Player, Position, Rules};
///
/// let [outside, inside] = [Hex::new(5, 0), Hex::new(5, -1)].map(|hex| Hole::at(hex).unwrap());
/// for (camps, may_stop) in [(ForeignCamps::Open, true), (ForeignCamps::PassThrough, false)] {
///     let rules = Rules::default().foreign_camps(camps);
///     let position = Position::new(rules, [(outside, Player::FIRST)], Player::FIRST)?;
///     assert_eq!(position.destinations(outside).contains(inside), may_stop);
/// }
/// # Ok::<(), chinese_checkers::PositionError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum ForeignCamps {
    /// They are like any other holes.
    #[default]
    Open,
    /// A chain of hops may land there, but no move may end there.
    PassThrough,
    /// No piece may land there at all.
    Closed,
}

/// The anti-spoiling rule: the remedy against a player who leaves a piece at home so that another
/// cannot win.
///
/// ```
/// use chinese_checkers::{Blocking, Player, Position, Rules};
///
/// // Player 1 has nine pieces in the goal, and player 2 has stayed on its tip.
/// let board = format!("{}1111111112", ".".repeat(111));
/// let spoiled = |blocking| Position::parse(Rules::default().blocking(blocking), &board, Player::FIRST);
/// assert_eq!(spoiled(Blocking::FullGoalWins)?.winner(), Some(Player::FIRST));
/// assert_eq!(spoiled(Blocking::Allowed)?.winner(), None);
/// # Ok::<(), chinese_checkers::PositionError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[doc(alias = "spoiling")]
pub enum Blocking {
    /// A player wins when their goal is full, and at least one piece in it is theirs.
    #[default]
    FullGoalWins,
    /// A piece may step onto another player's piece in its goal, and the two change places.
    Swap,
    /// No remedy: only a goal full of the player's own pieces wins.
    Allowed,
}

impl Rules {
    /// Ten pieces each, and the default house rules.
    ///
    /// # Errors
    /// Unless there are 2, 3, 4 or 6 players.
    pub fn new(players: usize) -> Result<Self, RulesError> {
        match players {
            2 | 3 | 4 | 6 => Ok(Self { player_count: players as u8, ..Self::default() }),
            _ => Err(RulesError::PlayerCount { players }),
        }
    }

    /// How many pieces each player has.
    ///
    /// # Errors
    /// Unless it is 10, or 15 for two or three players. Neighbouring camps of 15 would overlap.
    pub fn army_size(self, pieces: usize) -> Result<Self, RulesError> {
        match (pieces, self.player_count) {
            (10, _) | (15, 2 | 3) => Ok(Self { has_large_camps: pieces == 15, ..self }),
            _ => Err(RulesError::ArmySize { pieces, players: self.player_count() }),
        }
    }

    /// What a piece may do in the camps of others.
    #[must_use]
    pub fn foreign_camps(self, foreign_camps: ForeignCamps) -> Self {
        Self { foreign_camps, ..self }
    }

    /// The remedy against a piece left at home.
    #[must_use]
    pub fn blocking(self, blocking: Blocking) -> Self {
        Self { blocking, ..self }
    }

    /// Whether a hop may pass one piece at any distance along a line, and land as far behind it,
    /// if every other hole on the way is empty.
    #[must_use]
    pub fn long_hops(self, long_hops: bool) -> Self {
        Self { long_hops, ..self }
    }

    /// How many play.
    #[inline]
    pub fn player_count(self) -> usize {
        self.player_count.into()
    }

    /// The players, in the order of their turns.
    #[inline]
    pub fn players(self) -> impl ExactSizeIterator<Item = Player> + Clone {
        (0..self.player_count).map(Player)
    }

    /// Where `player` sits, from 0 at the top and clockwise to 5, or `None` if they do not play.
    #[inline]
    pub fn seat(self, player: Player) -> Option<usize> {
        (player.0 < self.player_count).then(|| 6 * player.index() / self.player_count())
    }

    /// Where the pieces of `player` start.
    #[inline]
    pub fn home(self, player: Player) -> HoleSet {
        self.seat(player).map_or(HoleSet::EMPTY, |seat| self.camp(seat))
    }

    /// Where the pieces of `player` must go.
    #[inline]
    pub fn goal(self, player: Player) -> HoleSet {
        self.seat(player).map_or(HoleSet::EMPTY, |seat| self.camp((seat + 3) % 6))
    }

    #[inline]
    fn camp(self, seat: usize) -> HoleSet {
        if self.has_large_camps { TABLES.large_camps[seat] } else { TABLES.points[seat] }
    }
}

/// Two players with ten pieces each.
impl Default for Rules {
    fn default() -> Self {
        Self {
            player_count: 2,
            has_large_camps: false,
            foreign_camps: ForeignCamps::default(),
            blocking: Blocking::default(),
            long_hops: false,
        }
    }
}

/// Why there are no such [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum RulesError {
    #[error("the game is for 2, 3, 4 or 6 players, not {players}")]
    #[non_exhaustive]
    PlayerCount { players: usize },
    #[error("{players} players cannot have {pieces} pieces each: it is 10, or 15 for two or three")]
    #[non_exhaustive]
    ArmySize { pieces: usize, players: usize },
}
