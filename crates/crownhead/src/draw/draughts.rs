use draughts_engine::{Line, Score};
use draughts_rules::{Color, History, Move, Piece, Square, Variant};

/// The board, with a key to its squares, and a line on whose turn it is or how the game ended.
pub(crate) fn game(game: &History) -> String {
    let position = game.position();
    let state = match game.outcome() {
        Some(outcome) => format!("The game is over: {outcome}."),
        None => format!("{} to move.", position.side_to_move()),
    };
    format!("{}{state}\n", board(position.variant(), |square| symbol(position.piece_at(square))))
}

pub(crate) fn symbol(piece: Option<Piece>) -> char {
    match piece {
        None => '.',
        Some(Piece::Man(Color::White)) => 'w',
        Some(Piece::Man(Color::Black)) => 'b',
        Some(Piece::King(Color::White)) => 'W',
        Some(Piece::King(Color::Black)) => 'B',
    }
}

pub(crate) fn board(variant: Variant, symbol: impl Fn(Square) -> char) -> String {
    let size = variant.layout().size();
    let mut text = String::new();
    for row in 0..size {
        let cells = |width: usize, show: &dyn Fn(Square) -> String| -> String {
            let squares = (0..size).map(|column| Square::at_row_and_column(variant, row, column));
            squares
                .map(|square| format!("{:>width$}", square.map(show).unwrap_or_default()))
                .collect()
        };
        let pieces = cells(2, &|square| symbol(square).into());
        let line = match variant.is_algebraic() {
            true => format!("{} |{pieces} |", size - row),
            false => format!("  |{pieces} |  {}", cells(2, &|square| square.to_string())),
        };
        text += line.trim_end();
        text.push('\n');
    }
    if variant.is_algebraic() {
        text += "   ";
        for file in ('a'..).take(size.into()) {
            text += &format!(" {file}");
        }
        text.push('\n');
    }
    text
}

/// A score as text: an estimate in men, or a win or loss, with "at most" if its distance is only
/// an upper bound.
pub(crate) fn score(line: &Line<Move>) -> String {
    match line.score() {
        Score::Estimate(hundredths) => format!("{:+.2}", f64::from(hundredths) / 100.0),
        score if line.is_exact() => score.to_string(),
        score => score.to_string().replace(" in ", " in at most "),
    }
}
