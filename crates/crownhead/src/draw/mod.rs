//! Boards as text.

pub(crate) mod draughts;
pub(crate) mod star;
