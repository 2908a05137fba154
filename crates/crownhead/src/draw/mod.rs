//! Boards as text.

pub(crate) mod draughts;
pub(crate) mod holes;

pub(crate) fn last_digit(number: usize) -> char {
    char::from(b'0' + (number % 10) as u8)
}
