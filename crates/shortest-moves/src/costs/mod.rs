//! Cheapest paths, where moves have costs: Dijkstra, A* and IDA* over closures.

mod a_star;
mod best_first;
mod depth_first;
mod dijkstra;
mod frontier;
mod ida_star;
mod open_list;
mod proof;
mod radix_heap;
mod search;

pub use a_star::AStar;
pub use dijkstra::Dijkstra;
pub(crate) use frontier::Frontier;
pub use ida_star::IdaStar;
