use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use crate::draws::REPETITION_LIMIT;
use crate::{
    Color, DrawReason, GameState, IllegalMove, Move, Outcome, PartialMove, Position, Route,
    RuleSet, Square, Variant, WinReason, notation,
};

/// A game: its moves so far, with undo and every rule that can end it.
///
/// ```
/// use draughts_rules::{History, Position, variants::English};
///
/// let mut game = History::new(Position::from_fen(English, "B:WK32:BK1")?);
/// game.play_line("1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32")?;
/// assert_eq!(game.outcome().unwrap().to_string(), "drawn by threefold repetition");
/// game.undo();
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<V: RuleSet = Variant> {
    /// The start, and then the state after each move.
    states: Vec<GameState<V>>,
    moves: Vec<Move<V>>,
    /// How often each key has come up, so that a long game need not be scanned at every move.
    occurrences: BTreeMap<u64, u32>,
    /// A resignation, a loss on time, or an agreed or claimed draw.
    pub(crate) declared: Option<Outcome>,
    draws_are_claimable: bool,
}

impl<V: RuleSet> History<V> {
    /// A game that begins in `start`.
    pub fn new(start: Position<V>) -> Self {
        let (states, occurrences) = (vec![GameState::new(start)], [(start.key(), 1)].into());
        Self { states, moves: Vec::new(), occurrences, declared: None, draws_are_claimable: false }
    }

