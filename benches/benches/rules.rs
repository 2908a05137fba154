//! Move generation and FEN.
//!
//! `CROWNHEAD_PERFT_PEER` may name a command that takes `VARIANT DEPTH distinct|merged [--no-bulk]`
//! and prints the count from the start. `CROWNHEAD_INTERNATIONAL_PERFT_PEER` may name one that takes
//! `DEPTH FEN`, makes every move, and prints the count with merged routes and then its seconds.

use std::hint::black_box;

use crownhead_benches::{OutsidePeer, compare, compare_reported, criterion, timed};
use draughts_rules::variants::English;
use draughts_rules::{Perft, Position, Routes, Variant};

fn main() {
    let mut criterion = criterion();
    for &variant in Variant::ALL {
        let start = Position::start(variant);
        criterion.bench_function(&format!("perft-6/{variant}"), |bencher| {
            bencher.iter(|| Perft::new(6).count(&start))
        });
    }
    let fen = "B:W18,19,21,23,24,26,29,30,31,32:B1,2,3,4,6,7,9,10,11,12";
    let position = Position::from_fen(English, fen).unwrap();
    criterion.bench_function("legal-moves/compile-time", |bencher| {
        bencher.iter(|| black_box(&position).legal_moves().len())
    });
    let dynamic = position.to_dynamic();
    criterion.bench_function("legal-moves/run-time", |bencher| {
        bencher.iter(|| black_box(&dynamic).legal_moves().len())
    });
    criterion.bench_function("fen/read", |bencher| {
        bencher.iter(|| Position::from_fen(English, black_box(fen)))
    });
    criterion
        .bench_function("fen/write", |bencher| bencher.iter(|| black_box(&position).to_string()));
    criterion.final_summary();

    OutsidePeer::named_by("CROWNHEAD_PERFT_PEER").inspect(from_the_start);
    OutsidePeer::named_by("CROWNHEAD_INTERNATIONAL_PERFT_PEER").inspect(international);
}

/// The three positions whose counts are commonly published.
fn international(peer: &OutsidePeer) {
    for (name, depth, fen) in [
        ("start", 10, "W:W31-50:B1-20"),
        ("kings", 8, "B:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46:BK17,K24"),
        ("Woldouby", 14, "W:W25,27,28,30,32,33,34,35,37,38:B12,13,14,16,18,19,21,23,24,26"),
    ] {
        let position = Position::from_fen(Variant::International, fen).unwrap();
        let perft = Perft::new(depth).routes(Routes::Merged).bulk(false);
        let theirs = || {
            let answer = peer.run(&[&depth.to_string(), &position.to_string()]);
            let (count, seconds) = answer.split_once(' ').unwrap();
            (count.parse().unwrap(), seconds.parse().unwrap())
        };
        compare_reported(
            &format!("made/{name}"),
            9,
            || timed(|| perft.count(&position).unwrap()),
            theirs,
        );
    }
}

fn from_the_start(peer: &OutsidePeer) {
    // Each variant counts routes as its published figures do.
    for (variant, depth, routes, routes_name) in [
        (Variant::English, 12, Routes::Distinct, "distinct"),
        (Variant::International, 10, Routes::Merged, "merged"),
    ] {
        for (bulk, flags, name) in [(true, &[][..], "bulk"), (false, &["--no-bulk"], "no-bulk")] {
            let perft = Perft::new(depth).routes(routes).bulk(bulk);
            compare(
                &format!("peer/{variant}/{name}"),
                5,
                || perft.count(&Position::start(variant)).unwrap().to_string(),
                || peer.run(&[&[variant.name(), &depth.to_string(), routes_name], flags].concat()),
            );
        }
    }
}
