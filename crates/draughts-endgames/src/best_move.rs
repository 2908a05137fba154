//! Choosing moves by the tables.

use draughts_rules::{Move, Position, Rules};

use crate::{Tables, Verdict, irreversible_moves_left};

impl Tables {
    /// The fastest win, the slowest loss, or a move that keeps the draw. `None` if the position
    /// is outside the tables or the mover has no move.
    ///
    /// Where a win has no stored distance, king moves that merely keep the win could go round for ever.
    /// So only a move that makes progress is given: a capture, a man's step forwards, or a move that leads to a
    /// known distance. If there is none, the result is `None`. `draughts-engine` can search such positions, with the help of
    /// [`plies_to_conversion`](Self::plies_to_conversion).
    ///
    /// ```
    /// use draughts_endgames::Builder;
    /// use draughts_rules::{Position, Variant};
    ///
    /// let tables = Builder::new(Variant::English, 2).build()?;
    /// let position = Position::from_fen(Variant::English, "B:W14:B9")?;
    /// assert_eq!(tables.best_move(&position), Some(position.parse_move("9x18")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best_move<V: Rules>(&self, position: &Position<V>) -> Option<Move<V>> {
        self.verdict(position)?;
        let mut best = None;
        for mv in position.legal_moves() {
            let next = position.after(mv);
            let value = self.probe(&next)?.one_ply_earlier();
            let makes_progress = value.plies.is_some()
                || irreversible_moves_left(&next) < irreversible_moves_left(position);
            let is_sound = value.verdict != Verdict::Win || makes_progress;
            let sort_key = (value.sort_key(), is_sound);
            if best.is_none_or(|(best_key, _)| sort_key > best_key) {
                best = Some((sort_key, mv));
            }
        }
        best.and_then(|((_, is_sound), mv)| is_sound.then_some(mv))
    }

    /// The principal variation: to the end of the game where the distance is known, and otherwise
    /// only its first move. It is empty where [`best_move`](Self::best_move) gives `None`.
    #[doc(alias = "pv")]
    pub fn best_line<V: Rules>(&self, position: &Position<V>) -> Vec<Move<V>> {
        let plies = self.probe(position).and_then(|value| value.plies()).unwrap_or(1);
        let mut position = *position;
        let mut line = Vec::new();
        for _ in 0..plies {
            let Some(mv) = self.best_move(&position) else { break };
            position.play_unchecked(mv);
            line.push(mv);
        }
        line
    }
}
