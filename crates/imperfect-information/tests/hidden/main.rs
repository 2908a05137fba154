//! Hidden information, from the rules' checks to equilibria.

mod cfr;
mod faults;
mod files;
mod honesty;
mod play;
mod random_game;
mod standoff;
