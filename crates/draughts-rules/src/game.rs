//! The implementation of `game_search::Game`.

use alloc::vec::Vec;

use game_search::{Game, Side};

use crate::draws::REPETITION_LIMIT;
use crate::{Color, GameState, Move, RuleSet, Variant};

/// A variant, or [house rules](crate::HouseRules), as a [`Game`], for any search of `game-search`. White is [`Side::FIRST`], also in
/// the variants that Black starts. To see repetitions of the game so far, a search needs
/// [`History::earlier_states`](crate::History::earlier_states) as its request's `history`.
///
/// ```
/// use draughts_rules::game_search::{Limits, Score, Searcher};
/// use draughts_rules::{Draughts, GameState, Position, variants::English};
///
/// let material = |state: &GameState<English>| {
///     let (position, mover) = (state.position(), state.position().side_to_move());
///     position.pieces(mover).len() as i32 - position.pieces(mover.opponent()).len() as i32
/// };
/// // Of Black's two captures, one takes both of White's men.
/// let state = GameState::new(Position::from_fen(English, "B:W14,23:B9,10")?);
/// let mut searcher = Searcher::new(Draughts::new(English), material);
/// let report = searcher.search(&state, Limits::new().depth(4))?;
/// assert_eq!(report.best().to_string(), "9x27");
/// assert_eq!(report.best_line().score(), Score::WinIn(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Draughts<V: RuleSet = Variant>(V);

impl<V: RuleSet> Draughts<V> {
    /// The game of this variant.
    pub fn new(rules: V) -> Self {
        Self(rules)
    }

    /// The variant.
    pub fn rules(&self) -> V {
        self.0
    }
}

impl From<Color> for Side {
    #[inline]
    fn from(color: Color) -> Self {
        Self::new(color as usize)
    }
}

impl Color {
    /// The colour of the first or the second side.
    ///
    /// ```
    /// use draughts_rules::Color;
    /// use game_search::Side;
    ///
    /// assert_eq!(Color::of_side(Color::Black.into()), Some(Color::Black));
    /// assert_eq!(Color::of_side(Side::new(2)), None);
    /// ```
    #[inline]
    pub fn of_side(side: Side) -> Option<Self> {
        Self::ALL.get(side.index()).copied()
    }
}

impl<V: RuleSet> Game for Draughts<V> {
    type State = GameState<V>;
    type Move = Move<V>;

    #[inline]
    fn legal_moves(&self, state: &GameState<V>, moves: &mut Vec<Move<V>>) {
        state.position().legal_moves_into(moves);
    }

    #[inline]
    fn play(&self, state: &mut GameState<V>, mv: &Move<V>) {
        state.play_unchecked(*mv);
    }

    #[inline]
    fn side_to_move(&self, state: &GameState<V>) -> Side {
        state.position().side_to_move().into()
    }

    #[inline]
    fn outcome(&self, state: &GameState<V>) -> Option<game_search::Outcome> {
        Some(match state.outcome()?.winner() {
            Some(color) => game_search::Outcome::win(color.into()),
            None => game_search::Outcome::DRAW,
        })
    }

    fn accepts(&self, state: &GameState<V>) -> bool {
        state.position().rules() == self.0
    }

    #[inline]
    fn key(&self, state: &GameState<V>) -> Option<u64> {
        Some(state.position().key())
    }

    /// In an ending, several draw counters can run at once, and `plies_to_draw` shows only the nearest.
    /// So this key mixes the counters into the position's key, to tell such states apart. It uses no symmetry.
    #[inline]
    fn symmetric_key(&self, state: &GameState<V>) -> Option<u64> {
        Some(state.position().key() ^ state.counts_key())
    }

    /// Move ordering: larger captures first, then promotions.
    #[inline]
    fn move_priority(&self, state: &GameState<V>, mv: &Move<V>) -> i32 {
        if !mv.is_capture() {
            return mv.crowns.into();
        }
        let kings = mv.captured & state.position().kings;
        (2 * mv.captured.len() + kings.len()) as i32 + i32::from(mv.crowns)
    }

    #[inline]
    fn move_id(&self, _: &GameState<V>, mv: &Move<V>) -> Option<usize> {
        Some(usize::from(mv.from) * self.0.book().layout.bit_count() as usize + usize::from(mv.to))
    }

    #[inline]
    fn tactical_moves(&self, state: &GameState<V>, moves: &mut Vec<Move<V>>) {
        if self.0.capture_is_optional() && state.position().can_capture() {
            self.legal_moves(state, moves);
            moves.retain(|mv| mv.is_capture());
        }
    }

    #[inline]
    fn is_forced(&self, state: &GameState<V>) -> bool {
        state.position().must_capture()
    }

    #[inline]
    fn is_threatened(&self, state: &GameState<V>) -> bool {
        state.position().is_threatened()
    }

    fn repetition_limit(&self) -> Option<u32> {
        self.0.book().draws.repetition.then_some(REPETITION_LIMIT)
    }

    #[inline]
    fn reversible_plies(&self, state: &GameState<V>) -> usize {
        // Men with more than the two forward diagonals step sideways. Such a step can be undone, so a
        // repetition may reach back past it.
        let men_step_sideways = self.0.book().man_steps.len() > 2;
        if men_step_sideways { usize::MAX } else { state.quiet_plies() as usize }
    }

    #[inline]
    fn plies_to_draw(&self, state: &GameState<V>) -> Option<u32> {
        state.plies_to_draw()
    }
}
