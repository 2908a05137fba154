//! Each solver against known answers and against a plain breadth-first search.

mod bfs;
mod bishop;
mod costs;
mod drawings;
mod error_codes;
mod exact;
mod fixed_pieces;
mod floats;
mod frames;
mod heuristics;
mod hole_list;
mod lone_piece;
mod maps;
mod memory;
mod naive;
mod reach;
mod relay;
mod samples;
mod shortest_game;
mod transfer;

use naive::plain_bfs;
use samples::config;

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect())
}
