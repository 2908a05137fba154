//! The streaming parser, from bytes to events. It knows no rule of draughts.
//!
//! | stage | module |
//! |---|---|
//! | Bytes to text | `decode` |
//! | A lookahead buffer, with line and column | `source` |
//! | Text to one `token` | `lexer`, with `comment_token`, `move_token`, `semicolon` and `tag_token` |
//! | The stream of tokens | `scanner` |
//! | The grammar, and recovery from errors | `events` |

mod comment_token;
mod decode;
mod event;
mod events;
mod lexer;
mod move_token;
mod scanner;
mod semicolon;
mod source;
mod tag_token;
mod token;

pub(crate) use decode::Decoder;
pub use event::Event;
pub use events::Events;
pub(crate) use tag_token::bare_fen_length;
