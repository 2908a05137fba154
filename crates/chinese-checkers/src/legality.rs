//! Checked play, which says why a move is refused.

use crate::movegen::MovingPiece;
use crate::tables::TABLES;
use crate::{Hole, IllegalMove, Move, Position};

impl Position {
    /// Plays `mv` if it is legal.
    ///
    /// # Errors
    /// Why it is not. The position is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        match mv.ends() {
            Some((from, to)) => _ = self.find_move(&[from, to])?,
            None => self.check_pass()?,
        }
        self.play_unchecked(mv);
        Ok(())
    }

    /// The legal move along `holes`: either its two ends, or its start and every landing.
    ///
    /// # Errors
    /// Why there is none.
    pub fn find_move(&self, holes: &[Hole]) -> Result<Move, IllegalMove> {
        self.check_not_over()?;
        let &[from, .., to] = holes else {
            let text = holes.iter().map(Hole::to_string).collect();
            return Err(IllegalMove::BadNotation { text });
        };
        let owner = self.piece_at(from).ok_or(IllegalMove::EmptyHole { hole: from })?;
        if owner != self.side_to_move() {
            let mover = self.side_to_move();
            return Err(IllegalMove::OpponentsPiece { hole: from, owner, mover });
        }
        if from == to {
            return Err(IllegalMove::BackAtStart { hole: from });
        }
        let piece = MovingPiece::new(self, owner, from);
        if holes.len() > 2 {
            holes.windows(2).try_for_each(|leg| self.check_hop(&piece, leg[0], leg[1]))?;
        } else if !piece.reachable().contains(to) {
            // Explain the move as a failed single hop only if its ends look like one.
            return Err(match self.check_hop(&piece, from, to) {
                Ok(()) | Err(IllegalMove::WrongDirection { .. } | IllegalMove::TooFar { .. }) => {
                    IllegalMove::NoRoute { from, to }
                }
                Err(reason) => reason,
            });
        }
        if piece.closed.contains(to) {
            return Err(IllegalMove::EntersForeignCamp { hole: to });
        }
        if piece.no_stopping.contains(to) {
            return Err(IllegalMove::StopsInForeignCamp { hole: to });
        }
        Ok(Move::new(from, to))
    }

    fn check_hop(&self, piece: &MovingPiece, from: Hole, to: Hole) -> Result<(), IllegalMove> {
        if piece.others.contains(to) {
            return Err(IllegalMove::Occupied { hole: to });
        }
        if piece.closed.contains(to) {
            return Err(IllegalMove::EntersForeignCamp { hole: to });
        }
        let [rays, beyond] = [from, to].map(|hole| &TABLES.rays[hole.index()]);
        let direction = rays.iter().position(|ray| ray.contains(to));
        let direction = direction.ok_or(IllegalMove::WrongDirection { from, to })?;
        let mut between = Vec::from_iter(rays[direction] - beyond[direction] - to.into());
        between.sort_by_key(|hole| hole.0.abs_diff(from.0));
        let middle = match between.len() {
            0 => return Err(IllegalMove::StepInChain { from, to }),
            2.. if !self.rules().long_hops => return Err(IllegalMove::TooFar { from, to }),
            count => (count % 2 == 1).then_some(between[count / 2]),
        };
        let middle = middle.filter(|&hole| piece.others.contains(hole));
        let middle = middle.ok_or(IllegalMove::NothingToHop { from, to })?;
        match between.into_iter().find(|&hole| hole != middle && piece.others.contains(hole)) {
            Some(piece) => Err(IllegalMove::Blocked { from, to, piece }),
            None => Ok(()),
        }
    }

    pub(crate) fn check_pass(&self) -> Result<(), IllegalMove> {
        self.check_not_over()?;
        match self.legal_moves().into_iter().find(|&mv| mv != Move::PASS) {
            Some(example) => Err(IllegalMove::MustMove { example }),
            None => Ok(()),
        }
    }

    fn check_not_over(&self) -> Result<(), IllegalMove> {
        self.winner().map_or(Ok(()), |winner| Err(IllegalMove::GameOver { winner }))
    }
}
