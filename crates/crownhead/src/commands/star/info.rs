use clap::Args;
use serde_json::json;
use shortest_moves::Board;

use crate::draw;
use crate::error::CommandError;
use crate::output::Output;

#[derive(Args)]
pub(crate) struct Info {
    /// The holes along a side of one point, from 1 to 1000
    #[arg(long, value_name = "N", default_value_t = 4)]
    size: u64,
}

impl Info {
    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        let star = super::star_of_size(self.size, Board::MAX_STAR_SIZE)?;
        let board = Board::star(star)?;
        let [from, _, _, to, _, _] = star.tips();
        let paths = board.shortest_paths(from, to)?.expect("a star is connected");
        let (holes, edges, clusters) =
            (board.hole_count(), board.edge_count(), board.giant_cluster_sizes());
        let (distance, count) = (paths.distance(), paths.count().to_string());
        let data = json!({
            "holes": holes, "edges": edges, "clusters": clusters, "distance": distance, "shortest_paths": count,
        });
        output.answer(&data, || {
            let letter = |hole| ['a', 'b', 'c', 'd'][Board::giant_cluster_of(hole)];
            let drawing = draw::holes::board(&board, "Each letter is a giant cluster.", letter);
            let [a, b, c, d] = clusters;
            format!(
                "{drawing}The star of size {} has {holes} holes and {edges} edges.\n\
                 Hops stay within four giant clusters, of {a}, {b}, {c} and {d} holes.\n\
                 From {from} to {to} is {distance} steps, by any of {count} shortest paths.",
                star.size()
            )
        })
    }
}
