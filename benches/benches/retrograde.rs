//! Retrograde analysis of Chinese checkers for three men on 7×7, beside a solver written for that game.
//!
//! `CROWNHEAD_STAR_SOLVER` is the peer's command for that game on one thread. It must print
//! a line that ends in `positions=N wins=N draws=N illegal=N`, counted as Sturtevant does.

use chinese_checkers::{Rhombus, RhombusCounts};
use crownhead_benches::{OutsidePeer, compare};
use game_search::{Limits, Retrograde};

fn counts(threads: usize) -> String {
    let analysis = Retrograde::new(Rhombus::new(7, 3).unwrap()).distances(false);
    let table = analysis.threads(threads).solve_numbered(Limits::new()).unwrap();
    let counts = RhombusCounts::of(&table).unwrap();
    format!("wins={} draws={} illegal={}", counts.wins(), counts.draws(), counts.illegal())
}

fn main() {
    compare("threads/two against one", 3, || counts(2), || counts(1));
    if let Some(peer) = OutsidePeer::named_by("CROWNHEAD_STAR_SOLVER") {
        let peers_counts = || {
            let output = peer.run(&[]);
            let line = output.lines().find(|line| line.contains("positions=")).expect("the counts");
            line[line.find("wins=").expect("the wins")..].to_owned()
        };
        compare("peer/one thread", 1, || counts(1), peers_counts);
    }
}
