//! Cheapest paths, where moves have costs: Dijkstra, A* and IDA* over closures.

mod a_star;
mod best_first;
mod cost;
mod depth_first;
mod dijkstra;
mod ida_star;
mod open_list;
mod path;
mod proof;
mod radix_heap;

pub use a_star::AStar;
pub use cost::{Cost, CostError, Successor};
pub use dijkstra::Dijkstra;
pub use ida_star::IdaStar;
pub use path::{CostAnswer, CostPath};
