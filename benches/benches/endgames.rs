//! Building endgame tables, and probing them.
//!
//! `CROWNHEAD_TABLES` may name a folder of tables to probe, instead of five pieces built here.

use std::hint::black_box;

use crownhead_benches::{PeakAlloc, cost, is_selected, spread, timed};
use draughts_endgames::{Builder, Tables};
use draughts_rules::variants::{English, International};
use draughts_rules::{Color, Piece, Position, Rules, Setup, Square, Variant};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const PROBES: usize = 1 << 19;

/// The sides are as even as they can be, as in the endings that games reach.
fn random_position<V: Rules>(rules: V, pieces: usize, random: &mut fastrand::Rng) -> Position<V> {
    let mut setup = Setup::empty(rules.variant());
    let mut squares: Vec<Square> = rules.variant().squares().iter().collect();
    random.shuffle(&mut squares);
    for (&square, color) in squares[..pieces].iter().zip(Color::ALL.into_iter().cycle()) {
        let piece = if random.bool() { Piece::King(color) } else { Piece::Man(color) };
        setup.place(square, Some(piece));
    }
    setup.crown_men_on_far_rows();
    setup.set_side_to_move(Color::ALL[random.usize(..2)]);
    Position::from_setup(rules, &setup).unwrap()
}

/// The positions with no fewer pieces, in the order in which a search would meet them.
fn add_tree<V: Rules>(position: Position<V>, depth: u32, positions: &mut Vec<Position<V>>) {
    positions.push(position);
    for mv in position.legal_moves().into_iter().filter(|mv| depth > 0 && !mv.is_capture()) {
        let mut next = position;
        next.play_unchecked(mv);
        add_tree(next, depth - 1, positions);
    }
}

fn time_probes<V: Rules, T>(
    name: &str,
    positions: &[Position<V>],
    probe: impl Fn(&Position<V>) -> Option<T>,
) {
    let batch = |batch: &[Position<V>]| {
        let (answers, seconds) = timed(|| batch.iter().filter_map(|p| black_box(probe(p))).count());
        assert_eq!(answers, batch.len());
        seconds * 1e9 / batch.len() as f64
    };
    let first = batch(positions);
    // Short batches, so that the median is of those that nothing interrupted.
    let again = spread(positions.chunks(2048).map(batch).collect())[1];
    println!("{name}: {again:.0} ns, and {first:.0} ns with an empty cache");
}

fn probe<V: Rules>(rules: V, tables: &Tables) {
    let mut random = fastrand::Rng::with_seed(6);
    for pieces in 4..=tables.pieces() {
        let scattered: Vec<_> =
            (0..PROBES).map(|_| random_position(rules, pieces, &mut random)).collect();
        let mut searched = Vec::new();
        while searched.len() < PROBES {
            add_tree(random_position(rules, pieces, &mut random), 4, &mut searched);
        }
        for (order, positions) in [("searched", &searched), ("scattered", &scattered)] {
            let name = format!("probe/{pieces}-pieces/{order}");
            if is_selected(&name) {
                let [first, second] = [(); 2].map(|()| tables.clone().cache_mb(1_024));
                time_probes(&format!("{name}/verdict"), positions, |position| {
                    first.verdict(position)
                });
                time_probes(&format!("{name}/value"), positions, |position| second.probe(position));
            }
        }
    }
}

fn main() {
    for (pieces, threads) in [(4, 1), (5, 1), (5, 2)] {
        let name = format!("build/{pieces}-pieces/{threads}-threads");
        if is_selected(&name) {
            let builder = Builder::new(Variant::English, pieces).threads(threads);
            let mut positions = 0;
            let (_, seconds, heap) = cost(1, || {
                let built = builder
                    .on_progress(|progress| {
                        positions = progress.total();
                        std::ops::ControlFlow::Continue(())
                    })
                    .build();
                built.unwrap()
            });
            let rate = positions as f64 / seconds / 1e6;
            println!("{name}: {seconds:.2} s, {rate:.1} M positions/s, {} MiB of heap", heap >> 20);
        }
    }
    if !is_selected("probe") {
        return;
    }
    let tables = match std::env::var_os("CROWNHEAD_TABLES") {
        Some(folder) => Tables::open(folder).unwrap(),
        None => Builder::new(Variant::English, 5).build().unwrap(),
    };
    match tables.variant() {
        Variant::English => probe(English, &tables),
        Variant::International => probe(International, &tables),
        variant => probe(variant, &tables),
    }
}
