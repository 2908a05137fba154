use super::Relay;
use crate::HoleMove;
use crate::holes::{Cell, Content, Pegs};

/// A solution of a [`Relay`]. It ends with the move that brings the runner home.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RelayRun {
    moves: usize,
    turns: Vec<RelayTurn>,
}

impl RelayRun {
    /// `stops` has where the mover stands after each turn.
    pub(super) fn new(relay: &Relay, stops: &[Cell]) -> Self {
        let (mut pegs, mut pieces) = (Pegs::new(&relay.board), relay.pieces.clone());
        pegs.fill(&pieces, Content::Piece);
        let turn = |(player, &to): (usize, &Cell)| {
            let from = std::mem::replace(&mut pieces[player], to);
            RelayTurn { player, mv: (from != to).then(|| pegs.play(from, to)) }
        };
        let turns = (0..relay.pieces.len()).cycle().zip(stops).map(turn).collect();
        Self { moves: relay.moves_in(stops.len()), turns }
    }

    /// The runner's turns, its passes included.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// Every player's turns, in order.
    pub fn turns(&self) -> &[RelayTurn] {
        &self.turns
    }
}

/// What one player does in one turn of a [`RelayRun`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RelayTurn {
    player: usize,
    mv: Option<HoleMove>,
}

impl RelayTurn {
    /// The player's place in the order of turns, from 0.
    pub fn player(&self) -> usize {
        self.player
    }

    /// The move, or `None` for a pass.
    pub fn hole_move(&self) -> Option<&HoleMove> {
        self.mv.as_ref()
    }
}
