use crate::{Blocking, Hole, HoleSet, Move, Player, Rules};

/// The pieces, whose turn it is, and the rules in force. It prints as a drawing of the board.
///
/// ```
/// use chinese_checkers::{Hole, Player, Position, Rules};
///
/// let mut position = Position::start(Rules::default());
/// assert_eq!(position.legal_moves().len(), 14);
///
/// position.play_text("3-16")?;
/// assert_eq!(position.piece_at(Hole::new(16).unwrap()), Some(Player::FIRST));
/// assert_eq!(position.side_to_move().to_string(), "player 2");
/// assert_eq!(position.winner(), None);
/// # Ok::<(), chinese_checkers::IllegalMove>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// By player.
    armies: [HoleSet; 6],
    mover: Player,
    rules: Rules,
}

impl Position {
    /// Every army at home, and the first player to move.
    pub fn start(rules: Rules) -> Self {
        let armies = std::array::from_fn(|index| rules.home(Player(index as u8)));
        Self { armies, mover: Player::FIRST, rules }
    }

    /// Any pieces in any holes. Armies need not be complete.
    ///
    /// # Errors
    /// If a hole is given twice, or a piece or the turn belongs to nobody who plays.
    pub fn new(
        rules: Rules,
        pieces: impl IntoIterator<Item = (Hole, Player)>,
        mover: Player,
    ) -> Result<Self, PositionError> {
        let players = rules.player_count();
        if mover.index() >= players {
            return Err(PositionError::AbsentMover { mover, players });
        }
        let mut position = Self { armies: [HoleSet::EMPTY; 6], mover, rules };
        for (hole, player) in pieces {
            if player.index() >= players {
                return Err(PositionError::AbsentOwner { hole, player, players });
            }
            if position.occupied().contains(hole) {
                return Err(PositionError::TwoPieces { hole });
            }
            position.toggle(player, hole.into());
        }
        Ok(position)
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whose turn it is.
    #[inline]
    pub fn side_to_move(&self) -> Player {
        self.mover
    }

    /// Where the pieces of `player` stand.
    #[inline]
    pub fn pieces(&self, player: Player) -> HoleSet {
        self.armies[player.index()]
    }

    /// Where any piece stands.
    #[inline]
    pub fn occupied(&self) -> HoleSet {
        self.armies.iter().fold(HoleSet::EMPTY, |all, &army| all | army)
    }

    /// Whose piece stands on `hole`.
    #[inline]
    pub fn piece_at(&self, hole: Hole) -> Option<Player> {
        self.rules.players().find(|&player| self.pieces(player).contains(hole))
    }

    /// Who has won. If one move makes two winners, the player who made it comes first, and then
    /// the others in turn.
    #[inline]
    pub fn winner(&self) -> Option<Player> {
        let (occupied, count) = (self.occupied(), self.rules.player_count());
        let has_won = |&player: &Player| {
            let (goal, own) = (self.rules.goal(player), self.pieces(player));
            let filling =
                if self.rules.blocking == Blocking::FullGoalWins { occupied } else { own };
            (goal - filling).is_empty() && !(goal & own).is_empty()
        };
        let winners = self.rules.players().filter(has_won);
        let turns_after_last_mover =
            |winner: &Player| (winner.index() + count + 1 - self.mover.index()) % count;
        winners.min_by_key(turns_after_last_mover)
    }

    /// Plays a move that is known to be legal. Any other leaves a meaningless position.
    #[inline]
    pub fn play_unchecked(&mut self, mv: Move) {
        if let Some((from, to)) = mv.ends() {
            let ends = HoleSet::from(from) ^ to.into();
            if let Some(swapped) = self.piece_at(to) {
                self.toggle(swapped, ends);
            }
            self.toggle(self.mover, ends);
        }
        self.mover = Player((self.mover.0 + 1) % self.rules.player_count() as u8);
    }

    /// Takes every piece on `holes` off the board, except those of `player`.
    #[cfg(feature = "bot")]
    pub(crate) fn remove_others(&mut self, player: Player, holes: HoleSet) {
        let removed = holes - self.pieces(player);
        self.armies = self.armies.map(|army| army - removed);
    }

    #[inline]
    fn toggle(&mut self, player: Player, holes: HoleSet) {
        self.armies[player.index()] = self.pieces(player) ^ holes;
    }
}

/// Why pieces or text make no [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum PositionError {
    #[error("the board has {length} characters, and needs one for each of the 121 holes")]
    #[non_exhaustive]
    WrongLength { length: usize },
    #[error("character {place} of the board is {found:?}, and must be . or a digit from 1 to 6")]
    #[non_exhaustive]
    BadCell { place: usize, found: char },
    #[error("hole {hole} is given two pieces")]
    #[non_exhaustive]
    TwoPieces { hole: Hole },
    #[error("the piece on {hole} is {player}'s, and only {players} play")]
    #[non_exhaustive]
    AbsentOwner { hole: Hole, player: Player, players: usize },
    #[error("it cannot be {mover}'s turn when only {players} play")]
    #[non_exhaustive]
    AbsentMover { mover: Player, players: usize },
}

impl PositionError {
    /// A stable error code for programs to act on: `bad-board`.
    ///
    /// ```
    /// use chinese_checkers::{Position, Rules};
    ///
    /// let mover = Position::start(Rules::default()).side_to_move();
    /// let error = Position::parse(Rules::default(), "1..2", mover).unwrap_err();
    /// assert_eq!(error.code(), "bad-board");
    /// ```
    pub fn code(&self) -> &'static str {
        "bad-board"
    }
}
