//! Positions from `FEN` tags and set-ups, with the repairs that published files need.

use draughts_rules::{Color, Position, Setup, SquareSet};

use crate::Item;
use crate::game_type::GameType;
use crate::item::plies_before_set_up;

pub(super) struct ParsedFen {
    pub(super) position: Position,
    /// Men that stood on their crowning row.
    pub(super) crowned: SquareSet,
    /// Whether the FEN gave `?` for the side to move.
    pub(super) turn_was_unknown: bool,
}

/// The position of a game with no `FEN` tag.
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

/// The side to move, if `text` is the standard's null move: a FEN that changes only the turn.
fn null_move_turn(text: &str) -> Option<Color> {
    match text.trim_end_matches(['"', ' ']).as_bytes() {
        [.., b'W', b':', b':'] => Some(Color::White),
        [.., b'B', b':', b':'] => Some(Color::Black),
        _ => None,
    }
}

/// Whether the first square in a FEN is algebraic. `None` if it has no square.
pub(super) fn is_algebraic(text: &str) -> Option<bool> {
    let lists =
        text.split(':').skip(1).filter_map(|list| list.trim().strip_prefix(['W', 'B', 'w', 'b']));
    let mut characters = lists.flat_map(str::chars).filter(char::is_ascii_alphanumeric);
    characters.find(|c| !matches!(c, 'K' | 'k')).map(|c| c.is_ascii_alphabetic())
}

/// `text` with each side called by the other's colour.
pub(crate) fn swap_colours(text: &str) -> String {
    let swap = |(index, field): (usize, &str)| {
        // The first field may begin with `FEN "`.
        let letter = if index == 0 {
            field.rfind(char::is_alphabetic)
        } else {
            field.find(|c: char| !c.is_whitespace())
        };
        let (before, rest) = field.split_at(letter.unwrap_or(0));
        match rest.as_bytes().first() {
            Some(b'W' | b'w') => format!("{before}B{}", &rest[1..]),
            Some(b'B' | b'b') => format!("{before}W{}", &rest[1..]),
            _ => field.into(),
        }
    };
    Vec::from_iter(text.split(':').enumerate().map(swap)).join(":")
}

/// Parses the FEN in `text`. `current` is the position that it replaces, which a null move needs.
/// `following` is the line played from it, whose first move settles a side to move of `?`.
pub(super) fn parse(
    game_type: GameType,
    text: &str,
    current: Option<Position>,
    following: &[Item],
) -> Result<ParsedFen, String> {
    let variant = game_type.variant;
    let text = &if game_type.swaps_colours { swap_colours(text) } else { text.into() };
    let crowned = SquareSet::from_bits(variant, 0);
    if let (Some(turn), Some(current)) = (null_move_turn(text), current) {
        return Ok(ParsedFen {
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
        let first_square = plies_before_set_up(following)
            .next()
            .and_then(|ply| ply.written.squares[0].on(variant));
        let first_piece = first_square.and_then(|square| setup.piece_at(square));
        setup.set_side_to_move(first_piece.map_or(game_type.first_mover, |piece| piece.color()));
    }
    let crowned = setup.crown_men_on_far_rows();
    let position = Position::from_setup(variant, &setup).map_err(|error| error.to_string())?;
    Ok(ParsedFen { position, crowned, turn_was_unknown })
}