    /// Makes repetition and the move counts end the game only when a player
    /// [claims](Self::claim_draw) the draw, as over a board. By default they end it at once.
    ///
    /// The searches of `game-search` treat a claimable draw as the end of the game. To search on while a
    /// draw can be claimed, pass [`GameState::without_counts`] and no earlier states. `draughts-engine` does
    /// that by itself.
    ///
    /// ```
    /// use draughts_rules::{DrawReason, History, Outcome, Position, variants::English};
    ///
    /// let mut game = History::new(Position::from_fen(English, "B:WK32:BK1")?).with_claimable_draws();
    /// game.play_line("1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32")?;
    /// assert_eq!((game.outcome(), game.claimable_draw()), (None, Some(DrawReason::Repetition)));
    /// game.play_line("1-5")?;
    /// game.claim_draw()?;
    /// assert_eq!(game.outcome(), Some(Outcome::Draw(DrawReason::Repetition)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_claimable_draws(self) -> Self {
        Self { draws_are_claimable: true, ..self }
    }

    /// Whether a draw by rule waits for a claim.
    pub fn has_claimable_draws(&self) -> bool {
        self.draws_are_claimable
    }

    /// If a draw by rule has ended the game, lets it go on, with [claimable
    /// draws](Self::with_claimable_draws) from now on. Call it before each move of a recorded game.
    pub fn waive_draw(&mut self) {
        self.draws_are_claimable = self.draws_are_claimable || self.draw_by_rule().is_some();
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position<V> {
        self.states[0].position()
    }

    /// The present position.
    pub fn position(&self) -> &Position<V> {
        self.state().position()
    }

    /// The present position with its draw counts.
    pub fn state(&self) -> &GameState<V> {
        &self.states[self.moves.len()]
    }

    /// The state before each of [`moves`](Self::moves), the start first.
    pub fn earlier_states(&self) -> &[GameState<V>] {
        &self.states[..self.moves.len()]
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move<V>] {
        &self.moves
    }

    /// The move list: a [route](Position::route) for each of [`moves`](Self::moves). A game stores
    /// only the result of each move. So where a capture has several routes, the route given here can differ from
    /// the one that the player entered. To show the player's route, keep the [`PartialMove::route`] of the finished move.
    ///
    /// ```
    /// use draughts_rules::{History, Position, variants::English};
    ///
    /// let mut game = History::new(Position::from_fen(English, "B:W14,23,29:B9")?);
    /// game.play_line("9x27 29-25")?;
    /// let list: Vec<String> = game.played_routes().iter().map(ToString::to_string).collect();
    /// assert_eq!(list, ["9x18x27", "29-25"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "move_list")]
    pub fn played_routes(&self) -> Vec<Route> {
        self.start().routes_of_line(&self.moves)
    }

    /// Like [`Position::legal_routes`], but empty once the game is over. A position alone does not
    /// know of a draw or a resignation.
    ///
    /// ```
    /// use draughts_rules::{History, Position, variants::English};
    ///
    /// let mut game = History::new(Position::start(English));
    /// assert_eq!(game.legal_routes()[0].to_string(), "9-13");
    /// game.agree_draw()?;
    /// assert!(game.legal_routes().is_empty());
    /// # Ok::<(), draughts_rules::IllegalMove>(())
    /// ```
    pub fn legal_routes(&self) -> Vec<Route> {
        if self.outcome().is_some() { Vec::new() } else { self.position().legal_routes() }
    }

    /// What a board highlights: the square of each piece that can move, and where its first leg (a
    /// step or a jump) can end, sorted by square number. Empty once the game is over.
    ///
    /// ```
    /// use draughts_rules::{History, Position, Square, Variant};
    ///
    /// let square = |number| Square::numbered(Variant::English, number).unwrap();
    /// // Capturing is compulsory, so the man on 1 cannot move. 9x18x27 lands on 18 first.
    /// let game = History::new(Position::from_fen(Variant::English, "B:W14,23:B1,9")?);
    /// assert_eq!(game.destinations(), [(square(9), vec![square(18)])].into());
    /// # Ok::<(), draughts_rules::FenError>(())
    /// ```
    #[doc(alias = "dests")]
    pub fn destinations(&self) -> BTreeMap<Square, Vec<Square>> {
        let movable: BTreeSet<Square> =
            self.position().legal_moves().into_iter().map(Move::from).collect();
        let first_legs = |from| Some((from, self.begin_move(from).ok()?.next_squares()));
        movable.into_iter().filter_map(first_legs).collect()
    }

    /// Like [`Position::begin_move`], but it also knows of draws and resignations. Give the
    /// [`finished`](PartialMove::finished) move to [`play`](Self::play).
    ///
    /// Any piece of the mover's can be picked up. If it is not among the
    /// [`destinations`](Self::destinations), every [`push`](PartialMove::push) says why not.
    ///
    /// ```
    /// use draughts_rules::{Color, History, Position, Square, Variant};
    ///
    /// let square = |number| Square::numbered(Variant::English, number).unwrap();
    /// let mut game = History::new(Position::start(Variant::English));
    /// let mut partial = game.begin_move(square(11))?;
    /// partial.push(square(15))?;
    /// game.play(partial.finished().unwrap())?;
    ///
    /// game.resign(Color::White)?;
    /// assert_eq!(game.begin_move(square(22)).unwrap_err().code(), "game-over");
    /// # Ok::<(), draughts_rules::IllegalMove>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over, or else if the mover has no piece on `from`.
    pub fn begin_move(&self, from: Square) -> Result<PartialMove<V>, IllegalMove> {
        self.check_not_over()?;
        self.position().begin_move(from)
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.declared {
            None if !self.position().has_moves() => Some(Outcome::without_moves(self.position())),
            None if !self.draws_are_claimable => self.draw_by_rule().map(Outcome::Draw),
            declared => declared,
        }
    }

    /// The draw that a player could [claim](Self::claim_draw) now.
    pub fn claimable_draw(&self) -> Option<DrawReason> {
        self.draw_by_rule().filter(|_| self.draws_are_claimable)
    }

    fn draw_by_rule(&self) -> Option<DrawReason> {
        let repeated = || self.is_repeated().then_some(DrawReason::Repetition);
        let reason = self.state().expired_count().or_else(repeated);
        reason.filter(|_| self.declared.is_none() && self.position().has_moves())
    }

    fn is_repeated(&self) -> bool {
        let position = self.position();
        // Keys can collide, so the positions themselves are compared as well.
        position.rules.book().draws.repetition
            && self.occurrences.get(&position.key()).is_some_and(|&count| count >= REPETITION_LIMIT)
            && self.states.iter().filter(|state| state.position() == position).count()
                >= REPETITION_LIMIT as usize
    }

    fn check_not_over(&self) -> Result<(), IllegalMove> {
        match self.outcome() {
            Some(outcome) => Err(IllegalMove::GameOver { outcome }),
            None => Ok(()),
        }
    }

    /// Plays `mv` if the game goes on and the move is legal.
    ///
    /// # Errors
    /// Why not. The game is then unchanged.
    pub fn play(&mut self, mv: Move<V>) -> Result<(), IllegalMove> {
        self.check_not_over()?;
        self.position().check(mv)?;
        let mut state = *self.state();
        state.play_unchecked(mv);
        *self.occurrences.entry(state.position().key()).or_default() += 1;
        self.states.push(state);
        self.moves.push(mv);
        Ok(())
    }

    /// Plays the move that `text` names, as [`Position::parse_move`] reads it.
    ///
    /// # Errors
    /// Why that is not possible. The game is then unchanged.
    pub fn play_text(&mut self, text: &str) -> Result<Move<V>, IllegalMove> {
        self.check_not_over()?;
        let mv = self.position().parse_move(text)?;
        self.play(mv).map(|()| mv)
    }

    /// Plays moves that are separated by white space or commas. Move numbers (`1.`) are skipped.
    ///
    /// # Errors
    /// The first move that is refused. Those before it stay played.
    pub fn play_line(&mut self, line: &str) -> Result<(), LineError> {
        for (index, text) in notation::moves(line).enumerate() {
            self.play_text(text).map_err(|reason| LineError {
                ply: index + 1,
                text: notation::excerpt(text),
                reason,
            })?;
        }
        Ok(())
    }

    /// Takes back the last move and returns it, together with any resignation, loss on time,
    /// agreement or claim that followed it.
    pub fn undo(&mut self) -> Option<Move<V>> {
        self.declared = None;
        let key = self.position().key();
        let mv = self.moves.pop()?;
        self.states.pop();
        match self.occurrences.get_mut(&key) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = self.occurrences.remove(&key),
        }
        Some(mv)
    }

    /// Keeps the first `plies` moves, and takes back the rest as [`undo`](Self::undo) does. If
    /// there are no more than that, nothing changes, and a resignation stands.
    ///
    /// ```
    /// use draughts_rules::{History, Position, variants::English};
    ///
    /// let mut game = History::new(Position::start(English));
    /// game.play_line("11-15 23-19 8-11")?;
    /// game.truncate(1);
    /// assert_eq!(game.moves(), [game.start().parse_move("11-15")?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn truncate(&mut self, plies: usize) {
        while self.moves.len() > plies {
            self.undo();
        }
    }

    /// `loser` resigns.
    ///
    /// # Errors
    /// If the game is already over.
    pub fn resign(&mut self, loser: Color) -> Result<(), IllegalMove> {
        self.declare(Outcome::Win(loser.opponent(), WinReason::Resignation))
    }

    /// `loser` runs out of time.
    ///
    /// # Errors
    /// If the game is already over.
    pub fn lose_on_time(&mut self, loser: Color) -> Result<(), IllegalMove> {
        self.declare(Outcome::Win(loser.opponent(), WinReason::Time))
    }

    /// The players agree to a draw.
    ///
    /// # Errors
    /// If the game is already over.
    pub fn agree_draw(&mut self) -> Result<(), IllegalMove> {
        self.declare(Outcome::Draw(DrawReason::Agreement))
    }

    /// A player claims the [draw that the rules give](Self::claimable_draw).
    ///
    /// # Errors
    /// If the game is already over, or there is no such draw.
    pub fn claim_draw(&mut self) -> Result<(), IllegalMove> {
        self.check_not_over()?;
        self.declare(Outcome::Draw(self.claimable_draw().ok_or(IllegalMove::NoDrawToClaim)?))
    }

    pub(crate) fn declare(&mut self, outcome: Outcome) -> Result<(), IllegalMove> {
        self.check_not_over()?;
        self.declared = Some(outcome);
        Ok(())
    }
}

/// The move of a line that was refused, and why.
///
/// ```
/// use draughts_rules::{History, Position, variants::English};
///
/// let mut game = History::new(Position::start(English));
/// let error = game.play_line("11-15 22-18 9-13").unwrap_err();
/// assert_eq!((error.ply(), error.reason().code()), (3, "capture-required"));
/// assert_eq!(game.moves().len(), 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {ply} ({}) is refused: {reason}", text.escape_debug())]
pub struct LineError {
    ply: usize,
    text: String,
    reason: IllegalMove,
}

impl LineError {
    /// A stable error code for programs to act on: that of its [`reason`](Self::reason).
    ///
    /// ```
    /// use draughts_rules::{History, Position, variants::English};
    ///
    /// let error = History::new(Position::start(English)).play_line("11-15 15-19").unwrap_err();
    /// assert_eq!(error.code(), "opponents-piece");
    /// ```
    pub fn code(&self) -> &'static str {
        self.reason.code()
    }

    /// The move's place in the line, from 1.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// Why it was refused.
    pub fn reason(&self) -> &IllegalMove {
        &self.reason
    }
}
