//! The captures that a lone piece could make from any square. A builder of endgame tables finds them
//! once, and applies them to every position in which the mover has a piece on that square.

use smallvec::SmallVec;

use super::jumps::{origins_for_kings, origins_for_men};
use super::{CaptureRank, ChainSink, walk_chains};
use crate::rules::Bits;
use crate::{Move, Position, RuleSet};

impl<V: RuleSet> Position<V> {
    /// Visits every complete route of a man, or a king, that is added for a mover who has no pieces.
    /// Routes that priority rules out are included.
    ///
    /// `visit` gets the position afterwards, the route's priority, and the bits of its squares: the
    /// start, and then each victim and the landing behind it.
    #[doc(hidden)]
    pub fn for_each_threat(&self, by_king: bool, visit: impl FnMut(Self, u64, &[u8])) {
        let origins = if by_king {
            origins_for_kings(self.rules, self.turn, self.other, self.empty())
        } else {
            origins_for_men(self, self.turn) - self.rules.book().crowning_row(self.turn)
        };
        let mut sink = ThreatSink { position: *self, squares: SmallVec::new(), visit };
        for from in origins & self.empty() {
            let own = Bits::<V>::single(from);
            let kings = if by_king { self.kings | own } else { self.kings };
            let position = Self { own, kings, ..*self };
            sink.position = position;
            sink.squares.push(from as u8);
            walk_chains(&position, own, &mut sink);
            sink.squares.clear();
        }
    }
}

struct ThreatSink<V: RuleSet, F> {
    position: Position<V>,
    squares: SmallVec<[u8; 16]>,
    visit: F,
}

impl<V: RuleSet, F: FnMut(Position<V>, u64, &[u8])> ChainSink<V> for ThreatSink<V, F> {
    #[inline(always)]
    fn enter(&mut self, victim: Bits<V>, landing: Bits<V>) {
        self.squares.push(victim.first().unwrap_or(0) as u8);
        self.squares.push(landing.first().unwrap_or(0) as u8);
    }

    #[inline(always)]
    fn leave(&mut self) {
        self.squares.truncate(self.squares.len() - 2);
    }

    fn finish(&mut self, mv: Move<V>, rank: CaptureRank) {
        (self.visit)(self.position.after(mv), rank.0, &self.squares);
    }
}
