use std::fmt;
use std::time::Duration;

use draughts_rules::Color;

/// Text between braces. It may hold commands such as `[%clk 1:55:21]`.
///
/// ```
/// use std::time::Duration;
/// use draughts_pdn::Comment;
///
/// let comment = Comment::new("Short of time [%clk 0:01:05] [%eval -0.4]");
/// assert_eq!(comment.time("clk"), Some(Duration::from_secs(65)));
/// assert_eq!(comment.command("eval"), Some("-0.4"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Comment(String);

impl Comment {
    /// A comment with any text. PDN has no way to escape a brace, so braces become round
    /// brackets.
    pub fn new(text: impl Into<String>) -> Self {
        let mut text: String = text.into();
        // Line ends are normalised as the reader does it, and NUL has no place in a text file.
        if text.contains(['\r', '\0']) {
            text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\0', "\u{fffd}");
        }
        if text.contains(['{', '}']) {
            text = text.replace('{', "(").replace('}', ")");
        }
        Self(text)
    }

    /// The command that gives the time left on the clock after a move, in whole seconds.
    pub fn clock(remaining: Duration) -> Self {
        let seconds = remaining.as_secs();
        Self(format!("[%clk {}:{:02}:{:02}]", seconds / 3600, seconds / 60 % 60, seconds % 60))
    }

    /// The text, commands included.
    pub fn text(&self) -> &str {
        &self.0
    }

    /// The value of the first command called `name`.
    pub fn command(&self, name: &str) -> Option<&str> {
        self.0.split("[%").skip(1).find_map(|command| {
            let (found, value) = command.split_once(']')?.0.split_once(char::is_whitespace)?;
            (found == name).then(|| value.trim())
        })
    }

    /// The `h:mm:ss` value of a command such as `clk` or `clock` (time left), `emt` (time for the move) or
    /// `egt` (time for the game). Of two clocks it gives the stopped one, whose player has just moved.
    pub fn time(&self, name: &str) -> Option<Duration> {
        let is_running = |time: &&str| time.starts_with(['W', 'B']);
        duration(self.times(name).min_by_key(is_running)?)
    }

    /// The time that `color` has left, if the clock command says whose it is.
    ///
    /// ```
    /// use draughts_pdn::Comment;
    /// use draughts_rules::Color;
    ///
    /// // The capital letter marks the clock that is running.
    /// let comment = Comment::new("[%clock w0:00:10 B0:00:03]");
    /// assert_eq!(comment.time_left(Color::Black).unwrap().as_secs(), 3);
    /// assert_eq!(comment.time("clock").unwrap().as_secs(), 10);
    /// ```
    pub fn time_left(&self, color: Color) -> Option<Duration> {
        let letters = if color == Color::White { ['w', 'W'] } else { ['b', 'B'] };
        duration(self.times("clock").find(|time| time.starts_with(letters))?)
    }

    fn times(&self, name: &str) -> impl Iterator<Item = &str> {
        let synonym = match name {
            "clk" => "clock",
            "clock" => "clk",
            _ => name,
        };
        self.command(name).or_else(|| self.command(synonym)).unwrap_or_default().split_whitespace()
    }
}

fn duration(time: &str) -> Option<Duration> {
    let mut parts = time.trim_start_matches(['w', 'W', 'b', 'B']).split(':').map(str::parse::<f64>);
    let seconds = parts.try_fold(0.0, |total, part| part.map(|part| 60.0 * total + part)).ok()?;
    Duration::try_from_secs_f64(seconds).ok()
}

impl fmt::Display for Comment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", self.0)
    }
}
