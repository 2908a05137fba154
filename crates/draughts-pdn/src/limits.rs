//! The size limits of the reader. Beyond a limit, the game gets an error and is cut short there,
//! and reading goes on at the next game's tags. The number of games has no limit. An edit that would
//! pass a limit is refused.

/// The longest comment, tag, set-up or stretch of other text, in bytes.
pub const MAX_TOKEN_BYTES: usize = 1 << 20;
/// The deepest nesting of variations.
pub const MAX_NESTING: usize = 256;
/// The most tags of one game.
pub const MAX_TAGS: usize = 1000;
/// The most bytes of one game.
pub const MAX_GAME_BYTES: u64 = 8 << 20;
