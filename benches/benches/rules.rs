//! Move generation and FEN.
//!
//! `CROWNHEAD_PERFT_PEER` may name a command that takes `VARIANT DEPTH distinct|merged [--no-bulk]`
//! and prints the count from the start.

use std::hint::black_box;

use crownhead_benches::{OutsidePeer, compare, criterion};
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

    let Some(peer) = OutsidePeer::named_by("CROWNHEAD_PERFT_PEER") else { return };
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
