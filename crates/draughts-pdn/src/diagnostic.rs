use std::fmt;

/// How much of a file's text a message quotes.
const EXCERPT_CHARS: usize = 40;

/// A source location: the line and column at which something begins in a file.
///
/// ```
/// use draughts_pdn::Reader;
///
/// let game = Reader::new("[Round \"1\"]\n1. 11-15 *".as_bytes()).next().unwrap()?;
/// let place = game.plies().next().unwrap().place();
/// assert_eq!((place.line(), place.column()), (2, 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "Location")]
pub struct Place {
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl Place {
    /// The line, from 1. 0 for what was not read from a file.
    pub fn line(self) -> u32 {
        self.line
    }

    /// The column, in characters from 1.
    pub fn column(self) -> u32 {
        self.column
    }
}

/// How bad a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Something was repaired or inferred.
    Warning,
    /// Something could not be understood, or is against the rules.
    Error,
}

/// An error or a repair, and where it is.
///
/// ```
/// use draughts_pdn::{Reader, Severity};
///
/// let game = Reader::new("[GameType \"21\"]\n1. 11x15 24-21 *".as_bytes()).next().unwrap()?;
/// let [repair, error] = game.diagnostics() else { panic!("expected two diagnostics") };
/// assert_eq!((repair.severity(), repair.code()), (Severity::Warning, "separator"));
/// assert_eq!((error.severity(), error.code()), (Severity::Error, "occupied"));
/// assert_eq!(
///     error.to_string(),
///     "game 1, line 2, column 10: 1... 24-21 cannot be played: 21 is occupied"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) code: &'static str,
    pub(crate) game: u64,
    pub(crate) place: Place,
    pub(crate) message: String,
}

impl Diagnostic {
    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Whether it is an error.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// A stable name for its kind. An illegal move has the code that the rules give it.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// The game's number in its file, from 1.
    pub fn game(&self) -> u64 {
        self.game
    }

    /// The line and column.
    pub fn place(&self) -> Place {
        self.place
    }

    /// What is wrong, and what was done about it, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl std::error::Error for Diagnostic {}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Place { line, column } = self.place;
        write!(f, "game {}, line {line}, column {column}: {}", self.game, self.message)
    }
}

/// Adds diagnostics to one game's list.
pub(crate) struct DiagnosticSink<'a> {
    pub(crate) list: &'a mut Vec<Diagnostic>,
    /// The game's number in its file.
    pub(crate) game: u64,
}

impl DiagnosticSink<'_> {
    #[cold]
    fn add(&mut self, severity: Severity, code: &'static str, place: Place, message: String) {
        self.list.push(Diagnostic { severity, code, game: self.game, place, message });
    }

    pub(crate) fn warning(&mut self, code: &'static str, place: Place, message: String) {
        self.add(Severity::Warning, code, place, message);
    }

    /// A repair of what the standard forbids: a warning, or an error if `strict`.
    pub(crate) fn repair(
        &mut self,
        strict: bool,
        code: &'static str,
        place: Place,
        message: String,
    ) {
        self.add(if strict { Severity::Error } else { Severity::Warning }, code, place, message);
    }

    pub(crate) fn error(&mut self, code: &'static str, place: Place, message: String) {
        self.add(Severity::Error, code, place, message);
    }
}

/// The start of some text from a file, quoted and safe to print.
pub(crate) fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(EXCERPT_CHARS).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}
