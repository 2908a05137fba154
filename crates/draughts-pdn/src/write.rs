//! Writes a game by the writing grammar of PDN 3.0.

use std::fmt::{self, Write};

use crate::{Game, Item};

const LINE_WIDTH: usize = 79;

/// The tags, a blank line, the moves, and the terminator `*` with a line end. Put a blank line
/// between games.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tags.iter().try_for_each(|tag| writeln!(f, "{tag}"))?;
        if self.needs_a_tag() {
            writeln!(f, "[Event \"?\"]")?;
        }
        if self.needs_a_tag() || !self.tags.is_empty() {
            writeln!(f)?;
        }
        let mut text = WordWrapper { out: f, column: 0, word: String::new() };
        text.write_items(&self.items)?;
        text.begin_word()?.push('*');
        text.begin_word()?; // Flushes the terminator.
        writeln!(f)
    }
}

/// Whether a line holds anything but empty variations.
fn has_content(items: &[Item]) -> bool {
    items.iter().any(|item| !matches!(item, Item::Variation(inner) if !has_content(inner)))
}

/// Wraps the movetext at [`LINE_WIDTH`]. A whole comment, or a move with its number, is one word
/// and is never broken.
struct WordWrapper<'a> {
    out: &'a mut dyn Write,
    column: usize,
    /// The word being built, which is written once its length is known.
    word: String,
}

impl WordWrapper<'_> {
    fn write_items(&mut self, items: &[Item]) -> fmt::Result {
        let mut follows_move = false;
        for item in items {
            match item {
                Item::Ply(ply) => {
                    let word = self.begin_word()?;
                    match (ply.is_reply, follows_move) {
                        (false, _) => write!(word, "{}. ", ply.number())?,
                        (true, false) => write!(word, "{}... ", ply.number())?,
                        (true, true) => {}
                    }
                    write!(word, "{}{}", ply.written, ply.strength().unwrap_or_default())?;
                }
                Item::Comment(comment) => write!(self.begin_word()?, "{comment}")?,
                Item::Nag(nag) => write!(self.begin_word()?, "${nag}")?,
                Item::SetUp(set_up) => write!(self.begin_word()?, "/{}/", set_up.text)?,
                Item::Variation(inner) if has_content(inner) => {
                    self.begin_word()?.push('(');
                    self.write_items(inner)?;
                    self.word.push(')');
                }
                Item::Variation(_) => continue,
            }
            follows_move =
                matches!(item, Item::Ply(_)) || (follows_move && matches!(item, Item::Nag(_)));
        }
        Ok(())
    }

    /// Flushes the buffered word, and gives the buffer for the next. Opening brackets stay in it,
    /// so that they join what follows.
    fn begin_word(&mut self) -> Result<&mut String, fmt::Error> {
        if self.word.bytes().any(|byte| byte != b'(') {
            let width = |line: Option<&str>| line.map_or(0, |line| line.chars().count());
            if self.column > 0 {
                let fits = self.column + 1 + width(self.word.lines().next()) <= LINE_WIDTH;
                self.out.write_char(if fits { ' ' } else { '\n' })?;
                self.column = if fits && !self.word.contains('\n') { self.column + 1 } else { 0 };
            }
            self.out.write_str(&self.word)?;
            self.column += width(self.word.lines().next_back());
            self.word.clear();
        }
        Ok(&mut self.word)
    }
}
