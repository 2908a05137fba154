use super::{Grid, GridError};
use crate::puzzles::text;

impl Grid {
    /// Reads rows of `.` for a free square and `#` for an obstacle, as an editor or a spreadsheet
    /// saves them: UTF-8, UTF-16 or Latin-1, and any line ends. It skips white space, commas,
    /// semicolons and quotes, lines with nothing else, and a title above the first row.
    ///
    /// # Errors
    /// The first character that is none of these, a blank cell, a row of another length, or no
    /// or too many squares.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, GridError> {
        let bytes = text.as_ref();
        if bytes.len() > Self::MAX_BYTES {
            return Err(GridError::TooLong);
        }
        let mut grid = Self { columns: 0, is_free: Vec::new() };
        // A line that was skipped as a title is an error after all, if no row follows.
        let mut title_error = None;
        let mut blank_error = None;
        for (line, text) in (1..).zip(text::decode(bytes).lines()) {
            let squares_above = grid.is_free.len();
            match grid.push_row(line, text) {
                Err(error @ GridError::BadSquare { .. })
                    if squares_above == 0 && is_title(text) =>
                {
                    grid.is_free.clear();
                    title_error.get_or_insert(error);
                }
                pushed => pushed?,
            }
            // Skipping a blank cell would shift the squares after it. Blank rows at either end shift none.
            let squares = grid.is_free.len() - squares_above;
            if squares > 0 || squares_above > 0 {
                blank_error = blank_error
                    .or(blank_cell(text).map(|cell| GridError::BlankCell { line, cell }));
            }
            if let Some(error) = blank_error.filter(|_| squares > 0) {
                return Err(error);
            }
            match (squares, grid.columns) {
                (0, _) => {}
                (squares, 0) => grid.columns = squares,
                (squares, columns) if squares != columns => {
                    return Err(GridError::Ragged { line, squares, columns });
                }
                _ => {}
            }
        }
        if grid.columns == 0 { Err(title_error.unwrap_or(GridError::Empty)) } else { Ok(grid) }
    }

    fn push_row(&mut self, line: usize, text: &str) -> Result<(), GridError> {
        for (column, found) in (1..).zip(text.chars()) {
            match found {
                '.' | '#' => self.is_free.push(found == '.'),
                // Word processors turn three dots into one character.
                '\u{2026}' => self.is_free.extend([true; 3]),
                _ if is_ignored(found) => {}
                _ => return Err(GridError::BadSquare { line, column, found }),
            }
            if self.is_free.len() > Self::MAX_SQUARES {
                return Err(GridError::TooLarge);
            }
        }
        Ok(())
    }
}

/// Whether `line` is prose, as opposed to a row with a note or a mistyped square: it has a real
/// word, and no run of squares.
fn is_title(line: &str) -> bool {
    let is_word =
        |word: &str| word.chars().count() >= 3 && word.chars().any(|c| !word.starts_with(c));
    let marks: Vec<char> = line.chars().filter(|&c| !is_ignored(c)).take(1000).collect();
    let has_run = marks.windows(2).any(|pair| pair.iter().all(|c| matches!(c, '.' | '#')));
    line.split(|c: char| !c.is_alphabetic()).any(is_word) && !has_run && marks[0] != '.'
}

fn is_ignored(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\'')
}

/// The first of a spreadsheet row's cells that is blank, from 1, unless only blank ones follow it.
fn blank_cell(line: &str) -> Option<usize> {
    let (cells, separators) = match line.contains([',', ';']) {
        true => (line.trim_end_matches(is_ignored), &[',', ';'][..]),
        false => (line.trim(), &['\t'][..]),
    };
    let blank = cells.split(separators).position(|cell| cell.chars().all(is_ignored));
    blank.filter(|_| line.contains(separators) && !line.trim().is_empty()).map(|index| index + 1)
}
