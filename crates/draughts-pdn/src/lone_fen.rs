use crate::syntax::{Decoder, bare_fen_length};

/// More than any FEN takes in any encoding.
const MAX_FEN_BYTES: usize = 1 << 14;

/// Detects a FEN file: gives its text if `bytes` hold one FEN, bare or in its tag, and nothing
/// else. It is decoded as a game file would be, and is not checked.
///
/// ```
/// use draughts_pdn::lone_fen;
///
/// assert_eq!(lone_fen(b"\xef\xbb\xbfB:W18:B1\r\n").as_deref(), Some("B:W18:B1"));
/// assert_eq!(lone_fen(b"[FEN \"B:W18:B1\"] 1. 1-5"), None);
/// ```
#[doc(alias = "detect_fen")]
pub fn lone_fen(bytes: &[u8]) -> Option<String> {
    if bytes.len() > MAX_FEN_BYTES {
        return None;
    }
    let mut text = String::new();
    Decoder::new().decode(&mut bytes.to_vec(), true, &mut text);
    let text = text.trim();
    let tag = text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .filter(|inner| !inner.contains('['));
    let is_tag = tag.is_some_and(|inner| {
        inner.trim_start().get(..3).is_some_and(|name| name.eq_ignore_ascii_case("fen"))
    });
    let turn = text.split_once(':').map(|(turn, _)| turn.trim_matches(['"', ' ']));
    let is_bare = turn.is_some_and(|turn| matches!(turn, "B" | "W" | "b" | "w"))
        && !text.contains(['[', '{'])
        && text.lines().skip(1).all(|line| bare_fen_length(line.trim()).is_none());
    (is_tag || is_bare).then(|| text.into())
}
