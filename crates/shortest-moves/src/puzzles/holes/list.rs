use board_geometry::{Hex, ParseHexError};

use crate::puzzles::text;

/// The holes that a file lists, one `x,y` a line.
///
/// ```
/// use shortest_moves::{Hex, HoleList};
///
/// let list = HoleList::parse(b"x;y\r\n1;0  # beside the tip\r\n\r\n(2, 1)\r\n")?;
/// assert_eq!(list.holes(), [Hex::new(1, 0), Hex::new(2, 1)]);
/// assert_eq!(list.line_of(Hex::new(2, 1)), Some(4));
/// # Ok::<(), shortest_moves::HoleListError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HoleList {
    holes: Vec<Hex>,
    lines: Vec<u32>,
}

impl HoleList {
    /// The largest file, which is more than every hole of the largest board needs.
    pub const MAX_BYTES: usize = 1 << 28;

    /// Reads a file as an editor or a spreadsheet saves it: UTF-8, UTF-16 or Latin-1, any line
    /// ends, and pairs in any form that [`Hex`] reads. It skips empty lines, comments after `#`,
    /// and a title above the first hole. A header `y,x` is obeyed.
    ///
    /// # Errors
    /// The first line that is none of these, or if there is nothing else in the file.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, HoleListError> {
        let bytes = text.as_ref();
        if bytes.len() > Self::MAX_BYTES {
            return Err(HoleListError::TooLong);
        }
        let mut list = Self::default();
        let mut is_swapped = false;
        // A line that was skipped as a title is an error after all, if no header or hole follows.
        let mut title_error = None;
        for (line, text) in (1..).zip(text::decode(bytes).lines()) {
            let text = without_comment(text);
            let words =
                || text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            let axes = || words().filter(|word| word.len() == 1).map(str::to_lowercase);
            let is_header =
                |names: [&str; 2]| axes().eq(names) && !text.contains(|c: char| c.is_ascii_digit());
            match text.parse::<Hex>() {
                Ok(hole) => {
                    list.holes.push(if is_swapped { Hex::new(hole.y(), hole.x()) } else { hole });
                    list.lines.push(line);
                }
                Err(_) if words().next().is_none() && !text.contains('#') => {}
                Err(_) if is_header(["x", "y"]) || is_header(["y", "x"]) => {
                    (is_swapped, title_error) = (is_header(["y", "x"]), None);
                }
                Err(reason) if list.holes.is_empty() && is_title(text) => {
                    title_error.get_or_insert(HoleListError::BadLine { line, reason });
                }
                Err(reason) => return Err(HoleListError::BadLine { line, reason }),
            }
        }
        match title_error {
            Some(error) if list.holes.is_empty() => Err(error),
            _ => Ok(list),
        }
    }

    /// The holes, in the file's order.
    pub fn holes(&self) -> &[Hex] {
        &self.holes
    }

    /// The first line that lists `hole`, from 1.
    pub fn line_of(&self, hole: Hex) -> Option<u32> {
        Some(self.lines[self.holes.iter().position(|&listed| listed == hole)?])
    }
}

/// A spreadsheet writes error values such as `#REF!` or `#N/A`, and those are not comments.
fn without_comment(line: &str) -> &str {
    const ERROR_VALUES: [&str; 7] = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!"];
    match line.split_once('#') {
        Some((before, after)) if !ERROR_VALUES.iter().any(|value| after.starts_with(value)) => {
            before
        }
        _ => line,
    }
}

/// Whether `line` is prose, as opposed to a mistyped pair such as `l,0`, `null,0` or `x=1,y=2`.
fn is_title(line: &str) -> bool {
    let words: Vec<&str> =
        line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_prose = |word: &&str| word.chars().take(3).filter(|c| c.is_alphabetic()).count() == 3;
    let could_be_coordinate = |word: &&str| word.len() < 4 && word.parse::<u32>().is_ok();
    let is_like_a_pair = words.len() == 2
        && line.contains([',', ';', '\t'])
        && words.iter().any(could_be_coordinate);
    let holds_a_pair = line
        .as_bytes()
        .windows(3)
        .any(|part| matches!(part, [b'0'..=b'9', b',' | b';', b'-' | b'0'..=b'9']));
    words.iter().any(is_prose) && !is_like_a_pair && !holds_a_pair && !line.contains('#')
}

/// Why a file is not a [`HoleList`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum HoleListError {
    #[error("line {line}: {reason}")]
    #[non_exhaustive]
    BadLine { line: u32, reason: ParseHexError },
    #[error("the file is larger than the limit of {} MiB", HoleList::MAX_BYTES >> 20)]
    TooLong,
}

impl HoleListError {
    /// A stable error code for programs to act on: `bad-file` or `beyond-limit`.
    ///
    /// ```
    /// use shortest_moves::HoleList;
    ///
    /// assert_eq!(HoleList::parse("1,2\n3,x").unwrap_err().code(), "bad-file");
    /// ```
    pub fn code(&self) -> &'static str {
        match self {
            Self::BadLine { .. } => "bad-file",
            Self::TooLong => "beyond-limit",
        }
    }
}
