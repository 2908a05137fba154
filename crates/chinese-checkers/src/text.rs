//! Positions and moves as text.

use std::fmt;

use crate::{Hole, HoleSet, IllegalMove, Move, Player, Position, PositionError, Rules};

/// How much of a bad move its error quotes.
const MAX_QUOTED_CHARS: usize = 40;

impl Position {
    /// Reads a board of 121 characters in reading order, each `.` or a player's digit. White space
    /// is skipped, so a position's drawing is read too.
    ///
    /// # Errors
    /// If a character is wrong or missing, or as for [`new`](Self::new).
    pub fn parse(rules: Rules, board: &str, mover: Player) -> Result<Self, PositionError> {
        let cells = board.chars().filter(|cell| !cell.is_whitespace());
        let mut pieces = Vec::new();
        for ((place, found), hole) in (1..).zip(cells.clone()).zip(HoleSet::ALL) {
            match found {
                '.' => {}
                '1'..='6' => pieces.push((hole, Player(found as u8 - b'1'))),
                _ => return Err(PositionError::BadCell { place, found }),
            }
        }
        match cells.count() {
            Hole::COUNT => Self::new(rules, pieces, mover),
            length => Err(PositionError::WrongLength { length }),
        }
    }

    /// The 121 characters that [`parse`](Self::parse) reads.
    pub fn board_text(&self) -> String {
        HoleSet::ALL.into_iter().map(|hole| self.symbol(hole)).collect()
    }

    /// The legal move that `text` names: `pass`, two ends such as `3-16`, or a whole route such as
    /// `3-16-41`. White space, commas or `>` may separate the holes instead.
    ///
    /// # Errors
    /// Why it is no move, or not a legal one.
    pub fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        if text.trim().eq_ignore_ascii_case("pass") {
            return self.check_pass().map(|()| Move::PASS);
        }
        let words = text.split(|c: char| c.is_whitespace() || "-\u{2013}>,".contains(c));
        let holes = words.filter(|word| !word.is_empty()).map(|word| Hole::new(word.parse().ok()?));
        match holes.collect::<Option<Vec<Hole>>>() {
            Some(holes) if holes.len() >= 2 => self.find_move(&holes),
            _ => Err(IllegalMove::BadNotation {
                text: text.trim().chars().take(MAX_QUOTED_CHARS).collect(),
            }),
        }
    }

    /// Plays the move that `text` names, and returns it.
    ///
    /// # Errors
    /// As for [`parse_move`](Self::parse_move). The position is then unchanged.
    pub fn play_text(&mut self, text: &str) -> Result<Move, IllegalMove> {
        self.parse_move(text).inspect(|&mv| self.play_unchecked(mv))
    }

    fn symbol(&self, hole: Hole) -> char {
        self.piece_at(hole).map_or('.', Player::digit)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = HoleSet::ALL.into_iter().map(|hole| (hole.hex(), self.symbol(hole)));
        f.write_str(&board_geometry::draw_hexes(cells))
    }
}
