//! Choosing moves by the tables.

use draughts_rules::{Move, Position, Rules};

use crate::{Tables, Verdict};

impl Tables {
    /// The fastest win, the slowest loss, or a move that keeps the draw. `None` if the position
    /// is outside the tables or the mover has no move.
    ///
    /// Where distances are not stored the move keeps the result, and a man's move is preferred in
    /// a win. Such moves alone may go round in circles: a search must choose among them.
    pub fn best_move<V: Rules>(&self, position: &Position<V>) -> Option<Move<V>> {
        self.verdict(position)?;
        let men = position.men(position.side_to_move());
        let mut best = None;
        for mv in position.legal_moves() {
            let value = self.probe(&position.after(mv))?.one_ply_earlier();
            let makes_progress = value.verdict == Verdict::Win && men.contains(mv.from());
            let merit = (value.merit(), makes_progress);
            if best.is_none_or(|(most, _)| merit > most) {
                best = Some((merit, mv));
            }
        }
        best.map(|(_, mv)| mv)
    }

    /// Both sides' best moves: to the end of the game where the distance is known, and otherwise
    /// only the first. It is empty where [`best_move`](Self::best_move) gives `None`.
    pub fn best_line<V: Rules>(&self, position: &Position<V>) -> Vec<Move<V>> {
        let plies = self.probe(position).and_then(|value| value.plies()).unwrap_or(1);
        let mut position = *position;
        let play_best = |_| {
            let mv = self.best_move(&position)?;
            position.play_unchecked(mv);
            Some(mv)
        };
        (0..plies).map_while(play_best).collect()
    }
}
