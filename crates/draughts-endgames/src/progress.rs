use draughts_rules::{Color, Position, Rules};

/// Measures how far a game has come. It falls with every capture and every step of a man forwards, and no
/// other move changes it. So a position can come up again only while this stays the same.
#[doc(hidden)]
pub fn irreversible_moves_left<V: Rules>(position: &Position<V>) -> usize {
    let last_row = position.variant().layout().size() - 1;
    let white = position.men(Color::White).iter().map(|man| man.row());
    let black = position.men(Color::Black).iter().map(|man| last_row - man.row());
    // A capture outweighs the rows that the captor can go back.
    position.occupied().len() * usize::from(last_row + 1)
        + white.chain(black).map(usize::from).sum::<usize>()
}
