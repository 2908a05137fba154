//! The Hub protocol, by which draughts programs talk to a board interface or to each other.

mod client;
mod error;
mod message;
mod notation;
mod output;
mod parameters;
mod report;
mod search_thread;
mod server;
mod time_control;

pub use client::HubPlayer;
pub use error::HubError;
pub use server::HubServer;
