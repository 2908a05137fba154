//! From bytes to events. `decode` makes text of the bytes, `source` looks ahead in
//! it, `token` and its helpers cut it up, `scanner` steps from token to token, and `events` applies
//! the grammar.

mod comment_token;
mod decode;
mod event;
mod events;
mod move_token;
mod scanner;
mod source;
mod tag_token;
mod token;

pub(crate) use decode::Decoder;
pub use event::Event;
pub use events::Events;
