use crate::draws::{DrawCounts, DrawRules};
use crate::variants::Query;
use crate::{DrawReason, Move, Outcome, Position, RuleSet, Rules, Variant};

/// A position and its draw counters. Apart from repetition, that is all that a search needs to know
/// of the earlier moves.
///
/// ```
/// use draughts_rules::{GameState, Position, variants::English};
///
/// // English draughts is drawn after 40 moves each with no capture and no man moved.
/// let state = GameState::new(Position::from_fen(English, "B:WK32:BK1,4")?);
/// assert_eq!(state.plies_to_draw(), Some(80));
///
/// let king_move = state.position().parse_move("1-5")?;
/// assert_eq!(state.after(king_move).plies_to_draw(), Some(79));
/// let man_move = state.position().parse_move("4-8")?;
/// assert_eq!(state.after(man_move).plies_to_draw(), Some(80));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameState<V: RuleSet = Variant> {
    position: Position<V>,
    counts: DrawCounts,
}

impl<V: RuleSet> GameState<V> {
    /// `position`, with every count starting now.
    pub fn new(position: Position<V>) -> Self {
        Self { position, counts: DrawCounts::start(&position) }
    }

    /// The pieces and the side to move.
    #[inline]
    pub fn position(&self) -> &Position<V> {
        &self.position
    }

    /// The half-move clock: the plies since a capture or a man's move.
    #[doc(alias = "halfmove_clock")]
    #[inline]
    pub fn quiet_plies(&self) -> u32 {
        self.counts.quiet_plies.into()
    }

    /// The plies until the nearest draw counter runs out, if no move resets it.
    #[inline]
    pub fn plies_to_draw(&self) -> Option<u32> {
        self.counts.nearest_draw(&self.position.rules.book().draws).map(|(plies, _)| plies)
    }

    /// Like [`plies_to_draw`](Self::plies_to_draw), for the counts of particular endings alone, which a man's
    /// move does not reset.
    #[inline]
    #[doc(hidden)]
    pub fn plies_left_in_ending(&self) -> Option<u32> {
        let rules = DrawRules { king_moves: None, ..self.position.rules.book().draws };
        self.counts.nearest_draw(&rules).map(|(plies, _)| plies)
    }

    /// The fewest plies in which any count could run out, whatever is played. That includes the count of an ending
    /// that has yet to begin. `None` if the variant has no counts.
    #[inline]
    #[doc(hidden)]
    pub fn fewest_plies_to_draw(&self) -> Option<u32> {
        let endings = self.position.rules.book().draws.endings.iter();
        endings.map(|&(_, moves)| 1 + 2 * u32::from(moves)).chain(self.plies_to_draw()).min()
    }

    #[cfg(feature = "search")]
    #[inline]
    pub(crate) fn counts_key(&self) -> u64 {
        self.counts.key()
    }

    /// How the game has ended, if the mover has no move or a count has run out. A move that wins
    /// as the count runs out is a win.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        struct FindOutcome<'a>(&'a DrawCounts);

        impl Query for FindOutcome<'_> {
            type Answer = Option<Outcome>;

            #[inline(always)]
            fn answer<V: RuleSet>(self, position: &Position<V>) -> Option<Outcome> {
                if !position.has_moves() {
                    return Some(Outcome::without_moves(position));
                }
                GameState { position: *position, counts: *self.0 }
                    .expired_count()
                    .map(Outcome::Draw)
            }
        }

        FindOutcome(&self.counts).ask(&self.position)
    }

    #[inline]
    pub(crate) fn expired_count(&self) -> Option<DrawReason> {
        match self.counts.nearest_draw(&self.position.rules.book().draws) {
            Some((0, reason)) => Some(reason),
            _ => None,
        }
    }

    /// Plays a move, as [`Position::play_unchecked`] does, and updates the draw counters.
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move<V>) {
        struct Play<'a, V: RuleSet>(Move<V>, &'a mut DrawCounts);

        impl<V: RuleSet> Query for Play<'_, V> {
            type Answer = Position<V>;

            #[inline(always)]
            fn answer<Own: RuleSet>(self, position: &Position<Own>) -> Position<V> {
                let mv = self.0.retyped(position.rules);
                let after = position.after(mv);
                self.1.count(mv, &after);
                after.retyped(self.0.rules)
            }
        }

        self.position = Play(mv, &mut self.counts).ask(&self.position);
    }

    /// A copy in which `mv` has been played, as by [`play_unchecked`](Self::play_unchecked).
    #[inline(always)]
    #[must_use]
    pub fn after(mut self, mv: Move<V>) -> Self {
        self.play_unchecked(mv);
        self
    }

    /// The same position with its draw counters cleared, for a game that goes on past a draw. Counting
    /// starts again with the next move.
    #[must_use]
    pub fn without_counts(self) -> Self {
        Self { counts: DrawCounts::NONE, ..self }
    }
}

impl<V: Rules> GameState<V> {
    /// The same state with its variant as a run-time value.
    pub fn to_dynamic(&self) -> GameState {
        GameState { position: self.position.to_dynamic(), counts: self.counts }
    }

    /// The same state under another type of the same variant. See [`Position::with_rules`].
    pub fn with_rules<Other: Rules>(&self, rules: Other) -> Option<GameState<Other>> {
        Some(GameState { position: self.position.with_rules(rules)?, counts: self.counts })
    }
}

impl<V: RuleSet> From<Position<V>> for GameState<V> {
    fn from(position: Position<V>) -> Self {
        Self::new(position)
    }
}
