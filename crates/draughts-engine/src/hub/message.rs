//! The lines of the protocol: a command, then `name=value` pairs and bare flags.

use std::io::{self, BufRead, Read};

use encoding_rs::UTF_8;

/// Room for a game of 100,000 plies.
pub(super) const MAX_LINE_BYTES: usize = 1 << 20;
const EXCERPT_CHARS: usize = 60;

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Message {
    pub(super) command: String,
    /// A flag has an empty value.
    pub(super) arguments: Vec<(String, String)>,
}

impl Message {
    /// The next line, or `None` at the end. A line that is too long is an error and is not
    /// skipped, since it may never end.
    pub(super) fn read(input: &mut impl BufRead) -> io::Result<Option<Self>> {
        let mut line = Vec::new();
        input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        if line.len() > MAX_LINE_BYTES {
            let reason = format!("a line is longer than {MAX_LINE_BYTES} bytes");
            return Err(io::Error::new(io::ErrorKind::InvalidData, reason));
        }
        Ok((!line.is_empty()).then(|| Self::parse(&UTF_8.decode_with_bom_removal(&line).0)))
    }

    fn parse(line: &str) -> Self {
        let (command, mut rest) = split_token(line.trim(), |_| false);
        let mut arguments = Vec::new();
        while !rest.is_empty() {
            let (name, after_name) = split_token(rest, |next| next == '=');
            let (value, after_value) = match after_name.strip_prefix('=').map(str::trim_start) {
                None => ("", after_name),
                Some(text) => match text.strip_prefix('"') {
                    Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                    None => split_token(text, |_| false),
                },
            };
            arguments.push((name.into(), value.into()));
            rest = after_value.trim_start();
        }
        Self { command: command.into(), arguments }
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.arguments.iter().find(|(given, _)| given == name).map(|(_, value)| value.as_str())
    }
}

/// The text up to white space or to a character that `ends` it, and what follows the space.
fn split_token(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    let end = text.find(|next: char| next.is_whitespace() || ends(next)).unwrap_or(text.len());
    (&text[..end], text[end..].trim_start())
}

/// `text` as one value. The protocol has no escapes, so what would end it early is replaced.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "'").replace(char::is_control, " "))
}

/// The start of `text`, to be quoted in an error.
pub(super) fn excerpt(text: &str) -> String {
    format!("`{}`", text.chars().take(EXCERPT_CHARS).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_bare_quoted_empty_or_absent() {
        let line = "\u{feff} pos  a=1 flag b = \"x = y\" c=\"\"\td=\"open\r\n";
        let message = Message::read(&mut line.as_bytes()).unwrap().unwrap();
        assert_eq!(message.command, "pos");
        let values = ["a", "flag", "b", "c", "d", "e"].map(|name| message.get(name));
        assert_eq!(values, [Some("1"), Some(""), Some("x = y"), Some(""), Some("open"), None]);
    }

    #[test]
    fn a_quoted_value_stays_one_value_on_one_line() {
        let line = format!("error message={}", quoted("a\" b=\"c\nquit"));
        assert_eq!(Message::parse(&line).arguments, [("message".into(), "a' b='c quit".into())]);
    }
}
