//! Probing: looking a position up in the tables.

use draughts_rules::variants::English;
use draughts_rules::{Position, Rules};

use crate::board::Board;
use crate::capture_generator::for_each_capture;
use crate::format::{Content, distances, results};
use crate::material::Material;
use crate::{Tables, Value, Verdict};

impl Tables {
    /// The value of `position` for the side to move, or `None` if it has more pieces than the
    /// tables cover or is of another variant.
    ///
    /// ```
    /// use draughts_endgames::Builder;
    /// use draughts_rules::{Position, Variant};
    ///
    /// let tables = Builder::new(Variant::English, 3).build()?;
    /// let two_kings_to_one = |variant| Position::from_fen(variant, "B:WK1:BK14,K15").unwrap();
    /// assert!(tables.probe(&two_kings_to_one(Variant::English)).is_some());
    /// assert_eq!(tables.probe(&two_kings_to_one(Variant::EnglishRegicide)), None);
    /// # Ok::<(), draughts_endgames::BuildError>(())
    /// ```
    #[inline]
    pub fn probe<V: Rules>(&self, position: &Position<V>) -> Option<Value> {
        self.value(self.board_of(position)?, Content::Distances)
    }

    /// A win/draw/loss (WDL) probe: like [`probe`](Self::probe) without the distance. It is faster,
    /// because the results take a small part of the memory that the distances do.
    #[doc(alias = "probe_wdl")]
    #[inline]
    pub fn verdict<V: Rules>(&self, position: &Position<V>) -> Option<Verdict> {
        self.value(self.board_of(position)?, Content::Results).map(Value::verdict)
    }

    #[inline]
    fn board_of<V: Rules>(&self, position: &Position<V>) -> Option<Board> {
        let position = position.with_rules(English)?;
        (position.occupied().len() <= self.pieces()).then(|| Board::of(&position))
    }

    fn value(&self, board: Board, wanted: Content) -> Option<Value> {
        if board.mover.pieces() == 0 {
            Some(Value::LOST)
        } else if board.other.pieces() == 0 {
            // The opponent has no piece. So few pieces cannot all block each other, so the mover has a move,
            // after which the opponent has none.
            Some(Value::LOST.one_ply_earlier())
        } else if board.must_capture() {
            self.best_capture(board, wanted)
        } else {
            self.stored(board, wanted)
        }
    }

    /// Resolves captures by search. Positions with a capture are not stored, because they would
    /// break up the runs of equal results.
    #[inline(never)]
    fn best_capture(&self, board: Board, wanted: Content) -> Option<Value> {
        let mut best = Some(Value::LOST);
        for_each_capture(board, 0, |capture| {
            let Some(so_far) = best else { return };
            if wanted == Content::Distances || so_far.verdict != Verdict::Win {
                let reply = self.value(capture.after, wanted);
                best = reply.map(|reply| so_far.best_of(reply.one_ply_earlier()));
            }
        });
        best
    }

    #[inline(always)]
    fn stored(&self, board: Board, wanted: Content) -> Option<Value> {
        let (material, slot) = Material::locate(board);
        // The distance is read first, even though a draw has none, so that the cache misses on
        // the two directories overlap.
        let moves = match wanted {
            Content::Distances => self.table(material, Content::Distances),
            Content::Results => None,
        };
        let moves = moves.and_then(|(directory, data)| distances::read(directory, data, slot));
        let (directory, data) = self.table(material, Content::Results)?;
        let verdict = results::read(directory, data, slot)?;
        let moves = moves.filter(|_| verdict != Verdict::Draw);
        let plies = moves.map(|moves| 2 * moves + u16::from(verdict == Verdict::Win));
        Some(Value { verdict, plies })
    }
}
