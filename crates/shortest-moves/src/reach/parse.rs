use super::{Grid, GridError};
use crate::text;

impl Grid {
    /// Reads rows of `.` for a free square and `#` for an obstacle, as an editor or a spreadsheet
    /// saves them: UTF-8, UTF-16 or Latin-1, and any line ends. It skips white space, commas,
    /// semicolons and quotes, lines with nothing else, and a title above the first row.
    ///
    /// # Errors
    /// The first character that is none of these, a row of another length, or no or too many squares.
    pub fn parse(bytes: &[u8]) -> Result<Self, GridError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(GridError::TooLong);
        }
        let (mut grid, mut title) = (Self { columns: 0, is_free: Vec::new() }, None);
        for (line, text) in (1..).zip(text::decode(bytes).lines()) {
            let above = grid.is_free.len();
            match grid.push_row(line, text) {
                Err(error @ GridError::BadSquare { .. }) if above == 0 && is_title(text) => {
                    grid.is_free.clear();
                    title.get_or_insert(error);
                }
                pushed => pushed?,
            }
            match (grid.is_free.len() - above, grid.columns) {
                (0, _) => {}
                (squares, 0) => grid.columns = squares,
                (squares, columns) if squares != columns => {
                    return Err(GridError::Ragged { line, squares, columns });
                }
                _ => {}
            }
        }
        if grid.columns == 0 { Err(title.unwrap_or(GridError::Empty)) } else { Ok(grid) }
    }

    fn push_row(&mut self, line: usize, text: &str) -> Result<(), GridError> {
        for (column, found) in (1..).zip(text.chars()) {
            match found {
                '.' | '#' => self.is_free.push(found == '.'),
                // Word processors turn three dots into one character.
                '\u{2026}' => self.is_free.extend([true; 3]),
                ',' | ';' | '"' | '\'' => {}
                _ if found.is_whitespace() => {}
                _ => return Err(GridError::BadSquare { line, column, found }),
            }
            if self.is_free.len() > Self::MAX_SQUARES {
                return Err(GridError::TooLarge);
            }
        }
        Ok(())
    }
}

/// Prose, as opposed to a row with a mistyped or marked square: it has a word, and few squares.
fn is_title(line: &str) -> bool {
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() >= 3);
    has_word
        && 3 * line.matches(['.', '#']).count() < line.chars().filter(|c| c.is_alphabetic()).count()
}
