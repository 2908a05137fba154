use super::Relay;
use crate::HoleMove;
use crate::puzzles::holes::{Cell, Content, Occupancy};

/// A solution of a [`Relay`]. It ends with the move that brings the runner to a goal.
///
/// ```
/// use shortest_moves::{Budget, Relay, Star};
///
/// let run = Relay::on_star(Star::new(2)?, &[0, 3])?.solve(Budget::new()).into_path().unwrap();
/// // The helper has a turn between each two of the runner's.
/// assert_eq!((run.moves(), run.turns().len()), (6, 11));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RelayRun {
    moves: usize,
    turns: Vec<RelayTurn>,
}

impl RelayRun {
    /// `destinations` has where the mover stands after each turn.
    pub(super) fn new(relay: &Relay, destinations: &[Cell]) -> Self {
        let (mut occupancy, mut pieces) = (Occupancy::new(&relay.board), relay.pieces.clone());
        occupancy.fill(&pieces, Content::Piece);
        let turn = |(player, &to): (usize, &Cell)| {
            let from = std::mem::replace(&mut pieces[player], to);
            RelayTurn { player, mv: (from != to).then(|| occupancy.play(from, to)) }
        };
        let turns = (0..relay.pieces.len()).cycle().zip(destinations).map(turn).collect();
        Self { moves: relay.moves_in(destinations.len()), turns }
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
///
/// ```
/// use shortest_moves::{Budget, Relay, Star};
///
/// let star = Star::new(2)?;
/// let run = Relay::on_star(star, &[0, 3])?.solve(Budget::new()).into_path().unwrap();
/// let last = run.turns().last().unwrap();
/// assert_eq!(last.player(), 0);
/// assert_eq!(last.hole_move().map(|mv| mv.to()), Some(star.tips()[3]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
