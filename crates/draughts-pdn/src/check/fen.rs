//! Positions from `FEN` tags and set-ups, with the repairs that published files need.

use draughts_rules::{Color, Position, Setup, SquareSet};

use crate::Item;
use crate::game_type::GameType;

pub(super) struct ReadPosition {
    pub(super) position: Position,
    /// Men that stood on their crowning row.
    pub(super) crowned: SquareSet,
    /// Whether the FEN gave `?` for the side to move.
    pub(super) turn_was_unknown: bool,
}

pub(super) fn usual_start(game_type: GameType) -> Position {
    let start = Position::start(game_type.variant);
    if start.side_to_move() == game_type.first_mover {
        start
    } else {
        with_turn(start, game_type.first_mover)
    }
}

fn with_turn(position: Position, turn: Color) -> Position {
    let mut setup = Setup::from(position);
    setup.set_side_to_move(turn);
    Position::from_setup(position.variant(), &setup).unwrap_or(position)
}

/// `following` is the line that is played from it, and `current` the position that it replaces.
pub(super) fn read(
    game_type: GameType,
    text: &str,
    current: Option<Position>,
    following: &[Item],
) -> Result<ReadPosition, String> {
    let variant = game_type.variant;
    let crowned = SquareSet::from_bits(variant, 0);
    // The standard's null move changes only the turn.
    let null_move = [("W::", Color::White), ("B::", Color::Black)]
        .into_iter()
        .find(|(fen, _)| text.trim_end_matches(['"', ' ']).ends_with(fen));
    if let (Some((_, turn)), Some(current)) = (null_move, current) {
        return Ok(ReadPosition {
            position: with_turn(current, turn),
            crowned,
            turn_was_unknown: false,
        });
    }
    let turn_was_unknown =
        text.split(':').next().is_some_and(|turn| turn.trim_end().ends_with('?'));
    let known = if turn_was_unknown { text.replacen('?', "W", 1) } else { text.into() };
    let mut setup = Setup::from_fen(variant, &known).map_err(|error| error.to_string())?;
    if turn_was_unknown {
        let first_square = super::lines::plies_before_set_up(following)
            .next()
            .and_then(|ply| ply.written.squares[0].on(variant));
        let first_piece = first_square.and_then(|square| setup.piece_at(square));
        setup.set_side_to_move(first_piece.map_or(game_type.first_mover, |piece| piece.color()));
    }
    let crowned = setup.crown_men_on_far_rows();
    let position = Position::from_setup(variant, &setup).map_err(|error| error.to_string())?;
    Ok(ReadPosition { position, crowned, turn_was_unknown })
}
