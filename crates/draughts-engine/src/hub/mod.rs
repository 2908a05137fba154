//! The Hub protocol, by which draughts programs talk to a board interface or to each other.

mod client;
mod error;
mod message;
mod notation;
mod pace;
mod parameters;
mod server;
mod thinking;

pub use client::HubPlayer;
pub use error::HubError;
pub use server::HubServer;
